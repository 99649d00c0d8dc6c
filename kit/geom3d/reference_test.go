package geom3d

import (
	"flag"
	"math/rand/v2"

	"github.com/lockstep/lockstep/kit/fixed"
)

var long = flag.Bool("long", false, "run the property tests twenty times as long")

func trials(n int) int {
	if *long {
		return 20 * n
	}
	return n
}

const one = fixed.One

func num(f float64) fixed.Num { return fixed.FromFloat(f) }

func vec(x, y, z float64) fixed.Vec3 { return fixed.Vec3{X: num(x), Y: num(y), Z: num(z)} }

func must(s Shape, err error) Shape {
	if err != nil {
		panic(err)
	}
	return s
}

// dice makes random scenes of about one size, in integers only.
type dice struct {
	*rand.Rand
	size fixed.Num
}

func newDice(seed uint64) *dice { return &dice{rand.New(rand.NewPCG(seed, 18)), one} }

func (d *dice) between(low, high fixed.Num) fixed.Num {
	return low + fixed.Num(d.Int64N(int64(high-low)))
}

func (d *dice) length() fixed.Num { return d.between(d.size/20, d.size) }

func (d *dice) point(reach fixed.Num) fixed.Vec3 {
	return fixed.Vec3{X: d.between(-reach, reach), Y: d.between(-reach, reach), Z: d.between(-reach, reach)}
}

// rotation is often square to the axes, or nearly, since such ties are the hard cases.
func (d *dice) rotation() fixed.Quat {
	square := fixed.QuatFromAxisAngle(boxCorner(splat(one), 7), fixed.TwoPi/3*fixed.Num(d.IntN(3)))
	switch d.IntN(5) {
	case 0:
		return square
	case 1:
		return square.Integrate(d.point(one >> d.IntN(30)))
	case 2:
		return square.Integrate(up.Scale(d.between(0, fixed.TwoPi)))
	}
	return fixed.QuatFromRotationVector(d.point(3 * one))
}

func (d *dice) transform() Transform {
	at := Transform{d.point(d.size), d.rotation()}
	if d.IntN(6) == 0 {
		at.Position.X, at.Position.Z = 0, 0
	}
	return at
}

func (d *dice) convex() Shape {
	switch d.IntN(7) {
	case 0:
		return Sphere(d.length())
	case 1:
		return Capsule(d.length(), d.length()/2)
	case 2, 3, 4:
		return Box(fixed.Vec3{X: d.length(), Y: d.length(), Z: d.length()})
	case 5:
		if d.IntN(4) == 0 {
			return Cylinder(d.length(), d.length())
		}
	}
	points := make([]fixed.Vec3, 6+d.IntN(12))
	for i := range points {
		points[i] = d.point(d.size)
	}
	return must(Hull(points))
}

// solid is a placed convex shape as a plain list of points and a radius.
type solid struct {
	points []fixed.Vec3
	radius fixed.Num
}

func solidOf(s Shape, at Transform) solid {
	if s.kind <= KindCapsule {
		return solid{[]fixed.Vec3{at.Apply(s.half), at.Apply(s.half.Neg())}, s.radius}
	}
	points, _ := s.Triangles(at, nil, nil)
	return solid{points: points}
}

func (s solid) extent(direction fixed.Vec3) fixed.Num {
	most := fixed.Min
	for _, p := range s.points {
		most = max(most, p.Dot(direction))
	}
	return most + s.radius
}

// apartAlong is at most the signed distance, and equals it along the right direction.
func apartAlong(a, b solid, direction fixed.Vec3) fixed.Num {
	return -b.extent(direction.Neg()) - a.extent(direction)
}

// outside returns the signed distance of a point from a convex shape, or for a
// polytope that of its farthest face.
func outside(s Shape, at Transform, p fixed.Vec3) fixed.Num {
	p = at.Unapply(p)
	switch s.kind {
	case KindBox:
		_, most := greatest(p.Abs().Sub(s.half))
		return most
	case KindHull:
		most := fixed.Min
		for _, f := range s.hull.Get().faces {
			most = max(most, f.normal.Dot(p)-f.offset)
		}
		return most
	}
	return p.Dist(fixed.Vec3{Y: fixed.Clamp(p.Y, -s.half.Y, s.half.Y)}) - s.radius
}

func collide(a Shape, atA Transform, b Shape, atB Transform, margin fixed.Num) []Manifold {
	poseA, poseB := atA.Pose(), atB.Pose()
	return Collide(nil, &a, &poseA, &b, &poseB, margin)
}

func deepest(manifolds []Manifold) fixed.Num {
	least := fixed.Max
	for _, m := range manifolds {
		for _, p := range m.Points[:m.Count] {
			least = min(least, p.Separation)
		}
	}
	return least
}

func (d *dice) hills(side int, cell, height fixed.Num) Shape {
	heights := make([]fixed.Num, side*side)
	for i := range heights {
		heights[i] = d.between(0, height+1)
	}
	return must(HeightField(side, side, cell, heights))
}

// blocks returns one mesh of boxes, with the sides that they bury.
func blocks(boxes ...Bounds) Shape {
	var vertices []fixed.Vec3
	var triangles [][3]int32
	for _, b := range boxes {
		vertices, triangles = Box(b.half()).Triangles(At(b.Center()), vertices, triangles)
	}
	return must(Mesh(vertices, triangles))
}
