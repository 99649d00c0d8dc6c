package duel

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
)

// A move lasts for ticks, and from first to last can hit whatever is within
// radius of reach. Offsets are from the feet, for a fighter who faces right.
type move struct {
	first, last, ticks uint8
	reach              fixed.Vec2
	radius             fixed.Num
	damage             int16
	launch             fixed.Vec2
	stunTicks          uint8
}

var moves = [...]move{
	Jab:      {4, 7, 16, vec(95, 130), 35 * cm, 6, vec(12, 0), 14},
	Kick:     {9, 13, 28, vec(125, 95), 42 * cm, 12, vec(19, 11), 22},
	Uppercut: {7, 12, 30, vec(55, 195), 58 * cm, 11, vec(5, 27), 28},
	AirKick:  {5, 13, 22, vec(95, 25), 48 * cm, 9, vec(15, 7), 18},
	Cast:     {14, 14, 34, vec(85, 120), 26 * cm, 8, vec(11, 5), 16}, // the shot's radius and force
}

// vec takes centimetres.
func vec(x, y int) fixed.Vec2 { return fixed.Vec2{X: fixed.Num(x) * cm, Y: fixed.Num(y) * cm} }

const (
	shotSpeed     = 17 * cm
	hitStopTicks  = 4
	guardPerPoint = 6 // of damage
	breakTicks    = 70
)

// A Shot is a fighter's projectile. Each has one in the air at most.
type Shot struct {
	Pos fixed.Vec2

	// Facing is its direction, or 0 if there is no shot.
	Facing int8

	// Fired is the tick on which it left the hand.
	Fired lockstep.Tick
}

// A blow is a hit that has connected, and is yet to take effect.
type blow struct {
	from, to int
	action   Action
	facing   int8
	at       fixed.Vec2
}

// fight finds every blow before it lands any, so that two fighters who strike on
// the same tick both hit, whichever seat is lower.
func (w *World) fight(f *lockstep.Frame[Input]) {
	var room [2 * maxFighters * maxFighters]blow
	blows := room[:0]
	for seat := range w.Fighters {
		blows = w.strike(blows, seat, f.Tick)
		blows = w.fly(blows, seat)
	}
	if w.Phase != Fight {
		return
	}
	for _, b := range blows {
		w.land(f, b)
	}
}

func (w *World) strike(blows []blow, seat int, tick lockstep.Tick) []blow {
	attacker := &w.Fighters[seat]
	if !attacker.striking() || attacker.Freeze > 0 {
		return blows
	}
	m := &moves[attacker.Action]
	at := attacker.Pos.Add(attacker.ahead(m.reach))
	if attacker.Action == Cast {
		if w.Shots[seat].Facing == 0 {
			w.Shots[seat] = Shot{Pos: at, Facing: attacker.Facing, Fired: tick}
		}
		return blows
	}
	for other := range w.Fighters {
		if victim := &w.Fighters[other]; other != seat && attacker.Struck&(1<<other) == 0 && victim.touches(at, m.radius) {
			attacker.Struck |= 1 << other
			blows = append(blows, blow{seat, other, attacker.Action, attacker.Facing, at})
		}
	}
	return blows
}

func (w *World) fly(blows []blow, seat int) []blow {
	shot := &w.Shots[seat]
	if shot.Facing == 0 {
		return blows
	}
	shot.Pos.X += shotSpeed * fixed.Num(shot.Facing)
	for other := range w.Fighters {
		if other != seat && w.Fighters[other].touches(shot.Pos, moves[Cast].radius) {
			blows = append(blows, blow{seat, other, Cast, shot.Facing, shot.Pos})
			*shot = Shot{}
			return blows
		}
	}
	if shot.Pos.X.Abs() > stageHalfWidth {
		*shot = Shot{}
	}
	return blows
}

func (w *World) land(f *lockstep.Frame[Input], b blow) {
	m, victim := &moves[b.action], &w.Fighters[b.to]
	if !victim.standing() {
		return
	}
	key := b.from*maxFighters + b.to
	if b.action == Cast {
		key += maxFighters * maxFighters
	} else {
		w.Fighters[b.from].Freeze = hitStopTicks
	}
	victim.Freeze = hitStopTicks
	launch := fixed.Vec2{X: m.launch.X * fixed.Num(b.facing), Y: m.launch.Y}

	if victim.Action == Blocking {
		victim.Vel.X = launch.X * 2 / 3
		victim.Guard = max(victim.Guard-guardPerPoint*m.damage, 0)
		if victim.Guard == 0 {
			victim.Action, victim.Timer = Stunned, breakTicks
		}
		emit(f, EffectBlock, key, b.to, b.at, 0)
		return
	}
	w.Hits++
	victim.Health = max(victim.Health-m.damage, 0)
	victim.Vel, victim.Facing = launch, -b.facing
	victim.Action, victim.Timer = Stunned, m.stunTicks
	emit(f, EffectHit, key, b.to, b.at, m.damage)
	if victim.Health == 0 {
		w.Knockouts++
		victim.Action, victim.Vel = Down, fixed.Vec2{X: launch.X * 3 / 2, Y: jumpSpeed}
		emit(f, EffectKnockout, b.to, b.to, victim.chest(), 0)
	}
}
