package steer

import "github.com/lockstep/lockstep/kit/fixed"

// Lengths within a step are "fine": they have 16 fraction bits, so that plain
// products of distances between neighbours fit 64 bits.
const (
	fineBits = 16
	fineOne  = 1 << fineBits
)

func fine(n fixed.Num) int64 { return int64(n >> fineBits) }

// A vec is a fine vector.
type vec struct{ X, Y int64 }

func fineVec(v fixed.Vec2) vec { return vec{fine(v.X), fine(v.Y)} }

func (v vec) coarse() fixed.Vec2 {
	return fixed.Vec2{X: fixed.Num(v.X << fineBits), Y: fixed.Num(v.Y << fineBits)}
}

func (v vec) add(w vec) vec     { return vec{v.X + w.X, v.Y + w.Y} }
func (v vec) sub(w vec) vec     { return vec{v.X - w.X, v.Y - w.Y} }
func (v vec) dot(w vec) int64   { return v.X*w.X + v.Y*w.Y }
func (v vec) cross(w vec) int64 { return v.X*w.Y - v.Y*w.X }
func (v vec) perp() vec         { return vec{-v.Y, v.X} }

// along returns the part of v in a direction of length one.
func (v vec) along(direction vec) int64 { return (v.dot(direction) + fineOne/2) >> fineBits }

// times multiplies v by a fine number.
func (v vec) times(n int64) vec {
	return vec{(v.X*n + fineOne/2) >> fineBits, (v.Y*n + fineOne/2) >> fineBits}
}

// scaled multiplies v by a ratio.
func (v vec) scaled(over, under int64) vec { return vec{v.X * over / under, v.Y * over / under} }

// turned rotates v by a cosine and sine.
func (v vec) turned(by vec) vec { return v.times(by.X).add(v.perp().times(by.Y)) }

func (v vec) length() int64 {
	if (abs(v.X)|abs(v.Y))>>30 != 0 {
		return int64(fixed.Hypot(fixed.Num(v.X), fixed.Num(v.Y)))
	}
	return root(v.dot(v))
}

// limited returns v, shortened to a length if it is longer.
func (v vec) limited(limit int64) vec {
	if v.dot(v) <= limit*limit {
		return v
	}
	return v.scaled(limit, max(v.length(), 1))
}

// root returns the square root of n, rounded down.
func root(n int64) int64 { return int64(fixed.Sqrt(fixed.Num(n)) >> fineBits) }

func abs(n int64) int64 { return max(n, -n) }

// A stride is a vec that is short enough to store in half the room.
type stride struct{ X, Y int32 }

func (v vec) stride() stride { return stride{int32(v.X), int32(v.Y)} }
func (s stride) vec() vec    { return vec{int64(s.X), int64(s.Y)} }
