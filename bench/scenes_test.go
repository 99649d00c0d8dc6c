package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/physics"
)

// Box2D keeps polygons 1.5 cm apart, and a polygon 0.5 cm from a circle, so heights differ by that much for each contact.

func comparisons() []comparison {
	return slices.Concat(bounces(), slides(), sweeps(), piles(), joints(), rests())
}

var (
	ice    = physics.ShapeDef{}
	wood   = physics.ShapeDef{Friction: num(0.6)}
	rubber = physics.ShapeDef{Restitution: fixed.One}
)

func dense(density float64) physics.ShapeDef {
	return physics.ShapeDef{Density: num(density), Friction: num(0.6)}
}

func box(halfWidth, halfHeight float64) geom.Shape {
	return geom.BoxAround(fixed.Vec2{}, xy(halfWidth, halfHeight)).Shape()
}

func ball(radius float64) geom.Shape { return geom.Circle(fixed.Vec2{}, num(radius)) }

func fixedAt(x, y float64) physics.BodyDef { return physics.BodyDef{Position: xy(x, y)} }

func loose(x, y float64) physics.BodyDef { return thrown(x, y, 0, 0) }

func thrown(x, y, speedX, speedY float64) physics.BodyDef {
	return physics.BodyDef{Kind: physics.Dynamic, Position: xy(x, y), Velocity: xy(speedX, speedY)}
}

func tilted(def physics.BodyDef, angle float64) physics.BodyDef {
	def.Angle = num(angle)
	return def
}

func (s *scene) floor(material physics.ShapeDef) int {
	return s.add(fixedAt(0, -1), material, box(100, 1))
}

func (s *scene) room(half float64, material physics.ShapeDef) {
	s.chain(material, xy(-half, -half), xy(-half, half), xy(half, half), xy(half, -half), xy(-half, -half))
}

func xOf(r reading) float64     { return r.x }
func yOf(r reading) float64     { return r.y }
func vxOf(r reading) float64    { return r.vx }
func vyOf(r reading) float64    { return r.vy }
func angleOf(r reading) float64 { return r.angle }
func awake(r reading) float64   { return r.awake }
func outward(r reading) float64 { return max(math.Abs(r.x), math.Abs(r.y)) }

func final(body int, value func(reading) float64) func(trace) float64 {
	return func(t trace) float64 { return value(t.last(body)) }
}

// peak is the greatest value of some bodies after a share of the time.
func peak(first, last int, from float64, value func(reading) float64) func(trace) float64 {
	return func(t trace) float64 { return t.from(from).most(first, last, value) }
}

func bounces() []comparison {
	return []comparison{
		{"elastic ball after a minute", 10, 0, 60, func(s *scene) {
			s.floor(ice)
			s.add(loose(0, 2.5), rubber, ball(0.5))
		}, peak(1, 1, 0.95, yOf), noWorse(2.5, 0.01)},
		{"half-elastic ball", 10, 0, 1.8, func(s *scene) {
			s.floor(ice)
			s.add(loose(0, 5.5), physics.ShapeDef{Restitution: fixed.Half}, ball(0.5))
		}, peak(1, 1, 0.6, yOf), both(1.75, 0.06)},
		{"box on a post", 10, 0, 2.8, func(s *scene) {
			s.add(fixedAt(0, -0.25), ice, box(0.1, 0.25))
			s.add(loose(0, 5.5), rubber, box(0.5, 0.5))
		}, final(1, angleOf), both(0, 0.01)},
		{"welded discs", 10, 0, 1.6, func(s *scene) {
			s.floor(ice)
			s.join(s.add(loose(0, 2.25), rubber, ball(0.25)), s.add(loose(0, 3.25), ice, ball(0.25)), physics.JointDef{Kind: physics.WeldJoint, Anchor: xy(0, 2.75)})
		}, peak(1, 1, 0.5, yOf), noWorse(2.25, 0.01)},
		{"row of balls", 0, 0, 1.5, func(s *scene) {
			s.add(thrown(-1, 0, 3, 0), rubber, ball(0.1))
			for i := range 4 {
				s.add(loose(0.201*float64(i), 0), rubber, ball(0.1))
			}
		}, final(4, vxOf), both(3, 0.001)},
		{"Newton's cradle", 10, 0, 1.6, func(s *scene) {
			frame := s.add(fixedAt(0, 0), ice)
			for i := range 5 {
				x := 0.5 * float64(i)
				def := loose(x, -2)
				if i == 0 {
					def = loose(-1.2, -1.6)
				}
				s.join(frame, s.add(def, rubber, ball(0.25)), physics.JointDef{Kind: physics.DistanceJoint, Anchor: xy(x, 0), End: def.Position})
			}
		}, peak(5, 5, 0, yOf), noWorse(-1.6, 0.02)},
		{"cut shot at pool", 0, 0, 1, func(s *scene) {
			s.add(thrown(-0.5, 0.0286, 4, 0), rubber, ball(0.0286))
			s.add(loose(0, 0), rubber, ball(0.0286))
		}, final(1, vyOf), noWorse(-math.Sqrt(3), 0.005)},
		{"slow shot at pool", 0, 0, 2, func(s *scene) {
			s.add(thrown(-0.3, 0, 0.4, 0), rubber, ball(0.0286))
			s.add(loose(0, 0), rubber, ball(0.0286))
		}, final(1, vxOf), noWorse(0.4, 0.001)},
		{"heavy ball strikes a light one", 0, 0, 1, func(s *scene) {
			s.add(thrown(-2, 0, 5, 0), physics.ShapeDef{Density: num(99), Restitution: fixed.One}, ball(0.5))
			s.add(loose(0, 0), ice, ball(0.5))
		}, final(1, vxOf), both(9.9, 0.001)},
		{"gas of 25 balls", 0, 0, 20, func(s *scene) {
			s.room(3, rubber)
			for i := range 25 {
				sin, cos := math.Sincos(float64(i))
				s.add(thrown(float64(i%5-2), float64(i/5-2), 4*cos, 4*sin), rubber, ball(0.25))
			}
		}, func(t trace) (energy float64) {
			for i := range 25 {
				energy += math.Pow(t.last(1+i).speed()/4, 2) / 25
			}
			return energy
		}, noWorse(1, 0.005)},
		{"spinning ball bounces sideways", 10, 0, 1, func(s *scene) {
			s.floor(wood)
			s.add(physics.BodyDef{Kind: physics.Dynamic, Position: xy(0, 2.5), Spin: num(-12)}, physics.ShapeDef{Friction: num(0.6), Restitution: num(0.8)}, ball(0.5))
		}, final(1, vxOf), both(2, 0.02)},
	}
}

func slides() []comparison {
	tiles := func(s *scene) {
		for x := range 40 {
			s.add(fixedAt(float64(x), -0.5), ice, box(0.5, 0.5))
		}
	}
	slope := func(shape geom.Shape, friction float64) func(*scene) {
		return func(s *scene) {
			material := physics.ShapeDef{Friction: num(friction)}
			s.add(tilted(fixedAt(0, 0), 0.4), material, box(100, 1))
			s.add(tilted(loose(-1.26*math.Sin(0.4), 1.26*math.Cos(0.4)), 0.4), material, shape)
		}
	}
	return []comparison{
		{"ball on tiles", 10, 0, 6, func(s *scene) {
			s.add(thrown(0, 0.41, 5, 0), ice, ball(0.4))
			tiles(s)
		}, final(0, vxOf), both(5, 0.01)},
		{"upright box on tiles", 10, 0, 6, func(s *scene) {
			def := thrown(0, 0.52, 5, 0)
			def.FixedRotation = true
			s.add(def, ice, box(0.4, 0.5))
			tiles(s)
		}, final(0, vxOf), noWorse(5, 0.001)},
		{"box on a chain", 10, 0, 4, func(s *scene) {
			s.add(thrown(0, 0.52, 8, 0), ice, box(0.5, 0.5))
			var points []fixed.Vec2
			for x := 40; x > -3; x-- {
				points = append(points, fixed.V2(x, 0))
			}
			s.chain(ice, points...)
		}, final(0, xOf), both(32, 0.01)},
		{"near miss", 10, 0, 1, func(s *scene) {
			s.add(fixedAt(0.5, -0.5), ice, box(0.5, 0.5))
			s.add(loose(-0.0255, 0.41), physics.ShapeDef{Restitution: num(0.3)}, ball(0.0135))
		}, final(1, vxOf), both(0, 0)},
		{"braking distance", 10, 0, 3, func(s *scene) {
			s.floor(wood)
			s.add(thrown(0, 0.26, 6, 0), wood, box(1, 0.25))
		}, final(1, xOf), both(3, 0.06)},
		{"box holds on a slope", 10, 0, 3, slope(box(1, 0.25), 0.45), final(1, reading.speed), both(0, 0.001)},
		{"box slides down a slope", 10, 0, 3, slope(box(1, 0.25), 0.3), final(1, reading.speed), both(30*(math.Sin(0.4)-0.3*math.Cos(0.4)), 0.03)},
		{"disc rolls down a slope", 10, 0, 3, slope(ball(0.25), 1), final(1, reading.speed), both(20*math.Sin(0.4), 0.03)},
		{"ball in a half pipe", 10, 0, 3.5, func(s *scene) {
			var points []fixed.Vec2
			for i := range 101 {
				sin, cos := math.Sincos(float64(i) * math.Pi / 100)
				points = append(points, xy(5*cos, -5*sin))
			}
			s.chain(ice, points...)
			s.add(loose(-4.37, -1), ice, ball(0.5))
		}, peak(1, 1, 0.4, yOf), alike(0.1)},
		{"crate on a moving platform", 10, 0, 3, func(s *scene) {
			s.add(physics.BodyDef{Kind: physics.Kinematic, Velocity: xy(2, 0)}, wood, box(3, 0.5))
			s.add(loose(0, 1.01), wood, box(0.5, 0.5))
		}, final(1, xOf), both(6-4.0/12, 0.03)},
	}
}

func sweeps() []comparison {
	bullet := func(def physics.BodyDef) physics.BodyDef {
		def.Bullet = true
		return def
	}
	return []comparison{
		{"bullet at a thin wall", 0, 0, 1, func(s *scene) {
			s.add(fixedAt(10, 0), ice, geom.Segment(xy(0, -5), xy(0, 5)))
			s.add(thrown(0, 0, 110, 0), ice, ball(0.05))
		}, final(1, xOf), both(9.95, 0.01)},
		{"bullet at a loose plank", 0, 0, 0.5, func(s *scene) {
			s.add(loose(5, 0), ice, box(0.05, 1))
			s.add(bullet(thrown(0, 0, 100, 0)), physics.ShapeDef{Density: num(20)}, box(0.05, 0.05))
		}, final(0, vxOf), both(50, 0.1)},
		{"bat and ball", 0, 0, 1, func(s *scene) {
			s.add(physics.BodyDef{Kind: physics.Kinematic, Position: xy(-2.1, 0), Velocity: xy(20, 0)}, ice, box(0.05, 1))
			s.add(bullet(loose(0, 0)), rubber, ball(0.1))
		}, final(1, vxOf), both(40, 0.01)},
		{"flipper", 0, 0, 0.1, func(s *scene) {
			s.add(physics.BodyDef{Kind: physics.Kinematic, Angle: num(-0.9), Spin: num(40)}, ice, box(1, 0.02))
			s.add(bullet(loose(0.8, 0.07)), rubber, ball(0.05))
		}, final(1, reading.speed), noWorse(64, 0.1)},
		{"spinning rod lands on a thin floor", 10, 0, 4, func(s *scene) {
			s.add(fixedAt(0, 0), wood, geom.Segment(xy(-100, 0), xy(100, 0)))
			s.add(physics.BodyDef{Kind: physics.Dynamic, Position: xy(0, 6), Velocity: xy(0, -60), Spin: num(30)}, wood, box(2, 0.1))
		}, func(t trace) float64 { return min(-t.most(1, 1, func(r reading) float64 { return -r.y }), 0.09) }, both(0.09, 0.01)},
		{"fast boxes stay in a room", 0, 0, 5, func(s *scene) {
			s.room(2, rubber)
			for i := range 9 {
				sin, cos := math.Sincos(float64(i))
				s.add(thrown(float64(i%3-1), float64(i/3-1), 20*cos, 20*sin), physics.ShapeDef{Restitution: num(0.9)}, box(0.25, 0.25))
			}
		}, peak(1, 9, 0, outward), both(1.75, 0.04)},
		{"tumbler", 10, 0, 10, func(s *scene) {
			s.add(physics.BodyDef{Kind: physics.Kinematic, Spin: fixed.One}, wood,
				box(0.1, 2).Translate(xy(2, 0)), box(0.1, 2).Translate(xy(-2, 0)), box(2, 0.1).Translate(xy(0, 2)), box(2, 0.1).Translate(xy(0, -2)))
			for i := range 49 {
				s.add(loose(float64(i%7-3)*0.4, float64(i/7-3)*0.4), wood, box(0.125, 0.125))
			}
		}, peak(1, 49, 0, func(r reading) float64 { return math.Hypot(r.x, r.y) }), both(1.775*math.Sqrt2, 0.03)},
	}
}

func piles() []comparison {
	column := func(half, drop float64, densities ...float64) func(*scene) {
		return func(s *scene) {
			s.floor(wood)
			for i, density := range densities {
				y := half * float64(2*i+1)
				if i == len(densities)-1 {
					y += drop
				}
				s.add(loose(0, y), dense(density), box(half, half))
			}
		}
	}
	crooked := func(half float64, boxes int) func(*scene) {
		return func(s *scene) {
			s.floor(wood)
			for i := range boxes {
				s.add(loose(half*0.1*float64(i%3), half*(2.02*float64(i)+1)), wood, box(half, half))
			}
		}
	}
	var list []comparison
	for _, ratio := range []float64{100, 1000, 10_000} {
		list = append(list,
			comparison{fmt.Sprint("box on one lighter by ", ratio), 10, 0, 5, column(0.5, 0, 1, ratio), final(2, yOf), noWorse(1.5, 0.005)},
			comparison{fmt.Sprint("box dropped on one lighter by ", ratio), 10, 0, 5, column(0.5, 2, 1, ratio), final(2, yOf), noWorse(1.5, 0.005)})
	}
	return append(list, []comparison{
		{"heavy box on five light ones", 10, 0, 8, column(0.5, 0.1, 1, 1, 1, 1, 1, 300), final(6, yOf), noWorse(5.5, 0.015)},
		{"each box four times the last", 10, 0, 8, column(0.5, 0, 1, 4, 16, 64, 256, 1024), final(6, yOf), noWorse(5.5, 0.1)},
		{"tower of 15", 10, 0, 10, column(0.5, 0, slices.Repeat([]float64{1}, 15)...), final(15, yOf), noWorse(14.5, 0.1)},
		{"crooked tower of 15 small boxes", 10, 0, 20, crooked(0.1, 15), final(15, yOf), noWorse(2.9, 0.01)},
		{"crooked tower of 20", 10, 0, 20, crooked(0.5, 20), final(20, yOf), noWorse(19.5, 0.03)},
		{"tower of 10 dice", 10, 0, 10, column(0.02, 0, slices.Repeat([]float64{1}, 10)...), final(10, yOf), noWorse(0.38, 0.012)},
		{"slab on two small boxes", 10, 0, 6, func(s *scene) {
			s.floor(wood)
			s.add(loose(-9, 0.5), wood, box(0.5, 0.5))
			s.add(loose(9, 0.5), wood, box(0.5, 0.5))
			s.add(loose(0, 15), wood, box(10, 10))
		}, final(3, yOf), both(11, 0.005)},
		{"heavy box on a pyramid", 10, 0, 8, func(s *scene) {
			s.floor(wood)
			s.add(loose(0, 7.6), dense(200), box(0.5, 0.5))
			for row := range 7 {
				for i := range 7 - row {
					s.add(loose(float64(i)-float64(6-row)/2, float64(row)+0.5), wood, box(0.5, 0.5))
				}
			}
		}, final(1, yOf), noWorse(7.5, 0.03)},
		{"column of balls", 10, 0, 6, func(s *scene) {
			s.floor(wood)
			for i := range 10 {
				s.add(loose(0, 0.6+1.2*float64(i)), wood, ball(0.5))
			}
		}, final(10, yOf), noWorse(9.5, 0.04)},
		{"boxes spawned inside each other", 10, 0, 5, func(s *scene) {
			s.floor(wood)
			for row := range 4 {
				for i := range 4 - row {
					s.add(loose(0.75*(float64(i)-float64(3-row)/2), 0.75*float64(row)+0.5), wood, box(0.5, 0.5))
				}
			}
		}, peak(1, 10, 0, yOf), alike(0.15)},
		{"dominoes", 10, 0, 10, func(s *scene) {
			s.floor(wood)
			for i := range 12 {
				def := loose(float64(i)*0.7, 0.5)
				if i == 0 {
					def.Velocity, def.Spin = xy(1, 0), num(-2)
				}
				s.add(def, wood, box(0.06, 0.5))
			}
		}, final(12, angleOf), both(-math.Pi/2, 0.01)},
		{"two cards lean together", 10, 0, 5, func(s *scene) {
			s.floor(wood)
			for _, side := range []float64{-1, 1} {
				s.add(tilted(loose(side*0.17, 0.49), side*0.3), wood, box(0.015, 0.5))
			}
		}, final(1, yOf), both(0.482, 0.02)},
		{"plank leans on a wall", 10, 0, 5, func(s *scene) {
			s.floor(wood)
			s.add(fixedAt(1, 5), wood, box(1, 5))
			s.add(tilted(loose(-0.83, 1.88), -0.4), wood, box(0.05, 2))
		}, final(2, angleOf), alike(0.02)},
	}...)
}

func joints() []comparison {
	hinge := func(x, y float64) physics.JointDef {
		return physics.JointDef{Kind: physics.RevoluteJoint, Anchor: xy(x, y)}
	}
	hung := func(def physics.JointDef, x, y float64) func(*scene) {
		return func(s *scene) {
			def.End = xy(x, y)
			s.join(s.add(fixedAt(0, 0), ice), s.add(loose(x, y), dense(50), box(0.5, 0.5)), def)
		}
	}
	driven := func(kind physics.JointKind, drive physics.JointDrive) physics.JointDef {
		return physics.JointDef{Kind: kind, Axis: xy(0, 1), Drive: drive}
	}
	links := func(s *scene, count int) (last int) {
		last = s.add(fixedAt(0, 0), ice)
		for i := range count {
			link := s.add(loose(float64(i)+0.5, 0), physics.ShapeDef{Filter: physics.Filter{Group: -1}}, box(0.5, 0.125))
			s.join(last, link, hinge(float64(i), 0))
			last = link
		}
		return last
	}
	force := func(t trace) float64 { return t[len(t)-1].forces[0] }
	stop := physics.Limit{Enabled: true, Lower: num(-0.3), Upper: num(0.3)}
	spring := physics.Spring{Hertz: num(2), Damping: num(0.7)}
	return []comparison{
		{"load on a stop", 10, 0, 3, hung(driven(physics.WheelJoint, physics.JointDrive{Limit: stop}), 0, 0), force, both(500, 0.5)},
		{"load on a spring", 10, 0, 3, hung(driven(physics.WheelJoint, physics.JointDrive{Spring: spring}), 0, 0), force, both(500, 0.5)},
		{"load on a motor", 10, 0, 3, hung(driven(physics.PrismaticJoint, physics.JointDrive{Motor: physics.Motor{Speed: fixed.One, MaxForce: num(900)}}), 0, 0), force, both(500, 0.5)},
		{"sag of a spring", 10, 0, 3, hung(driven(physics.DistanceJoint, physics.JointDrive{Spring: spring}), 0, -2), final(1, yOf), both(-2-10/(16*math.Pi*math.Pi), 0.001)},
		{"undamped spring keeps swinging", 10, 0, 10, hung(driven(physics.WheelJoint, physics.JointDrive{Spring: physics.Spring{Hertz: fixed.One}}), 0, 0), peak(1, 1, 0.85, yOf), noWorse(0, 0.002)},
		{"pendulum keeps swinging", 10, 0, 20, hung(hinge(0, 0), 2, 0), peak(1, 1, 0.85, yOf), noWorse(0, 0.1)},
		{"rope snaps taut", 10, 0, 3, hung(driven(physics.DistanceJoint, physics.JointDrive{Limit: physics.Limit{Enabled: true, Upper: num(5)}}), 0, -1), final(1, yOf), both(-5, 0.005)},
		{"long arm on its stop", 10, 0, 4, hung(driven(physics.RevoluteJoint, physics.JointDrive{Limit: stop}), 10, 0), final(1, angleOf), noWorse(-0.3, 0.002)},
		{"slow dial", 0, 0, 20, func(s *scene) {
			s.join(s.add(fixedAt(0, 0), ice), s.add(loose(0, 0), ice, ball(0.15)), driven(physics.RevoluteJoint, physics.JointDrive{Motor: physics.Motor{Speed: num(0.3), MaxForce: num(100)}}))
		}, final(1, angleOf), both(6, 0.001)},
		{"wrecking ball", 10, 0, 8, func(s *scene) {
			s.join(links(s, 15), s.add(loose(16, 0), dense(80), ball(1)), hinge(15, 0))
		}, peak(16, 16, 0, func(r reading) float64 { return math.Hypot(r.x, r.y) }), noWorse(16, 0.15)},
		{"bridge under a heavy crate", 10, 0, 15, func(s *scene) {
			s.join(links(s, 12), 0, hinge(12, 0))
			s.add(loose(6, 0.7), dense(50), box(0.5, 0.5))
		}, func(t trace) float64 { return t.last(13).y - 0.625 }, noWorse(0, 0.6)},
		{"welded cantilever", 10, 0, 8, func(s *scene) {
			last := s.add(fixedAt(0, 0), ice)
			for i := range 8 {
				part := s.add(loose(float64(i)+0.5, 0), wood, box(0.5, 0.125))
				s.join(last, part, physics.JointDef{Kind: physics.WeldJoint, Anchor: fixed.V2(i, 0)})
				last = part
			}
		}, final(8, yOf), noWorse(0, 0.2)},
		{"slider and crank", 0, 0, 2, func(s *scene) {
			frame, crank := s.add(fixedAt(0, 0), ice), s.add(loose(0.5, 0), ice, box(0.5, 0.1))
			rod, piston := s.add(loose(2.5, 0), ice, box(1.5, 0.1)), s.add(loose(4, 0), ice, box(0.3, 0.3))
			s.join(frame, crank, driven(physics.RevoluteJoint, physics.JointDrive{Motor: physics.Motor{Speed: num(math.Pi / 2), MaxForce: num(1000)}}))
			s.join(crank, rod, hinge(1, 0))
			s.join(rod, piston, hinge(4, 0))
			s.join(frame, piston, physics.JointDef{Kind: physics.PrismaticJoint, Anchor: xy(4, 0), Axis: xy(1, 0)})
		}, final(3, xOf), both(2, 0.01)},
		{"car", 10, 0, 5, func(s *scene) {
			s.floor(wood)
			chassis := s.add(loose(0, 0.9), wood, box(1.5, 0.4))
			for _, x := range []float64{-1, 1} {
				def := driven(physics.WheelJoint, physics.JointDrive{Spring: physics.Spring{Hertz: num(5), Damping: num(0.7)}, Motor: physics.Motor{Speed: num(-10), MaxForce: num(3)}})
				def.Anchor = xy(x, 0.5)
				s.join(chassis, s.add(loose(x, 0.5), wood, ball(0.5)), def)
			}
		}, final(1, xOf), alike(0.1)},
	}
}

func rests() []comparison {
	return []comparison{
		{"weak gravity", 0.01, 0, 10, func(s *scene) { s.add(loose(0, 0), ice, ball(0.5)) }, final(0, yOf), noWorse(-0.5, 0.001)},
		{"slow drift", 0, 0, 10, func(s *scene) { s.add(thrown(0, 0, 0.02, 0), ice, ball(0.5)) }, final(0, xOf), both(0.2, 0.001)},
		{"damped puck", 0, 0, 10, func(s *scene) {
			def := thrown(0, 0, 6, 0)
			def.LinearDamping = num(2)
			s.add(def, ice, ball(0.5))
		}, final(0, xOf), both(3, 0.02)},
		{"heap falls asleep", 10, 0, 15, func(s *scene) {
			s.room(2, wood)
			for i := range 16 {
				s.add(tilted(loose(float64(i%4)*0.9-1.4, float64(i/4)*0.9-1.3), float64(i)), physics.ShapeDef{Friction: num(0.6), Restitution: num(0.3)}, box(0.3, 0.25))
			}
		}, peak(1, 16, 0.99, awake), both(0, 0)},
		{"throw at 10 Hz", 10, 10, 2, func(s *scene) { s.add(thrown(0, 0, 5, 15), ice, ball(0.5)) }, final(0, yOf), noWorse(10, 0.05)},
		{"tower at 10 Hz", 10, 10, 10, func(s *scene) {
			s.floor(wood)
			for i := range 8 {
				s.add(loose(0, 0.6+1.1*float64(i)), wood, box(0.5, 0.5))
			}
		}, final(8, yOf), noWorse(7.5, 0.03)},
	}
}
