package locksteptest

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/report"
	"github.com/lockstep/lockstep/internal/virtual"
)

const (
	normalSpeed = 10_000

	// updateGap is the least time between two updates of one process.
	updateGap = 250 * time.Microsecond
)

// A node is a peer or a relay.
type node interface {
	Update(time.Time)
	Idle() time.Duration
	Stats() lockstep.Stats
	Phase() lockstep.Phase
	Err() error
}

// A process is one machine's program, over all the times that it is started.
type process[S, I any] struct {
	id      string
	seat    lockstep.Seat
	host    *virtual.Host
	late    bool // it waits for a join fault
	creates bool // its next start makes the match
	speed   time.Duration
	address string // of its listener
	invite  string
	hosts   []string
	token   string
	past    PeerReport // of its earlier lives
	trouble trouble

	life[S, I]
}

// A life lasts from one start of a process to the next.
type life[S, I any] struct {
	node    node
	peer    *lockstep.Peer[S, I]
	relay   *lockstep.Relay
	options lockstep.Options

	running     bool
	left        string
	started     time.Duration
	clock       time.Duration // its own, at the time updated
	updated     time.Duration
	due         time.Duration
	frozenUntil time.Duration

	admitted, forked bool
	corrupted        bool          // and not yet repaired
	corruptedAfter   int           // how many keyframes it had loaded by then
	confirmed        lockstep.Tick // the last that it ran while corrupted
	recorded         int           // the index of its last durable frame
	conflicts        []Problem
	orders           []lockstep.CommandID // that faults sent

	// When it last saw the match resume, the authority move and itself in quarantine.
	unpausedAt, authorityAt, quarantinedAt time.Duration

	sampledAt, stalled time.Duration
	askedToEnd         time.Duration
	prober             prober
}

// optionsFor returns what p's next life starts with, and opens its listener.
func (m *Match[S, I]) optionsFor(p *process[S, I]) lockstep.Options {
	options := m.scenario.Options
	options.Match = m.rules
	options.Name, options.Virtual, options.RecordDetail = "peer "+p.id, true, m.scenario.Audit
	options.Record, options.KeyframeTicks = nil, 0
	options.Seats, options.Spectate = []lockstep.Seat{p.seat}, p.seat == lockstep.NoSeat
	if options.Spectate {
		options.Seats = nil
	}
	options.Wake = func() { m.wake(p) }
	if p == m.processes[0] {
		options.Measure = m.steps.Add
	}
	if p.token != "" && !options.Spectate {
		// A returning player has only its old invite, and what its last life kept.
		if hosts := p.peer.Hosts(); len(hosts) > 0 {
			p.hosts = hosts
		}
	} else {
		// A newcomer is invited by the present host, who may be about to go.
		host := m.host()
		p.token, p.invite = fmt.Sprintf("%016x%016x", m.dice.Next(), m.dice.Next()), host.address
		if host.peer != nil && m.began != never {
			p.hosts = host.peer.Hosts()
			if !host.admitted {
				p.hosts = host.hosts // it has restarted, and knows only what it kept
			}
		}
	}
	options.Token, options.Hosts, options.Dialer = p.token, p.hosts, p.host.Dialer(p.invite)
	options.Create = m.rules.Topology == lockstep.TopologyRelay && !options.Spectate && m.began == never
	if m.find(standbyID) != nil {
		options.Dialer, options.Hosts = p.host.Dialer(relayID), []string{standbyID}
	}
	if p.creates || p.isRelay() || m.playerHosted() && !options.Spectate {
		options.Listener = p.host.Listen()
		p.address = options.Listener.Address()
	}
	if m.scenario.Configure != nil {
		m.scenario.Configure(p.id, &options)
		options = options.WithDefaults(m.game.Defaults)
	}
	return options
}

func (m *Match[S, I]) start(p *process[S, I]) (err error) {
	options, creates := m.optionsFor(p), p.creates
	p.creates = false
	if p.peer != nil {
		p.past.Add(p.peer.ConfirmedTick(), p.peer.Stats())
		m.retire(p)
	}
	own := options.Record
	options.Record = func(r *lockstep.Record) {
		m.record(p, r)
		if own != nil {
			own(r)
		}
	}

	// Starting a little apart keeps the peers' updates out of phase, as real ones are.
	now := m.Now()
	p.life = life[S, I]{
		options: options, unpausedAt: -never, authorityAt: -never, quarantinedAt: -never, sampledAt: now,
		started: now, clock: now, updated: now, due: now + time.Duration(m.dice.Below(int64(10*time.Millisecond))),
	}
	switch {
	case p.isRelay():
		p.relay = m.newRelay(p, options)
		p.node, p.running = p.relay, true
		return nil
	case p.id == serverID:
		p.peer, err = lockstep.Serve(m.game, options.Listener, options)
	case creates:
		p.peer, err = lockstep.Host(m.game, options.Listener, options)
	default:
		p.peer, err = lockstep.Join(m.game, options.Dialer, options)
	}
	if err != nil {
		return err
	}
	p.peer.SetPilot(m.pilot)
	p.node, p.running = p.peer, true
	return nil
}

func (m *Match[S, I]) wake(p *process[S, I]) {
	if m.scenario.UpdateEvery == lockstep.Auto {
		p.due = min(p.due, max(m.Now(), p.updated+updateGap, p.frozenUntil))
	}
}

// windClock brings the process's own clock up to now.
func (p *process[S, I]) windClock(now time.Duration) {
	passed := now - p.updated
	p.clock += passed/normalSpeed*p.speed + passed%normalSpeed*p.speed/normalSpeed
	p.updated = now
}

func (m *Match[S, I]) update(p *process[S, I]) {
	now := m.Now()
	if p.peer != nil {
		m.askToEnd(p)
		m.probe(p)
	} else if m.release(p) {
		return
	}
	p.windClock(now)
	p.due = never
	if p.corrupted {
		p.confirmed = p.peer.ConfirmedTick()
	}
	p.node.Update(time.Unix(0, 0).Add(p.clock))
	if p.peer != nil {
		for event := range p.peer.Events() {
			m.observe(p, event)
		}
		if p.corrupted && p.peer.Stats().Recoveries > p.corruptedAfter {
			m.recover(p)
		}
	} else {
		for event := range p.relay.Events() {
			m.observe(p, event)
		}
	}
	if p.node.Phase() == lockstep.PhaseStopped {
		m.stopped(p)
		return
	}
	idle := cmp.Or(m.scenario.UpdateEvery, time.Second/time.Duration(4*m.game.TickRate))
	if idle == lockstep.Auto {
		idle = p.node.Idle()
	}
	idle = min(idle, time.Hour)
	p.due = min(p.due, now+max((idle*normalSpeed+p.speed-1)/p.speed, updateGap))
}

// askToEnd asks each second, as a takeover may lose the request.
func (m *Match[S, I]) askToEnd(p *process[S, I]) {
	if !m.ending || m.Now() < p.askedToEnd+time.Second {
		return
	}
	seat, asks := lockstep.NoSeat, p.peer.IsAuthority()
	if m.rules.Topology == lockstep.TopologyRelay && !m.rules.HostPowers {
		seat, asks = p.seat, p.seat != lockstep.NoSeat // it takes a vote
	}
	if asks {
		p.askedToEnd = m.Now()
		_, _ = p.peer.Send(seat, lockstep.EndMatch{})
	}
}

// stopped takes note of a process that has ended by itself.
func (m *Match[S, I]) stopped(p *process[S, I]) {
	p.running = false
	err := p.node.Err()
	if err == nil {
		return
	}
	p.left = err.Error()
	if m.notePanic(err) || len(m.panics) > 0 && errors.Is(err, lockstep.ErrLost) {
		p.left = report.PanicReason
		return
	}
	if errors.Is(err, lockstep.ErrRemoved) {
		p.token = ""
		m.counts[countRemoval]++
	}
	p.trouble.departures = append(p.trouble.departures, departure{err, m.Now(), p.started, p.admitted, p.peer != nil && p.peer.Confirmed() != nil})
}

func (m *Match[S, I]) observe(p *process[S, I], event lockstep.Event) {
	switch event.Kind {
	case lockstep.EventConnected:
		if p.admitted {
			m.counts[countReconnection]++
		}
		p.admitted = true
	case lockstep.EventStarted:
		m.began = min(m.began, m.Now())
	case lockstep.EventCommandRan, lockstep.EventCommandRefused:
		m.settle(p, event)
	case lockstep.EventMismatch, lockstep.EventDesync:
		m.desyncs.Note(event.Desync)
	case lockstep.EventRepaired:
		m.desyncs.Recover(p.seat)
		m.counts[countRepair]++
	case lockstep.EventDisputed:
		m.fail(checkState, "the match is disputed: peers that ran the log again still got different states")
	case lockstep.EventResumed:
		p.unpausedAt = m.Now()
	case lockstep.EventTiming:
		m.retimedAt = m.Now()
	case lockstep.EventAuthority:
		p.authorityAt = m.Now()
		if event.Seat == p.seat && p.seat != lockstep.NoSeat && event.Tick > 0 {
			m.counts[countAuthority]++
		}
	case lockstep.EventSeat:
		if event.Status == lockstep.StatusAbsent && p == m.host() {
			m.counts[countAbsence]++
			// A long run of lost packets is an outage, and may move the authority.
			if t := &m.processes[event.Seat].trouble; m.scenario.Link.Loss > 0 {
				t.spells = append(t.spells, spell{cause: "loss", from: m.Now(), to: m.Now()})
			}
		}
		if event.Status == lockstep.StatusQuarantined && event.Seat == p.seat {
			p.quarantinedAt = m.Now()
		}
	case lockstep.EventWithdrawn:
		m.counts[countWithdrawal]++
	case lockstep.EventForked:
		p.forked, p.conflicts, p.left = true, nil, "it went on alone, as a fork"
	}
	if m.scenario.OnEvent != nil {
		m.scenario.OnEvent(p.id, event)
	}
}

// summary returns the process's part of the report so far.
func (p *process[S, I]) summary() PeerReport {
	summary := p.past
	summary.Left = p.left
	summary.Add(p.peer.ConfirmedTick(), p.peer.Stats())
	// The network's own count does not rest on the engine's word.
	traffic := p.host.Traffic
	summary.BytesSent, summary.BytesReceived, summary.PacketsSent = traffic.BytesSent, traffic.BytesReceived, traffic.PacketsSent
	return summary
}

func (m *Match[S, I]) sample() {
	m.host().trouble.hostedAt = m.Now()
	row := make([]sample, 0, len(m.processes))
	for _, p := range m.processes {
		var s sample
		if p.peer != nil {
			stats, traffic := p.peer.Stats(), p.host.Traffic
			m.checkBounds(p, stats)
			if m.audit != nil {
				m.checkIsolation(p, stats.Stall)
			}
			s = sample{
				Running: p.running, RTT: stats.RTT, StallMS: p.past.StallMS + stats.Stall.Milliseconds(),
				Rollbacks: p.past.Rollbacks + stats.Rollbacks, ResimulatedTicks: p.past.ResimulatedTicks + stats.ResimulatedTicks,
				BytesSent: traffic.BytesSent, BytesReceived: traffic.BytesReceived,
			}
		}
		row = append(row, s)
	}
	m.history.add(row)
}
