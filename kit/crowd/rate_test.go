package crowd

import (
	"math"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/rng"
)

var tickRates = []int{1, 2, 5, 10, 15, 19, 20, 30, 60, 144, 240}

func (s *scene) runFor(seconds, rate int) {
	for range seconds * rate {
		s.Zombies.Follow(&s.Field, rate)
		s.Zombies.Step(&s.Grid, rate)
	}
}

// anySpeed is as often below 1 as above 8.
func anySpeed(dice *rng.Stream) fixed.Num {
	return min(fixed.Exp(dice.NumRange(-3*fixed.One, 5*fixed.One)), maxSpeed)
}

func TestAgentsWalkAtTheirSpeedAtEveryTickRate(t *testing.T) {
	dice := rng.New(1, "speed")
	for round := range 3 * len(tickRates) {
		rate, speed := tickRates[round%len(tickRates)], anySpeed(&dice)
		s := &scene{Grid: must(nav.NewGrid(330, 3))}
		from, goal := fixed.V2(1, 1), 329
		if dice.Bool() {
			from, goal = fixed.V2(329, 1), 0
		}
		s.Field.Update(&s.Grid, []nav.Cell{{X: goal, Y: 1}}, nav.Unlimited)
		s.Zombies.Add(from, speed)
		s.Zombies.Step(&s.Grid, rate)
		s.runFor(3, rate)
		midway := s.Zombies.Position(0)
		s.runFor(2, rate)
		want := s.Zombies.Speed(0).Float()
		if got := s.Zombies.Position(0).Dist(midway).Float() / 2; math.Abs(got-want) > 0.001*want+0.002 {
			t.Errorf("at %d Hz an agent of speed %.3f walks at %.3f", rate, want, got)
		}
		// Starting from rest costs a sixth of a second, less up to half a tick.
		if lost := 5 - s.Zombies.Position(0).Dist(from).Float()/want; want > 1 && math.Abs(lost-1.0/6) > 0.5/float64(rate)+0.02 {
			t.Errorf("at %d Hz an agent of speed %.3f loses %.3f s in starting", rate, want, lost)
		}
	}
}

func TestAVelocityIsCoveredExactlyAndEndsAtTheWall(t *testing.T) {
	dice := rng.New(2, "wall")
	for round := range 4 * len(tickRates) {
		rate, cellSize := tickRates[round%len(tickRates)], 1<<dice.IntN(4)
		s := newScene(1, 24/cellSize, cellSize, 0, 0)
		velocity := fixed.V2(2*dice.IntN(2)-1, 2*dice.IntN(2)-1).Scale(fixed.FromInt(4 + dice.IntN(60)))
		z := &s.Zombies
		z.Add(fixed.V2(12, 12), 0)
		z.Step(&s.Grid, rate)
		z.SetVelocity(0, velocity)
		for tick := 1; tick <= 3*rate; tick++ {
			z.Step(&s.Grid, rate)
			way := min(velocity.X.Abs().Float()*float64(tick)/float64(rate), 12-float64(bodyRadius)/65536)
			want := fixed.V2(12, 12).Add(fixed.V2(velocity.X.Sign(), velocity.Y.Sign()).Scale(fixed.FromFloat(way)))
			if !z.Position(0).Within(want, fixed.One/32) {
				t.Fatalf("at %d Hz and velocity %v, tick %d ends at %v, want %v", rate, velocity, tick, z.Position(0), want)
			}
		}
	}
}

func TestAnAgentWithNoGoalComesToRest(t *testing.T) {
	dice := rng.New(3, "rest")
	for round := range 4 * len(tickRates) {
		rate := tickRates[round%len(tickRates)]
		s := &scene{Grid: must(nav.NewGrid(16, 16))}
		z := &s.Zombies
		for i := range 9 { // enough for the vector kernel, with one over
			z.SetVelocity(z.Add(fixed.V2(3+i%3*5, 3+i/3*5), anySpeed(&dice)), dice.Direction().Scale(anySpeed(&dice)))
		}
		s.runFor(3, rate)
		for row := range z.Len() {
			if v := z.Velocity(row); v != (fixed.Vec2{}) {
				t.Fatalf("at %d Hz an agent keeps the velocity %v", rate, v)
			}
		}
	}
}

func TestAGroupWithNoGoalComesToRest(t *testing.T) {
	for seed, rate := range []int{5, 20, 60, 240} {
		s := newScene(uint64(seed), 12, 1, 10, 100)
		s.runFor(2, rate)
		s.Field = nav.FlowField{}
		s.runFor(10, rate)
		xs, ys := slices.Clone(s.Zombies.form.X), slices.Clone(s.Zombies.form.Y)
		s.runFor(10, rate)
		for row := range xs {
			if at := (fixed.Vec2{X: xs[row].Num(), Y: ys[row].Num()}); s.Zombies.Position(row) != at {
				t.Errorf("at %d Hz row %d went from %v to %v", rate, row, at, s.Zombies.Position(row))
			}
		}
	}
}

func TestNeighboursPartAsQuicklyAtEveryTickRate(t *testing.T) {
	var gaps []float64
	for _, rate := range tickRates {
		s := newScene(1, 8, 1, 0, 0)
		s.Zombies.Add(fixed.V2(4, 4), 0)
		s.Zombies.Add(fixed.Vec2{X: 4*fixed.One + fixed.One/8, Y: 4 * fixed.One}, 0)
		s.runFor(1, rate)
		gaps = append(gaps, s.Zombies.Position(0).Dist(s.Zombies.Position(1)).Float())
	}
	if slices.Min(gaps) < 0.8 || slices.Max(gaps)-slices.Min(gaps) > 0.01 {
		t.Errorf("after a second they are %.3f apart", gaps)
	}
}

func TestFastAgentsAreSortedAlikeInEveryBand(t *testing.T) {
	run := func() uint64 {
		s := newScene(4, 60, 1, 100, 600)
		for range 5 {
			for row := range s.Zombies.Len() {
				s.Zombies.SetVelocity(row, s.Dice.Direction().Scale(maxSpeed))
			}
			s.Zombies.Step(&s.Grid, 20)
		}
		if s.Zombies.Len() != 600 {
			t.Fatalf("%d of 600 agents are left", s.Zombies.Len())
		}
		return plan.Hash(reloaded(t, s))
	}
	want := run()
	useThreads(t, 16)
	if run() != want {
		t.Error("16 threads give another result")
	}
}

func TestAMazeTakesAsLongAtEveryTickRate(t *testing.T) {
	for _, speed := range []int{4, 10, 20} {
		var seconds []float64
		for _, rate := range tickRates[3:] {
			s := newScene(1, 31, 1, 0, 0)
			for y := 5; y <= 25; y += 5 {
				s.Grid.Fill(nav.Cell{X: 0, Y: y}, nav.Cell{X: 30, Y: y}, nav.Wall)
				s.Grid.Set(nav.Cell{X: 7 + y%2*15, Y: y}, nav.Open)
			}
			s.Field.Update(&s.Grid, []nav.Cell{{X: 15, Y: 29}}, nav.Unlimited)
			s.Zombies.Add(fixed.V2(5, 2), fixed.FromInt(speed))
			ticks := 0
			for ; ticks < 60*rate && s.Zombies.Position(0).Y < 26*fixed.One; ticks++ {
				s.Zombies.Follow(&s.Field, rate)
				s.Zombies.Step(&s.Grid, rate)
			}
			seconds = append(seconds, float64(ticks)/float64(rate))
		}
		if slices.Max(seconds) > min(1.1*slices.Min(seconds), 30) {
			t.Errorf("at speed %d it takes %.1f s", speed, seconds)
		}
	}
}
