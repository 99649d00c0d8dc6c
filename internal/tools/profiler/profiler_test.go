//go:build !js

package profiler

import (
	"bytes"
	"fmt"
	"math"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/profile"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/transport/lag"
)

// clock stands still, except where a step says that it has taken time.
var clock time.Duration

func stopClock(t *testing.T) {
	running := now
	now = func() time.Duration { return clock }
	t.Cleanup(func() { now = running })
}

type (
	world struct{ Sum, Other int }
	input struct{ Value uint8 }
	frame = lockstep.Frame[input]
)

func (w *world) move(f *frame) {
	clock += 2 * time.Millisecond
	for _, in := range f.Inputs {
		w.Sum += int(in.Value)
	}
}

func (w *world) think(*frame) {
	clock += time.Millisecond
	defer profile.Begin("paths").End()
	clock += 5 * time.Millisecond
}

var systems = ecs.Systems[world, *frame]{
	{Run: (*world).move},
	{Run: (*world).think},
	{Name: "spawn", Run: func(_ *world, f *frame) {
		if f.Tick == 150 {
			clock += 3 * time.Millisecond
		}
	}},
	{Run: func(*world, *frame) {}},
}

func gameOf(step func(*world, *frame)) *core.Game {
	return lockstep.Game[world, input]{
		Name: "planted", TickRate: 30, MinSeats: 2, Step: step,
		New: func(lockstep.Setup) (*world, error) { return new(world), nil },
		Bot: func(p *lockstep.Pilot[world, input]) { p.Input.Value = uint8(p.Tick / 20) },
	}.Untyped()
}

var planted = gameOf(func(w *world, f *frame) { systems.Run(w, f, uint64(f.Tick)) })

// play profiles seat 1 of a match of 400 ticks, and records it with that seat's predictions.
func play(t *testing.T, game *core.Game, predict int) (*Report, *harness.Report, *replay.File) {
	t.Helper()
	p, err := New(game)
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	recorder := replay.NewRecorder(&log)
	match, err := harness.Play(game, harness.Scenario{
		Options: lockstep.Options{Predict: predict, Match: lockstep.Match{Ticks: 400}}, Link: lag.Conditions{RTT: 120 * time.Millisecond},
		Probe: func(id string) core.Probe {
			if id == "1" {
				return p.Subject()
			}
			return p.Witness()
		},
		Configure: func(id string, options *lockstep.Options) {
			if id == "1" {
				options.RecordDetail = true
				recorder.Attach(options, game.TickRate)
			}
		},
	})
	p.Close()
	if err != nil || !match.Consistent || recorder.Close() != nil {
		t.Fatal(err, match)
	}
	file, err := replay.Read(bytes.NewReader(log.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	return p.Report("seat 1", strconv.Itoa), match, file
}

func stepRows(rows []Row) (lines []string) {
	for _, row := range rows {
		if strings.HasPrefix(row.Path, "step") && row.MS > 0 {
			lines = append(lines, fmt.Sprintf("%s %.2f %.2f", row.Path, row.MS, row.OwnMS))
		}
	}
	return lines
}

func TestASlowSystemAndASlowTickAreNamed(t *testing.T) {
	stopClock(t)
	live, _, file := play(t, planted, 0)
	rerun, err := Replay(t.Context(), planted, file, strconv.Itoa)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range []*Report{live, rerun} {
		want := []string{"step 8.01 0.00", "step/think 6.00 1.00", "step/think/paths 5.00 5.00", "step/move 2.00 2.00", "step/spawn 0.01 0.01"}
		if got := stepRows(r.Sections); !slices.Equal(got, want) || r.Ticks != 400 {
			t.Errorf("%s has %d ticks and the rows %q, want %q", r.Of, r.Ticks, got, want)
		}
		// Paths took longer on that tick, but they always do.
		if want := (SlowTick{150, 11, "step/spawn", 3, "150"}); r.Slowest[0] != want {
			t.Errorf("the slowest tick of %s is %+v, want %+v", r.Of, r.Slowest[0], want)
		}
		if !slices.ContainsFunc(r.Sections, func(row Row) bool { return row.Path == "hashing/Sum" && row.Calls >= 1 }) {
			t.Errorf("%s does not hash Sum on every tick: %+v", r.Of, r.Sections)
		}
		for _, part := range []string{"\nhashing ", "\nsaving ", "\n  profiler_test.go:", "rollbacks: none"} {
			if !strings.Contains(r.String(), part) {
				t.Errorf("no %q in:\n%v", part, r)
			}
		}
	}

	again, err := Repeat(t.Context(), planted, file, 150, time.Second)
	if err != nil || again.Runs < 2 || again.FastestMS != 11 || !slices.Contains(stepRows(again.Sections), "step/spawn 3.00 3.00") {
		t.Errorf("repeating the tick gives %v, %v", again, err)
	}
	for tick, runs := range map[core.Tick]bool{0: false, 1: true, 400: true, 401: false} {
		if _, err := Repeat(t.Context(), planted, file, tick, 0); (err == nil) != runs {
			t.Errorf("repeating tick %d: %v", tick, err)
		}
	}
}

func TestTheShareOfRollbacksFollowsTheEnginesOwnCount(t *testing.T) {
	stopClock(t)
	game := gameOf((*world).move)
	r, match, file := play(t, game, 20)
	again := int(math.Round(r.Sections[0].Calls*400)) - 400
	// The engine also counts the frames without a step that a rollback passes over, as at the end.
	if idle := match.Peers[1].ResimulatedTicks - again; idle < 0 || idle > match.Peers[1].MaxRollback {
		t.Errorf("%d more steps than ticks were timed, and the engine says %+v", again, match.Peers[1])
	}
	want := float64(again) / float64(again+400)
	if again == 0 || r.Rollbacks.Ticks != again || math.Abs(r.Rollbacks.Share-want) > 0.01 {
		t.Errorf("the profile has %+v, and %d ticks were run again, a share of %.3f", r.Rollbacks, again, want)
	}
	rerun, err := Replay(t.Context(), game, file, strconv.Itoa)
	if err != nil || !rerun.Rollbacks.Estimated || math.Abs(rerun.Rollbacks.Share-want) > 0.03 {
		t.Errorf("the recording gives %+v, %v; want a share of %.3f", rerun.Rollbacks, err, want)
	}
}

func TestAPauseOfOnePeerIsNoSlowTick(t *testing.T) {
	stopClock(t)
	paused := false
	r, _, _ := play(t, gameOf(func(w *world, f *frame) {
		systems.Run(w, f, uint64(f.Tick))
		if f.Tick == 77 && !paused {
			paused = true
			clock += time.Second
		}
	}), 0)
	if r.Slowest[0].Tick != 150 || r.Slowest[1].MS != 8 {
		t.Errorf("the slowest ticks are %+v", r.Slowest)
	}
}

func stepOnce(t *testing.T, step func()) *Report {
	t.Helper()
	p, err := New(planted)
	if err != nil {
		t.Fatal(err)
	}
	p.Subject().BeginStep(new(world), 1)
	step()
	p.Subject().End()
	p.Close()
	if currentLabels() != nil {
		t.Error("the step left its labels on the goroutine")
	}
	return p.Report("", strconv.Itoa)
}

func TestSectionsOnAStepsOwnGoroutinesLieInsideItAndThoseOfOthersDoNot(t *testing.T) {
	begin, done := make(chan bool), make(chan bool)
	go func() {
		<-begin
		profile.Begin("stranger").End()
		done <- true
	}()
	r := stepOnce(t, func() {
		defer profile.Begin("outer").End()
		begin <- true
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() { profile.Begin("inner").End() })
		}
		group.Wait()
		<-done
	})
	if len(r.Sections) != 3 || r.Sections[2].Path != "step/outer/inner" || r.Sections[2].Calls != 8 {
		t.Errorf("%v", r)
	}
}

type (
	bullets struct{}
	enemies struct{}
)

func (bullets) update(*world, *frame)  { clock += time.Millisecond }
func (*enemies) update(*world, *frame) { clock += 7 * time.Millisecond }

func TestSystemsWhoseFunctionsShareANameAreToldApart(t *testing.T) {
	stopClock(t)
	r := stepOnce(t, func() {
		ecs.Systems[world, *frame]{{Run: bullets{}.update}, {Run: new(enemies).update}}.Run(nil, nil, 1)
	})
	want := []string{"step 8.00 0.00", "step/profiler.enemies.update 7.00 7.00", "step/profiler.bullets.update 1.00 1.00"}
	if got := stepRows(r.Sections); !slices.Equal(got, want) || r.Slowest[0].Section != "step/profiler.enemies.update" {
		t.Errorf("%v", r)
	}
}

func TestCarelessSectionsAreBoundedAndPrintedSafely(t *testing.T) {
	r := stepOnce(t, func() {
		profile.Begin("\x1b[2J\tclear\n").End()
		for i := range 3 * maxSections {
			profile.Begin(strconv.Itoa(i)).End()
		}
		for i := range 100 {
			profile.Begin("never ended " + strconv.Itoa(i))
		}
	})
	if len(r.Sections) > maxSections || strings.Contains(r.String(), "\x1b") || !strings.Contains(r.String(), "clear") {
		t.Errorf("%d rows:\n%.400v", len(r.Sections), r)
	}
}

func TestACPUProfileIsLabelledBySection(t *testing.T) {
	defer LabelSections()()
	defer profile.Begin("outer").End()
	defer profile.Begin("inner").End()
	var goroutines strings.Builder
	if err := pprof.Lookup("goroutine").WriteTo(&goroutines, 1); err != nil || !strings.Contains(goroutines.String(), `"section":"outer/inner"`) {
		t.Errorf("%v:\n%s", err, &goroutines)
	}
}

func BenchmarkSection(b *testing.B) {
	run := func(b *testing.B) {
		for b.Loop() {
			profile.Begin("section").End()
		}
	}
	b.Run("off", run)
	defer LabelSections()()
	b.Run("on", run)
}
