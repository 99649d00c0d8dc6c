package floatengine

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
)

// Input is one button.
type Input struct{ Kick bool }

// Ball is a pose and a velocity as the state holds them.
type Ball struct {
	Position, Velocity fixed.Vec2
	Angle, Spin        fixed.Num
}

// Pitch is the state of [Quantized]: a ball for each seat. The engine is
// scratch, so it must keep nothing from tick to tick: turn off its warm
// starting and its sleeping, or a rollback will change the result.
type Pitch struct {
	Balls  []Ball
	engine engine `lockstep:"-"`
}

// Quantized steps a float engine once a tick, and rounds what comes out.
var Quantized = lockstep.Game[Pitch, Input]{
	Name: "quantized", Version: "1", TickRate: 60,
	New:  func(setup lockstep.Setup) (*Pitch, error) { return &Pitch{Balls: make([]Ball, setup.Seats)}, nil },
	Step: (*Pitch).step,
}

// quantum is the grid to which results are rounded. Two machines that differ by
// d still disagree about d/quantum of the time.
const quantum = fixed.One / 1024

func (p *Pitch) step(f *lockstep.Frame[Input]) {
	p.engine.bodies = p.engine.bodies[:0]
	for seat, ball := range p.Balls {
		if f.Inputs[seat].Kick {
			ball.Velocity = fixed.V2(3, 8)
		}
		p.engine.bodies = append(p.engine.bodies, body{
			x: ball.Position.X.Float(), y: ball.Position.Y.Float(), angle: ball.Angle.Float(),
			speedX: ball.Velocity.X.Float(), speedY: ball.Velocity.Y.Float(), spin: ball.Spin.Float(),
		})
	}
	p.engine.step(1 / float64(f.TickRate))
	round := func(value float64) fixed.Num { return fixed.Quantize(value, quantum) }
	for seat, b := range p.engine.bodies {
		p.Balls[seat] = Ball{
			Position: fixed.Vec2{X: round(b.x), Y: round(b.y)}, Angle: round(b.angle),
			Velocity: fixed.Vec2{X: round(b.speedX), Y: round(b.speedY)}, Spin: round(b.spin),
		}
	}
}
