package duel

import (
	"math"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/view"
)

// A pose places the ends of a figure that faces right, in metres from its feet.
// Elbows and knees follow from them.
type pose struct {
	hip, neck   view.Vec
	hands, feet [2]view.Vec // the far one, then the near one
}

func newPose(p ...float64) pose {
	at := func(i int) view.Vec { return view.V(p[2*i], p[2*i+1]) }
	return pose{at(0), at(1), [2]view.Vec{at(2), at(3)}, [2]view.Vec{at(4), at(5)}}
}

var (
	// The columns are hip, neck, far hand, near hand, far foot and near foot.
	leaping = newPose(0, .85, .08, 1.4, -.35, 1.2, .42, 1.45, -.25, .2, .2, .35)
	poses   = [...]pose{
		Free:     newPose(-.04, .78, .05, 1.34, .48, 1.25, .3, 1.12, .32, .08, -.34, .08),
		Blocking: newPose(-.12, .62, -.02, 1.17, .34, 1.4, .34, 1.2, .32, .08, -.4, .08),
		Stunned:  newPose(0, .78, -.3, 1.28, .15, 1.5, .2, 1.05, .45, .2, -.15, .08),
		Down:     newPose(0, .18, -.56, .2, -.95, .45, -.1, .1, .78, .1, .6, .1),
		Jab:      newPose(.1, .76, .33, 1.3, .4, 1.1, 1.05, 1.32, .42, .08, -.42, .08),
		Kick:     newPose(.3, .85, -.08, 1.28, -.5, 1.05, .3, 1.3, .08, .08, 1.35, 1),
		Uppercut: newPose(.1, .92, .24, 1.48, -.2, 1.05, .55, 2.15, .3, .3, -.18, .08),
		AirKick:  newPose(.1, .75, -.2, 1.24, -.65, 1.3, .25, 1.25, -.05, .35, 1.05, .22),
		Cast:     newPose(.02, .68, .25, 1.2, .82, 1.32, .82, 1.08, .5, .08, -.52, .08),
	}
)

func (p pose) toward(q pose, t float64) pose {
	mix := func(a, b view.Vec) view.Vec { return a.Add(b.Sub(a).Scale(t)) }
	p.hip, p.neck = mix(p.hip, q.hip), mix(p.neck, q.neck)
	for i := range 2 {
		p.hands[i], p.feet[i] = mix(p.hands[i], q.hands[i]), mix(p.feet[i], q.feet[i])
	}
	return p
}

func poseOf(f *Fighter, tick lockstep.Tick) pose {
	p := poses[Free]
	if !f.Grounded {
		p = leaping
	}
	switch {
	case f.Action >= Jab:
		m, timer := &moves[f.Action], float64(f.Timer)
		windUp, recovery := timer/float64(m.first), (float64(m.ticks)-timer)/float64(m.ticks-m.last)
		return p.toward(poses[f.Action], min(windUp*windUp*windUp, recovery, 1))
	case f.Action != Free:
		return poses[f.Action]
	case f.Grounded && f.Vel.X != 0:
		// Striding by distance, not by time, keeps the feet from sliding.
		sin, cos := math.Sincos(f.Pos.X.Float() * float64(f.Facing) * 2.6)
		p.neck.X += 0.2
		for i, side := range [2]float64{1, -1} {
			p.feet[i] = view.V(0.5*sin*side, 0.08+0.3*max(cos*side, 0))
			p.hands[i] = view.V(0.25-0.35*sin*side, 1.05)
		}
	case f.Grounded:
		breath := 0.025 * math.Sin(float64(tick)/9)
		p.hip.Y, p.neck.Y, p.hands[0].Y, p.hands[1].Y = p.hip.Y+breath, p.neck.Y+breath, p.hands[0].Y+2*breath, p.hands[1].Y+2*breath
	}
	return p
}

// joint returns the middle of a limb of the given length, bent to the left of
// its direction, or for a negative side to the right.
func joint(from, to view.Vec, length, side float64) view.Vec {
	span := to.Sub(from)
	reach := max(span.Len(), 0.01)
	bend := math.Sqrt(max(length*length-reach*reach, 0)) / 2
	return from.Add(span.Scale(0.5)).Add(view.V(-span.Y, span.X).Scale(side * bend / reach))
}

func drawFighter(scene *view.Scene, f *Fighter, seat int, tick lockstep.Tick, own bool) {
	p, color := poseOf(f, tick), view.SeatColor(seat)
	if f.Freeze > 0 && f.Action != Blocking && f.Action < Jab {
		color = view.White
	}
	parts := uint64(seat) << 8
	id := func() uint64 {
		parts++
		return view.ID(groupBody, parts)
	}
	place := func(v view.Vec) view.Vec { return point(f.Pos).Add(view.V(v.X*float64(f.Facing), v.Y)) }
	ball := func(at view.Vec, radius float64, color view.Color, style view.Style) {
		scene.Add(view.Shape{ID: id(), Pos: place(at), Size: view.Vec{X: radius}, Color: color, Style: style})
	}
	limb := func(from, to view.Vec, length, side, width float64, color view.Color) {
		middle := joint(from, to, length, side)
		scene.Line(id(), place(from), place(middle), width, color)
		scene.Line(id(), place(middle), place(to), width*0.85, color)
		ball(to, width*0.7, color.Mix(view.White, 0.6), view.Flat)
	}
	limbs := func(i int, color view.Color) {
		limb(p.hip, p.feet[i], 0.88, 1, 0.22, color)
		limb(p.neck.Sub(view.V(0, 0.06)), p.hands[i], 0.68, -1, 0.18, color)
	}

	limbs(0, color.Mix(view.Black, 0.35))
	scene.Line(id(), place(p.hip), place(p.neck), 0.38, color.Mix(view.Black, 0.12))
	head := p.neck.Add(p.neck.Sub(p.hip).Scale(0.55))
	ball(head, 0.24, color, view.Flat)
	scene.Line(id(), place(head.Add(view.V(0.04, 0.03))), place(head.Add(view.V(0.2, 0.03))), 0.1, view.White)
	limbs(1, color)

	if f.Action == Blocking {
		strength := float64(f.Guard) / maxGuard
		ball(view.V(0, 0.85), 0.7+0.4*strength, view.Red.Mix(view.Cyan, strength).Alpha(0.3), view.Flat)
	}
	if own && f.Action != Down {
		scene.Label(view.Label{ID: view.ID(groupBody, uint64(seat)), Pos: place(view.V(0, 2.35)), Text: "you", Color: color})
	}
}
