//go:build !js

package nav_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/lag"
)

type World struct {
	Grid nav.Grid
	// Applied lists how many cells each change carried.
	Applied []int
}

type Input struct{}

func (w *World) ChangeGrid(_ *lockstep.Frame[Input], _ lockstep.Seat, change nav.Change) error {
	if err := w.Grid.Apply(change); err != nil {
		return err
	}
	w.Applied = append(w.Applied, len(change.Costs))
	return nil
}

// editedGame is a game whose authority lets edit change its grid on each tick.
func editedGame(t *testing.T, edit func(lockstep.Tick, *nav.Grid)) lockstep.Game[World, Input] {
	return lockstep.Game[World, Input]{
		Name: "edited", Version: "1", TickRate: 30,
		New:      func(lockstep.Setup) (*World, error) { return &World{Grid: yard()}, nil },
		Step:     func(*World, *lockstep.Frame[Input]) {},
		Commands: []lockstep.Command[World, Input]{lockstep.ServerCommand("grid", (*World).ChangeGrid)},
		Director: func(d *lockstep.Director[World]) {
			editor := lockstep.Remember[nav.Editor](d.Memory)
			edit(d.Tick, editor.Grid(&d.State.Grid))
			if err := editor.Flush(nav.Smallest, d.Send); err != nil {
				t.Error(err)
			}
		},
	}
}

func TestAMegabyteGridAndThenADeltaReachEveryPeerAndOneThatJoinsMeanwhile(t *testing.T) {
	const side = 1024
	noise := make([]uint8, side*side) // so that compression cannot shrink it
	if _, err := rand.NewChaCha8([32]byte{}).Read(noise); err != nil {
		t.Fatal(err)
	}
	rebuilt, err := nav.FromCosts(side, side, noise)
	if err != nil {
		t.Fatal(err)
	}
	gate, want := nav.Cell{X: 5, Y: 7}, slices.Clone(noise)
	want[gate.Y*side+gate.X]++
	game := editedGame(t, func(tick lockstep.Tick, grid *nav.Grid) {
		switch tick {
		case 30:
			*grid = rebuilt.Clone()
		case 35:
			grid.Set(gate, grid.Cost(gate)+1)
		}
	})

	for name, topology := range map[string]lockstep.Topology{"server": lockstep.TopologyServer, "relay": lockstep.TopologyRelay} {
		t.Run(name, func(t *testing.T) {
			streamed := 0 // bytes toward seat 1
			match, err := locksteptest.NewMatch(game, locksteptest.Scenario{
				Options: lockstep.Options{Match: lockstep.Match{Players: 2, Seats: 3, Ticks: 900, Seed: 1, Topology: topology}},
				Link:    lag.Conditions{RTT: 80 * time.Millisecond},
				Faults:  []string{"0s,1,rate=400KB"},
				OnPacket: func(packet locksteptest.Packet) {
					if packet.Stream && packet.To == "1" && !packet.Lost {
						streamed += packet.Bytes
					}
				},
			})
			if err != nil {
				t.Fatal(err)
			}
			if !match.Await(20*time.Second, func() bool { return streamed > len(noise)/4 }) || len(match.Peer("1").State().Applied) > 0 {
				t.Fatalf("the grid is not on its way: %d bytes have left", streamed)
			}
			if err := match.Inject("2,join"); err != nil {
				t.Fatal(err)
			}
			if report := match.Finish(); !report.Consistent {
				t.Fatal(report)
			}
			for _, id := range []string{"0", "1", "2"} {
				world := match.Peer(id).State()
				if !slices.Equal(world.Applied, []int{len(noise), 1}) || !slices.Equal(world.Grid.Costs(), want) {
					t.Errorf("peer %s applied changes of %v cells, or ended with another grid", id, world.Applied)
				}
			}
		})
	}
}
