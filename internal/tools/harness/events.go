package harness

import (
	"errors"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/report"
)

// stopped takes note of a process that has ended by itself.
func (j *judge) stopped(p *process) {
	p.running = false
	err := p.node.Err()
	if err == nil {
		return
	}
	p.left = err.Error()
	if j.findings.notePanic(err) || len(j.findings.panics) > 0 && errors.Is(err, lockstep.ErrLost) {
		p.left = report.PanicReason
		return
	}
	if errors.Is(err, lockstep.ErrRemoved) {
		p.token = ""
		j.findings.counts[countRemoval]++
	}
	p.faults.departures = append(p.faults.departures, departure{err, j.world.now(), p.started, p.admitted, p.peer != nil && p.peer.Confirmed() != nil})
}

func (j *judge) observe(p *process, event lockstep.Event) {
	switch event.Kind {
	case lockstep.EventConnected:
		if p.admitted {
			j.findings.counts[countReconnection]++
		}
		p.admitted = true
	case lockstep.EventStarted:
		j.world.began = min(j.world.began, j.world.now())
	case lockstep.EventCommandRan, lockstep.EventCommandRefused:
		if event.Kind == lockstep.EventCommandRefused {
			j.noteRefusal(p, event)
		}
		p.sending.settle(event)
	case lockstep.EventMismatch, lockstep.EventDesync:
		j.findings.desyncs.Note(event.Desync)
	case lockstep.EventRepaired:
		j.findings.desyncs.Recover(p.seat)
		j.findings.counts[countRepair]++
	case lockstep.EventDisputed:
		j.findings.fail(checkState, "the match is disputed: peers that ran the log again still got different states")
	case lockstep.EventResumed:
		p.unpausedAt = j.world.now()
	case lockstep.EventTiming:
		j.retimedAt = j.world.now()
	case lockstep.EventAuthority:
		p.authorityAt = j.world.now()
		if event.Seat == p.seat && p.seat != lockstep.NoSeat && event.Tick > 0 {
			j.findings.counts[countAuthority]++
		}
	case lockstep.EventSeat:
		if event.Status == lockstep.StatusAbsent && p == j.world.host() {
			j.findings.counts[countAbsence]++
			// A long run of lost packets is an outage, and may move the authority.
			if t := &j.world.processes[event.Seat].faults; j.world.scenario.Link.Loss > 0 {
				t.periods = append(t.periods, period{cause: "loss", from: j.world.now(), to: j.world.now()})
			}
		}
		if event.Status == lockstep.StatusQuarantined && event.Seat == p.seat {
			p.quarantinedAt = j.world.now()
		}
	case lockstep.EventWithdrawn:
		j.findings.counts[countWithdrawal]++
	case lockstep.EventForked:
		p.forked, p.conflicts, p.left = true, nil, "it went on alone, as a fork"
	}
	if j.world.scenario.OnEvent != nil {
		j.world.scenario.OnEvent(p.id, event)
	}
}

func (j *judge) noteRefusal(p *process, event lockstep.Event) {
	j.findings.counts[countRefusal]++
	// The game's own rules may turn a command down, as when two players buy the last item.
	if !errors.Is(event.Err, lockstep.ErrRejected) && !j.explainsRefusal(p, event) {
		j.findings.fail(checkCommands, "on tick %d a command of peer %s was refused, and no fault explains it: %v", event.Tick, p.id, event.Err)
	}
}
