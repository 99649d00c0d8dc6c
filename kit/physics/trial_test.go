package physics

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/rng"
)

var moreSeeds = flag.Int("seeds", 1, "try this many times as many seeds in the property tests")

// A trial is one seeded case of a property: a world, a tick rate, and a size to build at.
type trial struct {
	*testing.T
	*World
	dice rng.Stream
	rate int
	size float64
}

func forSeeds(t *testing.T, count int, test func(*trial)) {
	for seed := range count * *moreSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := &trial{T: t, World: new(World), dice: rng.New(uint64(seed), "property")}
			c.rate, c.size = oneOf(c, 10, 20, 25, 30, 50, 60, 60, 120, 144, 500), c.spread(0.03, 3)
			test(c)
			if t.Failed() {
				t.Logf("at %d Hz and size %.3f", c.rate, c.size)
			}
		})
	}
}

func oneOf[T any](c *trial, choices ...T) T { return choices[c.dice.IntN(len(choices))] }

func (c *trial) between(low, high float64) float64 {
	return c.dice.NumRange(num(low), num(high)).Float()
}

// spread draws evenly from the orders of magnitude in a range.
func (c *trial) spread(low, high float64) float64 { return low * math.Pow(high/low, c.between(0, 1)) }

func (c *trial) fall(g float64) { check(c.Configure(Config{Gravity: xy(0, -g)})) }

// anyShape returns one that lies within radius of its middle.
func (c *trial) anyShape(radius float64) geom.Shape {
	return oneOf(c, ball(radius), box(0.7*radius, 0.7*radius), box(0.9*radius, 0.4*radius), rod(0.6*radius, 0.4*radius),
		must(geom.Polygon(xy(radius, 0), xy(-radius/2, 0.86*radius), xy(-radius/2, -0.86*radius))))
}

// during steps for a time, and calls each, if there is one, after every step.
func (c *trial) during(seconds float64, each func()) {
	for tick := 0; tick < int(math.Round(seconds*float64(c.rate))) && !c.Failed(); tick++ {
		c.Step(c.rate)
		if each != nil {
			each()
		}
	}
}

// room encloses a square about the origin with a chain, segments or thin boxes.
func (c *trial) room(half float64, def ShapeDef) {
	id := must(c.AddBody(BodyDef{}))
	corners := []fixed.Vec2{xy(-half, -half), xy(-half, half), xy(half, half), xy(half, -half), xy(-half, -half)}
	kind := c.dice.IntN(3)
	if kind == 0 {
		check(c.AddChain(id, corners, def))
		return
	}
	for side := range 4 {
		wall := geom.Segment(corners[side], corners[side+1])
		if kind == 2 {
			wall = box(0.01, half+0.02).Translate(xy(half+0.01, 0)).Transform(fixed.Vec2{}, fixed.RotFromAngle(fixed.HalfPi*fixed.Num(side)))
		}
		must(c.AddShape(id, wall, def))
	}
}

// scatter puts nine bodies in a room of 5 sizes each way.
func (c *trial) scatter(speed, massRatio float64, def func() ShapeDef) (ids []BodyID) {
	for i := range 9 {
		body := at(float64(i%3-1)*3*c.size, float64(i/3-1)*3*c.size)
		body.Angle, body.Velocity = c.dice.NumRange(0, fixed.Pi), c.dice.InDisc(num(speed))
		material := def()
		material.Density = num(c.spread(1, massRatio))
		ids = append(ids, must(c.Add(body, c.anyShape(c.size), material)))
	}
	return ids
}

// energy is measured from a height. The stored velocity is that of half a substep ago.
func (c *trial) energy(floor float64) (total float64) {
	g := -c.form.Config.Gravity.Y.Float()
	for id := range c.Bodies() {
		b := c.Body(id)
		x, y, swirl := b.Velocity.X.Float(), b.Velocity.Y.Float(), b.Spin.Mul(b.Gyration).Float()
		height := b.Center.Y.Float() - y/float64(2*max(c.form.SubstepRate, 240)) - floor
		total += b.Mass.Float() * ((x*x+y*y+swirl*swirl)/2 + g*height)
	}
	return total
}

func (c *trial) near(what string, got, want, tolerance float64) {
	c.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		c.Errorf("%s is %.6g, want %.6g within %.3g", what, got, want, tolerance)
	}
}
