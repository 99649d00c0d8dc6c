package rally

import (
	"cmp"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/rng"
)

const (
	reactionTicks = tickRate / 10
	cornering     = 16 * one // the sideways acceleration that the tyres hold, in m/s²
	braking       = 9 * one  // what a bot counts on, downhill too
)

// playBot drives with a nerve and a favourite lane that change from race to race.
func playBot(p *pilot) {
	seat := int(p.Seat)
	if p.State.Cars[seat].Entered && (int(p.Tick)+seat)%reactionTicks == 0 {
		dice := rng.NewKey(p.Seed, "driver").At(uint64(p.State.Race), uint64(seat))
		p.Input = p.State.autopilot(seat, dice.NumRange(one*65/100, one*9/10), dice.NumRange(-3*one, 3*one))
	}
}

// autopilot chases a point down the road, using a share of the tyres' grip.
func (w *World) autopilot(seat int, nerve, lane fixed.Num) Input {
	car, track := &w.Cars[seat], w.Track.Get()
	body := w.Physics.Body(car.Vehicle.Body)
	speed := body.Velocity.Len()

	sight := 2 + speed.Int()/7
	lane = w.clearLane(seat, lane+120*track.node(car.Node+sight).Bend)
	// It steers from where it will be pointing once it has reacted.
	soon := geom3d.Transform{Position: body.Position, Rotation: body.Rotation.Integrate(up.Scale(body.Spin.Y / 16))}
	target := level(soon.Unapply(track.node(car.Node + sight).beside(lane)))
	bend := (-2 * target.X).Div(target.LenSq())
	tightest := min(steerLock.Div(wheelbase), cornering.Div(speed.Mul(speed)))
	steer := fixed.Clamp(bend.Div(tightest), -one, one)
	if target.Z < 0 {
		steer = fixed.FromInt(bend.Sign())
	}
	input := Input{Steer: int8((steer * FullLock).Round().Int())}

	limit := fixed.Max
	for ahead := range 24 {
		squared := cornering.Mul(nerve).Div(track.node(car.Node+ahead).Bend.Abs() + one/2000)
		limit = min(limit, squared+braking.Mul(2*nodeSpacing)*fixed.Num(max(ahead-2, 0)))
	}
	spare := fixed.Sqrt(limit) - speed
	if steer.Abs() == one && speed > 15*one {
		spare = min(spare, -one) // it is running wide
	}
	switch {
	case spare > 0:
		input.Pedal, input.Boost = 1, spare > 12*one && steer.Abs() < one/2 && (car.Boosting || car.Nitro > one/3)
	case spare < -2*one:
		input.Pedal = -1
	}
	return input
}

// clearLane returns a lane near the wanted one that is on the road and passes the car in front.
func (w *World) clearLane(seat int, lane fixed.Num) fixed.Num {
	const edge, room = roadHalfWidth - 3*one, 3 * one
	lane = fixed.Clamp(lane, -edge, edge)
	lap := fixed.FromInt(len(w.Track.Get().Nodes))
	for i := range w.Cars {
		other := &w.Cars[i]
		lead := (other.Progress - w.Cars[seat].Progress + one).Mod(lap) - one
		if i == seat || !other.Entered || lead > 4*one || (other.Lane-lane).Abs() > room {
			continue
		}
		aside := room * fixed.Num(cmp.Or((w.Cars[seat].Lane-other.Lane).Sign(), 1))
		if (other.Lane+aside).Abs() > edge+one && lead > one {
			aside = -aside
		}
		lane = fixed.Clamp(other.Lane+aside, -edge-one, edge+one)
	}
	return lane
}
