package physics

import (
	"fmt"
	"testing"
)

// stack adds a column of boxes, a little out of line and apart, on a surface at
// height y. It returns the top box.
func (w *World) stack(x, y float64, boxes int, halfWidth, halfHeight float64) (top BodyID) {
	for i := range boxes {
		top = must(w.Add(at(x+halfWidth*0.1*float64(i%3), y+halfHeight*(2.02*float64(i)+1)), box(halfWidth, halfHeight), wood))
	}
	return top
}

// stands checks that a body comes to rest at a height, straight below where it is.
func stands(t *testing.T, w *World, rate int, top BodyID, height, tolerance float64) {
	t.Helper()
	want := w.Body(top).Position
	want.Y = num(height)
	for tick := 0; tick < 20*rate && w.Body(top).Awake; tick++ {
		w.Step(rate)
	}
	near(t, "the top's error", w.Body(top).Position.Dist(want), 0, tolerance)
	if w.Body(top).Awake || w.Saturations() > 0 {
		t.Errorf("awake %v, with %d saturations", w.Body(top).Awake, w.Saturations())
	}
}

func TestATallColumnDoesNotBuckle(t *testing.T) {
	type column struct {
		boxes, rate           int
		halfWidth, halfHeight float64
	}
	columns := []column{{10, 60, 0.02, 0.02}, {10, 20, 0.1, 0.1}, {15, 60, 0.1, 0.1}, {20, 60, 0.5, 0.5}, {8, 144, 0.1, 0.3}}
	if *moreSeeds > 1 {
		columns = append(columns, column{30, 144, 0.1, 0.1}, column{40, 60, 0.5, 0.5}, column{30, 20, 2, 2})
	}
	for _, c := range columns {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			w, _ := floored()
			top := w.stack(0, 0, c.boxes, c.halfWidth, c.halfHeight)
			stands(t, w, c.rate, top, c.halfHeight*float64(2*c.boxes-1), c.halfWidth/4)
		})
	}
}

func TestAColumnStandsWhateverItTouches(t *testing.T) {
	for _, c := range []struct {
		boxes int
		half  float64
	}{{15, 0.1}, {20, 0.5}}[:min(*moreSeeds, 2)] {
		half, height := c.half, 2*c.half*float64(c.boxes)
		column := func(w *World, x, y float64) BodyID { return w.stack(x, y, c.boxes, half, half) }
		capped := func(w *World, x, halfWidth, density float64) (BodyID, float64) {
			def := ShapeDef{Friction: wood.Friction, Density: num(density)}
			return must(w.Add(at(x, 1.01*height+half), box(halfWidth, half), def)), height + half
		}
		for name, build := range map[string]func(*World) (top BodyID, height float64){
			"on a loose plank": func(w *World) (BodyID, float64) {
				must(w.Add(at(0, half), box(8*half, half), wood))
				column(w, -4*half, 2*half)
				return column(w, 4*half, 2*half), height + half
			},
			"on two boxes": func(w *World) (BodyID, float64) {
				must(w.Add(at(-half, half), box(half, half), wood))
				must(w.Add(at(half, half), box(half, half), wood))
				return column(w, 0, 2*half), height + half
			},
			"under a lintel": func(w *World) (BodyID, float64) {
				column(w, -4*half, 0)
				column(w, 4*half, 0)
				return capped(w, 0, 6*half, 1)
			},
			"under a heavy box": func(w *World) (BodyID, float64) {
				column(w, 0, 0)
				return capped(w, 0, half, 10)
			},
			"under a far heavier box": func(w *World) (BodyID, float64) {
				column(w, 0, 0)
				return capped(w, 0, half, 30)
			},
			"beside a box": func(w *World) (BodyID, float64) {
				must(w.Add(at(-2*half, half), box(half, half), wood))
				return column(w, 0, 0), height - half
			},
			"against another": func(w *World) (BodyID, float64) {
				column(w, -2*half, 0)
				return column(w, 0, 0), height - half
			},
			"among many": func(w *World) (BodyID, float64) {
				for i := range min(2**moreSeeds, 19) {
					column(w, float64(i+1)*4*half, 0)
				}
				return column(w, 0, 0), height - half
			},
		} {
			t.Run(fmt.Sprint(name, c), func(t *testing.T) {
				w, _ := floored()
				top, height := build(w)
				stands(t, w, 60, top, height, half/4)
			})
		}
	}
}

func TestAColumnThatNeverSleepsKeepsStill(t *testing.T) {
	w, _ := floored()
	check(w.Configure(Config{Gravity: xy(0, -gravity), NoSleep: true}))
	top := w.stack(0, 0, 15, 0.1, 0.1)
	w.run(480)
	near(t, "the top's error", w.Body(top).Position.Dist(xy(0.02, 2.9)), 0, 0.025)
	near(t, "the top's speed", w.Body(top).Velocity.Len(), 0, 0.001)
}

func TestAColumnThatOverhangsItsFootFalls(t *testing.T) {
	w, _ := floored()
	var top BodyID
	for i := range 20 {
		top = must(w.Add(at(0.06*float64(i), float64(i)+0.5), box(0.5, 0.5), wood))
	}
	w.run(480)
	if y := w.Body(top).Position.Y.Float(); y > 3 {
		t.Errorf("its top is at a height of %.2f", y)
	}
}
