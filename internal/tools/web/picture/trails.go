package picture

import (
	"math"

	"github.com/lockstep/lockstep/view"
)

// correctionHalfLife is the time, in seconds, in which the jump that a
// rollback caused shrinks by half.
const correctionHalfLife = 0.04

// trails remembers where the previous picture had each id.
type trails struct {
	before, now table
	tick        int64

	ticks     float64 // from the previous picture to this one
	corrected bool
	kept      float64 // the share of a correction that outlasts this picture
	teleport  float64 // a longer move than this is a cut
}

type trail struct {
	pos, vel, offset [2]float32
	angle            float32
}

func (t *trails) begin(moment Moment, camera view.Camera) {
	t.before, t.now = t.now, t.before
	t.now.reset()
	if moment.Duration <= 0 {
		t.before.reset()
	}
	t.ticks, t.tick = float64(moment.Tick-t.tick), moment.Tick
	t.corrected = moment.Corrected
	t.kept = math.Exp2(-moment.Duration.Seconds() / correctionHalfLife)
	t.teleport = min(camera.Size.X, camera.Size.Y) / 4
}

// follow returns where an object is shown at the start and at the end of this
// picture, and its angle at the start.
//
// Draw sees only the present state, so after a rollback the size of the
// correction is taken to be the departure from the object's last velocity.
func (t *trails) follow(id uint64, pos view.Vec, angle float64) (from, to view.Vec, fromAngle float64) {
	if id == 0 {
		return pos, pos, angle
	}
	next := trail{pos: narrow(pos), angle: float32(angle)}
	last, known := t.before.get(id)
	move := pos.Sub(widen(last.pos))
	if !known || !(move.Len() <= t.teleport) {
		t.now.put(id, next)
		return pos, pos, angle
	}
	offset := widen(last.offset)
	next.vel = last.vel
	if t.corrected {
		offset = offset.Add(widen(last.vel).Scale(t.ticks).Sub(move))
	} else if t.ticks > 0 {
		next.vel = narrow(move.Scale(1 / t.ticks))
	}
	offset = offset.Scale(t.kept)
	next.offset = narrow(offset)
	t.now.put(id, next)
	return widen(last.pos).Add(widen(last.offset)), pos.Add(offset), float64(last.angle)
}

func narrow(v view.Vec) [2]float32 { return [2]float32{float32(v.X), float32(v.Y)} }
func widen(v [2]float32) view.Vec  { return view.V(float64(v[0]), float64(v[1])) }
