package steer

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
)

// StateForm implements [state.Former].
func (s *Units) StateForm() (form any, version int) { return &s.form, 1 }

// StateRestored implements [state.Former].
func (s *Units) StateRestored() {}

// StateLoaded implements [state.Former].
func (s *Units) StateLoaded() error {
	f := &s.form
	if err := f.Options.check(); err != nil {
		return err
	}
	slots := len(f.Units)
	if slots > MaxUnits || len(*f.Routes.Read()) != slots || f.Turn < 0 || int(f.Turn) >= max(slots, 1) {
		return errors.New("steer: the routes do not match the units")
	}
	if !f.Open.Read().valid() {
		return errors.New("steer: the copy of the grid's walls is damaged")
	}
	free := make([]bool, slots)
	for _, slot := range f.Free {
		if slot < 0 || int(slot) >= slots || free[slot] {
			return errors.New("steer: the list of free slots is damaged")
		}
		free[slot] = true
	}
	for slot := range f.Units {
		if err := f.Units[slot].check(f.route(slot), free[slot]); err != nil {
			return fmt.Errorf("%w (in slot %d)", err, slot)
		}
	}
	return nil
}

func (u *unit) check(route []waypoint, free bool) error {
	if free != (u.State == Absent) || free && *u != (unit{Generation: u.Generation}) {
		return errors.New("steer: the list of free slots is damaged")
	}
	if free {
		return nil
	}
	if err := (Def{Radius: u.Radius, Speed: u.Speed, Acceleration: u.Acceleration}).check(); err != nil {
		return err
	}
	inRange := u.Place.supported() && u.Goal.supported() && u.End.supported() && place{At: u.Corner}.supported() &&
		place{At: u.Wish}.supported() && u.Within == fixed.Clamp(u.Within, 0, MaxCoordinate) && u.Beyond >= 0 && u.Age >= 0
	for _, corner := range route {
		inRange = inRange && corner.Place.supported()
	}
	for _, step := range [...]stride{u.Step, u.Pace, u.Flow, u.Intent} {
		inRange = inRange && step.vec().length() <= fine(MaxSpeed)
	}
	switch {
	case !inRange:
		return errors.New("steer: a unit has a length out of range")
	case u.State > Driven || u.Footing > stranded || u.Need > needsRoute || u.Need != needsNothing && !u.State.Underway():
		return errors.New("steer: a unit is in an unknown state")
	case u.Next < 0 || int(u.Next) > len(route) || max(abs(int64(u.Swerve)), abs(int64(u.Wide))) >= int64(len(swerves)) || abs(int64(u.Detour)) > 1:
		return errors.New("steer: a unit has left its route")
	}
	return nil
}
