package timer

import (
	"math"
	"time"

	"github.com/lockstep/lockstep/profile"
)

// Task is a task while it runs. The pointer is good only during that call.
type Task[V any] struct {
	ID ID

	// Vars are the task's variables. Changes are kept for its next run.
	Vars V

	queue *Queue[V]
}

// Sleep makes the task run again in the given number of ticks, whether or not
// it repeats. It returns at once.
func (t *Task[V]) Sleep(ticks int) { t.queue.Reschedule(t.ID, ticks) }

// Stop ends the task, though it repeats or has asked to sleep.
func (t *Task[V]) Stop() { t.queue.Cancel(t.ID) }

// Advance moves the clock by one tick, and calls run for each task that is then
// due. Call it once in each step; while it isn't called, the queue is paused.
//
// A task ends after its run unless it repeats or sleeps. The function may use
// every method of the queue but Advance.
func (q *Queue[V]) Advance(run func(*Task[V])) {
	defer profile.Begin("timers").End()
	if q.advancing {
		panic("timer: Advance was called by one of the queue's own tasks")
	}
	q.contents.Now++
	now := q.contents.Now
	if t := q.contents.Tasks.Read(); now < t.Wake && t.Ended == 0 {
		return
	}
	q.advancing = true
	t := q.contents.Tasks.Write()
	for at := range len(t.IDs) {
		if t.Due[at] != now {
			continue
		}
		// The task gets a copy, since making more tasks may move the columns.
		q.current = Task[V]{t.IDs[at], t.Vars[at], q}
		run(&q.current)
		if t.Due[at] != 0 {
			t.Vars[at] = q.current.Vars
		}
		switch {
		case t.Due[at] != now: // it slept or stopped
		case t.Period[at] != 0:
			t.Due[at] += uint64(t.Period[at])
		default:
			q.end(at)
		}
	}
	q.current, q.advancing = Task[V]{}, false
	t.sweep()
}

// sweep drops the tasks that have ended, and finds when the next is due.
func (t *tasks[V]) sweep() {
	kept := 0
	t.Ended, t.Wake = 0, math.MaxUint64
	for at, due := range t.Due {
		if due == 0 {
			continue
		}
		if kept != at {
			t.IDs[kept], t.Due[kept], t.Period[kept], t.Vars[kept] = t.IDs[at], due, t.Period[at], t.Vars[at]
		}
		t.Wake = min(t.Wake, due)
		kept++
	}
	clear(t.Vars[kept:]) // or a restore would reuse memory that a kept task owns
	t.IDs, t.Due, t.Period, t.Vars = t.IDs[:kept], t.Due[:kept], t.Period[:kept], t.Vars[:kept]
}

// Ticks returns the number of ticks that last at least d at a tick rate, from 0
// to 2³¹-1. A tick is the game's unit of time, so a waiting task keeps its count
// of ticks if the rate changes.
func Ticks(d time.Duration, tickRate int) int {
	rate := int64(min(max(tickRate, 0), math.MaxInt32))
	seconds, rest := int64(max(d, 0)/time.Second), int64(max(d, 0)%time.Second)
	ticks := min(seconds, math.MaxInt32)*rate + (rest*rate+int64(time.Second)-1)/int64(time.Second)
	return int(min(ticks, math.MaxInt32))
}
