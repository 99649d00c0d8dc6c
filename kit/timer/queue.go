package timer

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/lockstep/lockstep/state"
)

// ID names a task in its queue, and is never reused. The zero ID names none.
type ID uint64

// Queue holds tasks whose variables are a V. The zero Queue is empty and ready.
//
// It keeps its own clock, which [Queue.Advance] moves by one tick. Every delay
// is a number of ticks, and counts as at least 1 and at most 2³¹-1. Tasks due on
// one tick run in the order in which they were made.
//
// A tick on which nothing is due takes constant time, to run, save and hash.
// Any other passes once over the waiting tasks.
type Queue[V any] struct {
	contents contents[V]

	current   Task[V] // the one being run, if its ID is not zero
	advancing bool
}

type contents[V any] struct {
	Now   uint64
	Last  ID                      `lockstep:"bookkeeping"` // the newest task ever made
	Tasks state.Tracked[tasks[V]] `lockstep:"inline"`
}

// tasks are in order of ids. One that has ended keeps its place, with a Due of
// zero, until the next Advance.
type tasks[V any] struct {
	IDs    []ID `lockstep:"id"`
	Due    []uint64
	Period []uint32
	Vars   []V

	Ended int    `lockstep:"bookkeeping"`
	Wake  uint64 `lockstep:"bookkeeping"` // no task is due before this tick
}

// After makes a task that runs once, in delay ticks. The queue takes ownership
// of any slices, maps and pointers in vars.
func (q *Queue[V]) After(delay int, vars V) ID { return q.add(delay, 0, vars) }

// Every makes a task that runs every period ticks, first in period ticks. To
// start it sooner or later, call [Queue.Reschedule].
func (q *Queue[V]) Every(period int, vars V) ID { return q.add(period, clampDelay(period), vars) }

func (q *Queue[V]) add(delay int, period uint32, vars V) ID {
	q.contents.Last++
	t := q.contents.Tasks.Write()
	t.IDs, t.Due = append(t.IDs, q.contents.Last), append(t.Due, 0)
	t.Period, t.Vars = append(t.Period, period), append(t.Vars, vars)
	q.schedule(len(t.IDs)-1, delay)
	return q.contents.Last
}

func (q *Queue[V]) schedule(at, delay int) {
	t := q.contents.Tasks.Write()
	t.Due[at] = q.contents.Now + uint64(clampDelay(delay))
	t.Wake = min(t.Wake, t.Due[at])
}

func clampDelay(ticks int) uint32 { return uint32(min(max(ticks, 1), math.MaxInt32)) }

// Cancel ends a task, even one due later in the running tick. It reports
// whether the task had not yet ended.
func (q *Queue[V]) Cancel(id ID) bool {
	at, ok := q.find(id)
	if ok {
		q.end(at)
	}
	return ok
}

func (q *Queue[V]) end(at int) {
	t := q.contents.Tasks.Write()
	t.Due[at] = 0
	clear(t.Vars[at : at+1])
	t.Ended++
}

// Reschedule makes a task's next run happen in delay ticks. A repeating task
// keeps its period from then on. It reports whether the task had not yet ended.
func (q *Queue[V]) Reschedule(id ID, delay int) bool {
	at, ok := q.find(id)
	if ok {
		q.schedule(at, delay)
	}
	return ok
}

// Remaining returns the ticks until a task runs, or false if it has ended.
func (q *Queue[V]) Remaining(id ID) (ticks int, ok bool) {
	at, ok := q.find(id)
	if !ok {
		return 0, false
	}
	return int(q.contents.Tasks.Read().Due[at] - q.contents.Now), true
}

// Vars returns a task's variables for reading, or false if it has ended.
func (q *Queue[V]) Vars(id ID) (vars V, ok bool) {
	at, ok := q.find(id)
	if !ok {
		return vars, false
	}
	return q.varsAt(at), true
}

func (q *Queue[V]) varsAt(at int) V {
	t := q.contents.Tasks.Read()
	if t.IDs[at] == q.current.ID {
		return q.current.Vars
	}
	return t.Vars[at]
}

// SetVars replaces a task's variables, and reports whether it had not yet ended.
func (q *Queue[V]) SetVars(id ID, vars V) bool {
	at, ok := q.find(id)
	if ok && id == q.current.ID {
		q.current.Vars = vars
	} else if ok {
		q.contents.Tasks.Write().Vars[at] = vars
	}
	return ok
}

// Len returns the number of tasks that have not ended.
func (q *Queue[V]) Len() int {
	t := q.contents.Tasks.Read()
	return len(t.IDs) - t.Ended
}

// All yields the tasks that have not ended, oldest first, with their variables
// for reading. The loop may cancel tasks, and doesn't see those that it makes.
func (q *Queue[V]) All() iter.Seq2[ID, V] {
	return func(yield func(ID, V) bool) {
		t := q.contents.Tasks.Read()
		for at, id := range t.IDs {
			if t.Due[at] != 0 && !yield(id, q.varsAt(at)) {
				return
			}
		}
	}
}

func (q *Queue[V]) find(id ID) (at int, ok bool) {
	t := q.contents.Tasks.Read()
	at, ok = slices.BinarySearch(t.IDs, id)
	return at, ok && t.Due[at] != 0
}

// StateForm implements [state.Former].
func (q *Queue[V]) StateForm() (form any, version int) { return &q.contents, 1 }

// StateRestored implements [state.Former].
func (q *Queue[V]) StateRestored() { q.current, q.advancing = Task[V]{}, false }

// StateLoaded implements [state.Former].
func (q *Queue[V]) StateLoaded() error {
	c, t := &q.contents, q.contents.Tasks.Read()
	if n := len(t.IDs); len(t.Due) != n || len(t.Period) != n || len(t.Vars) != n {
		return errors.New("timer: the columns of a queue differ in length")
	}
	if c.Now > math.MaxInt64 || c.Last > math.MaxInt64 {
		return errors.New("timer: the clock or the newest id is out of range")
	}
	var previous ID
	ended := 0
	for at, id := range t.IDs {
		switch due := t.Due[at]; {
		case id <= previous || id > c.Last:
			return fmt.Errorf("timer: task %d is repeated, out of order or newer than the queue", id)
		case due == 0:
			ended++
		case due <= c.Now || due < t.Wake || due-c.Now > math.MaxInt32 || t.Period[at] > math.MaxInt32:
			return fmt.Errorf("timer: task %d can't be due on tick %d with period %d, at tick %d", id, due, t.Period[at], c.Now)
		}
		previous = id
	}
	if ended != t.Ended {
		return fmt.Errorf("timer: a queue counts %d ended tasks but holds %d", t.Ended, ended)
	}
	return nil
}
