package rigid

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/state"
)

// Handle has a slot in its low half, and that slot's generation in its high half.
type Handle uint64

// String returns the handle as "412v3": the third item to have slot 412.
func (h Handle) String() string {
	if h == 0 {
		return "none"
	}
	return fmt.Sprintf("%dv%d", uint32(h), uint64(h>>32+1)/2)
}

// Notation shows a handle as String does, after a prefix.
func Notation(prefix string) state.Notation { return state.Notation{GenerationStep: 2, Prefix: prefix} }

// Pool keeps items in slots that never move. A free slot holds the zero item.
type Pool[T comparable] struct {
	Items       []T      `lockstep:"inline"`
	Generations []uint32 `lockstep:"used-if-odd"` // odd while the slot is in use
	Free        []int32  `lockstep:"bookkeeping"`
}

// Add puts an item in the slot that was freed last, or in a new one.
func (p *Pool[T]) Add(item T) Handle {
	slot := int32(len(p.Items))
	if last := len(p.Free) - 1; last >= 0 {
		slot, p.Free = p.Free[last], p.Free[:last]
		p.Items[slot] = item
	} else {
		p.Items, p.Generations = append(p.Items, item), append(p.Generations, 0)
	}
	p.Generations[slot]++
	return p.Handle(slot)
}

// Remove frees a slot that is in use.
func (p *Pool[T]) Remove(slot int32) {
	var zero T
	p.Items[slot] = zero
	p.Generations[slot]++
	p.Free = append(p.Free, slot)
}

// Handle returns the handle of what is in a slot.
func (p *Pool[T]) Handle(slot int32) Handle { return Handle(p.Generations[slot])<<32 | Handle(slot) }

// Used reports whether a slot exists and holds an item.
func (p *Pool[T]) Used(slot int32) bool {
	return slot >= 0 && int(slot) < len(p.Generations) && p.Generations[slot]%2 == 1
}

// Get returns nil for a handle that is stale or was never issued.
func (p *Pool[T]) Get(h Handle) *T {
	slot := int32(h)
	if !p.Used(slot) || p.Handle(slot) != h {
		return nil
	}
	return &p.Items[slot]
}

// Validate checks a loaded pool's bookkeeping, and each item in use with check.
func (p *Pool[T]) Validate(check func(item *T) error) error {
	if len(p.Items) != len(p.Generations) {
		return errors.New("the columns differ in length")
	}
	listed := make([]bool, len(p.Items))
	for _, slot := range p.Free {
		if slot < 0 || int(slot) >= len(listed) || listed[slot] || p.Used(slot) {
			return fmt.Errorf("slot %d is wrongly listed as free", slot)
		}
		listed[slot] = true
	}
	var zero T
	for slot := range int32(len(p.Items)) {
		if !p.Used(slot) {
			if !listed[slot] || p.Items[slot] != zero {
				return fmt.Errorf("slot %d is neither in use nor free", slot)
			}
		} else if err := check(&p.Items[slot]); err != nil {
			return fmt.Errorf("slot %d: %w", slot, err)
		}
	}
	return nil
}
