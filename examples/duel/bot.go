package duel

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

// A mind is what a bot keeps between ticks. It is not part of the World, since
// only the inputs that come of it are shared.
type mind struct{ thinksAt lockstep.Tick }

// bot makes up its mind about seven times a second, and holds its controls in between.
func bot(p *lockstep.Pilot[World, Input]) {
	mind := lockstep.Remember[mind](p.Memory)
	if p.Tick < mind.thinksAt {
		return
	}
	dice := rng.NewKey(p.Seed, "bot").At(uint64(p.Tick), uint64(p.Seat))
	mind.thinksAt = p.Tick + lockstep.Tick(dice.IntRange(4, 12))

	held := p.Input.Buttons
	p.Input = decide(p.State, int(p.Seat), &dice)
	p.Input.Buttons &^= held &^ Block // a button must be let go to be pressed again
}

// standIn plays for an absent player, on every peer alike. It can remember nothing, so it rolls the
// same dice for eight ticks at a time, and lets go of its buttons on the last of them.
func standIn(p *lockstep.Pilot[World, Input]) {
	const thinkTicks = 8
	dice := rng.NewKey(p.Seed, "stand-in").At(uint64(p.Tick/thinkTicks), uint64(p.Seat))
	p.Input = decide(p.State, int(p.Seat), &dice)
	if p.Tick%thinkTicks == thinkTicks-1 {
		p.Input.Buttons &= Block
	}
}

func decide(w *World, seat int, dice *rng.Stream) Input {
	self, foe := &w.Fighters[seat], w.nearestFoe(seat)
	if foe == nil || !self.standing() {
		return Input{}
	}
	gap := foe.Pos.Sub(self.Pos)
	toward := int8(fullTilt)
	if gap.X < 0 {
		toward = -fullTilt
	}
	near, roll := gap.X.Abs() < 190*cm, dice.IntN(100)
	switch {
	case (near && foe.Action >= Jab || w.shotNears(seat)) && roll < 40:
		return Input{Buttons: Block}
	case gap.Y < -bodyHeight && self.Grounded:
		return Input{X: toward, Y: -fullTilt}
	case gap.Y > bodyHeight/2 && near && roll < 60:
		return Input{Buttons: Attack, Y: fullTilt}
	case gap.Y > bodyHeight/2 && roll < 80, roll >= 92:
		return Input{Buttons: Jump, X: toward}
	case near && roll < 55:
		return Input{Buttons: Attack, X: toward}
	case near && roll < 70 && (toward > 0) == (self.Facing > 0):
		return Input{Buttons: Attack}
	case near:
		return Input{X: -toward}
	case gap.X.Abs() > 400*cm && roll < 25:
		return Input{Buttons: Fire, X: toward}
	}
	return Input{X: toward / 8 * int8(dice.IntRange(5, 8))}
}

func (w *World) nearestFoe(seat int) (foe *Fighter) {
	nearest := fixed.Max
	for other := range w.Fighters {
		f := &w.Fighters[other]
		if distance := f.Pos.Dist(w.Fighters[seat].Pos); other != seat && f.standing() && distance < nearest {
			foe, nearest = f, distance
		}
	}
	return foe
}

func (w *World) shotNears(seat int) bool {
	for owner, shot := range w.Shots {
		ahead := (w.Fighters[seat].Pos.X - shot.Pos.X) * fixed.Num(shot.Facing)
		if owner != seat && 0 < ahead && ahead < 350*cm {
			return true
		}
	}
	return false
}
