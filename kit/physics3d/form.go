package physics3d

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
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

func errMissing(id fmt.Stringer) error { return fmt.Errorf("physics3d: %v %w", id, ErrNotFound) }

// String returns the id as "body 412v3": the third body to have slot 412.
func (id BodyID) String() string { return "body " + rigid.Handle(id).String() }

// String returns the id as "shape 412v3".
func (id ShapeID) String() string { return "shape " + rigid.Handle(id).String() }

// String returns the id as "joint 412v3".
func (id JointID) String() string { return "joint " + rigid.Handle(id).String() }

// StateNotation implements [state.Notated].
func (BodyID) StateNotation() state.Notation { return rigid.Notation("body ") }

// StateNotation implements [state.Notated].
func (ShapeID) StateNotation() state.Notation { return rigid.Notation("shape ") }

// StateNotation implements [state.Notated].
func (JointID) StateNotation() state.Notation { return rigid.Notation("joint ") }

func (id BodyID) slot() int32  { return int32(id) }
func (id ShapeID) slot() int32 { return int32(id) }

// worldForm is all that shapes the future.
type worldForm struct {
	Config Config
	Bodies rigid.Pool[body]
	// A step never writes the shapes, so snapshots and hashes skip them on most ticks.
	Shapes   state.Tracked[rigid.Pool[shape]]
	Joints   rigid.Pool[joint]
	Contacts []contact // ascending by key; a mesh may have several with one shape
	Loads    []load    // forces for the next step, ascending by body
	Events   []Event   // of the last step
	Partings []Event   // caused by removals since then

	SubstepRate int64 // of the last step, by which stored impulses are scaled
	Saturations int64
	Dither      uint32 // the fraction by which the last substep rounded
}

func (f *worldForm) body(id BodyID) *body       { return f.Bodies.Get(rigid.Handle(id)) }
func (f *worldForm) shape(id ShapeID) *shape    { return f.Shapes.Read().Get(rigid.Handle(id)) }
func (f *worldForm) joint(id JointID) *joint    { return f.Joints.Get(rigid.Handle(id)) }
func (f *worldForm) bodyID(slot int32) BodyID   { return BodyID(f.Bodies.Handle(slot)) }
func (f *worldForm) shapeID(slot int32) ShapeID { return ShapeID(f.Shapes.Read().Handle(slot)) }
func (f *worldForm) shapes() []shape            { return f.Shapes.Read().Items }

// owner returns the body of the shape in a slot.
func (f *worldForm) owner(shape int32) *body { return &f.Bodies.Items[f.shapes()[shape].Body] }

// dynamic wakes and returns a body that forces can move, or else returns nil.
func (f *worldForm) dynamic(id BodyID) *body {
	b := f.body(id)
	if b == nil || b.Kind != Dynamic {
		return nil
	}
	b.wake()
	return b
}

func (f *worldForm) bodiesOf(c *contact) (a, b int32) {
	shapes := f.shapes()
	return shapes[c.A].Body, shapes[c.B].Body
}

// findContact returns a pair's first contact, or nil.
func (f *worldForm) findContact(key rigid.PairKey) *contact {
	low, high := 0, len(f.Contacts)
	for low < high {
		if middle := (low + high) / 2; f.Contacts[middle].key() < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(f.Contacts) || f.Contacts[low].key() != key {
		return nil
	}
	return &f.Contacts[low]
}

func (f *worldForm) findLoad(slot int32) (int, bool) {
	return slices.BinarySearchFunc(f.Loads, int64(slot), func(l load, slot int64) int { return cmp.Compare(l.Body, slot) })
}

func (f *worldForm) jointLink(slot int) rigid.Link { return rigid.Link(len(f.Contacts) + slot) }
func (f *worldForm) jointSlot(l rigid.Link) int32  { return int32(l) - int32(len(f.Contacts)) }

// jointOf returns nil for a contact.
func (f *worldForm) jointOf(l rigid.Link) *joint {
	if slot := f.jointSlot(l); slot >= 0 {
		return &f.Joints.Items[slot]
	}
	return nil
}

// hold clamps each coordinate to ±limit, and counts a saturation if that changed any.
func (f *worldForm) hold(v vec, limit int64) vec {
	held := v.clamp(limit)
	if held != v {
		f.Saturations++
	}
	return held
}

func (f *worldForm) setCenter(b *body, center fixed.Vec3) {
	b.Center = f.hold(vec{int64(center.X), int64(center.Y), int64(center.Z)}, int64(MaxPosition)).from(32)
}

// setSubstepRate keeps the stored forces the same when the substep's length changes.
func (f *worldForm) setSubstepRate(rate int64) {
	old := f.SubstepRate
	f.SubstepRate = rate
	if old == rate {
		return
	}
	for i := range f.Contacts {
		impulses := &f.Contacts[i].Impulses
		for row, impulse := range impulses {
			impulses[row] = int32(clamp(int64(impulse)*old/rate, maxContactImpulse))
		}
	}
	for i := range f.Joints.Items {
		impulses := &f.Joints.Items[i].Impulses
		for part := range impulses {
			impulses[part] = limitImpulse(impulses[part].Mul(fixed.Ratio(int(old), int(rate))))
		}
	}
}
