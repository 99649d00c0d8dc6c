package physics

import (
	"errors"
	"fmt"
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
func (id BodyID) String() string { return "body " + handle(id).String() }

// String returns the id as "shape 412v3".
func (id ShapeID) String() string { return "shape " + handle(id).String() }

// String returns the id as "joint 412v3".
func (id JointID) String() string { return "joint " + handle(id).String() }

func (id BodyID) slot() int32  { return int32(id) }
func (id ShapeID) slot() int32 { return int32(id) }

// A handle has a slot in its low half, and that slot's generation in its high half.
type handle uint64

func (h handle) String() string {
	if h == 0 {
		return "none"
	}
	return fmt.Sprintf("%dv%d", uint32(h), uint64(h>>32+1)/2)
}

// pool keeps items in slots that never move. A free slot holds the zero item.
type pool[T any] struct {
	Items       []T      `lockstep:"inline"`
	Generations []uint32 `lockstep:"used-if-odd"` // odd while the slot is in use
	Free        []int32  `lockstep:"bookkeeping"`
}

func (p *pool[T]) add(item T) handle {
	slot := int32(len(p.Items))
	if last := len(p.Free) - 1; last >= 0 {
		slot, p.Free = p.Free[last], p.Free[:last]
		p.Items[slot] = item
	} else {
		p.Items, p.Generations = append(p.Items, item), append(p.Generations, 0)
	}
	p.Generations[slot]++
	return p.handle(slot)
}

func (p *pool[T]) remove(slot int32) {
	var zero T
	p.Items[slot] = zero
	p.Generations[slot]++
	p.Free = append(p.Free, slot)
}

func (p *pool[T]) handle(slot int32) handle { return handle(p.Generations[slot])<<32 | handle(slot) }

func (p *pool[T]) used(slot int32) bool {
	return slot >= 0 && int(slot) < len(p.Generations) && p.Generations[slot]%2 == 1
}

// get returns nil for a handle that is stale or was never issued.
func (p *pool[T]) get(h handle) *T {
	slot := int32(h)
	if !p.used(slot) || p.handle(slot) != h {
		return nil
	}
	return &p.Items[slot]
}

// validatePool checks the pool's bookkeeping, and each item in use with check.
func validatePool[T comparable](p *pool[T], check func(slot int32, item *T) error) error {
	if len(p.Items) != len(p.Generations) {
		return errors.New("the columns differ in length")
	}
	listed := make([]bool, len(p.Items))
	for _, slot := range p.Free {
		if slot < 0 || int(slot) >= len(listed) || listed[slot] || p.used(slot) {
			return fmt.Errorf("slot %d is wrongly listed as free", slot)
		}
		listed[slot] = true
	}
	var zero T
	for slot := range int32(len(p.Items)) {
		if !p.used(slot) {
			if !listed[slot] || p.Items[slot] != zero {
				return fmt.Errorf("slot %d is neither in use nor free", slot)
			}
		} else if err := check(slot, &p.Items[slot]); err != nil {
			return fmt.Errorf("slot %d: %w", slot, err)
		}
	}
	return nil
}
