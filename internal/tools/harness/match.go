package harness

import (
	"cmp"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
)

// A Match is every peer of one match, in one goroutine. Time passes only inside
// its methods, and between them a test may use the peers as their owners would.
type Match struct {
	world    *world
	log      *offlineLog
	launcher *launcher
	injector *injector
	judge    *judge
	audit    *audit // nil without Scenario.Audit
	findings *findings
	history  history
}

// NewMatch starts the peers of a scenario, at time zero. The game's Bot plays
// every seat.
func NewMatch(game *core.Game, scenario Scenario) (*Match, error) {
	if err := scenario.validate(); err != nil {
		return nil, err
	}
	faults, err := parseFaults(scenario.Faults)
	if err != nil {
		return nil, err
	}
	scenario.Options = scenario.Options.WithDefaults(game.Defaults)
	// These are the scenario's from here on, and must not come back to a peer.
	played := new(*game)
	played.Defaults.Match, played.Defaults.Create = lockstep.Match{}, false
	played.Defaults.Record, played.Defaults.KeyframeTicks = nil, 0

	m, offline := &Match{findings: &findings{counts: map[string]int{}}}, played
	if scenario.Audit {
		m.audit = newAudit(m.findings.fail)
		played, offline = withAudit(*played, nil), withAudit(*played, m.audit)
	}
	if scenario.Probe != nil {
		offline = new(*offline)
		offline.Probe = scenario.Probe("")
	}
	m.world, err = newWorld(played, scenario, faults)
	if err != nil {
		return nil, err
	}
	m.log = &offlineLog{world: m.world, audit: m.audit, findings: m.findings, game: offline}
	m.launcher = &launcher{world: m.world, log: m.log, findings: m.findings, pilot: game.Bot}
	m.injector = &injector{world: m.world, launcher: m.launcher, log: m.log, findings: m.findings, pending: faults}
	m.judge = &judge{world: m.world, log: m.log, injector: m.injector, audit: m.audit, findings: m.findings}
	for _, p := range m.world.processes {
		if !p.late {
			if err := m.launcher.start(p); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

// PlayInputs makes each seat play its recorded controls. Seats that the
// recording lacks keep the game's Bot.
func (m *Match) PlayInputs(inputs *Inputs) {
	m.SetPilot(func(p *core.Pilot) {
		if int(p.Seat) < inputs.Players() {
			inputs.Get(int(p.Seat), max(int(p.Tick)-1, 0), p.Input)
		} else if bot := m.world.game.Bot; bot != nil {
			bot(p)
		}
	})
}

// SetPilot hands every seat to fly, in this process and any that rejoins. With
// nil, the test steers through [Match.Peer].
func (m *Match) SetPilot(fly func(*core.Pilot)) {
	m.launcher.pilot = fly
	for _, p := range m.world.processes {
		if p.peer != nil {
			p.peer.SetPilot(fly)
		}
	}
}

// Peer returns the latest process with that id, even if it has stopped. It is
// nil for one that has yet to join, and for a relay.
func (m *Match) Peer(id string) *core.Peer {
	if p := m.world.find(id); p != nil {
		return p.peer
	}
	return nil
}

// Relay returns the relay, or nil in another topology.
func (m *Match) Relay() *lockstep.Relay { return m.world.host().relay }

// Host returns the id of the sequencer, or during a takeover of the last one.
func (m *Match) Host() string { return m.world.host().id }

// Now returns the time since the peers were started.
func (m *Match) Now() time.Duration { return m.world.now() }

// Elapsed returns the time since the first tick, by which faults are timed.
func (m *Match) Elapsed() time.Duration { return m.world.elapsed() }

// Tick returns the latest durable tick.
func (m *Match) Tick() lockstep.Tick { return m.log.tick }

// Advance lets time pass.
func (m *Match) Advance(d time.Duration) {
	m.Await(d, func() bool { return false })
}

// Await lets time pass until holds returns true, but for no longer than limit.
// It reports whether it did.
func (m *Match) Await(limit time.Duration, holds func() bool) bool {
	for _, p := range m.world.processes {
		m.world.wake(p) // for what the caller did to it
	}
	for end := m.world.now() + limit; !holds(); m.step(end) {
		if m.world.now() >= end {
			return false
		}
	}
	return true
}

// Done reports whether every peer has stopped, or the match has been found to hang.
func (m *Match) Done() bool {
	return m.judge.hung || !slices.ContainsFunc(m.world.processes, func(p *process) bool { return p.running })
}

// End asks the authority to end the match now, and drops the faults to come.
func (m *Match) End() { m.world.ending, m.injector.pending = true, nil }

// Finish plays on to the end, and returns the report. A match with no end of
// its own is ended after its last fault.
func (m *Match) Finish() *Report {
	if m.world.rules.Ticks == 0 && m.world.game.Over == nil {
		m.Await(2*maxFaultTime, func() bool { return len(m.injector.pending) == 0 && m.world.began != never || m.Done() })
		m.End()
	}
	m.Await(never-m.world.now(), m.Done)
	return m.Report()
}

// step moves to the next moment at which anything happens, but not past limit.
func (m *Match) step(limit time.Duration) {
	next := limit
	if at, ok := m.world.network.NextEvent(); ok {
		next = min(next, at)
	}
	next = min(next, m.world.disk.due())
	for _, p := range m.world.processes {
		if p.running {
			next = min(next, p.due)
		}
	}
	if m.world.began != never {
		next = min(next, m.world.began+m.history.due())
		if len(m.injector.pending) > 0 {
			next = min(next, m.world.began+m.injector.pending[0].at)
		}
	}
	m.world.network.AdvanceTo(min(next, m.world.now()+time.Second))
	m.injector.injectDue()
	m.world.disk.work()
	for _, p := range m.world.processes {
		if p.running && p.due <= m.world.now() {
			m.update(p)
		}
	}
	if m.world.began != never && m.history.due() <= m.world.elapsed() {
		m.sample()
	}
	m.judge.checkProgress()
}

// Inject makes a fault happen now. It is written without its time, as in
// "1,outage=3s". To join, a seat must be one of Match.Seats beyond Match.Players.
// The error says why the fault is malformed or can have no effect.
func (m *Match) Inject(text string) error {
	f, err := parseFault(m.world.elapsed().String() + "," + text)
	if err != nil {
		return err
	}
	if err := m.world.checkWho(f); err != nil {
		return err
	}
	return m.injector.inject(f)
}

// Report judges the match as it stands. Before [Match.Done] it is not consistent,
// since nobody has reached the end.
func (m *Match) Report() *Report { return m.judge.report(m.launcher.steps.Percentiles()) }

func (m *Match) update(p *process) {
	now := m.world.now()
	if p.peer != nil {
		m.askToEnd(p)
		if m.audit != nil && m.world.began != never && !m.log.closing() {
			m.audit.sendDue(p, now, &m.world.dice)
		}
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
			m.judge.observe(p, event)
		}
		if p.corrupted && p.peer.Stats().Recoveries > p.corruptedAfter {
			p.repaired(now)
		}
	} else {
		for event := range p.relay.Events() {
			m.judge.observe(p, event)
		}
	}
	if p.node.Phase() == lockstep.PhaseStopped {
		m.judge.stopped(p)
		return
	}
	idle := cmp.Or(m.world.scenario.UpdateEvery, time.Second/time.Duration(4*m.world.game.TickRate))
	if idle == lockstep.Auto {
		idle = p.node.Idle()
	}
	idle = min(idle, time.Hour)
	p.due = min(p.due, now+max((idle*normalSpeed+p.speed-1)/p.speed, updateGap))
}

// askToEnd asks each second, as a takeover may lose the request.
func (m *Match) askToEnd(p *process) {
	if !m.world.ending || m.world.now() < p.askedToEnd+time.Second {
		return
	}
	seat, asks := lockstep.NoSeat, p.peer.IsAuthority()
	if m.world.rules.Topology == lockstep.TopologyRelay && !m.world.rules.HostPowers {
		seat, asks = p.seat, p.seat != lockstep.NoSeat // it takes a vote
	}
	if asks {
		p.askedToEnd = m.world.now()
		_, _ = p.peer.Send(seat, lockstep.EndMatch{})
	}
}

func (m *Match) sample() {
	m.world.host().faults.hostedAt = m.world.now()
	row := make([]sample, 0, len(m.world.processes))
	for _, p := range m.world.processes {
		var s sample
		if p.peer != nil {
			stats, traffic := p.peer.Stats(), p.host.Traffic
			m.judge.checkBounds(p, stats)
			if m.audit != nil {
				m.judge.checkIsolation(p, stats.Stall)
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

// release makes a relay let go of a match whose lease it has lost, and reports whether it did.
func (m *Match) release(p *process) bool {
	if !m.world.replaced(p) || m.world.now() < p.faults.until() {
		return false
	}
	p.relay.Release()
	p.running = false
	return true
}
