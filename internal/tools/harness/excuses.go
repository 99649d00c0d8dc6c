package harness

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// explainsRefusal reports whether something that happened lately accounts for the
// reason that a refusal gives.
func (j *judge) explainsRefusal(p *process, event lockstep.Event) bool {
	now := j.world.now()
	because := func(reasons ...ledger.Refusal) bool {
		return slices.ContainsFunc(reasons, func(r ledger.Refusal) bool { return strings.HasSuffix(event.Err.Error(), r.String()) })
	}
	// In a barrier, ticks stand still for everyone while one player is late.
	heldUp := j.world.disturbed(p, now) || j.world.rules.Mode == lockstep.ModeBarrier && slices.ContainsFunc(j.world.processes[:j.world.rules.Seats], func(q *process) bool {
		return q.faults.since(now, anyPeriod)
	})
	switch {
	case slices.Contains(p.orders, event.Command):
		return true // a fault asked for it, whether the match allows it or not
	case because(ledger.MatchEnded):
		// Nobody can foresee an end by the game's Over.
		return heldUp || j.world.ending || j.world.game.Over != nil && j.world.game.Over(p.peer.Confirmed())
	case because(ledger.QueueFull, ledger.ShareFull):
		return heldUp || p.peer.Phase() == lockstep.PhasePaused || p.unpausedAt > now-recoveryTime
	case because(ledger.OutOfSync):
		return p.faults.since(now, func(s period) bool { return s.cause == causeWrong }) || p.quarantinedAt > now-recoveryTime && len(p.faults.corruptions) > 0
	case because(ledger.ServerOnly, ledger.AlreadyDirected):
		return p.authorityAt > now-recoveryTime || j.world.disturbed(p, now)
	case because(ledger.NotItsSeat):
		// A bot's last commands are refused when its player returns.
		return event.Seat != lockstep.NoSeat && !slices.Contains(p.peer.Seats(), event.Seat)
	case because(ledger.SenderLeft):
		return p.faults.votedOn || j.world.disturbed(p, now)
	}
	return false
}

// explainsDesync reports whether a fault had corrupted the seat's state on that tick.
func (j *judge) explainsDesync(seat int, tick lockstep.Tick) bool {
	return slices.ContainsFunc(j.world.processes, func(p *process) bool {
		return int(p.seat) == seat && slices.ContainsFunc(p.faults.corruptions, func(c corruption) bool { return c.from <= tick && tick <= c.to })
	})
}

// voteMemory is how long a vote stays open.
const voteMemory = 30 * time.Second

func isVote(s period) bool { return strings.HasPrefix(s.cause, "votekick") }

// endMargin is how long before the end a peer must be back, to be sure to finish.
const endMargin = 5 * time.Second

func (j *judge) explainsDeparture(p *process, d departure) bool {
	lost, removed, refused := errors.Is(d.err, lockstep.ErrLost), errors.Is(d.err, lockstep.ErrRemoved), errors.Is(d.err, lockstep.ErrRefused)
	patience := j.world.rules.RejoinWindow
	if !d.admitted {
		patience = min(patience, 30*time.Second)
	}
	// What silences a sequencer silences its peers.
	felt := faultRecord{periods: slices.Clone(p.faults.periods)}
	for _, q := range j.world.processes {
		for _, s := range q.faults.periods {
			if q != p && q.faults.hostedAt >= s.from && s.shared && s.cause != causeDown {
				felt.periods = append(felt.periods, s)
			}
		}
	}
	slices.SortStableFunc(felt.periods, func(a, b period) int { return cmp.Compare(a.from, b.from) })
	// A peer that was out of touch hears of its kick late, or only gives up.
	kickedBy := d.at - voteMemory - felt.silence(0, d.at)
	if lost {
		kickedBy -= patience
	}
	switch {
	case !lost && !removed && !refused:
		return false
	case p.faults.since(kickedBy, isVote) && (removed || refused || felt.since(0, func(s period) bool { return !isVote(s) && s.from < d.at })):
		return true
	case refused && strings.Contains(d.err.Error(), "the match's state takes"):
		return j.world.scenario.MaxStateBytes != 0 && !d.hadState
	case felt.since(d.at-patience, func(s period) bool { return s.starving && s.from < d.at }) || felt.silence(d.at-patience, d.at) >= patience*3/4:
		return true
	case lost && !d.admitted && len(p.hosts) == 0 && !j.world.answers(p.invite):
		return true // the only host that it knew of went before admitting it
	case j.log.ended != 0:
		return d.at >= j.log.ended-endMargin && (d.started+endMargin > j.log.ended || felt.since(j.log.ended-endMargin+recoveryTime, func(s period) bool { return s.cause != causeDown && !isVote(s) && s.from < d.at }))
	}
	// Nobody reached the end, which is a problem of its own.
	return len(j.injector.injected) > 0
}

// checkIsolation applies where a peer has no reason of its own to stall: its link is
// steady, and no fault has lately disturbed it.
func (j *judge) checkIsolation(p *process, stall time.Duration) {
	link, from, before := j.world.scenario.Link, p.sampledAt, p.stalled
	p.sampledAt, p.stalled = j.world.now(), stall
	steady := link.Loss == 0 && link.Reorder == 0 && link.Jitter == 0 && link.BytesPerSecond == 0
	// A window shorter than the round trip, and an automatic buffer, stall by themselves.
	window := time.Duration(p.options.Predict) * time.Second / time.Duration(j.world.game.TickRate)
	prone := p.options.Predict > 0 && window < 2*link.RTT || p.options.Buffer == lockstep.Auto || p.options.Buffer == 0 && j.world.rules.Buffer == lockstep.Auto
	if stall > before && j.world.rules.Mode == lockstep.ModePaced && steady && !prone && !j.world.disturbed(p, from) && !j.retimed(from) {
		j.findings.fail(checkIsolation, "peer %s stalled for %v at %v, although no fault had lately touched it or the sequencer", p.id, stall-before, j.world.elapsed().Round(time.Millisecond))
	}
}

// retimed reports whether ticks go by at another pace than the one that the windows were chosen for, or lately did.
func (j *judge) retimed(from time.Duration) bool {
	return j.retimedAt != 0 && j.retimedAt >= from-recoveryTime
}
