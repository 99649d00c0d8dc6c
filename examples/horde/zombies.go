package horde

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// ZombieColumns are the game's own columns of the crowd. All are reordered and
// hashed on every tick, so each is as narrow as it can be.
type ZombieColumns struct {
	Health []int16
	Kind   []Kind
	Debuff []Debuff
}

// A Kind is a breed of zombie.
type Kind uint8

// The kinds.
const (
	Walker  Kind = iota
	Runner       // quick and frail
	Brute        // slow and tough, and may drop a pickup
	Bloater      // explodes soon after it dies
	kindCount
)

type kindRules struct {
	health int
	speed  fixed.Num
	bite   fixed.Num // per second
	points int
}

var kinds = [kindCount]kindRules{
	Walker:  {36, 4 * fixed.One, 16 * fixed.One, 1},
	Runner:  {22, fixed.One * 13 / 2, 14 * fixed.One, 2},
	Brute:   {200, fixed.One * 13 / 4, 42 * fixed.One, 10},
	Bloater: {24, fixed.One * 7 / 2, 8 * fixed.One, 3},
}

func (k Kind) rules() *kindRules { return &kinds[k%kindCount] }

const (
	biteRadius  = fixed.One * 5 / 4
	lungeRadius = fixed.One * 7 / 2 // within it a zombie heads straight for a player
	deadly      = 30_000            // damage that no zombie survives
)

// fullHealthOf grows by a quarter each night, for forty nights.
func (w *World) fullHealthOf(kind Kind) int {
	return kind.rules().health * (3 + min(w.night(), 40)) / 4
}

// naturalSpeed varies by up to an eighth from one zombie to the next, which
// strings a pack out.
func (w *World) naturalSpeed(row int) fixed.Num {
	return w.Zombies.Columns().Kind[row].rules().speed * fixed.Num(56+w.Zombies.ID(row)*7%17) / 64
}

func (w *World) addZombie(kind Kind, at fixed.Vec2) {
	row := w.Zombies.Add(at, 0)
	columns := w.Zombies.Columns()
	columns.Kind[row], columns.Health[row] = kind, int16(w.fullHealthOf(kind))
	w.Zombies.SetSpeed(row, w.naturalSpeed(row))
}

func (w *World) stepZombies(f *frame) {
	var buffer [maxPlayers]nav.Cell
	goals := buffer[:0]
	for seat := range w.Players {
		if p := &w.Players[seat]; p.alive() {
			goals = append(goals, w.Zombies.Cell(p.Body.Position))
		}
	}
	if len(goals) == 0 {
		goals = append(goals, w.Zombies.Cell(w.Start))
	}
	w.Field.Update(&w.Grid, goals, w.fieldBudget(f.TickRate))

	w.Zombies.Follow(&w.Field, f.TickRate)
	for seat := range w.Players {
		w.attack(f, lockstep.Seat(seat))
	}
	w.Zombies.Step(&w.Grid, f.TickRate)
}

// fieldBudget is the cells of flow field to rebuild in one tick: the whole field
// each second, unless that would cost more than the zombies do. The cells near a
// player are always fresh.
func (w *World) fieldBudget(tickRate int) int {
	const least, most = 15_000, 600_000 // per second
	return max(least, min(len(w.Grid.Costs()), max(10*w.limit(), 8*least), most)) / tickRate
}

// attack has the zombies near a player lunge and bite.
func (w *World) attack(f *frame, seat lockstep.Seat) {
	p := &w.Players[seat]
	p.Bitten = false
	if !p.alive() {
		return
	}
	var bites fixed.Num
	target := p.Body.Position
	for row := range w.Zombies.Within(target, lungeRadius) {
		at, speed, velocity := w.Zombies.Position(row), w.Zombies.Speed(row), w.Zombies.Velocity(row)
		if thrown := velocity.X.Abs()+velocity.Y.Abs() > 2*speed; thrown || speed == 0 || !w.inSight(at, target) {
			continue
		}
		if at.Within(target, biteRadius) {
			bites += w.Zombies.Columns().Kind[row].rules().bite
		}
		if w.nearestPlayer(at) == seat {
			w.Zombies.SetVelocity(row, target.Sub(at).Normalize().Scale(speed))
		}
	}
	w.hurtPlayer(f, seat, bites/fixed.Num(f.TickRate))
}

// nearestPlayer returns the lowest seat among the nearest living players, or NoSeat.
func (w *World) nearestPlayer(at fixed.Vec2) lockstep.Seat {
	nearest, least := lockstep.NoSeat, fixed.Max
	for seat := range w.Players {
		if p := &w.Players[seat]; p.alive() {
			if distance := p.Body.Position.Sub(at).LenSq(); distance < least {
				nearest, least = lockstep.Seat(seat), distance
			}
		}
	}
	return nearest
}

// throw knocks a zombie away from a point. Brutes are heavy.
func (w *World) throw(row int, from fixed.Vec2, speed fixed.Num) {
	if w.Zombies.Columns().Kind[row] == Brute {
		speed /= 2
	}
	w.Zombies.SetVelocity(row, w.Zombies.Position(row).Sub(from).Normalize().Scale(speed))
}

// bargeThrough throws aside the zombies in a dashing player's way.
func (w *World) bargeThrough(at fixed.Vec2) {
	for row := range w.Zombies.Within(at, 2*fixed.One) {
		w.throw(row, at, 14*fixed.One)
	}
}

// hurtZombie reports whether the zombie died of it.
func (w *World) hurtZombie(f *frame, row int, by lockstep.Seat, damage int) (died bool) {
	columns := w.Zombies.Columns()
	if left := int(columns.Health[row]) - damage; left > 0 {
		columns.Health[row] = int16(left)
		return false
	}
	kind, id, at := columns.Kind[row], w.Zombies.ID(row), w.Zombies.Position(row)
	w.Zombies.Remove(row)
	w.reward(f, by, kind.rules().points)
	if by != lockstep.NoSeat {
		w.leaveRemains(kind, at, by)
	}
	// Hundreds may die in one tick, and a sample of them is spectacle enough.
	if kind == Brute || id%4 == 0 && damage < deadly {
		emit(f, killEffect, uint64(id), at, int64(kind), 0)
	}
	return true
}

// blast hurts and throws every zombie in a circle. The key tells it from the
// tick's other blasts.
func (w *World) blast(f *frame, key uint64, by lockstep.Seat, center fixed.Vec2, radius fixed.Num, damage int) {
	emit(f, blastEffect, key, center, int64(radius), 0)
	for row := range w.Zombies.Within(center, radius) {
		if !w.hurtZombie(f, row, by, damage) {
			w.throw(row, center, 14*fixed.One)
		}
	}
}
