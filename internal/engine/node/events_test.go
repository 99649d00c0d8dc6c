package node

import (
	"testing"

	"github.com/lockstep/lockstep/internal/engine/model"
)

func TestAFloodOfEffectsCostsNoOtherEvent(t *testing.T) {
	var q EventQueue
	q.add(model.Event{Kind: model.EventCommandRan})
	for tick := range model.Tick(3 * maxEvents) {
		q.add(model.Event{Kind: model.EventEffect, Tick: tick})
	}
	first, _ := q.Next()
	count, last := 1, first
	for e, ok := q.Next(); ok; e, ok = q.Next() {
		count, last = count+1, e
	}
	if first.Kind != model.EventCommandRan || last.Tick != 3*maxEvents-1 || count > maxEvents {
		t.Errorf("it kept %d events, from %v to that of tick %d", count, first.Kind, last.Tick)
	}
}
