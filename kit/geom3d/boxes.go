package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// Two boxes are the commonest pair, so they have a path of their own: fifteen
// separating axes, and a face cut along the axes of the other box. Where that
// does not find the nearest points, collideConvex does.

// boxPair is two boxes as seen from the first.
type boxPair struct {
	halfA, halfB [3]fixed.Num
	offset       [3]fixed.Num    // of B's center
	axes         [3][3]fixed.Num // of B
}

func collideBoxes(found []Manifold, a *Shape, poseA *Pose, b *Shape, poseB *Pose, margin fixed.Num) []Manifold {
	pose := poseA.relative(poseB)
	basis := &pose.Basis
	spread := fixed.Mat3{X: absVec(basis.X), Y: absVec(basis.Y), Z: absVec(basis.Z)}
	axisA, apartA := greatest(absVec(pose.Position).Sub(a.half).Sub(fast.Rotate(&spread, b.half)))
	if apartA > margin {
		return found
	}
	offsetB := fast.Unrotate(basis, pose.Position)
	axisB, apartB := greatest(absVec(offsetB).Sub(b.half).Sub(fast.Unrotate(&spread, a.half)))
	if apartB > margin {
		return found
	}
	pair := boxPair{
		coordinates(a.half), coordinates(b.half), coordinates(pose.Position),
		[3][3]fixed.Num{coordinates(basis.X), coordinates(basis.Y), coordinates(basis.Z)},
	}
	apart := max(apartA, apartB)
	if edgeA, edgeB, across := pair.widestEdges(apart + flatSlack); edgeA >= 0 {
		if across > margin {
			return found
		}
		var first, second convex
		first.set(a)
		second.place(b, pose)
		gap, ok := edgeGap(&first, &second, edgeA, vector(pair.axes[edgeB]), edgeB)
		if !ok {
			return collideConvex(found, a, poseA, b, poseB, margin)
		}
		if gap.Distance > margin {
			return found
		}
		var p patch
		p.around(&first, &second, gap, margin)
		return appendManifold(found, poseA, gap.Normal, -1, p.points[:p.count])
	}

	// A near tie goes to the first box, so that a resting contact keeps its face.
	frame, axis, swapped := poseA, axisA, apartB > apartA+flatSlack/4
	if swapped {
		frame, axis = poseB, axisB
		pair.swap(offsetB)
	}
	var points [8]ContactPoint
	normal, count, deepest := pair.cutFace(&points, axis, margin)
	if count == 0 || deepest > apart+4*flatSlack {
		return collideConvex(found, a, poseA, b, poseB, margin)
	}
	found = appendManifold(found, frame, normal, -1, points[:count])
	if swapped {
		m := &found[len(found)-1]
		m.Normal = m.Normal.Neg()
	}
	return found
}

func greatest(v fixed.Vec3) (axis int, value fixed.Num) {
	value = max(v.X, v.Y, v.Z)
	switch value {
	case v.Y:
		return 1, value
	case v.X:
		return 0, value
	default:
		return 2, value
	}
}

// swap makes p the pair as seen from B, in whose axes B's center is at offsetB.
func (p *boxPair) swap(offsetB fixed.Vec3) {
	p.halfA, p.halfB, p.offset = p.halfB, p.halfA, coordinates(offsetB.Neg())
	m := &p.axes
	m[0][1], m[1][0] = m[1][0], m[0][1]
	m[0][2], m[2][0] = m[2][0], m[0][2]
	m[1][2], m[2][1] = m[2][1], m[1][2]
}

// following holds the two axes after each axis.
var following = [3][2]int{{1, 2}, {2, 0}, {0, 1}}

// widestEdges returns the axes of A and B across which the boxes are farthest
// apart, if that is more than least. Otherwise the axes are -1.
func (p *boxPair) widestEdges(least fixed.Num) (edgeA, edgeB int, apart fixed.Num) {
	edgeA, edgeB, apart = -1, -1, least
	for j := range 3 {
		along, j1, j2 := &p.axes[j], following[j][0], following[j][1]
		for i := range 3 {
			i1, i2 := following[i][0], following[i][1]
			y, z := along[i1], along[i2]
			if abs(y)|abs(z) < fixed.One>>8 {
				continue // so nearly parallel that a face parts them as well
			}
			// This is the separation times the sine between the edges.
			scaled := abs(fast.Det(p.offset[i2], y, p.offset[i1], z)) -
				fast.Mul(p.halfA[i1], abs(z)) - fast.Mul(p.halfA[i2], abs(y)) -
				fast.Mul(p.halfB[j1], abs(p.axes[j2][i])) - fast.Mul(p.halfB[j2], abs(p.axes[j1][i]))
			if scaled <= min(apart, 0) {
				continue
			}
			if sine := fixed.Sqrt(fast.Det(y, y, z, -z)); scaled > fast.Mul(apart, sine) {
				edgeA, edgeB, apart = i, j, scaled.Div(sine)
			}
		}
	}
	return edgeA, edgeB, apart
}

// edgeGap returns the gap between the foremost edges along an axis of each box,
// and whether those edges cross.
func edgeGap(a, b *convex, axisA int, alongB fixed.Vec3, axisB int) (Gap, bool) {
	var direction [3]fixed.Num
	direction[axisA] = fixed.One
	alongA := vector(direction)
	normal := unit(fast.Cross(alongA, alongB))
	if fast.Dot(normal, b.pose.Position) < 0 {
		normal = normal.Neg()
	}
	// Each edge starts at the corner that is lowest along its axis.
	fromA := a.vertex(a.localSupport(normal) &^ (1 << axisA))
	fromB := b.vertex(b.localSupport(b.toLocal(normal.Neg())) &^ (1 << axisB))
	onA := nearestOnLine(fromA, alongA, fromB, alongB)
	if onA < 0 || onA > 2*coordinates(a.half)[axisA] {
		return Gap{}, false
	}
	gap := Gap{Distance: fast.Dot(fromB.Sub(fromA), normal), OnA: fast.AddScaled(fromA, alongA, onA), Normal: normal}
	onB := fast.Dot(gap.OnA.Sub(fromB), alongB)
	return gap, onB >= 0 && onB <= 2*coordinates(b.half)[axisB]
}

// facePoint is a point over a face of A: two coordinates across it, and a height.
type facePoint struct{ u, v, height fixed.Num }

// cutFace cuts the face of B that is turned toward A to the face of A on an
// axis. It writes the points within margin, and returns the least separation.
func (p *boxPair) cutFace(points *[8]ContactPoint, axis int, margin fixed.Num) (normal fixed.Vec3, count int, deepest fixed.Num) {
	u, v := following[axis][0], following[axis][1]
	sign := fixed.Num(int64(p.offset[axis])>>63 | 1)
	arm := func(j int) facePoint {
		along, half := &p.axes[j], p.halfB[j]
		return facePoint{fast.Mul(along[u], half), fast.Mul(along[v], half), sign * fast.Mul(along[axis], half)}
	}
	facing := longestAxis(fixed.Vec3{X: p.axes[0][axis], Y: p.axes[1][axis], Z: p.axes[2][axis]})
	out, s, t := arm(facing), arm(following[facing][0]), arm(following[facing][1])
	down := fixed.Num(-(int64(out.height)>>63 | 1))
	c := facePoint{p.offset[u] + down*out.u, p.offset[v] + down*out.v, sign*p.offset[axis] + down*out.height - p.halfA[axis]}
	var one, other [8]facePoint
	one[0] = facePoint{c.u + s.u + t.u, c.v + s.v + t.v, c.height + s.height + t.height}
	one[1] = facePoint{c.u - s.u + t.u, c.v - s.v + t.v, c.height - s.height + t.height}
	one[2] = facePoint{c.u - s.u - t.u, c.v - s.v - t.v, c.height - s.height - t.height}
	one[3] = facePoint{c.u + s.u - t.u, c.v + s.v - t.v, c.height + s.height - t.height}
	n := cutAndTurn(&other, one[:4], p.halfA[u])
	n = cutAndTurn(&one, other[:n], p.halfA[v])
	n = cutAndTurn(&other, one[:n], p.halfA[u])
	n = cutAndTurn(&one, other[:n], p.halfA[v])

	var at [3]fixed.Num
	at[axis] = sign * fixed.One
	normal, deepest = vector(at), fixed.Max
	at[axis] = sign * p.halfA[axis]
	for _, q := range one[:n] {
		if q.height <= margin {
			at[u], at[v] = q.u, q.v
			points[count], deepest = ContactPoint{vector(at), q.height}, min(deepest, q.height)
			count++
		}
	}
	return normal, count, deepest
}

// cutAndTurn writes the part of a polygon where u is at most limit, turned by a
// right angle, so that four calls cut all four sides. It returns the count.
func cutAndTurn(out *[8]facePoint, in []facePoint, limit fixed.Num) (count int) {
	if len(in) == 0 {
		return 0
	}
	// Without slack, flush sides would be cut at a different place on every tick.
	outside := limit + flatSlack
	from := in[len(in)-1]
	for _, to := range in {
		if (from.u > outside) != (to.u > outside) && count < len(out) {
			t := fixed.Clamp((limit - from.u).Div(to.u-from.u), 0, fixed.One)
			out[count] = facePoint{from.v + fast.Mul(to.v-from.v, t), -limit, from.height + fast.Mul(to.height-from.height, t)}
			count++
		}
		if to.u <= outside && count < len(out) {
			out[count] = facePoint{to.v, -to.u, to.height}
			count++
		}
		from = to
	}
	return count
}
