package steer

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/state"
)

// The limits of a set of units.
const (
	MaxUnits      = 1 << slotBits
	MinRadius     = fixed.One / 64
	MaxRadius     = 256 * fixed.One
	MaxSpeed      = 4096 * fixed.One
	MaxCoordinate = 1 << 20 * fixed.One

	slotBits    = 20
	maxTickRate = 1000
)

// Options apply to a whole set of units. Zero fields take their defaults.
type Options struct {
	// Searches is the most routes to search for in one tick. The default is 8.
	// Units that can walk straight, or share a neighbour's route, need no search.
	Searches int
	// NoForesight stops units from swerving ahead of a collision, which saves
	// time. They still make way when they meet, and never overlap.
	NoForesight bool
}

func (o Options) check() error {
	if o.Searches < 0 {
		return fmt.Errorf("steer: the number of searches in a tick is %d; it cannot be negative", o.Searches)
	}
	return nil
}

// Units is a set of units that avoid each other. Keep it by value in the game's
// state, and don't copy it by assignment once it is in use. The zero value is
// empty, with default options.
type Units struct {
	form unitsForm
	work stepper
}

type unitsForm struct {
	Options Options
	Units   []unit
	Free    []int32 // the slots that hold no unit
	// Routes holds, for each slot, the corners between the unit and its End.
	Routes state.Tracked[[][]waypoint]
	Rate   int32                    // beats in a second, at the last step
	Beat   uint32                   // see timing
	Ground uint64                   // the checksum of the level at the last step
	Open   state.Tracked[openCells] // of the grid at the last step
	Turn   int32                    // the slot at which searches take up again
}

// SetOptions replaces the options, from the next step on.
func (s *Units) SetOptions(options Options) error {
	if err := options.check(); err != nil {
		return err
	}
	s.form.Options = options
	return nil
}

// An ID names a unit. The zero ID, and that of a removed unit, name none: every
// method that is given one changes nothing.
type ID uint64

// String returns the slot and the generation, as in "412v3".
func (id ID) String() string {
	if id == 0 {
		return "none"
	}
	return fmt.Sprintf("%dv%d", id.slot(), id>>32)
}

// StateNotation lets tools that lack the game's code show an id as String does.
func (ID) StateNotation() state.Notation { return state.Notation{GenerationStep: 1} }

func makeID(slot int, generation uint32) ID { return ID(generation)<<32 | ID(slot) }

func (id ID) slot() uint32 { return uint32(id) }

// Def describes a unit. Zero fields take their defaults.
type Def struct {
	// Position is where its centre is. On a mesh, these are X and Z.
	Position fixed.Vec2
	// Height is its Y on a mesh, which picks the storey.
	Height fixed.Num
	// Radius is 0.5 by default.
	Radius fixed.Num
	// Speed is the distance that it covers in a second, by default 4.
	Speed fixed.Num
	// Acceleration is the speed that it gains in a second, by default 8 × Speed.
	Acceleration fixed.Num
	// Priority gives a moving unit the right of way over lower ones.
	Priority int8
	// Exclude has a bit for each area of a mesh that this unit may not enter.
	Exclude uint32
}

func (d Def) withDefaults() Def {
	d.Radius, d.Speed = cmp.Or(d.Radius, fixed.Half), cmp.Or(d.Speed, 4*fixed.One)
	return d
}

func (d Def) check() error {
	switch {
	case d.Radius < MinRadius || d.Radius > MaxRadius:
		return fmt.Errorf("steer: the radius is %v; it must be from %v to %v", d.Radius, MinRadius, MaxRadius)
	case d.Speed < 0 || d.Speed > MaxSpeed:
		return fmt.Errorf("steer: the speed is %v; it must be from 0 to %v", d.Speed, MaxSpeed)
	case d.Acceleration < 0:
		return fmt.Errorf("steer: the acceleration is %v; it cannot be negative", d.Acceleration)
	case !(place{At: d.Position, Height: d.Height}).supported():
		return fmt.Errorf("steer: the position %v at height %v is farther than %v from the origin", d.Position, d.Height, MaxCoordinate)
	}
	return nil
}

// A State says what a unit is doing.
type State uint8

// Units that are Idle, Arrived or Blocked stand still, but make way for others.
const (
	Absent   State = iota // there is no such unit
	Idle                  // has no order
	Arrived               // is at its goal, or at the edge of the crowd there
	Blocked               // came as near to its goal as it could
	Holding               // stands, and makes way for nobody
	Planning              // waits for its turn to search for a route
	Moving                // follows its route
	Crossing              // is on an off-mesh link
	Driven                // follows the velocity given to Drive
)

// String returns the name of the constant.
func (s State) String() string {
	if s > Driven {
		return "State(" + strconv.Itoa(int(s)) + ")"
	}
	return [...]string{"Absent", "Idle", "Arrived", "Blocked", "Holding", "Planning", "Moving", "Crossing", "Driven"}[s]
}

// Underway reports whether the unit is still carrying out a Move.
func (s State) Underway() bool { return s == Planning || s == Moving || s == Crossing }

func (s State) resting() bool { return s == Idle || s == Arrived || s == Blocked }

// A Unit is a copy of what is known about one unit.
type Unit struct {
	ID       ID
	State    State
	Position fixed.Vec2
	Height   fixed.Num
	// Velocity is how it really moved, per second, at the end of the last tick.
	Velocity      fixed.Vec2
	Radius, Speed fixed.Num
	// Goal is that of its last Move.
	Goal fixed.Vec2
}

// Point returns the unit's position on a mesh.
func (u Unit) Point() fixed.Vec3 { return fixed.Vec3{X: u.Position.X, Y: u.Height, Z: u.Position.Y} }

// A unit is the state in one slot. Its strides are per beat, and its plain
// integers are fine lengths or counts of beats.
type unit struct {
	Generation uint32
	State      State
	Priority   int8
	Footing    footing
	Need       need
	Place      place

	Radius, Speed, Acceleration fixed.Num
	Exclude                     uint32

	Step   stride // the last one taken
	Pace   stride // the step that it would take alone, limited by acceleration
	Flow   stride // the step that it is getting on with, apart from jostling; zero in a jam
	Intent stride // the step that it asks its neighbours to leave room for
	Yield  uint16 // beats for which it goes on making way
	Claim  rank   // its right to that step

	Goal   place
	Within fixed.Num
	// End is where its route ends, and at rest, the spot that it returns to.
	End     place
	Partial bool  // the route ends short of the goal
	Next    int32 // the index of the corner ahead; past the last comes End
	Corner  fixed.Vec2
	Beyond  int64      // the length of the route after Corner
	Wish    fixed.Vec2 // the velocity of a Driven unit

	Room int32 // how far it can go in any direction without touching a wall, if that is known

	Mark      int64  // the distance that was left when it last made progress
	Closest   int64  // at rest, the nearest to End that it has come since a traveller pushed it
	Age       int32  // since its order
	Stalled   uint16 // since it made progress, or at rest, since it was pushed
	Thwart    uint16 // the part of Stalled that was not spent waiting its turn
	Retreat   uint16 // for which it goes on backing off
	Retreats  uint8  // that it has made since it last made progress
	Wide      int8   // a swerve that takes it round the outside of a queue at a corner
	Swerve    int8   // an index of swerves, negative to the other side
	Detour    int8   // the side on which it is rounding Holding units, if any
	Walled    uint8  // a bit for each side on which a detour has met a wall; kept if it gives up for that
	Returns   uint8  // how many more times it may set out for End
	Loose     bool   // at rest, with no spot of its own
	Homing    bool   // at rest, and walking back to End
	Cornering bool   // it turned too soon, so it goes right up to Corner unless it can see past
	Unsure    bool   // it has had cause to doubt the way to Corner since it last checked
}

// A footing says whether a unit is known to stand on the level.
type footing uint8

const (
	unplaced footing = iota
	placed
	stranded // the level has no room for it
)

// Add makes a unit, which stands Idle. If it overlaps a wall, the next step puts
// it on the nearest free ground. Units that overlap each other walk apart.
func (s *Units) Add(def Def) (ID, error) {
	def = def.withDefaults()
	if err := def.check(); err != nil {
		return 0, err
	}
	f := &s.form
	slot := len(f.Units)
	switch last := len(f.Free) - 1; {
	case last >= 0:
		slot, f.Free = int(f.Free[last]), f.Free[:last]
	case slot == MaxUnits:
		return 0, fmt.Errorf("steer: a set holds at most %d units", MaxUnits)
	default:
		f.Units = append(f.Units, unit{})
		*f.Routes.Write() = append(*f.Routes.Read(), nil)
	}
	at := place{At: def.Position, Height: def.Height}
	f.Units[slot] = unit{
		Generation: max(f.Units[slot].Generation+1, 1), State: Idle, Place: at, End: at, Goal: at, Claim: noClaim,
		Radius: def.Radius, Speed: def.Speed, Acceleration: def.Acceleration, Priority: def.Priority, Exclude: def.Exclude,
	}
	return makeID(slot, f.Units[slot].Generation), nil
}

// Remove deletes a unit, and reports whether there was one.
func (s *Units) Remove(id ID) bool {
	u := s.find(id)
	if u == nil {
		return false
	}
	*u = unit{Generation: u.Generation}
	s.form.setRoute(int(id.slot()), nil)
	s.form.Free = append(s.form.Free, int32(id.slot()))
	return true
}

func (s *Units) find(id ID) *unit {
	if id.slot() >= uint32(len(s.form.Units)) {
		return nil
	}
	if u := &s.form.Units[id.slot()]; u.State != Absent && u.Generation == uint32(id>>32) {
		return u
	}
	return nil
}

// Len returns the number of units.
func (s *Units) Len() int { return len(s.form.Units) - len(s.form.Free) }

// Get returns a unit. If there is none, its State is Absent.
func (s *Units) Get(id ID) Unit {
	u := s.find(id)
	if u == nil {
		return Unit{}
	}
	return Unit{
		ID: id, State: u.State, Position: u.Place.At, Height: u.Place.Height, Radius: u.Radius, Speed: u.Speed, Goal: u.Goal.At,
		Velocity: u.Step.vec().scaled(int64(s.form.Rate), 1).coarse(),
	}
}

// AppendAll appends every unit, in an order that is the same on every peer.
func (s *Units) AppendAll(units []Unit) []Unit {
	for slot := range s.form.Units {
		if u := &s.form.Units[slot]; u.State != Absent {
			units = append(units, s.Get(makeID(slot, u.Generation)))
		}
	}
	return units
}

// AppendRoute appends the corners that lie ahead of a unit, and then the end of
// its route, as X, height and Y. It appends nothing if the unit has no route.
func (s *Units) AppendRoute(points []fixed.Vec3, id ID) []fixed.Vec3 {
	u := s.find(id)
	if u == nil || u.State != Moving && u.State != Crossing {
		return points
	}
	for _, corner := range s.form.route(int(id.slot()))[u.Next:] {
		points = append(points, corner.Place.point())
	}
	return append(points, u.End.point())
}

func (f *unitsForm) route(slot int) []waypoint { return (*f.Routes.Read())[slot] }

// setRoute leaves the routes unwritten, and so unsaved, if both are straight.
func (f *unitsForm) setRoute(slot int, corners []waypoint) {
	f.Units[slot].Next = 0
	if old := f.route(slot); len(old)+len(corners) > 0 {
		(*f.Routes.Write())[slot] = append(old[:0], corners...)
	}
}
