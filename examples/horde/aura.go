package horde

import (
	"errors"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
)

// Aura is the command that hurts the zombies round its sender. Each player
// sends one every 0.75 s.
type Aura struct{ Element Element }

// An Element is the kind of an aura, and of the debuff that it leaves.
type Element uint8

// The elements.
const (
	Fire  Element = iota // burns over time
	Frost                // reaches far, and slows
	Shock                // hits hard at short range, throws back and stuns
	elementCount
)

const (
	auraPeriod = 750 * time.Millisecond

	// auraSlack is how early an aura may be, because the one before it was held
	// up on its way. Early auras do not add up to a higher rate.
	auraSlack = 450 * time.Millisecond

	debuffPulse = 250 * time.Millisecond
	burnDamage  = 5 // per pulse
)

var errTooSoon = errors.New("the aura is too soon after the last one")

type elementRules struct {
	name       string
	radius     fixed.Num
	damage     int
	knockBack  fixed.Num
	debuffTime time.Duration
	speedLeft  fixed.Num // a share, while the debuff lasts
}

var elements = [elementCount]elementRules{
	Fire:  {"Fire", 5 * fixed.One, 18, 0, 3 * time.Second, fixed.One},
	Frost: {"Frost", 6 * fixed.One, 14, 0, 2500 * time.Millisecond, fixed.One * 2 / 5},
	Shock: {"Shock", fixed.One * 7 / 2, 42, 16 * fixed.One, 500 * time.Millisecond, 0},
}

func (e Element) rules() *elementRules { return &elements[e%elementCount] }

// A Debuff is what the latest aura has left on a zombie.
type Debuff struct {
	Element Element
	Seat    uint8  // gets the credit if it kills
	Millis  uint16 // left; 0 for no debuff
}

func (p *Player) auraRadius(e Element) fixed.Num {
	return e.rules().radius + fixed.Ratio(min(p.Level, maxLevel)-1, 10)
}

// auraReady reports whether an aura would be accepted now.
func (w *World) auraReady(p *Player) bool { return w.Clock >= p.AuraDue-auraSlack }

func (w *World) castAura(f *frame, seat lockstep.Seat, aura Aura) error {
	p := &w.Players[seat]
	if aura.Element >= elementCount {
		return errors.New("there is no such element")
	}
	if !w.auraReady(p) {
		return errTooSoon
	}
	p.Element, p.AuraDue = aura.Element, max(p.AuraDue, w.Clock)+auraPeriod
	if !p.alive() {
		return nil // the sender could not have known
	}

	rules, center, kills := aura.Element.rules(), p.Body.Position, p.Kills
	damage := rules.damage * (11 + p.Level) / 12
	debuff := Debuff{aura.Element, uint8(seat), uint16(rules.debuffTime.Milliseconds())}
	for row := range w.Zombies.Within(center, p.auraRadius(aura.Element)) {
		if w.hurtZombie(f, row, seat, damage) {
			continue
		}
		w.Zombies.Columns().Debuff[row] = debuff
		w.Zombies.SetSpeed(row, w.naturalSpeed(row).Mul(rules.speedLeft))
		if rules.knockBack > 0 {
			w.throw(row, center, rules.knockBack)
		}
	}
	emit(f, auraEffect, uint64(seat), center, int64(aura.Element), int64(p.Kills-kills))
	return nil
}

// pulseDebuffs burns the burning, and ends the debuffs whose time is up.
func (w *World) pulseDebuffs(f *frame) {
	const pulseMillis = uint16(debuffPulse / time.Millisecond)
	debuffs := w.Zombies.Columns().Debuff
	for row := range debuffs {
		d := &debuffs[row]
		if d.Millis == 0 || w.Zombies.ID(row) == 0 {
			continue
		}
		if d.Element == Fire {
			w.hurtZombie(f, row, lockstep.Seat(d.Seat), burnDamage)
		}
		d.Millis -= min(d.Millis, pulseMillis)
		if d.Millis == 0 {
			*d = Debuff{}
			w.Zombies.SetSpeed(row, w.naturalSpeed(row))
		}
	}
}

// A caster sends a seat's auras. It is kept in the seat's Memory.
type caster struct {
	element Element
	next    time.Duration // the Clock at which to send

	// The last aura is on its way for as long as the player's AuraDue is dueBefore.
	sent      bool
	dueBefore time.Duration

	unseen bool // the renderer has yet to show the last aura
}

// cast sends an aura if one is due. It holds back while the last one is on its
// way, so that an outage does not end in a burst of rejected commands.
func (c *caster) cast(p *pilot) {
	const patience = 4 * auraPeriod
	w, player := p.State, &p.State.Players[p.Seat]
	onItsWay := c.sent && player.AuraDue == c.dueBefore && w.Clock < c.next+patience
	if !player.Playing || w.Clock < c.next || onItsWay || !w.auraReady(player) {
		return
	}
	if p.Send(Aura{c.element}) != nil {
		return
	}
	c.next += auraPeriod
	if c.next < w.Clock+auraPeriod/2 {
		c.next = w.Clock + auraPeriod
	}
	c.sent, c.dueBefore, c.unseen = true, player.AuraDue, true
}
