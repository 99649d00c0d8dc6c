package racer

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

const (
	// A bot reacts six times a second, as people do.
	reactionTicks = tickRate / 6
	sightNodes    = 16
	botBraking    = 16 * fixed.One // in m/s², with room for its slow reactions
)

// playBot holds its controls between reactions, so that few inputs have to be sent.
func playBot(p *pilot) {
	if (int(p.Tick)+int(p.Seat))%reactionTicks == 0 {
		drive(p)
	}
}

// drive follows a racing line. Each bot has its own nerve, which changes from race to race.
func drive(p *pilot) {
	w, seat := p.State, int(p.Seat)
	car := &w.Cars[seat]
	if !car.Entered {
		return
	}
	dice := rng.NewKey(p.Seed, "bot").At(uint64(w.Race), uint64(seat))
	nerve, habit := dice.NumRange(fixed.One*3/4, fixed.One), dice.NumRange(-fixed.One, fixed.One)
	body := w.Physics.Body(car.Vehicle.Body)
	speed, safe := body.Velocity.Len(), w.safeSpeed(car, tyreGrip.Mul(nerve))

	p.Input = Input{Steer: w.steerAlong(car, w.chooseLane(car, habit)), Pedal: 1}
	switch {
	case speed > safe+3*fixed.One:
		p.Input.Pedal = -1
	case speed > safe:
		p.Input.Pedal = 0
	case speed+14*fixed.One < safe && w.racing() && max(p.Input.Steer, -p.Input.Steer) < FullLock/2:
		p.Input.Boost = car.Nitro > fixed.One/4 || car.Boosting && car.Nitro > nitroBurn*reactionTicks
	}
}

// safeSpeed returns the most from which the car can still brake for every bend in sight.
func (w *World) safeSpeed(car *Car, grip fixed.Num) fixed.Num {
	squared := 3600 * fixed.One
	for ahead := range sightNodes {
		bend := max(w.Track.Get().node(car.Node+ahead+1).Bend.Abs(), fixed.One/1000)
		squared = min(squared, grip.Div(bend)+botBraking.Mul(2*nodeSpacing*fixed.Num(ahead)))
	}
	return fixed.Sqrt(squared)
}

// chooseLane swings wide before a bend, and goes round a car just ahead.
func (w *World) chooseLane(car *Car, habit fixed.Num) fixed.Num {
	const widest, room = 4 * fixed.One, 7 * fixed.One / 2
	track := w.Track.Get()
	lane := habit + 40*track.node(car.Node+4).Bend - 70*track.node(car.Node+11).Bend
	for i := range w.Cars {
		other := &w.Cars[i]
		if lead := other.Progress - car.Progress; !other.Entered || lead <= 0 || lead > 3*fixed.One {
			continue
		}
		node := track.node(other.Node)
		theirs := node.Forward.Cross(w.Physics.Body(other.Vehicle.Body).Position.Sub(node.Position))
		if (lane - theirs).Abs() < room {
			lane = theirs - room*fixed.Num(theirs.Sign())
		}
	}
	return fixed.Clamp(lane, -widest, widest)
}
