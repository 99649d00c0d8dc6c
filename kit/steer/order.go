package steer

import (
	"errors"

	"github.com/lockstep/lockstep/kit/fixed"
)

// A Goal is where a unit is sent.
type Goal struct {
	// Position is on the ground. On a mesh, these are X and Z.
	Position fixed.Vec2
	// Height is Y on a mesh, which picks the storey.
	Height fixed.Num
	// Within lets the unit stop once this much of its way is left.
	Within fixed.Num
}

// To returns the goal at a position on a grid or on open ground.
func To(position fixed.Vec2) Goal { return Goal{Position: position} }

// ToPoint returns the goal at a point on a mesh.
func ToPoint(point fixed.Vec3) Goal {
	return Goal{Position: fixed.Vec2{X: point.X, Y: point.Z}, Height: point.Y}
}

// Move sends a unit to a goal, and reports whether there is such a unit. Units
// with the same goal gather round it. A goal in a wall means the nearest free ground.
//
// To chase something, call Move on every tick: a goal that has shifted a little
// keeps its route. Repeating the same goal changes nothing, unless the unit is
// Blocked, when it tries again.
func (s *Units) Move(id ID, goal Goal) bool {
	u := s.find(id)
	if u == nil {
		return false
	}
	to, within := place{At: goal.Position, Height: goal.Height}.clamped(), fixed.Clamp(goal.Within, 0, MaxCoordinate)
	if to == u.Goal && within == u.Within && (u.State.Underway() || u.State == Arrived) {
		return true
	}
	shifted := u.State.Underway() && u.Goal.distance(to) <= u.Place.distance(to)/4+fine(u.Radius)
	u.Goal, u.Within = to, within
	switch {
	case shifted:
		u.Need = max(u.Need, needsEnd)
	case u.State == Crossing:
		u.Need, u.Age = needsRoute, 0
	default:
		u.begin(Planning)
		u.Need = needsRoute
	}
	return true
}

// Drive has a unit keep a velocity, per second and up to its speed, until its
// next order. It still avoids walls and units. Use it for a unit that a player
// controls directly, or that follows a flow field.
func (s *Units) Drive(id ID, velocity fixed.Vec2) bool {
	u := s.find(id)
	if u == nil {
		return false
	}
	if u.State != Driven {
		u.begin(Driven)
	}
	u.Wish = velocity.ClampLen(MaxSpeed)
	return true
}

// Stop ends a unit's order and leaves it Idle.
func (s *Units) Stop(id ID) bool { return s.halt(id, Idle) }

// Hold ends a unit's order and has it stand its ground, as when it attacks or
// guards a door. Others walk round it.
func (s *Units) Hold(id ID) bool { return s.halt(id, Holding) }

func (s *Units) halt(id ID, state State) bool {
	u := s.find(id)
	if u != nil && u.State != state {
		u.rest(state)
	}
	return u != nil
}

// Teleport puts a unit at a position, or on the nearest free ground at the next
// step. It keeps its order.
func (s *Units) Teleport(id ID, position fixed.Vec2, height fixed.Num) bool {
	u := s.find(id)
	if u == nil {
		return false
	}
	u.Place, u.Footing = place{At: position, Height: height}.clamped(), unplaced
	u.End, u.Step, u.Pace, u.Homing = u.Place, stride{}, stride{}, false
	if u.State.Underway() {
		u.begin(Planning)
		u.Need = needsRoute
	}
	return true
}

// SetSpeed changes a unit's speed, which is cut off at 0 and MaxSpeed. At 0 it
// keeps its order, but neither moves nor makes way.
func (s *Units) SetSpeed(id ID, speed fixed.Num) bool {
	u := s.find(id)
	if u != nil {
		u.Speed = fixed.Clamp(speed, 0, MaxSpeed)
	}
	return u != nil
}

// Redefine gives a unit all of a new Def but its position and height.
func (s *Units) Redefine(id ID, def Def) error {
	u := s.find(id)
	if u == nil {
		return errors.New("steer: there is no unit with this id")
	}
	def = def.withDefaults()
	if err := def.check(); err != nil {
		return err
	}
	if def.Radius != u.Radius || def.Exclude != u.Exclude {
		u.Footing = unplaced
		if u.State.Underway() {
			u.Need = needsRoute
		}
	}
	u.Radius, u.Speed, u.Acceleration, u.Priority, u.Exclude = def.Radius, def.Speed, def.Acceleration, def.Priority, def.Exclude
	return nil
}

// begin puts a unit in a state, with nothing left over from its last order.
func (u *unit) begin(state State) {
	if u.State == Crossing {
		u.Footing = unplaced
	}
	u.State, u.Need = state, needsNothing
	u.Age, u.Wide, u.Swerve, u.Detour, u.Retreat, u.Homing = 0, 0, 0, 0, 0, false
	u.Cornering = false
	u.forgetDelay()
}

func (u *unit) forgetDelay() {
	u.Stalled, u.Thwart, u.Walled, u.Retreats = 0, 0, 0, 0
}

// rest stops a unit where it stands.
func (u *unit) rest(state State) {
	u.begin(state)
	u.End, u.Pace, u.Returns, u.Closest, u.Loose = u.Place, stride{}, maxReturns, 0, false
}
