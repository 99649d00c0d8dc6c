package level

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/lockstep/lockstep/kit/fixed"
)

// An affine is a node's transform: where its axes and its origin go. Unlike a
// rotation and a scale, it can hold the shear that nested nodes may make.
type affine struct {
	axes   [3]fixed.Vec3
	origin fixed.Vec3
	// mirrored is kept apart from the axes, as rounding could change the sign of a small determinant.
	mirrored bool
}

var identity = affine{axes: [3]fixed.Vec3{{X: fixed.One}, {Y: fixed.One}, {Z: fixed.One}}}

func vec3(xyz []fixed.Num) fixed.Vec3 { return fixed.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]} }

// fromMatrix takes glTF's sixteen numbers, column by column.
func fromMatrix(m []fixed.Num) (affine, error) {
	if len(m) != 16 {
		return affine{}, fmt.Errorf("its matrix has %d numbers, not 16", len(m))
	}
	if max(m[3].Abs(), m[7].Abs(), m[11].Abs(), m[15].SubSat(fixed.One).Abs()) > fixed.One>>12 {
		return affine{}, errors.New("the last row of its matrix is not 0, 0, 0, 1")
	}
	determinant := new(big.Int)
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		determinant.Add(determinant, product(m[i], m[4+j], m[8+k]))
		determinant.Sub(determinant, product(m[i], m[4+k], m[8+j]))
	}
	return affine{[3]fixed.Vec3{vec3(m), vec3(m[4:]), vec3(m[8:])}, vec3(m[12:]), determinant.Sign() < 0}, nil
}

func product(a, b, c fixed.Num) *big.Int {
	p := big.NewInt(int64(a))
	return p.Mul(p, big.NewInt(int64(b))).Mul(p, big.NewInt(int64(c)))
}

// fromParts scales, then rotates, then translates. Any of the three may be nil.
func fromParts(translation, rotation, scale []fixed.Num) (affine, error) {
	if translation != nil && len(translation) != 3 || rotation != nil && len(rotation) != 4 || scale != nil && len(scale) != 3 {
		return affine{}, errors.New("a translation has 3 numbers, a rotation 4 and a scale 3")
	}
	t := identity
	if translation != nil {
		t.origin = vec3(translation)
	}
	if rotation != nil {
		q := fixed.Quat{X: rotation[0], Y: rotation[1], Z: rotation[2], W: rotation[3]}.Normalize()
		for i, axis := range t.axes {
			t.axes[i] = exactIfSquare(q.Rotate(axis))
		}
	}
	for i, factor := range scale {
		t.axes[i] = t.axes[i].Scale(factor)
		t.mirrored = t.mirrored != (factor < 0)
	}
	return t, nil
}

// exactIfSquare makes a quarter turn exact, which no quaternion in a file is. The
// corners of tiles that were turned and laid side by side then still meet.
func exactIfSquare(axis fixed.Vec3) fixed.Vec3 {
	const float32Error = fixed.One >> 21
	square := fixed.Vec3{X: axis.X.Round(), Y: axis.Y.Round(), Z: axis.Z.Round()}
	if largest(axis.Sub(square)) <= float32Error {
		return square
	}
	return axis
}

// sum returns start plus the axes weighted by v. It fails well before a sum could wrap.
func (t affine) sum(start, v fixed.Vec3) (fixed.Vec3, error) {
	var total fixed.Vec3
	for _, term := range [4]fixed.Vec3{start, t.axes[0].Scale(v.X), t.axes[1].Scale(v.Y), t.axes[2].Scale(v.Z)} {
		if largest(term) > fixed.Max/4 {
			return total, errTooFar
		}
		total = total.Add(term)
	}
	return total, nil
}

func (t affine) point(v fixed.Vec3) (fixed.Vec3, error) { return t.sum(t.origin, v) }

// of returns the transform that applies inner and then t.
func (t affine) of(inner affine) (affine, error) {
	origin, err := t.point(inner.origin)
	if err != nil {
		return affine{}, err
	}
	both := affine{origin: origin, mirrored: t.mirrored != inner.mirrored}
	for i, axis := range inner.axes {
		both.axes[i], err = t.sum(fixed.Vec3{}, axis)
		if err != nil {
			return affine{}, err
		}
	}
	return both, nil
}
