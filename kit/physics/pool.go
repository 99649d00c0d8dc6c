package physics

import (
	"errors"
	"fmt"
)

// BodyID names a body. Once the body is removed the id matches nothing, even if
// another body takes its slot. The zero value names no body.
type BodyID struct{ handle handle }

// ShapeID names a shape, by the rules of [BodyID].
type ShapeID struct{ handle handle }

// JointID names a joint, by the rules of [BodyID].
type JointID struct{ handle handle }

func (id BodyID) String() string  { return "body " + id.handle.String() }
func (id ShapeID) String() string { return "shape " + id.handle.String() }
func (id JointID) String() string { return "joint " + id.handle.String() }

type handle struct {
	slot       int32
	generation uint32
}

func (h handle) String() string { return fmt.Sprintf("%d.%d", h.slot, h.generation) }

// pool keeps items in slots that never move. A free slot holds the zero item.
type pool[T any] struct {
	Items       []T      `lockstep:"inline"`
	Generations []uint32 // odd while the slot is in use
	Free        []int32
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

func (p *pool[T]) handle(slot int32) handle { return handle{slot, p.Generations[slot]} }

func (p *pool[T]) used(slot int32) bool {
	return slot >= 0 && int(slot) < len(p.Generations) && p.Generations[slot]%2 == 1
}

// get returns nil for a handle that is stale or was never issued.
func (p *pool[T]) get(h handle) *T {
	if !p.used(h.slot) || p.Generations[h.slot] != h.generation {
		return nil
	}
	return &p.Items[h.slot]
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
