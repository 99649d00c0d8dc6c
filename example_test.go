package lockstep_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/view"
)

// A whole game: a tug of war, with a bot, controls and a picture. Passing it to
// cli.Main makes a program that plays it in the browser.
func ExampleGame() {
	type World struct{ Knot int }  // all that is simulated
	type Input struct{ Pull bool } // one seat's controls for one tick

	game := lockstep.Game[World, Input]{
		Name: "tug", Version: "1", TickRate: 30, MinSeats: 2, MaxSeats: 2,
		New: func(lockstep.Setup) (*World, error) { return &World{}, nil },
		Step: func(w *World, f *lockstep.Frame[Input]) {
			if f.Inputs[0].Pull {
				w.Knot--
			}
			if f.Inputs[1].Pull {
				w.Knot++
			}
		},
		Over: func(w *World) bool { return w.Knot <= -100 || w.Knot >= 100 },
		Bot:  func(p *lockstep.Pilot[World, Input]) { p.Input.Pull = p.Tick%30 < 20 },
		Controls: func(p *lockstep.Pilot[World, Input], d *view.Device) {
			p.Input.Pull = d.Down("Space")
		},
		Draw: func(sight *lockstep.Sight[World, Input], s *view.Scene) {
			knot := view.V(float64(sight.State.Knot), 0)
			s.Camera.Size = view.V(240, 60)
			s.Line(1, view.V(-100, 0), view.V(100, 0), 2, view.SeatColor(1))
			s.Add(view.Shape{ID: 2, Pos: knot, Size: view.V(6, 6), Color: view.SeatColor(0)})
		},
	}

	setup, err := lockstep.NewSetup(game, lockstep.Match{})
	if err != nil {
		log.Fatal(err)
	}
	sim, err := lockstep.NewSimulation(game, setup)
	if err != nil {
		log.Fatal(err)
	}
	sim.SetInput(1, Input{Pull: true})
	for !game.Over(sim.State()) {
		if _, err := sim.Advance(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("the knot is at", sim.State().Knot, "on tick", sim.Tick())
	// Output: the knot is at 100 on tick 100
}

// The other examples play this game, in which each seat digs for gold and spends it.
type (
	Mine struct{ Gold [2]int }
	Pick struct{ Dig bool }
	Buy  struct{ Price int }
)

var mining = lockstep.Game[Mine, Pick]{
	Name: "mining", Version: "1", TickRate: 30, MaxSeats: 2,
	New: func(lockstep.Setup) (*Mine, error) { return &Mine{}, nil },
	Step: func(m *Mine, f *lockstep.Frame[Pick]) {
		for seat, input := range f.Inputs {
			if input.Dig {
				m.Gold[seat]++
			}
		}
	},
}

// With no listener, Host plays offline. The loop is the same as on a network.
func ExampleHost() {
	peer, err := lockstep.Host(mining, nil, lockstep.Options{Match: lockstep.Match{Ticks: 90}})
	if err != nil {
		log.Fatal(err)
	}
	defer peer.Close()

	// A game passes time.Now(), once for each picture. This clock need not wait.
	for now := time.Now(); !peer.Done(); now = now.Add(time.Second / 60) {
		peer.SetInput(0, Pick{Dig: true})
		peer.Update(now)
		for event := range peer.Events() {
			if event.Kind == lockstep.EventEnded {
				fmt.Println("ended on tick", peer.Tick(), "with gold:", peer.State().Gold[0] > 0)
			}
		}
	}
	// Output: ended on tick 90 with gold: true
}

// A listener's address is the invite, which is all that another player needs.
func ExampleJoin() {
	listener, err := quic.Listen("", quic.Options{Game: mining.Name})
	if err != nil {
		log.Fatal(err)
	}
	first, err := lockstep.Host(mining, listener, lockstep.Options{Match: lockstep.Match{Players: 2, Ticks: 10}})
	if err != nil {
		log.Fatal(err)
	}
	defer first.Close()

	dialer := quic.Dialer(listener.Address())
	defer dialer.Close()
	second, err := lockstep.Join(mining, dialer, lockstep.Options{Predict: 8})
	if err != nil {
		log.Fatal(err)
	}
	defer second.Close()

	for !first.Done() || !second.Done() {
		second.SetInput(1, Pick{Dig: true})
		first.Update(time.Now())
		second.Update(time.Now())
		time.Sleep(5 * time.Millisecond)
	}
	fmt.Println("agreed:", *first.Confirmed() == *second.Confirmed(), "on tick", second.ConfirmedTick())
	// Output: agreed: true on tick 10
}

// A command runs exactly once. Its handler's error rejects it on every peer.
func ExamplePlayerCommand() {
	game := mining
	game.Commands = []lockstep.Command[Mine, Pick]{
		lockstep.PlayerCommand("buy", func(m *Mine, _ *lockstep.Frame[Pick], seat lockstep.Seat, c Buy) error {
			if c.Price < 0 || c.Price > m.Gold[seat] {
				return errors.New("not enough gold")
			}
			m.Gold[seat] -= c.Price
			return nil
		}),
	}

	peer, err := lockstep.Host(game, nil, lockstep.Options{Match: lockstep.Match{Ticks: 150}})
	if err != nil {
		log.Fatal(err)
	}
	defer peer.Close()
	for now := time.Now(); !peer.Done(); now = now.Add(time.Second / 60) {
		peer.Update(now)
		for event := range peer.Events() {
			switch event.Kind {
			case lockstep.EventStarted:
				if _, err := peer.Send(0, Buy{Price: 500}); err != nil {
					log.Fatal(err)
				}
			case lockstep.EventCommandRefused:
				fmt.Println(event.Err)
			}
		}
	}
	// Output: command refused: not enough gold
}

// A keyframe is a saved game: another simulation continues from it.
func ExampleSimulation_Keyframe() {
	setup, err := lockstep.NewSetup(mining, lockstep.Match{Players: 2})
	if err != nil {
		log.Fatal(err)
	}
	played, err := lockstep.NewSimulation(mining, setup)
	if err != nil {
		log.Fatal(err)
	}
	played.SetInput(1, Pick{Dig: true})
	for range 45 {
		if _, err := played.Advance(); err != nil {
			log.Fatal(err)
		}
	}

	resumed, err := lockstep.NewSimulation(mining, setup)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := resumed.Load(played.Keyframe()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(resumed.Tick(), resumed.State().Gold, resumed.Hash() == played.Hash())
	// Output: 45 [0 45] true
}

type (
	Arena     struct{ Bosses int }
	SpawnBoss struct{ Health int32 }
)

var arena = lockstep.Game[Arena, bool]{
	Name: "arena", TickRate: 30,
	New:  func(lockstep.Setup) (*Arena, error) { return &Arena{}, nil },
	Step: func(*Arena, *lockstep.Frame[bool]) {},
	Commands: []lockstep.Command[Arena, bool]{
		lockstep.ServerCommand("boss", func(a *Arena, _ *lockstep.Frame[bool], _ lockstep.Seat, _ SpawnBoss) error {
			a.Bosses++
			return nil
		}),
	},
	Director: func(d *lockstep.Director[Arena]) {
		if d.Tick >= 130 && d.State.Bosses == 0 {
			_ = d.Ensure(SpawnBoss{Health: 500})
		}
	},
}

// The boss comes once, however long its command takes to show.
func ExampleDirector_Ensure() {
	peer, err := lockstep.Host(arena, nil, lockstep.Options{Virtual: true, Match: lockstep.Match{Ticks: 300}})
	if err != nil {
		log.Fatal(err)
	}
	for now := time.Unix(0, 0); !peer.Done(); now = now.Add(time.Second / 60) {
		peer.Update(now)
	}
	fmt.Println(peer.State().Bosses, "boss")
	// Output: 1 boss
}
