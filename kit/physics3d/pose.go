package physics3d

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

// stance is where a body is.
type stance struct {
	center   fixed.Vec3
	rotation quat
}

func (b *body) stance() stance { return stance{b.Center, b.Rotation} }

// pose is a body in some stance, with the matrices that follow from it.
type pose struct {
	*body
	stance
	basis mat
	// agile is the inverse root of the inertia per unit of mass, along the world's
	// axes. It turns a swirl into a spin, and a moment into a change of swirl.
	agile mat
}

func (p *pose) set(b *body, at stance) {
	p.body, p.stance = b, at
	p.basis.setRotation(at.rotation)
	g := b.InvGyration.vec()
	if b.even() {
		p.agile = mat{vec{x: g.x}, vec{y: g.x}, vec{z: g.x}}
		return
	}
	axes := p.basis
	if b.Axes != noRotation() {
		axes.setRotation(at.rotation.mul(b.Axes))
	}
	if b.Locks&LockSpin != 0 {
		p.agile = lockedAgility(&axes, g, b.Locks.spins())
		return
	}
	scaled := mat{axes.x.times(g.x), axes.y.times(g.y), axes.z.times(g.z)}
	x := scaled.rotate(vec{axes.x.x, axes.y.x, axes.z.x})
	y := scaled.rotate(vec{axes.x.y, axes.y.y, axes.z.y})
	zz := vec{scaled.x.z, scaled.y.z, scaled.z.z}.dot(vec{axes.x.z, axes.y.z, axes.z.z})
	p.agile = mat{x, vec{x.y, y.y, y.z}, vec{x.z, y.z, zz}}
}

func poseOf(b *body) (p pose) {
	p.set(b, b.stance())
	return p
}

// lockedAgility is the inverse root of the inertia about the one or two axes that are free.
func lockedAgility(axes *mat, invGyration vec, locked Locks) mat {
	least := fixed.Num(max(min(invGyration.x, invGyration.y, invGyration.z), 1))
	// inertia is in units of the largest principal moment, which keeps its bits.
	inertia := func(i, j int) (sum fixed.Num) {
		for k, axis := range [...]vec{axes.x, axes.y, axes.z} {
			radius := least.Div(fixed.Num(invGyration.at(k)))
			along := axis.wideUnit().Scale(radius)
			coordinates := [...]fixed.Num{along.X, along.Y, along.Z}
			sum += coordinates[i].Mul(coordinates[j])
		}
		return sum
	}
	most := fixed.Num(invGyration.largest())
	var agile [3][3]int64
	free := ^uint16(locked) & 7
	i, j := bits.TrailingZeros16(free)%3, max(bits.Len16(free)-1, 0)
	if i == j {
		agile[i][i] = int64(min(least.Div(fixed.Sqrt(inertia(i, i))), most))
	} else {
		// The root of a 2×2 matrix M is (M + √det) / √(trace + 2√det).
		a, b, d := inertia(i, i), inertia(i, j), inertia(j, j)
		area := fixed.Sqrt(a.Mul(d) - b.Mul(b))
		over := area.Mul(fixed.Sqrt(a + d + 2*area))
		entry := func(x fixed.Num) int64 { return clamp(int64(fixed.MulDiv(least, x, over)), int64(most)) }
		agile[i][i], agile[i][j], agile[j][i], agile[j][j] = entry(d+area), entry(-b), entry(-b), entry(a+area)
	}
	column := func(c [3]int64) vec { return vec{c[0], c[1], c[2]} }
	return mat{column(agile[0]), column(agile[1]), column(agile[2])}
}

func (v vec) at(axis int) int64 { return [...]int64{v.x, v.y, v.z}[axis] }

// spin returns the spin that a swirl stands for, with spinBits.
func (p *pose) spin(swirl vec) vec {
	const by = lengthBits + agilityBits - spinBits
	m := &p.agile
	return vec{
		shift(m.x.x*swirl.x+m.x.y*swirl.y+m.x.z*swirl.z, by),
		shift(m.y.x*swirl.x+m.y.y*swirl.y+m.y.z*swirl.z, by),
		shift(m.z.x*swirl.x+m.z.y*swirl.y+m.z.z*swirl.z, by),
	}
}

// gyration returns the inverse of agile, on the axes about which the body can turn.
func (p *pose) gyration() fixed.Mat3 {
	if p.even() {
		if p.InvGyration.X == 0 {
			return fixed.Mat3{}
		}
		radius := fixed.Num(1 << agilityBits).Div(fixed.Num(p.InvGyration.X))
		return fixed.DiagonalMat3(fixed.Vec3{X: radius, Y: radius, Z: radius})
	}
	all := vec{metre, metre, metre}
	locked := fixed.DiagonalMat3(all.sub(p.Locks.spins().free(all)).wide())
	inverse, _ := p.agile.from(agilityBits).Add(locked).Inverse()
	return inverse.Sub(locked)
}

// rimSpeed bounds how fast a swirl moves a point at a distance from the centre of mass.
func (p *pose) rimSpeed(swirl packed, distance int64) int64 {
	if distance == 0 || swirl == (packed{}) {
		return 0
	}
	return min(p.spin(swirl.vec()).bound(), 2*spinLimit) * distance >> spinBits
}

// outlineSpeed is rimSpeed for one of the body's shapes, which has a lever. A
// capsule that turns about its own axis stays where it is.
func (p *pose) outlineSpeed(s *shape, swirl packed, lever int64) int64 {
	speed := p.rimSpeed(swirl, lever)
	if speed == 0 || s.Outline.Kind() != geom3d.KindCapsule {
		return speed
	}
	at, spin := p.locate(s), p.spin(swirl.vec()).clamp(2*spinLimit)
	middle, half := narrowVec(at.Position.Sub(p.center)), narrowUnit(at.Basis.Y).times(narrow(s.Outline.Half().Y))
	ends := max(spin.cross(middle.add(half)).bound(), spin.cross(middle.sub(half)).bound()) + 2
	// The rest allows for a spin that shifts as the body tumbles.
	return min(speed, ends<<(unitBits-spinBits)+speed/32)
}

// place returns where a point in the body's coordinates is in the world.
func (p *pose) place(local vec) fixed.Vec3 {
	if local == p.LocalCenter.vec() {
		return p.center
	}
	return p.center.Add(p.basis.rotate(local.sub(p.LocalCenter.vec())).wide())
}

// locate returns where one of the body's shapes is.
func (p *pose) locate(s *shape) geom3d.Pose {
	if s.Rotation == noRotation() {
		return geom3d.Pose{Position: p.place(s.Offset.vec()), Basis: p.basis.from(unitBits)}
	}
	var basis mat
	basis.setRotation(p.rotation.mul(s.Rotation))
	return geom3d.Pose{Position: p.place(s.Offset.vec()), Basis: basis.from(unitBits)}
}

// transform is locate in the form that queries take.
func (p *pose) transform(s *shape) geom3d.Transform {
	return geom3d.Transform{Position: p.place(s.Offset.vec()), Rotation: p.rotation.mul(s.Rotation).wide()}
}

// coast returns where a body will be after a time in which nothing acts on it,
// and its swirl then, which is rounded with dither. It must turn by less than a radian.
func (b *body) coast(v motion, seconds int64, dither uint32) (stance, packed) {
	moved := v.linear.vec().scale(seconds, lengthBits+secondBits-32).from(32)
	at := stance{b.Center.Add(moved), b.Rotation}
	var spin vec
	switch {
	case v.swirl == packed{}:
		return at, v.swirl
	case b.even():
		spin = v.swirl.vec().scale(int64(b.InvGyration.X), lengthBits+agilityBits-spinBits)
	case b.Locks&LockSpin != 0:
		p := poseOf(b)
		spin = p.spin(v.swirl.vec())
	default:
		at.rotation, v.swirl = b.tumble(v.swirl, seconds, dither)
		return at, v.swirl
	}
	at.rotation = rotationBy(turnIn(spin, seconds)).mul(b.Rotation).normalized()
	return at, v.swirl
}

// turnIn returns the angles that a spin covers in a time, with unitBits.
func turnIn(spin vec, seconds int64) vec {
	return spin.clamp(spinLimit).scale(seconds, spinBits+secondBits-unitBits).clamp(unitOne * 9 / 16)
}

// tumble turns a body whose principal moments differ. It solves Euler's equations
// by the implicit midpoint rule, which keeps both energy and angular momentum.
//
// A slow swirl changes by only a few of its last bits, and rounding that to nearest
// would err the same way for many substeps. So it is magnified, and rounded once.
func (b *body) tumble(swirl packed, seconds int64, dither uint32) (quat, packed) {
	const toSpin = lengthBits + agilityBits - spinBits
	var axes mat
	axes.setRotation(b.Rotation.mul(b.Axes))
	finer := uint(min(max(bits.LeadingZeros32(uint32(swirl.vec().largest()))-4, 0), 9))
	g, own := b.InvGyration.vec(), axes.unrotate(vec{int64(swirl.X) << finer, int64(swirl.Y) << finer, int64(swirl.Z) << finer})
	start := own.scaleEach(g, toSpin+finer).clamp(spinLimit)
	turn := turnIn(start, seconds)
	if turn.manhattan() < unitOne>>20 {
		return rotationBy(axes.rotate(turn)).mul(b.Rotation).normalized(), swirl
	}
	// The rule turns by twice the arctangent of half its angle, so it is given that much longer.
	square := turn.dot(turn)
	lopsided := eulerCoefficients(g).times((unitOne + shift(square*(unitOne/12+square/120), unitBits)) / 2)
	var half vec // of the change of spin
	for range 2 + bits.Len64(uint64(turn.manhattan()>>25)) {
		middle := start.add(half).clamp(spinLimit)
		half = vec{turn.y, turn.z, turn.x}.scaleEach(vec{middle.z, middle.x, middle.y}, unitBits).scaleEach(lopsided, unitBits)
		turn = turnIn(start.add(half), seconds)
	}
	change := func(half, g int64) int64 { return shift(half<<(toSpin+11)/g, 10-finer) }
	later := own.add(vec{change(half.x, g.x), change(half.y, g.y), change(half.z, g.z)}).clamp(2 * speedLimit)
	if before, after := own.length(), later.length(); after > before+4<<finer {
		later = later.times(before << unitBits / after)
	}
	rotation := rotationBy(axes.rotate(turn)).mul(b.Rotation).normalized()
	axes.setRotation(rotation.mul(b.Axes))
	later = axes.rotate(later)
	rounded := func(x int64) int64 { return (x + int64(dither>>(32-finer))) >> finer }
	return rotation, vec{rounded(later.x), rounded(later.y), rounded(later.z)}.clamp(speedLimit).pack()
}

// eulerCoefficients returns (I₂-I₃)/I₁ and the same for the other axes, with unitBits.
func eulerCoefficients(invGyration vec) vec {
	least := min(invGyration.x, invGyration.y, invGyration.z) << unitBits
	radii := vec{least / invGyration.x, least / invGyration.y, least / invGyration.z}
	moments := radii.scaleEach(radii, unitBits)
	ratio := func(difference, own int64) int64 { return clamp(difference<<unitBits/max(own, 1), unitOne) }
	return vec{ratio(moments.y-moments.z, moments.x), ratio(moments.z-moments.x, moments.y), ratio(moments.x-moments.y, moments.z)}
}
