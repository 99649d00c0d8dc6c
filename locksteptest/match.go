package locksteptest

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/report"
	"github.com/lockstep/lockstep/internal/virtual"
)

const never = time.Duration(math.MaxInt64)

// A Match is every peer of one match, in one goroutine. Time passes only inside
// its methods, and between them a test may use the peers as their owners would.
type Match[S, I any] struct {
	game     lockstep.Game[S, I]
	scenario Scenario
	rules    lockstep.Match // with the defaults filled in
	network  *virtual.Network
	dice     virtual.Dice

	// processes has the players by seat, the spectators, and then any server or relay.
	processes []*process[S, I]
	lastHost  *process[S, I]
	downHost  *process[S, I] // the last to quit or crash as "host"
	pilot     func(*lockstep.Pilot[S, I])

	began     time.Duration // of the first tick, or never
	faults    []fault       // still to come, in order
	injected  []injection
	ending    bool
	retimedAt time.Duration // when the tick rate or the speed last changed

	log      offlineLog[S, I]
	audit    *audit
	problems []Problem
	panics   []string // the places of the game's
	desyncs  report.Desyncs
	counts   map[string]int
	steps    report.Histogram
	history  history
	hung     bool
}

// NewMatch starts the peers of a scenario, at time zero. The game's Bot plays
// every seat.
func NewMatch[S, I any](game lockstep.Game[S, I], scenario Scenario) (*Match[S, I], error) {
	if err := scenario.validate(); err != nil {
		return nil, err
	}
	scenario.Options = scenario.Options.WithDefaults(game.Defaults)
	// These are the scenario's from here on, and must not come back to a peer.
	game.Defaults.Match, game.Defaults.Create = lockstep.Match{}, false
	game.Defaults.Record, game.Defaults.KeyframeTicks = nil, 0
	seed := scenario.Options.Match.Seed
	m := &Match[S, I]{
		game: game, scenario: scenario, pilot: game.Bot, began: never, counts: map[string]int{},
		network: virtual.New(seed, virtual.Conditions(scenario.Link)), dice: virtual.Dice(^seed),
	}
	if scenario.OnPacket != nil {
		m.network.Watch(func(f virtual.Flight) { scenario.OnPacket(Packet(f)) })
	}
	for _, text := range scenario.Faults {
		f, err := parseFault(text)
		if err != nil {
			return nil, err
		}
		m.faults = append(m.faults, f)
	}
	slices.SortStableFunc(m.faults, func(a, b fault) int { return cmp.Compare(a.at, b.at) })

	offlineGame := game
	if scenario.Audit {
		m.audit = newAudit(m.fail)
		m.game, offlineGame = withProbes(game, nil), withProbes(game, m.audit)
	}
	if err := m.cast(); err != nil {
		return nil, err
	}
	setup, err := lockstep.NewSetup(offlineGame, m.scenario.Options.Match)
	if err != nil {
		return nil, err
	}
	m.rules, m.log.game = setup.Match(), offlineGame
	for _, p := range m.processes {
		if !p.late {
			if err := m.start(p); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

// SetPilot hands every seat to fly, in this process and any that rejoins. With
// nil, the test steers through [Match.Peer].
func (m *Match[S, I]) SetPilot(fly func(*lockstep.Pilot[S, I])) {
	m.pilot = fly
	for _, p := range m.processes {
		if p.peer != nil {
			p.peer.SetPilot(fly)
		}
	}
}

// PlayInputs makes each seat play its recorded controls. Seats that the
// recording lacks keep the game's Bot.
func (m *Match[S, I]) PlayInputs(inputs *Inputs[I]) {
	m.SetPilot(func(p *lockstep.Pilot[S, I]) {
		if int(p.Seat) < inputs.Players() {
			p.Input = inputs.At(int(p.Seat), max(int(p.Tick)-1, 0))
		} else if m.game.Bot != nil {
			m.game.Bot(p)
		}
	})
}

// Peer returns the latest process with that id, even if it has stopped. It is
// nil for one that has yet to join, and for a relay.
func (m *Match[S, I]) Peer(id string) *lockstep.Peer[S, I] {
	if p := m.find(id); p != nil {
		return p.peer
	}
	return nil
}

// Relay returns the relay, or nil in another topology.
func (m *Match[S, I]) Relay() *lockstep.Relay { return m.host().relay }

// Host returns the id of the sequencer, or during a takeover of the last one.
func (m *Match[S, I]) Host() string { return m.host().id }

// Now returns the time since the peers were started.
func (m *Match[S, I]) Now() time.Duration { return m.network.Now() }

// Elapsed returns the time since the first tick, by which faults are timed.
func (m *Match[S, I]) Elapsed() time.Duration { return max(m.Now()-m.began, 0) }

// Tick returns the latest durable tick.
func (m *Match[S, I]) Tick() lockstep.Tick { return m.log.tick }

// Advance lets time pass.
func (m *Match[S, I]) Advance(d time.Duration) {
	m.Await(d, func() bool { return false })
}

// Await lets time pass until holds returns true, but for no longer than limit.
// It reports whether it did.
func (m *Match[S, I]) Await(limit time.Duration, holds func() bool) bool {
	for _, p := range m.processes {
		m.wake(p) // for what the caller did to it
	}
	for end := m.Now() + limit; !holds(); m.step(end) {
		if m.Now() >= end {
			return false
		}
	}
	return true
}

// Done reports whether every peer has stopped, or the match has been found to hang.
func (m *Match[S, I]) Done() bool {
	return m.hung || !slices.ContainsFunc(m.processes, func(p *process[S, I]) bool { return p.running })
}

// End asks the authority to end the match now, and drops the faults to come.
func (m *Match[S, I]) End() { m.ending, m.faults = true, nil }

// Finish plays on to the end, and returns the report. A match with no end of
// its own is ended after its last fault.
func (m *Match[S, I]) Finish() *Report {
	if m.rules.Ticks == 0 && m.game.Over == nil {
		m.Await(2*maxFaultTime, func() bool { return len(m.faults) == 0 && m.began != never || m.Done() })
		m.End()
	}
	m.Await(never-m.Now(), m.Done)
	return m.Report()
}

// step moves to the next moment at which anything happens, but not past limit.
func (m *Match[S, I]) step(limit time.Duration) {
	next := limit
	if at, ok := m.network.NextEvent(); ok {
		next = min(next, at)
	}
	for _, p := range m.processes {
		if p.running {
			next = min(next, p.due)
		}
	}
	if m.began != never {
		next = min(next, m.began+m.history.due())
		if len(m.faults) > 0 {
			next = min(next, m.began+m.faults[0].at)
		}
	}
	m.network.AdvanceTo(min(next, m.Now()+time.Second))
	for m.began != never && len(m.faults) > 0 && m.faults[0].at <= m.Elapsed() {
		f := m.faults[0]
		m.faults = m.faults[1:]
		_ = m.inject(f) // the report says what had no effect
	}
	for _, p := range m.processes {
		if p.running && p.due <= m.Now() {
			m.update(p)
		}
	}
	if m.began != never && m.history.due() <= m.Elapsed() {
		m.sample()
	}
	m.checkProgress()
}
