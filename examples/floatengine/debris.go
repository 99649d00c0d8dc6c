package floatengine

import (
	"math/rand/v2"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
)

// Quarry is the state of [Debris]: a drill that moves along a rock face.
type Quarry struct {
	Drill  fixed.Num
	Broken int
}

// Debris throws chips of rock with a float engine. The simulation only says that
// a rock broke; the chips live in each viewer's memory, where Step can't reach.
var Debris = lockstep.Game[Quarry, Input]{
	Name: "debris", Version: "1", TickRate: 60,
	New:  func(lockstep.Setup) (*Quarry, error) { return new(Quarry), nil },
	Step: (*Quarry).step,
	Draw: drawDebris,
}

func (q *Quarry) step(f *lockstep.Frame[Input]) {
	q.Drill = (q.Drill + fixed.One/20).Mod(20 * fixed.One)
	for seat, input := range f.Inputs {
		if input.Kick {
			q.Broken++
			// An effect is presented once, however often its tick is run again.
			f.Emit(lockstep.Effect{Kind: "break", Key: uint64(seat), Data: [4]int64{int64(q.Drill)}})
		}
	}
}

const chipsPerRock, maxChips = 6, 120

func drawDebris(s *lockstep.Sight[Quarry, Input], scene *view.Scene) {
	chips := lockstep.Remember[engine](s.Memory)
	for _, effect := range s.Effects {
		for range chipsPerRock {
			// Unseeded randomness is fine here. No two players see the same chips.
			chips.bodies = append(chips.bodies, body{x: fixed.Num(effect.Data[0]).Float(), y: 2, speedX: 4 * rand.NormFloat64(), speedY: 6})
		}
	}
	chips.bodies = chips.bodies[max(len(chips.bodies)-maxChips, 0):]
	chips.step(1 / float64(s.TickRate))

	scene.Camera = view.Camera{Center: view.V(10, 5), Size: view.V(30, 12), YUp: true}
	scene.Add(view.Shape{Kind: view.Triangle, Pos: view.V(s.State.Drill.Float(), 2), Size: view.Vec{X: 1}, Color: view.Yellow})
	for _, chip := range chips.bodies {
		scene.Add(view.Shape{Kind: view.Hexagon, Pos: view.V(chip.x, chip.y), Size: view.Vec{X: radius}, Angle: chip.angle, Color: view.Gray})
	}
}
