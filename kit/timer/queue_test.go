package timer_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/kit/timer"
)

func check(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s: got %s, want %s", what, text, want)
	}
}

func planFor[T any](t testing.TB) *codec.Plan {
	plan, err := codec.For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// trace lists the runs of the next ticks, each as its tick and its variable.
func trace(q *timer.Queue[string], ticks int, run func(*timer.Task[string])) (runs []string) {
	for tick := 1; tick <= ticks; tick++ {
		q.Advance(func(task *timer.Task[string]) {
			runs = append(runs, fmt.Sprint(tick, task.Vars))
			if run != nil {
				run(task)
			}
		})
	}
	return runs
}

func TestTasksRunWhenDueAndTiesGoByID(t *testing.T) {
	var q timer.Queue[string]
	q.After(4, "a")
	q.Every(2, "b")
	q.After(0, "c")
	q.Reschedule(q.Every(3, "d"), 1)
	q.After(-5, "e")
	far := q.After(math.MaxInt, "never")
	check(t, "runs", trace(&q, 7, nil), "[1c 1d 1e 2b 4a 4b 4d 6b 7d]")
	check(t, "remaining", fmt.Sprint(q.Remaining(far)), "2147483640 true")
	check(t, "waiting", q.Len(), "3")
}

func TestARunningTaskMayChangeTheQueue(t *testing.T) {
	var q timer.Queue[string]
	q.Every(1, "boss")
	cancelled, postponed, renamed := q.After(1, "x"), q.After(1, "late"), q.After(1, "y")
	runs := trace(&q, 6, func(task *timer.Task[string]) {
		switch task.Vars {
		case "boss":
			q.Cancel(cancelled)
			q.Reschedule(postponed, 2)
			q.SetVars(renamed, "renamed")
			for range 100 { // moves the queue's memory under the task
				q.Cancel(q.After(1, "z"))
			}
			q.After(0, "child")
			task.Vars = "tired"
			check(t, "own variables", fmt.Sprintln(q.Vars(task.ID)), "tired true\n")
			task.Sleep(3)
		case "tired":
			q.SetVars(task.ID, "done")
		case "done":
			task.Stop()
			task.Sleep(1)
		}
	})
	check(t, "runs", runs, "[1boss 1renamed 2child 3late 4tired 5done]")
	check(t, "waiting", q.Len(), "0")
}

func TestAnEndedTaskIsGoneForGood(t *testing.T) {
	var q timer.Queue[string]
	ran, cancelled := q.After(1, "ran"), q.After(5, "cancelled")
	trace(&q, 1, nil)
	q.After(5, "newer")
	check(t, "first Cancel", q.Cancel(cancelled), "true")
	for _, id := range []timer.ID{ran, cancelled, 0, 99} {
		_, waiting := q.Remaining(id)
		_, readable := q.Vars(id)
		check(t, "found", waiting || readable || q.Cancel(id) || q.Reschedule(id, 1) || q.SetVars(id, ""), "false")
	}
	var listed []any
	for id, vars := range q.All() {
		listed = append(listed, id, vars)
	}
	check(t, "listed", listed, "[3 newer]")
}

func TestTheWaveScriptSurvivesAKeyframeOnEveryTick(t *testing.T) {
	plan := planFor[Siege](t)
	steady, reloaded := NewSiege(), NewSiege()
	for steady.Scripts.Len() > 0 {
		keyframe := plan.Append(nil, reloaded)
		reloaded = new(Siege)
		check(t, "Decode", plan.Decode(keyframe, reloaded), "<nil>")
		steady.Step()
		reloaded.Step()
		if plan.Hash(steady) != plan.Hash(reloaded) {
			t.Fatalf("tick %d: %v", steady.Tick, plan.Diff(steady, reloaded, 3))
		}
	}
	check(t, "the last news", reloaded.Log[len(reloaded.Log)-1], "295: victory")
}

func TestVariablesAreComparedAndRestoredByName(t *testing.T) {
	type first struct {
		Wave  int
		Boss  string
		Spare bool
	}
	type second struct {
		Boss   string
		Reward int32
		Wave   int
	}
	type saved struct{ Scripts timer.Queue[first] }
	type loaded struct{ Scripts timer.Queue[second] }

	var a, b saved
	a.Scripts.Cancel(a.Scripts.After(1, first{}))
	id := a.Scripts.After(9, first{Wave: 3, Boss: "ogre"})
	a.Scripts.Advance(nil)
	plan := planFor[saved](t)
	plan.Copy(&b, &a)
	b.Scripts.SetVars(id, first{Wave: 4, Boss: "ogre"})
	check(t, "equal hashes", plan.Hash(&a) == plan.Hash(&b), "false")
	check(t, "difference", plan.Diff(&a, &b, 1)[0].Path, "Scripts.Vars[2].Wave")

	var later loaded
	_, err := planFor[loaded](t).Migrate(plan.Schema(), plan.Append(nil, &a), &later)
	check(t, "Migrate", err, "<nil>")
	check(t, "variables", fmt.Sprint(later.Scripts.Vars(id)), "{ogre 0 3} true")
}

type busy struct {
	Tasks timer.Queue[[]uint8]
	Dice  rng.Stream
}

func (b *busy) play(ticks int) {
	for range ticks {
		b.Tasks.After(b.Dice.IntN(30), nil)
		id := b.Tasks.Every(b.Dice.IntN(10), []uint8{1})
		b.Tasks.Cancel(id - timer.ID(b.Dice.IntN(60)))
		b.Tasks.Advance(func(task *timer.Task[[]uint8]) {
			task.Vars = append(task.Vars, uint8(b.Dice.IntN(256)))
			if len(task.Vars) > 8 {
				task.Stop()
			} else if b.Dice.Bool() {
				task.Sleep(b.Dice.IntN(20))
			}
		})
	}
}

func TestGoldenQueueWithAndWithoutRollbacks(t *testing.T) {
	plan := planFor[busy](t)
	var steady, guessing, snapshot busy
	steady.play(500)
	for range 100 {
		plan.Copy(&snapshot, &guessing)
		guessing.Tasks.After(2, []uint8{9})
		guessing.play(8)
		plan.Copy(&guessing, &snapshot)
		guessing.play(5)
	}
	check(t, "steady", fmt.Sprintf("%#x", plan.Hash(&steady)), "0x6b65f26100f7bc94")
	check(t, "differences", plan.Diff(&steady, &guessing, 3), "[]")
}

func FuzzALoadedQueueRunsEveryTaskOnTime(f *testing.F) {
	plan := planFor[timer.Queue[string]](f)
	var seed timer.Queue[string]
	seed.Cancel(seed.After(1, ""))
	seed.Every(3, "a")
	seed.After(2, "b")
	valid := plan.Append(nil, &seed)
	for i := range valid {
		for _, flip := range []byte{0, 2, 0x80} {
			damaged := append([]byte(nil), valid...)
			damaged[i] ^= flip
			f.Add(damaged)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var q timer.Queue[string]
		if plan.Decode(data, &q) != nil {
			return
		}
		for range 4 {
			due, listed := 0, 0
			for id := range q.All() {
				listed++
				if ticks, _ := q.Remaining(id); ticks <= 1 {
					due++
				}
			}
			check(t, "waiting", q.Len(), fmt.Sprint(listed))
			check(t, "runs", len(trace(&q, 1, nil)), fmt.Sprint(due))
		}
	})
}

func TestATaskMayNotAdvanceItsOwnQueue(t *testing.T) {
	defer func() { check(t, "panic", strings.Contains(fmt.Sprint(recover()), "own tasks"), "true") }()
	var q timer.Queue[string]
	q.After(1, "")
	trace(&q, 1, func(*timer.Task[string]) { q.Advance(nil) })
}

func TestTicksRoundsUpAndSaturates(t *testing.T) {
	check(t, "ticks", []int{
		timer.Ticks(2*time.Second, 30), timer.Ticks(150*time.Millisecond, 30), timer.Ticks(1, 30),
		timer.Ticks(-time.Second, 30), timer.Ticks(time.Second, -1), timer.Ticks(math.MaxInt64, math.MaxInt),
	}, "[60 5 1 0 0 2147483647]")
}
