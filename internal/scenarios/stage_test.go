package scenarios

import (
	"errors"
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/lag"
)

var full = flag.Bool("full", false, "run the long scenarios at full length")

const ms = time.Millisecond

var (
	modes      = []lockstep.Mode{lockstep.ModePaced, lockstep.ModeBarrier}
	topologies = []lockstep.Topology{lockstep.TopologyServer, lockstep.TopologyListen, lockstep.TopologyRelay, lockstep.TopologyMesh}
)

// scenario is a match of some seconds at 30 Hz, over links of 100 ms.
func scenario(mode lockstep.Mode, topology lockstep.Topology, players, seconds int, faults ...string) locksteptest.Scenario {
	return locksteptest.Scenario{
		Options: lockstep.Options{
			Delay: lockstep.Auto,
			Match: lockstep.Match{Mode: mode, Topology: topology, Players: players, Ticks: 30 * seconds, Seed: 1},
		},
		Link:   lag.Conditions{RTT: 100 * ms},
		Faults: faults,
	}
}

func everywhere(t *testing.T, story func(*testing.T, lockstep.Mode, lockstep.Topology)) {
	for _, mode := range modes {
		for _, topology := range topologies {
			t.Run(fmt.Sprintf("%v %v", mode, topology), func(t *testing.T) { story(t, mode, topology) })
		}
	}
}

// A show is a match under way, with every event that its peers have had.
type show[S, I any] struct {
	*locksteptest.Match[S, I]
	t      *testing.T
	events map[string][]timedEvent
}

type timedEvent struct {
	lockstep.Event
	at time.Duration
}

func stage[S, I any](t *testing.T, game lockstep.Game[S, I], s locksteptest.Scenario) *show[S, I] {
	t.Helper()
	v := &show[S, I]{t: t, events: map[string][]timedEvent{}}
	s.OnEvent = func(id string, e lockstep.Event) { v.events[id] = append(v.events[id], timedEvent{e, v.Elapsed()}) }
	var err error
	v.Match, err = locksteptest.NewMatch(game, s)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// begin stages a match with nobody at the controls, and plays its first second.
func begin[S, I any](t *testing.T, game lockstep.Game[S, I], s locksteptest.Scenario) *show[S, I] {
	t.Helper()
	v := stage(t, game, s)
	v.SetPilot(nil)
	v.await("the first second", 10*time.Second, func() bool { return v.Tick() >= 30 })
	return v
}

func play(t *testing.T, s locksteptest.Scenario) (*show[tally.World, tally.Input], *locksteptest.Report) {
	t.Helper()
	v := stage(t, tally.Game, s)
	return v, v.finish()
}

func (v *show[S, I]) finish() *locksteptest.Report {
	v.t.Helper()
	r := v.Finish()
	if !r.Consistent {
		v.t.Fatalf("the match is not consistent:\n%v", r)
	}
	return r
}

func (v *show[S, I]) await(what string, limit time.Duration, holds func() bool) {
	v.t.Helper()
	if !v.Await(limit, holds) {
		v.t.Fatalf("waited %v for %s", limit, what)
	}
}

func (v *show[S, I]) inject(fault string) {
	v.t.Helper()
	if err := v.Inject(fault); err != nil {
		v.t.Fatal(err)
	}
}

func (v *show[S, I]) send(seat lockstep.Seat, command any) lockstep.CommandID {
	v.t.Helper()
	id, err := v.Peer(fmt.Sprint(seat)).Send(seat, command)
	if err != nil {
		v.t.Fatal(err)
	}
	return id
}

// outcome waits for what becomes of a command.
func (v *show[S, I]) outcome(peer string, id lockstep.CommandID) (outcome lockstep.Event) {
	v.t.Helper()
	v.await("a command's outcome", 20*time.Second, func() bool {
		for _, e := range v.events[peer] {
			if e.Command == id {
				outcome = e.Event
			}
		}
		return outcome.Kind != 0
	})
	return outcome
}

func (v *show[S, I]) seen(peer string, kind lockstep.EventKind) (events []timedEvent) {
	for _, e := range v.events[peer] {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

func (v *show[S, I]) first(peer string, kind lockstep.EventKind) timedEvent {
	v.t.Helper()
	events := v.seen(peer, kind)
	if len(events) == 0 {
		v.t.Fatalf("peer %s had no %v event", peer, kind)
	}
	return events[0]
}

// became returns the tick on which a peer saw a seat take a status.
func (v *show[S, I]) became(peer string, seat lockstep.Seat, status lockstep.Status) lockstep.Tick {
	v.t.Helper()
	for _, e := range v.seen(peer, lockstep.EventSeat) {
		if e.Seat == seat && e.Status == status {
			return e.Tick
		}
	}
	v.t.Fatalf("peer %s never saw seat %d become %v", peer, seat, status)
	return 0
}

// A range is a game in which pressing a button fires a shot with a bang.
type shootingRange struct {
	Tick    lockstep.Tick
	Held    []uint8
	Sums    []uint64
	NextID  uint32
	Shots   []shot
	Orders  []int32
	Ballast []byte
}

type shot struct {
	ID   uint32
	Seat lockstep.Seat
}

type (
	order   struct{ Numbers []int32 }
	decree  struct{ Number int32 }
	explode struct{}
)

var errNoUnits = errors.New("an order needs units")

var rangeGame = lockstep.Game[shootingRange, uint8]{
	Name: "range", Version: "1", TickRate: 30,
	Settings: []lockstep.Setting{lockstep.IntSetting("ballast", 0, 0, 1<<24, "bytes of state")},
	New: func(s lockstep.Setup) (*shootingRange, error) {
		w := &shootingRange{Held: make([]uint8, s.Seats), Sums: make([]uint64, s.Seats), Ballast: make([]byte, s.Int("ballast"))}
		for i, x := 0, uint64(1); i < len(w.Ballast); i++ {
			x = x*6364136223846793005 + 1442695040888963407
			w.Ballast[i] = byte(x >> 56)
		}
		return w, nil
	},
	Step: func(w *shootingRange, f *lockstep.Frame[uint8]) {
		w.Tick = f.Tick
		for seat, input := range f.Inputs {
			if input&1 > w.Held[seat]&1 {
				w.NextID++
				w.Shots = append(w.Shots, shot{w.NextID, lockstep.Seat(seat)})
			}
			if input&1 > w.Held[seat]&1 || input&2 != 0 {
				f.Emit(lockstep.Effect{Kind: "bang", Key: uint64(seat), Data: [4]int64{int64(w.NextID)}})
			}
			w.Held[seat] = input
			w.Sums[seat] += uint64(input)
		}
	},
	Commands: []lockstep.Command[shootingRange, uint8]{
		lockstep.PlayerCommand("order", func(w *shootingRange, _ *lockstep.Frame[uint8], _ lockstep.Seat, o order) error {
			if len(o.Numbers) == 0 {
				return errNoUnits
			}
			w.Orders = append(w.Orders, o.Numbers...)
			return nil
		}),
		lockstep.ServerCommand("decree", func(w *shootingRange, _ *lockstep.Frame[uint8], _ lockstep.Seat, d decree) error {
			w.Orders = append(w.Orders, d.Number)
			return nil
		}),
		lockstep.PlayerCommand("explode", func(*shootingRange, *lockstep.Frame[uint8], lockstep.Seat, explode) error { panic("boom") }),
	},
}
