//go:build !js

package navmesh_test

import (
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/lag"
)

// In a Yard, each player drops a crate near a guard, who has to find another way.
type Yard struct {
	Mesh    navmesh.Mesh
	Finder  navmesh.Finder
	Search  navmesh.Search
	Path    navmesh.Path
	Guard   navmesh.Point
	Crates  [3]navmesh.ObstacleID
	Dice    rng.Stream
	Routes  []fixed.Num // the length of each path so far
	Terrain navmesh.Terrain
	Changes int32
}

type Input struct{ Drop bool }

func newYard(setup lockstep.Setup) (*Yard, error) {
	vertices, triangles := level()
	mesh, err := navmesh.Bake(vertices, triangles, navmesh.Options{TileCells: 24})
	return &Yard{Mesh: mesh, Guard: navmesh.Point{Position: fixed.V3(2, 0, 2)}, Dice: rng.New(setup.Seed, "yard")}, err
}

func (y *Yard) step(f *lockstep.Frame[Input]) {
	for seat, input := range f.Inputs {
		if input.Drop {
			at := fixed.Vec2{X: y.Guard.Position.X, Y: y.Guard.Position.Z}.Add(y.Dice.InDisc(6 * fixed.One))
			y.Mesh.RemoveObstacle(y.Crates[seat])
			y.Crates[seat], _ = y.Mesh.AddObstacle(navmesh.Obstacle{Shape: geom.Circle(at, fixed.One)})
		}
	}
	if !y.Search.Running() && (len(y.Path.Waypoints) < 2 || y.Mesh.Stale(&y.Path)) {
		goal, _ := y.Mesh.RandomPoint(&y.Dice, navmesh.Filter{})
		y.Search.Start(y.Guard, goal, navmesh.Filter{})
	}
	if y.Finder.Continue(&y.Search, &y.Path, &y.Mesh, 4) >= navmesh.Partial {
		y.Routes = append(y.Routes, y.Path.Length())
	}
	if y.Search.Running() || len(y.Path.Waypoints) < 2 {
		return
	}
	way := y.Path.Waypoints[1].Point.Position.Sub(y.Guard.Position)
	y.Guard = y.Mesh.Move(y.Guard, fixed.Vec2{X: way.X, Y: way.Z}.ClampLen(fixed.Half), navmesh.Filter{})
	if way.Len() < fixed.Half {
		y.Path.Waypoints = slices.Delete(y.Path.Waypoints, 0, 1)
	}
}

func (y *Yard) changeTerrain(_ *lockstep.Frame[Input], _ lockstep.Seat, change navmesh.TerrainChange) error {
	y.Changes++
	return y.Terrain.Apply(change)
}

var yardGame = lockstep.Game[Yard, Input]{
	Name: "yard", Version: "1", TickRate: 30, MinSeats: 1, MaxSeats: 3,
	New: newYard, Step: (*Yard).step,
	Commands: []lockstep.Command[Yard, Input]{lockstep.ServerCommand("terrain", (*Yard).changeTerrain)},
	Bot:      func(p *lockstep.Pilot[Yard, Input]) { p.Input.Drop = (int(p.Tick)+7*int(p.Seat))%23 == 0 },
	Director: func(d *lockstep.Director[Yard]) {
		if d.Tick%60 != 1 {
			return
		}
		sent := lockstep.Remember[navmesh.Terrain](d.Memory)
		next, _ := d.State.Mesh.Sample(navmesh.SampleOptions{})
		if change, differs := sent.Diff(&next, nav.Smallest); differs && d.Send(change) == nil {
			*sent = next
		}
	},
}

func TestCheckPassesWithObstaclesChangingUnderRollback(t *testing.T) {
	locksteptest.Check(t, yardGame, locksteptest.CheckOptions{Match: &lockstep.Match{Players: 3}, Ticks: 200})
}

func TestALateJoinerTakesTheSameRoutes(t *testing.T) {
	match, err := locksteptest.NewMatch(yardGame, locksteptest.Scenario{
		Options: lockstep.Options{Predict: 8, Delay: lockstep.Zero, Match: lockstep.Match{Players: 2, Seats: 3, Ticks: 450, Seed: 1}},
		Link:    lag.Conditions{RTT: 120 * time.Millisecond},
		Faults:  []string{"6s,2,join"},
	})
	if err != nil {
		t.Fatal(err)
	}
	report := match.Finish()
	first, late := match.Peer("0").State(), match.Peer("2").State()
	if !report.Consistent || len(report.Desyncs) > 0 || match.Peer("0").Stats().Rollbacks == 0 {
		t.Fatal(report)
	}
	if len(first.Routes) < 20 || !slices.Equal(late.Routes, first.Routes) || late.Guard != first.Guard || late.Changes < 5 {
		t.Errorf("the routes are %v and %v, after %d changes of terrain", first.Routes, late.Routes, late.Changes)
	}
}
