package horde

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

const (
	decisionsPerSecond = 6
	wariness           = 4 * fixed.One // how far off a bot minds a zombie
)

// playBot keeps to the edge of the horde, picks things up and dashes out of trouble.
func playBot(p *pilot) {
	w, player := p.State, &p.State.Players[p.Seat]
	auras := lockstep.Remember[caster](p.Memory)
	auras.element = Element((int(p.Seat) + w.night() - 1) % int(elementCount))
	auras.cast(p)
	if (int(p.Tick)+int(p.Seat))%max(1, p.TickRate/decisionsPerSecond) != 0 {
		return
	}

	// The state is a little behind the input, so judge from where the bot will be.
	at := w.walk(player.Body.Position, headingVector(p.Input.Heading))
	dice := rng.NewKey(p.Seed, "bot").At(uint64(p.Tick), uint64(p.Seat))
	wish := headingVector(p.Input.Heading).Add(dice.Direction().Scale(fixed.One * 3 / 4))
	wish = wish.Add(w.attraction(at)).Add(w.repulsion(at))
	p.Input = Input{
		Heading: w.openHeading(at, headingOf(wish)),
		Dash:    player.Bitten && player.Health < fullHealth*2/3 && player.Body.Recharge == 0,
	}
}

// attraction points to a pickup that is close, or else gently back to the start.
func (w *World) attraction(at fixed.Vec2) fixed.Vec2 {
	for _, pickup := range w.Pickups {
		if pickup.Position.Within(at, 10*fixed.One) && w.inSight(at, pickup.Position) {
			return pickup.Position.Sub(at).Normalize().Scale(2 * fixed.One)
		}
	}
	return w.Start.Sub(at).Scale(fixed.One / 64).ClampLen(fixed.One / 2)
}

// repulsion points away from the zombies and fuses nearby, the nearest most of all.
func (w *World) repulsion(at fixed.Vec2) (away fixed.Vec2) {
	for row := range w.Zombies.Within(at, wariness) {
		offset := at.Sub(w.Zombies.Position(row))
		away = away.Add(offset.Scale((wariness.Mul(wariness) - offset.LenSq()) / 64))
	}
	for _, fuse := range w.Fuses {
		if fuse.Position.Within(at, fuseRadius+fixed.One) {
			away = away.Add(at.Sub(fuse.Position).Normalize().Scale(2 * fixed.One))
		}
	}
	return away.ClampLen(4 * fixed.One)
}

// openHeading returns the heading nearest the wished one that has no wall just ahead.
func (w *World) openHeading(at fixed.Vec2, wished uint8) uint8 {
	for _, turn := range [...]int{0, 3, -3, 6, -6, 9, -9, 12, -12, 16} {
		heading := uint8((int(wished)+turn+2*headingCount-1)%headingCount + 1)
		if w.inSight(at, at.Add(headings[heading].Scale(2*fixed.One))) {
			return heading
		}
	}
	return wished
}
