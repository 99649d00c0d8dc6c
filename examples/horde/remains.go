package horde

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
)

// A Pickup is what a brute may drop.
type Pickup struct {
	Position fixed.Vec2
	Nova     bool // a great blast; otherwise it heals
	Left     time.Duration
}

// A Fuse is a dead bloater that is about to explode. Its blast may set off
// other bloaters, and hurts players too.
type Fuse struct {
	Position fixed.Vec2
	Seat     lockstep.Seat // gets the credit
	Left     time.Duration
}

const (
	maxPickups   = 12
	pickupTime   = 15 * time.Second
	pickupRadius = fixed.One * 3 / 2
	novaRadius   = 14 * fixed.One

	maxFuses   = 48
	fuseTime   = 900 * time.Millisecond
	fuseRadius = 3 * fixed.One
)

// The keys of one tick's blasts: the seats' entries come first.
const (
	firstNovaKey = maxPlayers
	firstFuseKey = firstNovaKey + maxPickups
)

func (w *World) leaveRemains(kind Kind, at fixed.Vec2, by lockstep.Seat) {
	switch {
	case kind == Bloater && len(w.Fuses) < maxFuses:
		w.Fuses = append(w.Fuses, Fuse{at, by, fuseTime})
	case kind == Brute && len(w.Pickups) < maxPickups && w.Dice.IntN(10) == 0:
		w.Pickups = append(w.Pickups, Pickup{at, w.Dice.IntN(4) == 0, pickupTime})
	}
}

func (w *World) stepPickups(f *frame) {
	// A nova may drop more pickups, so the loop goes by index.
	for i := range len(w.Pickups) {
		countDown(&w.Pickups[i].Left, f.TickRate)
		pickup := w.Pickups[i]
		seat := w.nearestPlayer(pickup.Position)
		if seat == lockstep.NoSeat || !w.Players[seat].Body.Position.Within(pickup.Position, pickupRadius) {
			continue
		}
		w.Pickups[i].Left = 0
		if p := &w.Players[seat]; pickup.Nova {
			w.blast(f, uint64(firstNovaKey+i), seat, pickup.Position, novaRadius, deadly)
		} else {
			p.Health = min(fullHealth, p.Health+fullHealth/3)
			emit(f, healEffect, uint64(i), pickup.Position, 0, 0)
		}
	}
	w.Pickups = slices.DeleteFunc(w.Pickups, func(p Pickup) bool { return p.Left == 0 })
}

func (w *World) stepFuses(f *frame) {
	for i := range len(w.Fuses) {
		countDown(&w.Fuses[i].Left, f.TickRate)
		if w.Fuses[i].Left > 0 {
			continue
		}
		fuse := w.Fuses[i]
		w.blast(f, uint64(firstFuseKey+i), fuse.Seat, fuse.Position, fuseRadius, 2*w.fullHealthOf(Walker))
		for seat := range w.Players {
			if w.Players[seat].Body.Position.Within(fuse.Position, fuseRadius) {
				w.hurtPlayer(f, lockstep.Seat(seat), fullHealth/8)
			}
		}
	}
	w.Fuses = slices.DeleteFunc(w.Fuses, func(fuse Fuse) bool { return fuse.Left == 0 })
}
