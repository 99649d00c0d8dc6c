package horde

import (
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/rng"
)

// Wave is the command that spawns zombies. It says only how many of each kind;
// every peer works out where. It counts in squads, whose size follows from the
// cap, so it takes four bytes however large the horde is.
type Wave struct{ Squads [kindCount]uint8 }

const (
	firstWaveTick = 130
	waveTicks     = 5
	waveDeferral  = 66 * time.Millisecond
	rampTime      = 15 * time.Second // from the first wave to the cap

	mostSquads = 250 // in one wave
	packSize   = 24  // zombies that appear together
	packRadius = 4 * fixed.One
	safeRadius = 24 * fixed.One // no pack appears this near a player, if there is room elsewhere
)

func (w *World) limit() int { return max(0, min(w.Cap, MaxAgents)) }

// squadSize lets one wave bring at least a fortieth of the cap.
func (w *World) squadSize() int { return (w.limit() + 40*mostSquads - 1) / (40 * mostSquads) }

// shortfall is how many more zombies should be alive by now.
func (w *World) shortfall() int {
	elapsed := max(0, min(w.Onset+time.Second/5, rampTime))
	return int((int64(w.limit())*int64(elapsed)+int64(rampTime)-1)/int64(rampTime)) - w.Zombies.Alive()
}

// mix returns each kind's share of the horde, in percent. Later nights have fewer walkers.
func (w *World) mix() [kindCount]int {
	extra := min(w.night()-1, 8)
	return [kindCount]int{Walker: 83 - 4*extra, Runner: 12 + 3*extra, Brute: 3 + extra, Bloater: 2}
}

func (w *World) nextWave() (wave Wave) {
	size := max(1, w.squadSize())
	squads := min((w.shortfall()+size-1)/size, mostSquads)
	// The dice are copied: a director must not change the state.
	dice, mix := w.Dice, w.mix()
	for range squads {
		wave.Squads[rng.Weighted(&dice, mix[:])]++
	}
	return wave
}

// spawnWave never exceeds the cap, since the director may have asked again
// before it saw its last wave arrive.
func (w *World) spawnWave(_ *frame, _ lockstep.Seat, wave Wave) error {
	room := w.shortfall()
	// The rare kinds go first, so that a wave cut short keeps them.
	for kind := kindCount; kind > 0; kind-- {
		count := min(int(wave.Squads[kind-1])*w.squadSize(), room)
		room -= count
		var den fixed.Vec2
		for i := range count {
			if i%packSize == 0 {
				den = w.chooseDen(i == 0)
			}
			at := den.Add(w.Dice.InDisc(packRadius))
			if !w.passable(at) {
				at = den
			}
			w.addZombie(kind-1, at)
		}
	}
	return nil
}

// prefill scatters the whole horde over the level, and lets it settle for a step.
func (w *World) prefill(tickRate int) {
	w.Onset = rampTime
	mix := w.mix()
	for range w.Cap {
		at := w.randomPlace()
		for tries := 0; tries < 4 && at.Within(w.Start, 2*entryRadius); tries++ {
			at = w.randomPlace()
		}
		w.addZombie(Kind(rng.Weighted(&w.Dice, mix[:])), at)
	}
	w.Zombies.Step(&w.Grid, tickRate)
}

// chooseDen returns where a pack appears. An ambush is as near a player as is
// fair, which keeps them coming from all sides, however large the level is.
func (w *World) chooseDen(ambush bool) (at fixed.Vec2) {
	for range 8 {
		prey := w.Players[w.Dice.IntN(len(w.Players))]
		at = prey.Body.Position.Add(w.Dice.Direction().Scale(safeRadius + packRadius))
		if !ambush || !prey.alive() || !w.passable(at) {
			at = w.randomPlace()
		}
		if seat := w.nearestPlayer(at); seat == lockstep.NoSeat || !w.Players[seat].Body.Position.Within(at, safeRadius) {
			break
		}
	}
	return at
}

// randomPlace returns a point on open ground. On a map that is nearly all wall
// it stops drawing, and takes the first open cell after its last draw.
func (w *World) randomPlace() fixed.Vec2 {
	costs := w.Grid.Costs()
	index := w.Dice.IntN(len(costs))
	for tries := 0; costs[index] == nav.Wall && tries < 16+len(costs); tries++ {
		index = (index + 1) % len(costs)
		if tries < 16 {
			index = w.Dice.IntN(len(costs))
		}
	}
	half := w.cellSize() / 2
	scatter := fixed.Vec2{X: w.Dice.NumRange(-half, half), Y: w.Dice.NumRange(-half, half)}
	return w.Zombies.Center(cellAt(&w.Grid, index)).Add(scatter)
}

func (w *World) cellSize() fixed.Num { return 2 * w.Zombies.Center(nav.Cell{}).X }
