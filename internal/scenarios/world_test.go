package scenarios

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/internal/virtual"
)

// A world is peers on a virtual network with nothing else watching them, for
// stories about what the harness would refuse to set up or would itself allocate.
type world[S, I any] struct {
	t     testing.TB
	net   *virtual.Network
	peers []*lockstep.Peer[S, I]
	relay *lockstep.Relay
}

func emptyWorld[S, I any](t testing.TB) *world[S, I] {
	return &world[S, I]{t: t, net: virtual.New(1, virtual.Conditions{RTT: 100 * ms})}
}

// newWorld starts a server and a bot for each of its players.
func newWorld[S, I any](t testing.TB, game lockstep.Game[S, I], options lockstep.Options) *world[S, I] {
	w := emptyWorld[S, I](t)
	w.serve(game, options)
	for range options.Match.Players {
		w.join(game, options)
	}
	return w
}

func (w *world[S, I]) add(p *lockstep.Peer[S, I], err error) *lockstep.Peer[S, I] {
	if err != nil {
		w.t.Fatal(err)
	}
	w.peers = append(w.peers, p)
	return p
}

func (w *world[S, I]) serve(game lockstep.Game[S, I], options lockstep.Options) *lockstep.Peer[S, I] {
	options.Virtual = true
	return w.add(lockstep.Serve(game, w.net.Host("server").Listen(), options))
}

func (w *world[S, I]) join(game lockstep.Game[S, I], options lockstep.Options) *lockstep.Peer[S, I] {
	options.Virtual = true
	p := w.add(lockstep.Join(game, w.net.Host(fmt.Sprint("peer", len(w.peers))).Dialer("server"), options))
	p.SetPilot(game.Bot)
	return p
}

func (w *world[S, I]) run(d time.Duration) {
	for end := w.net.Now() + d; w.net.Now() < end; {
		w.net.AdvanceTo(w.net.Now() + 10*ms)
		if w.relay != nil {
			w.relay.Update(time.Unix(0, 0).Add(w.net.Now()))
		}
		for _, p := range w.peers {
			p.Update(time.Unix(0, 0).Add(w.net.Now()))
			for range p.Events() {
				continue
			}
		}
	}
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	game := lockstep.Game[uint64, uint8]{
		Name: "sum", TickRate: 30,
		New:  func(lockstep.Setup) (*uint64, error) { return new(uint64), nil },
		Step: func(sum *uint64, f *lockstep.Frame[uint8]) { *sum += uint64(f.Inputs[0]) + uint64(f.Inputs[1]) },
		Commands: []lockstep.Command[uint64, uint8]{
			lockstep.PlayerCommand("add", func(sum *uint64, f *lockstep.Frame[uint8], _ lockstep.Seat, d decree) error {
				*sum += uint64(d.Number)
				f.Emit(lockstep.Effect{Kind: "added", Key: *sum})
				return nil
			}),
		},
		Bot: func(p *lockstep.Pilot[uint64, uint8]) {
			p.Input = uint8(p.Tick / 5)
			if d := lockstep.Remember[decree](p.Memory); p.Tick%8 == 0 && p.Seat == 0 {
				d.Number++
				_ = p.Send(d)
			}
		},
	}
	for _, mode := range modes {
		for _, predict := range []int{0, 8} {
			w := newWorld(t, game, lockstep.Options{Predict: predict, Delay: lockstep.Auto, Match: lockstep.Match{Players: 2, Mode: mode}})
			w.run(3 * time.Minute)
			if allocs := testing.AllocsPerRun(1, func() { w.run(20 * time.Second) }); allocs != 0 || w.peers[1].Stats().CommandsExecuted < 500 {
				t.Errorf("%v, predict %d: %v allocations in 600 ticks", mode, predict, allocs)
			}
		}
	}
}

func TestOfflinePlayHoldsEverySeatThroughTheSameAPI(t *testing.T) {
	for _, mode := range modes {
		w := emptyWorld[shootingRange, uint8](t)
		p := w.add(lockstep.Host(rangeGame, nil, lockstep.Options{Virtual: true, Match: lockstep.Match{Players: 2, Mode: mode, Ticks: 90}}))
		w.run(time.Second)
		p.SetInput(0, 1)
		p.SetInput(1, 1)
		w.run(80 * ms)
		if len(p.State().Shots) != 2 || !slices.Equal(p.Seats(), []lockstep.Seat{0, 1}) {
			t.Errorf("%v: seats %v fired %v", mode, p.Seats(), p.State().Shots)
		}
		w.run(3 * time.Second)
		if !p.Done() || p.Err() != nil || p.Tick() != 90 || p.Stats().Stall != 0 {
			t.Errorf("%v: it is %v at tick %d, having stalled %v: %v", mode, p.Phase(), p.Tick(), p.Stats().Stall, p.Err())
		}
	}
}

func TestOnePeerHoldsSeveralSeatsOnline(t *testing.T) {
	w := emptyWorld[tally.World, tally.Input](t)
	w.serve(tally.Game, lockstep.Options{Match: lockstep.Match{Players: 3}})
	couch := w.join(tally.Game, lockstep.Options{Seats: []lockstep.Seat{0, 2}, Predict: 8})
	single := w.join(tally.Game, lockstep.Options{})
	w.run(10 * time.Second)
	counts := single.Confirmed().Seats
	if !slices.Equal(couch.Seats(), []lockstep.Seat{0, 2}) || counts[0].Commands == 0 || counts[2].Commands == 0 || couch.Stats().Mismatches != 0 {
		t.Errorf("seats %v did %+v", couch.Seats(), counts)
	}
}
