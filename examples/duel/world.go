package duel

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
)

const (
	ticksPerSecond = 60
	maxFighters    = 4
	winsForSet     = 3

	readyTicks = 90
	fightTicks = 60 * ticksPerSecond
	overTicks  = 150
)

// A Phase is a part of a round.
type Phase uint8

// The phases, in order.
const (
	Ready Phase = iota
	Fight
	Over
)

// World is all that is simulated.
type World struct {
	// Fighters and Shots have one element for each seat.
	Fighters []Fighter
	Shots    []Shot

	Round     uint32
	Phase     Phase
	TicksLeft uint16 // of the phase

	// Winner is the seat that won the round once it is Over, or -1 for a draw.
	// A knockout in a predicted state may yet be undone, so award anything
	// that lasts from Peer.Confirmed.
	Winner int8

	Hits, Knockouts uint32
}

// NewWorld returns an empty stage. Fighters appear as their players join.
func NewWorld(setup lockstep.Setup) (*World, error) {
	return &World{
		Fighters: make([]Fighter, setup.Seats), Shots: make([]Shot, setup.Seats),
		Round: 1, TicksLeft: readyTicks,
	}, nil
}

// Step runs one tick.
func (w *World) Step(f *lockstep.Frame[Input]) {
	for seat := range w.Fighters {
		switch {
		case f.Joined(lockstep.Seat(seat)):
			w.Fighters[seat] = Fighter{}
			w.enter(seat)
		case f.Left(lockstep.Seat(seat)):
			w.Fighters[seat] = Fighter{}
		}
		if w.Fighters[seat].InPlay {
			w.control(f, seat)
		}
	}
	for i := range w.Fighters {
		for j := range i {
			jostle(&w.Fighters[j], &w.Fighters[i])
		}
	}
	w.fight(f)
	w.referee()
}

// enter puts a seat's fighter on its mark, fresh.
func (w *World) enter(seat int) {
	marks := [maxFighters]fixed.Num{-300 * cm, 300 * cm, -700 * cm, 700 * cm}
	w.Fighters[seat] = Fighter{
		InPlay: true, Pos: fixed.Vec2{X: marks[seat]}, Facing: int8(-marks[seat].Sign()), Grounded: true,
		Health: maxHealth, Guard: maxGuard, Wins: w.Fighters[seat].Wins,
	}
	w.Shots[seat] = Shot{}
}

func (w *World) control(f *lockstep.Frame[Input], seat int) {
	fighter, in := &w.Fighters[seat], f.Inputs[seat]
	if w.Phase == Ready {
		in = Input{}
	}
	fighter.notePresses(in.Buttons)
	if fighter.Freeze > 0 {
		fighter.Freeze--
		return
	}
	if fighter.act(in) {
		emit(f, EffectJump, seat, seat, fighter.Pos, 0)
	}
	fighter.move(in)
}

func emit(f *lockstep.Frame[Input], kind string, key, seat int, at fixed.Vec2, damage int16) {
	f.Emit(lockstep.Effect{Kind: kind, Key: uint64(key), Data: [4]int64{int64(at.X), int64(at.Y), int64(seat), int64(damage)}})
}

// referee moves the round along. In a copy of Game that has no Over, one set follows another.
func (w *World) referee() {
	w.TicksLeft--
	switch {
	case w.Phase == Ready && w.TicksLeft == 0:
		w.Phase, w.TicksLeft = Fight, fightTicks
	case w.Phase == Fight && (w.TicksLeft == 0 || w.decided()):
		w.Phase, w.TicksLeft, w.Winner = Over, overTicks, w.healthiest()
		if w.Winner >= 0 {
			w.Fighters[w.Winner].Wins++
		}
	case w.Phase == Over && w.TicksLeft == 0:
		newSet := w.setWon()
		w.Phase, w.TicksLeft = Ready, readyTicks
		w.Round++
		for seat := range w.Fighters {
			if newSet {
				w.Fighters[seat].Wins = 0
			}
			if w.Fighters[seat].InPlay {
				w.enter(seat)
			}
		}
	}
}

// decided reports whether knockouts have left one fighter standing, or none.
func (w *World) decided() bool {
	standing, fallen := 0, 0
	for i := range w.Fighters {
		if f := &w.Fighters[i]; f.standing() {
			standing++
		} else if f.InPlay {
			fallen++
		}
	}
	return standing <= 1 && fallen > 0
}

func (w *World) healthiest() int8 {
	winner, most := int8(-1), int16(0)
	for seat := range w.Fighters {
		switch health := w.Fighters[seat].Health; {
		case health > most:
			winner, most = int8(seat), health
		case health == most:
			winner = -1
		}
	}
	return winner
}

func (w *World) setWon() bool {
	return w.Phase == Over && w.Winner >= 0 && w.Fighters[w.Winner].Wins >= winsForSet
}

// over holds on the last tick on which the winner of a set is shown.
func (w *World) over() bool { return w.setWon() && w.TicksLeft == 1 }

// A Result is how a match ended. Its Winner has won the most rounds of the present set, or is -1 for a draw.
type Result struct {
	Winner int   `json:"winner"`
	Wins   []int `json:"wins"`
}

func (w *World) result() any {
	r, most := Result{Winner: -1}, 0
	for seat := range w.Fighters {
		wins := int(w.Fighters[seat].Wins)
		r.Wins = append(r.Wins, wins)
		if wins > most {
			r.Winner, most = seat, wins
		} else if wins == most {
			r.Winner = -1
		}
	}
	return r
}

func (w *World) stats() map[string]float64 {
	return map[string]float64{"round": float64(w.Round), "hits": float64(w.Hits), "knockouts": float64(w.Knockouts)}
}
