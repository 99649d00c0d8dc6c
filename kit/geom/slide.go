package geom

import "github.com/lockstep/lockstep/kit/fixed"

// Skin is the gap that [MoveAndSlide] leaves between a shape and what stops it.
// It keeps the shape from catching on the seams of a tiled wall.
const Skin = fixed.One / 1024

const (
	maxSlides    = 4
	maxPushOuts  = 4
	parallelSine = fixed.One >> 20 // a motion this near to a surface's direction runs along it
)

// Slide is the outcome of [MoveAndSlide].
type Slide struct {
	Offset fixed.Vec2 // how far the shape moved; add it to its position
	Normal fixed.Vec2 // of the last surface that blocked it, or zero if none did
}

// MoveAndSlide moves shape by motion, turning along up to four surfaces that
// it meets on the way. A shape that starts inside an obstacle is first pushed
// out. It passes through nothing at any speed, not even where two walls touch
// only at a corner. Of two obstacles met at once, the first listed counts.
func MoveAndSlide(shape Shape, motion fixed.Vec2, obstacles []Shape) Slide {
	slide := Slide{Offset: pushOut(shape, obstacles)}
	motion = clampMotion(motion)
	wanted := motion
	for range maxSlides {
		hit, blocked := firstObstacle(shape.Translate(slide.Offset), motion, obstacles)
		if !blocked {
			slide.Offset = slide.Offset.Add(motion)
			break
		}
		// The hit leaves half a skin; backing up along the motion makes it whole.
		direction := motion.Normalize()
		backUp := (Skin / 2).Div(direction.Dot(hit.Normal).Abs())
		step := direction.Scale(max(hit.Distance-backUp, 0))
		slide.Offset = slide.Offset.Add(step)
		tangent := hit.Normal.Perp()
		motion = tangent.Scale(motion.Sub(step).Dot(tangent))
		cornered := motion.Normalize().Dot(slide.Normal) < -parallelSine
		slide.Normal = hit.Normal
		if cornered || motion.Dot(wanted) <= 0 {
			break
		}
	}
	return slide
}

// pushOut returns the offset that restores the skin around shape.
func pushOut(shape Shape, obstacles []Shape) fixed.Vec2 {
	var offset fixed.Vec2
	for range maxPushOuts {
		moved := shape.Translate(offset)
		reach := moved.Bounds().Grow(Skin)
		deepest := Gap{Distance: Skin * 3 / 4}
		for i := range obstacles {
			if !reach.Overlaps(obstacles[i].Bounds()) {
				continue
			}
			if gap := Distance(moved, obstacles[i]); gap.Distance < deepest.Distance {
				deepest = gap
			}
		}
		if deepest.Normal == (fixed.Vec2{}) {
			break
		}
		push := deepest.Normal.Scale(deepest.Distance - Skin)
		// Leaving one wall must not carry the shape through another.
		for i := range obstacles {
			if hit, ok := Cast(moved, push, obstacles[i]); ok && hit.Distance > 0 {
				push = push.Scale(hit.Fraction / 2)
			}
		}
		offset = offset.Add(push)
	}
	return offset
}

func firstObstacle(shape Shape, motion fixed.Vec2, obstacles []Shape) (first Hit, blocked bool) {
	padded := shape.Rounded(shape.radius + Skin/2)
	reach := padded.Bounds().Sweep(motion)
	direction := motion.Normalize()
	for i := range obstacles {
		if !reach.Overlaps(obstacles[i].Bounds()) {
			continue
		}
		hit, ok := Cast(padded, motion, obstacles[i])
		if !ok {
			continue
		}
		if direction.Dot(hit.Normal) >= -parallelSine {
			// Running along a surface is free until the skin is used up.
			if hit, ok = Cast(shape.Rounded(shape.radius+Skin/8), motion, obstacles[i]); !ok || direction.Dot(hit.Normal) >= 0 {
				continue
			}
		}
		if !blocked || hit.Distance < first.Distance {
			first, blocked = hit, true
		}
	}
	return first, blocked
}
