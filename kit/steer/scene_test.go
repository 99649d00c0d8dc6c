package steer_test

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/steer"
)

var (
	pictures = flag.String("pictures", "", "draw each scene into this `folder`")
	long     = flag.Bool("long", false, "run the scenes at more tick rates and with more seeds")
)

func num(f float64) fixed.Num       { return fixed.FromFloat(f) }
func at(x, y float64) fixed.Vec2    { return fixed.Vec2{X: num(x), Y: num(y)} }
func apart(a, b fixed.Vec2) float64 { return a.Dist(b).Float() }

// A scene runs units, and checks on every tick that none is in a wall or in another.
type scene struct {
	*testing.T
	steer.Units
	grid  *nav.Grid
	step  func()
	rate  int
	ticks int
	// heaped allows overlaps, for units that were put on top of each other.
	heaped     bool
	grace      int // the ticks for which a pair may overlap
	overlapped map[[2]steer.ID]int
	overlap    float64 // the deepest, in radii
	now        []steer.Unit
	frames     [][]steer.Unit
}

func newScene(t *testing.T, rate int, grid *nav.Grid) *scene {
	s := &scene{T: t, grid: grid, rate: rate, overlapped: map[[2]steer.ID]int{}}
	s.step = func() { s.Step(grid, rate) }
	if *pictures != "" {
		t.Cleanup(s.draw)
	}
	return s
}

// atRates runs a test at a slow and a usual tick rate.
func atRates(t *testing.T, test func(t *testing.T, rate int)) {
	rates := []int{5, 30}
	if *long {
		rates = []int{2, 5, 10, 20, 30, 60, 120}
	}
	for _, rate := range rates {
		t.Run(fmt.Sprint(rate, "Hz"), func(t *testing.T) { test(t, rate) })
	}
}

func room(t testing.TB, width, height int, walls ...[4]int) *nav.Grid {
	grid, err := nav.NewGrid(width, height)
	if err != nil {
		t.Fatal(err)
	}
	for _, wall := range walls {
		grid.Fill(nav.Cell{X: wall[0], Y: wall[1]}, nav.Cell{X: wall[2], Y: wall[3]}, nav.Wall)
	}
	return &grid
}

func (s *scene) add(def steer.Def) steer.ID {
	id, err := s.Add(def)
	if err != nil {
		s.Fatal(err)
	}
	return id
}

func (s *scene) send(def steer.Def, to fixed.Vec2) steer.ID {
	id := s.add(def)
	s.Move(id, steer.To(to))
	return id
}

func (s *scene) seconds() float64 { return float64(s.ticks) / float64(s.rate) }

func (s *scene) tick() {
	s.Helper()
	s.step()
	s.ticks++
	s.now = s.AppendAll(s.now[:0])
	if *pictures != "" && s.ticks%max(s.rate/5, 1) == 0 {
		s.frames = append(s.frames, s.AppendAll(nil))
	}
	for i := range s.now {
		u := &s.now[i]
		if s.grid != nil && !s.grid.Fits(u.Position, u.Radius-fixed.One/1000) {
			s.Fatalf("after %.1f s, %+v is in a wall", s.seconds(), *u)
		}
		for j := range s.now[:i] {
			v := &s.now[j]
			reach := u.Radius + v.Radius
			if s.heaped || (u.Position.X-v.Position.X).Abs() > reach || (u.Position.Y-v.Position.Y).Abs() > reach {
				continue
			}
			if (u.Height-v.Height).Abs() > fixed.One || u.State == steer.Crossing || v.State == steer.Crossing {
				continue
			}
			overlap, pair := (reach.Float()-apart(u.Position, v.Position))/min(u.Radius, v.Radius).Float(), [2]steer.ID{u.ID, v.ID}
			s.overlap = max(s.overlap, overlap)
			if overlap <= 0.1 {
				continue
			}
			s.overlapped[pair]++
			if s.overlapped[pair] > s.grace {
				s.Fatalf("after %.1f s, %+v overlaps %+v", s.seconds(), *u, *v)
			}
		}
	}
}

func (s *scene) run(seconds float64) {
	s.Helper()
	for range int(math.Ceil(seconds * float64(s.rate))) {
		s.tick()
	}
}

func (s *scene) count(wanted func(steer.Unit) bool) (count int) {
	for _, u := range s.now {
		if wanted(u) {
			count++
		}
	}
	return count
}

// finish runs until no unit is underway.
func (s *scene) finish(seconds float64) {
	s.Helper()
	for deadline := s.seconds() + seconds; ; {
		s.tick()
		left := s.count(func(u steer.Unit) bool { return u.State.Underway() })
		if left == 0 {
			s.Logf("done after %.1f s; deepest overlap %.3f radii", s.seconds(), s.overlap)
			return
		}
		if s.seconds() > deadline {
			one := s.now[slices.IndexFunc(s.now, func(u steer.Unit) bool { return u.State.Underway() })]
			s.Fatalf("%d units are still underway after %.0f s, such as %+v on its way to %v", left, seconds, one, s.AppendRoute(nil, one.ID))
		}
	}
}

// arrive requires that no unit gives up, and that soon all stand quite still.
func (s *scene) arrive(seconds float64) {
	s.Helper()
	s.finish(seconds)
	if blocked := s.count(func(u steer.Unit) bool { return u.State == steer.Blocked }); blocked > 0 {
		s.Fatalf("%d units gave up", blocked)
	}
	s.settle(12)
}

// settle requires that within some seconds, two pass in which nothing moves.
func (s *scene) settle(seconds float64) {
	s.Helper()
	start := s.seconds()
	for still := 0; still < 2*s.rate; still++ {
		before := s.AppendAll(nil)
		s.tick()
		for i, u := range s.now {
			if u.Position != before[i].Position {
				still = -1
				if s.seconds() > start+seconds {
					s.Fatalf("%+v still moves %.0f s after the last arrival", u, seconds)
				}
			}
		}
	}
}

func (s *scene) requireAtGoals(within float64) {
	s.Helper()
	for _, u := range s.now {
		if u.State != steer.Holding && apart(u.Position, u.Goal) > within {
			s.Fatalf("%+v is %.2f from its goal", u, apart(u.Position, u.Goal))
		}
	}
}

// draw writes six moments of the run, each with the trails since the one before.
func (s *scene) draw() {
	if len(s.frames) == 0 {
		return
	}
	low, high := at(1e6, 1e6), at(-1e6, -1e6)
	for _, frame := range s.frames {
		for _, u := range frame {
			low = fixed.Vec2{X: min(low.X, u.Position.X-3*u.Radius), Y: min(low.Y, u.Position.Y-3*u.Radius)}
			high = fixed.Vec2{X: max(high.X, u.Position.X+3*u.Radius), Y: max(high.Y, u.Position.Y+3*u.Radius)}
		}
	}
	const side = 500
	scale := (side - 4) / max(high.X-low.X, high.Y-low.Y).Float()
	tall := int((high.Y-low.Y).Float()*scale) + 4
	picture := image.NewRGBA(image.Rect(0, 0, 3*side, 2*tall))
	for panel := range 6 {
		left, top := panel%3*side, panel/3*tall
		for i := range (side - 2) * (tall - 2) {
			x, y, shade := i%(side-2), i/(side-2), uint8(255)
			if s.grid != nil && !s.grid.Passable(nav.CellAt(low.Add(at(float64(x)/scale, float64(y)/scale)))) {
				shade = 90
			}
			picture.Set(left+x, top+y, color.Gray{shade})
		}
		disc := func(u steer.Unit, radius float64, ink color.Color) {
			for y := -radius; y <= radius; y++ {
				for x := -radius; x <= radius; x++ {
					if x*x+y*y <= radius*radius {
						picture.Set(left+int((u.Position.X-low.X).Float()*scale+x), top+int((u.Position.Y-low.Y).Float()*scale+y), ink)
					}
				}
			}
		}
		last := (len(s.frames) - 1) * (panel + 1) / 6
		for _, frame := range s.frames[(len(s.frames)-1)*panel/6 : last] {
			for _, u := range frame {
				disc(u, 0, color.Gray{150})
			}
		}
		for _, u := range s.frames[last] {
			ink := color.RGBA{30, 90, 220, 255}
			if 2*u.Goal.X < low.X+high.X {
				ink = color.RGBA{220, 60, 30, 255}
			}
			if !u.State.Underway() {
				ink.G = 170
			}
			if u.State == steer.Blocked || u.State == steer.Holding {
				ink = color.RGBA{A: 255}
			}
			disc(u, u.Radius.Float()*scale, ink)
		}
	}
	file, err := os.Create(filepath.Join(*pictures, strings.ReplaceAll(s.Name(), "/", "-")+".png"))
	if err != nil {
		s.Fatal(err)
	}
	if err := png.Encode(file, picture); err != nil {
		s.Error(err)
	}
	if err := file.Close(); err != nil {
		s.Error(err)
	}
}
