package node

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/model"
)

const maxEvents = 1 << 14

// An EventQueue holds a bounded number of events until the game asks for them.
type EventQueue struct {
	events    []model.Event
	delivered int
}

func (q *EventQueue) add(e model.Event) {
	if len(q.events)-q.delivered >= maxEvents {
		q.shed()
	}
	if q.delivered >= maxEvents {
		q.events = q.events[:copy(q.events, q.events[q.delivered:])]
		q.delivered = 0
	}
	q.events = append(q.events, e)
}

// shed makes room in a full queue. The oldest effects go first, so that a
// flood of them costs no outcome of a command.
func (q *EventQueue) shed() {
	excess := maxEvents / 4
	kept := slices.DeleteFunc(q.events[q.delivered:], func(e model.Event) bool {
		shed := excess > 0 && (e.Kind == model.EventEffect || e.Kind == model.EventEffectCancelled)
		if shed {
			excess--
		}
		return shed
	})
	q.events = q.events[:q.delivered+len(kept)]
	if len(kept) >= maxEvents {
		q.delivered += excess
	}
}

// Next returns the oldest event that it has not returned yet.
func (q *EventQueue) Next() (model.Event, bool) {
	if q.delivered == len(q.events) {
		clear(q.events)
		q.events, q.delivered = q.events[:0], 0
		return model.Event{}, false
	}
	q.delivered++
	return q.events[q.delivered-1], true
}
