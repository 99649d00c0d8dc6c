package locksteptest

import (
	"io"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/internal/virtual"
)

// A Scenario describes a match and what happens to it. Its fields are:
//
//   - Options are every peer's, and Options.Match is the match. Those that are unset
//     take the game's Defaults. The Seed also seeds the network and the faults.
//     Options.Record receives the match's one durable log, whoever crashes.
//   - Spectators is how many peers watch.
//   - Link holds the lag.Conditions between any two hosts.
//   - Trace, if set, puts the last seat behind a recorded link.
//   - Faults are written AT,WHO,WHAT[=VALUE], as in "10s,1,outage=3s". AT counts
//     from the first tick.
//   - UpdateEvery is the time between calls of each peer's Update. The default is a
//     quarter of a tick. With [lockstep.Auto] each peer sleeps for its Idle time.
//   - MaxStateBytes is the relay's limit on a keyframe.
//   - Audit turns on the costlier checks of [Torture].
//   - Configure, a func(id string, options *lockstep.Options), may change one peer's
//     options each time its process starts.
//   - OnEvent, a func(id string, event lockstep.Event), sees every event of every peer.
//   - OnPacket, a func([Packet]), sees every packet of data as it leaves.
type Scenario = harness.Scenario

// A Packet is a datagram, or a piece of a stream, on its way between the peers From
// and To. Its times, Sent and Arrives, are on the clock of [Match.Now]. It also has
// its size in Bytes, and the flags Stream and Lost.
type Packet = virtual.Flight

// A Trace is a recording of a link's capacity in each direction.
type Trace = harness.Trace

// ParseTrace reads two files in Mahimahi's format, where each line is a
// millisecond at which the link can deliver 1,500 bytes.
func ParseTrace(up, down []byte) (*Trace, error) { return harness.ParseTrace(up, down) }

// Play runs a match to its end with the game's bots, and judges it. The error is
// for a scenario that cannot be set up; see Report.Consistent for the verdict.
func Play[S, I any](game lockstep.Game[S, I], scenario Scenario) (*Report, error) {
	return harness.Play(game.Untyped(), scenario)
}

// A Match is every peer of one match, in one goroutine. Time passes only inside
// its methods, and between them a test may use the peers as their owners would.
type Match[S, I any] struct{ match *harness.Match }

// NewMatch starts the peers of a scenario, at time zero. The game's Bot plays
// every seat.
func NewMatch[S, I any](game lockstep.Game[S, I], scenario Scenario) (*Match[S, I], error) {
	match, err := harness.NewMatch(game.Untyped(), scenario)
	if err != nil {
		return nil, err
	}
	return &Match[S, I]{match}, nil
}

// SetPilot hands every seat to fly, in this process and any that rejoins. With
// nil, the test steers through [Match.Peer].
func (m *Match[S, I]) SetPilot(fly func(*lockstep.Pilot[S, I])) {
	m.match.SetPilot(lockstep.Game[S, I]{Bot: fly}.Untyped().Bot)
}

// PlayInputs makes each seat play its recorded controls. Seats that the
// recording lacks keep the game's Bot.
func (m *Match[S, I]) PlayInputs(inputs *Inputs[I]) { m.match.PlayInputs(inputs.inputs) }

// Peer returns the latest process with that id, even if it has stopped. It is
// nil for one that has yet to join, and for a relay.
func (m *Match[S, I]) Peer(id string) *lockstep.Peer[S, I] {
	return (*lockstep.Peer[S, I])(m.match.Peer(id))
}

// Relay returns the relay, or nil in another topology.
func (m *Match[S, I]) Relay() *lockstep.Relay { return m.match.Relay() }

// Host returns the id of the sequencer, or during a takeover of the last one.
func (m *Match[S, I]) Host() string { return m.match.Host() }

// Now returns the time since the peers were started.
func (m *Match[S, I]) Now() time.Duration { return m.match.Now() }

// Elapsed returns the time since the first tick, by which faults are timed.
func (m *Match[S, I]) Elapsed() time.Duration { return m.match.Elapsed() }

// Tick returns the latest durable tick.
func (m *Match[S, I]) Tick() lockstep.Tick { return m.match.Tick() }

// Advance lets time pass.
func (m *Match[S, I]) Advance(d time.Duration) { m.match.Advance(d) }

// Await lets time pass until holds returns true, but for no longer than limit.
// It reports whether it did.
func (m *Match[S, I]) Await(limit time.Duration, holds func() bool) bool {
	return m.match.Await(limit, holds)
}

// Inject makes a fault happen now. It is written without its time, as in
// "1,outage=3s". To join, a seat must be one of Match.Seats beyond Match.Players.
// The error says why the fault is malformed or can have no effect.
func (m *Match[S, I]) Inject(text string) error { return m.match.Inject(text) }

// Done reports whether every peer has stopped, or the match has been found to hang.
func (m *Match[S, I]) Done() bool { return m.match.Done() }

// End asks the authority to end the match now, and drops the faults to come.
func (m *Match[S, I]) End() { m.match.End() }

// Finish plays on to the end, and returns the report. A match with no end of
// its own is ended after its last fault.
func (m *Match[S, I]) Finish() *Report { return m.match.Finish() }

// Report judges the match as it stands. Before [Match.Done] it is not consistent,
// since nobody has reached the end.
func (m *Match[S, I]) Report() *Report { return m.match.Report() }

// WriteHTML writes the report as one self-contained page, with plots over time
// of round trip, rollback depth, stalls and bandwidth.
func (m *Match[S, I]) WriteHTML(w io.Writer) error { return m.match.WriteHTML(w) }
