package skirmish

import (
	"iter"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/sight"
	"github.com/lockstep/lockstep/kit/steer"
	"github.com/lockstep/lockstep/kit/timer"
)

// World is the whole state of a match. Distances are in cells of the grid.
type World struct {
	Things     ecs.World[Components]
	Blueprints ecs.Templates[Blueprint]
	Jobs       timer.Queue[Job]
	Players    [maxSeats]Player

	Terrain Terrain
	Grid    nav.Grid // the terrain, with buildings as walls
	Walkers steer.Units
	Fog     sight.Fog
	Targets [maxSeats]geom.Index[int32] // the rows of each owner's things

	Seats, StartingOre int
	Round              int
	RoundStart         lockstep.Tick
	Contenders         int // players who have had a base this round
	Over               bool
	Winner             lockstep.Seat
	PeakUnits          int
}

// Components are the columns of the world's things.
type Components struct {
	Position ecs.Column[fixed.Vec2]
	Body     ecs.Column[Body]
	Owner    ecs.Column[Owner]
	Health   ecs.Column[int32]
	Legs     ecs.Column[Legs]
	Order    ecs.Column[Order]
	Weapon   ecs.Column[Weapon]
	Miner    ecs.Column[Miner]
	Factory  ecs.Column[Factory]
	Site     ecs.Column[timer.ID] // of the job that will finish this building
	Ore      ecs.Column[int32]
}

// Body is what never changes about a thing. Its column is written only when a
// thing comes or goes, so on other ticks it is neither copied nor hashed.
type Body struct {
	Radius     fixed.Num // half the side of its square
	FullHealth int32
	Kind       Kind
}

// Owner is a seat, in one byte.
type Owner uint8

// Player is one seat's side.
type Player struct {
	Playing   bool // has a base in this round
	Ore, Wins int
	Units     int // alive or being trained
	Home      fixed.Vec2
	Rally     fixed.Vec2
}

// NewWorld lays out the terrain. The first round starts on the first tick.
func NewWorld(setup lockstep.Setup) (*World, error) {
	w := &World{Blueprints: blueprints(), Seats: setup.Seats, StartingOre: setup.Int("ore")}
	if err := w.generateTerrain(setup.Seed); err != nil {
		return nil, err
	}
	fog, err := w.Terrain.newFog(w.Seats)
	if err != nil {
		return nil, err
	}
	w.Fog = fog
	w.Jobs.After(1, Job{Does: startRound})
	w.Jobs.Every(10*second, Job{Does: regrowCrystals})
	return w, nil
}

// upgrade gives a game that version 1 saved its walkers, fog and targets.
func (w *World) upgrade(saved lockstep.Saved) (err error) {
	if saved.Version != "1" {
		return nil
	}
	w.Blueprints = blueprints()
	w.Fog, err = w.Terrain.newFog(w.Seats)
	if err != nil {
		return err
	}
	c := w.Things.Columns()
	for row := range w.Things.Query(&c.Owner).All() {
		if c.Legs.Has(row) {
			w.addWalker(row)
		}
		w.locate(row)
	}
	return nil
}

var systems = ecs.Systems[World, *frame]{
	{Run: (*World).runJobs},
	{Run: (*World).seatPlayers},
	{Run: (*World).scout},
	{Run: (*World).mine},
	{Run: (*World).fight},
	{Run: (*World).walk},
	{Run: (*World).removeDead},
	{Run: (*World).judge, Every: second / 2},
}

// Step runs one tick, after its commands.
func (w *World) Step(f *frame) { systems.Run(w, f, uint64(f.Tick)) }

// spawn makes a thing that nobody owns.
func (w *World) spawn(kind Kind, at fixed.Vec2) ecs.Row {
	row, err := ecs.Instantiate(&w.Things, &w.Blueprints, kind.String())
	if err != nil {
		panic(err) // every Kind that passes a command's checks has a blueprint
	}
	w.Things.Columns().Position.Set(row, at)
	return row
}

func (w *World) player(owner Owner) *Player { return &w.Players[owner%maxSeats] }

// owned yields the things of one owner that have a component.
func (w *World) owned(owner Owner, with ecs.AnyColumn) iter.Seq[ecs.Row] {
	return func(yield func(ecs.Row) bool) {
		c := w.Things.Columns()
		owners := c.Owner.Read()
		for row := range w.Things.Query(&c.Owner, with).All() {
			if owners[row] == owner && !yield(row) {
				return
			}
		}
	}
}

// nearest returns the wanted row whose thing is closest to a point. Ties go to
// the first.
func (w *World) nearest(to fixed.Vec2, rows iter.Seq[ecs.Row], wanted func(ecs.Row) bool) (best ecs.Row, ok bool) {
	best, least := -1, fixed.Max
	for row := range rows {
		if distance := w.Things.Columns().Position.Get(row).Sub(to).LenSq(); distance < least && wanted(row) {
			best, least = row, distance
		}
	}
	return best, best >= 0
}

// edge returns the point nearest to from within margin of a thing's square.
func (w *World) edge(row ecs.Row, from fixed.Vec2, margin fixed.Num) fixed.Vec2 {
	c := w.Things.Columns()
	centre, reach := c.Position.Get(row), c.Body.Get(row).Radius+margin
	return fixed.Vec2{
		X: fixed.Clamp(from.X, centre.X-reach, centre.X+reach),
		Y: fixed.Clamp(from.Y, centre.Y-reach, centre.Y+reach),
	}
}

// reaches reports whether a thing's square is within a distance of a point.
func (w *World) reaches(from fixed.Vec2, row ecs.Row, distance fixed.Num) bool {
	return from.Within(w.edge(row, from, 0), distance)
}

// turnToThink spreads work that needn't happen on every tick evenly over eight.
func turnToThink(f *frame, row ecs.Row) bool { return (uint32(f.Tick)+uint32(row))%8 == 0 }

// The kinds of effect. Data holds a position, an owner and one more number.
const (
	died     = "died"     // a Kind
	blasted  = "blasted"  // a radius
	finished = "finished" // a Kind
	denied   = "denied"   // a denial
)

func emit(f *frame, kind string, key ecs.ID, at fixed.Vec2, owner Owner, detail int64) {
	f.Emit(lockstep.Effect{Kind: kind, Key: uint64(key), Data: [4]int64{int64(at.X), int64(at.Y), int64(owner), detail}})
}
