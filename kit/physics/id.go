package physics

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/kit/internal/rigid"
	"github.com/lockstep/lockstep/state"
)

// BodyID names a body. Once the body is removed the id matches nothing, even if
// another body takes its slot. The zero BodyID names none. Any id is safe to
// pass, such as one from a command.
type BodyID uint64

// ShapeID names a shape, by the rules of [BodyID].
type ShapeID uint64

// JointID names a joint, by the rules of [BodyID].
type JointID uint64

// ErrNotFound is wrapped by the error for an id that names nothing.
var ErrNotFound = errors.New("does not exist")

func errMissing(id fmt.Stringer) error { return fmt.Errorf("physics: %v %w", id, ErrNotFound) }

// String returns the id as "body 412v3": the third body to have slot 412.
func (id BodyID) String() string { return "body " + rigid.Handle(id).String() }

// String returns the id as "shape 412v3".
func (id ShapeID) String() string { return "shape " + rigid.Handle(id).String() }

// String returns the id as "joint 412v3".
func (id JointID) String() string { return "joint " + rigid.Handle(id).String() }

func (id BodyID) slot() int32  { return int32(id) }
func (id ShapeID) slot() int32 { return int32(id) }

// StateNotation implements [state.Notated].
func (BodyID) StateNotation() state.Notation { return rigid.Notation("body ") }

// StateNotation implements [state.Notated].
func (ShapeID) StateNotation() state.Notation { return rigid.Notation("shape ") }

// StateNotation implements [state.Notated].
func (JointID) StateNotation() state.Notation { return rigid.Notation("joint ") }
