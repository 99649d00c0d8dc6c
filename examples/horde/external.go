package horde

import (
	"errors"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
)

// With avatar=external the simulation does not move the players. A controller on
// the authority does, in floating point, as another engine's would, and a
// lockstep.Bridge feeds its motion in as commands.

// Place is the command that corrects an avatar's position and velocity.
type Place struct {
	Seat uint8
	// Jumps is the player's when the sample was taken. A sample from before a
	// respawn is out of date.
	Jumps     uint8
	Placement lockstep.Placement
}

// A controller stands in for an engine's character controller. It lives in the
// director's Memory; a new authority restarts it from the simulation's copy.
type controller struct {
	running            bool
	jumps              uint8
	position, velocity view.Vec
	bridge             lockstep.Bridge
}

type controllers [maxPlayers]controller

const (
	placeTolerance = 0.2 // units
	acceleration   = 60  // units per second squared
)

func directAvatars(d *director) {
	w, all := d.State, lockstep.Remember[controllers](d.Memory)
	for seat := range w.Players {
		p, c := &w.Players[seat], &all[seat]
		if !p.alive() {
			c.running = false
			continue
		}
		if !c.running || c.jumps != p.Jumps {
			*c = controller{running: true, jumps: p.Jumps, position: toView(p.Body.Position), bridge: lockstep.Bridge{Tolerance: placeTolerance}}
		}
		c.move(w, p, 1/float64(d.TickRate))
		position, velocity := [3]float64{c.position.X, c.position.Y}, [3]float64{c.velocity.X, c.velocity.Y}
		if placement, send := c.bridge.Sample(w.Clock, d.Lead, position, velocity); send {
			_ = d.Send(Place{uint8(seat), c.jumps, placement})
		}
	}
}

func (c *controller) move(w *World, p *Player, seconds float64) {
	if p.Body.Dashing > 0 {
		c.velocity = toView(headingVector(p.Body.Facing).Scale(dashSpeed))
	} else {
		change := toView(headingVector(p.Input.Heading).Scale(runSpeed)).Sub(c.velocity)
		if size := change.Len(); size > 0 {
			c.velocity = c.velocity.Add(change.Scale(min(1, acceleration*seconds/size)))
		}
	}
	reached := toView(w.walk(fromView(c.position), fromView(c.velocity.Scale(seconds))))
	c.position, c.velocity = reached, reached.Sub(c.position).Scale(1/seconds)
}

func (w *World) placeAvatar(_ *frame, _ lockstep.Seat, place Place) error {
	if !w.External || int(place.Seat) >= len(w.Players) {
		return errors.New("there is no such external avatar")
	}
	p := &w.Players[place.Seat]
	if !p.alive() || p.Jumps != place.Jumps {
		return nil
	}
	vector := func(v [3]int32) fixed.Vec2 { return fixed.Vec2{X: fixed.Num32(v[0]).Num(), Y: fixed.Num32(v[1]).Num()} }
	target := vector(place.Placement.Position)
	p.Body.Velocity = vector(place.Placement.Velocity)
	// A guess at the future may lie inside a wall.
	if w.passable(target) {
		p.Body.Position = target
	} else {
		p.Body.Position = w.walk(p.Body.Position, target.Sub(p.Body.Position))
	}
	return nil
}
