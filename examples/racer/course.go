package racer

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/physics"
)

// A role says what a body is to the game. It goes in the body's tag, with a
// seat or a number, so that a physics event leads straight back to it.
type role uint64

const (
	wallRole role = iota
	carRole
	checkpointRole
	padRole
	crateRole
	coneRole
)

func (r role) tag(number int) uint64 { return uint64(r)<<32 | uint64(number) }

func untag(tag uint64) (role, int) { return role(tag >> 32), int(tag & 0xffff) }

// Categories for collision filters. Sensors ignore all but cars.
const (
	sceneryCategory = 1 << iota
	carCategory
)

const (
	crateHalfSide = 7 * fixed.One / 10
	coneRadius    = 9 * fixed.One / 20
	padHalfLength = 5 * fixed.One / 2
	padHalfWidth  = 2 * fixed.One
	clutterHeaps  = 8
	boostPads     = 4
)

// must is for definitions that the game itself fixes, where an error is a bug.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// buildCourse fills an empty physics world with everything but the cars.
func (w *World) buildCourse() {
	track := w.Track.Get()
	walls := must(w.Physics.AddBody(physics.BodyDef{Tag: wallRole.tag(0)}))
	for _, offset := range [...]fixed.Num{wallOffset, -wallOffset} {
		if err := w.Physics.AddChain(walls, track.wall(offset), physics.ShapeDef{Friction: fixed.One / 20}); err != nil {
			panic(err)
		}
	}
	for number := range checkpoints {
		w.addSensor(checkpointRole.tag(number), track.node(track.checkpoint(number)), 0, fixed.Vec2{X: fixed.Half, Y: wallOffset})
	}
	for number := range boostPads {
		node := track.node(straightest(track, (2*number+1)*len(track.Nodes)/(2*boostPads)))
		w.addSensor(padRole.tag(number), node, w.eitherSide(4*fixed.One), fixed.Vec2{X: padHalfLength, Y: padHalfWidth})
	}
	// The stretch about the starting grid stays clear.
	for heap := range clutterHeaps {
		number := (heap+1)*len(track.Nodes)/(clutterHeaps+2) + w.Dice.IntN(6)
		if heap%2 == 0 {
			w.addCrates(track.node(number))
		} else {
			w.addCones(track, number)
		}
	}
}

// straightest returns the node near a number where the road ahead bends least.
func straightest(track *Track, near int) int {
	best, least := near, fixed.Max
	for number := near - 15; number < near+15; number++ {
		if bend := track.node(number).Bend.Abs() + track.node(number+4).Bend.Abs() + track.node(number+8).Bend.Abs(); bend < least {
			best, least = number, bend
		}
	}
	return best
}

func (w *World) eitherSide(offset fixed.Num) fixed.Num {
	if w.Dice.Bool() {
		return -offset
	}
	return offset
}

func (w *World) addSensor(tag uint64, node Node, offset fixed.Num, half fixed.Vec2) {
	must(w.Physics.Add(
		physics.BodyDef{Position: node.beside(offset), Angle: node.Forward.Angle(), Tag: tag},
		geom.BoxAround(fixed.Vec2{}, half).Shape(),
		physics.ShapeDef{Sensor: true, Filter: physics.Filter{Ignores: sceneryCategory}}))
}

// addCrates stands six crates in a wedge that points at the traffic.
func (w *World) addCrates(node Node) {
	const pitch = 2*crateHalfSide + fixed.One/10
	side := w.eitherSide(4 * fixed.One)
	for row := range fixed.Num(3) {
		for place := range row + 1 {
			position := node.beside(side + place*pitch - row*pitch/2).Add(node.Forward.Scale(row * pitch))
			crate := geom.BoxAround(fixed.Vec2{}, fixed.Vec2{X: crateHalfSide, Y: crateHalfSide}).Shape()
			w.addProp(crateRole, position, node.Forward.Angle(), crate)
		}
	}
}

func (w *World) addCones(track *Track, first int) {
	side := w.eitherSide(fixed.One)
	for i := range 5 {
		w.addProp(coneRole, track.node(first+i).beside(side*fixed.Num(6-i)), 0, geom.Circle(fixed.Vec2{}, coneRadius))
	}
}

// addProp adds a loose object. Damping stands in for its friction on the road.
func (w *World) addProp(r role, position fixed.Vec2, angle fixed.Num, outline geom.Shape) {
	must(w.Physics.Add(
		physics.BodyDef{
			Kind: physics.Dynamic, Position: position, Angle: angle, Tag: r.tag(0),
			LinearDamping: 2 * fixed.One, AngularDamping: 2 * fixed.One,
		},
		outline, physics.ShapeDef{Density: 18 * fixed.One, Friction: fixed.One / 4, Restitution: fixed.Half}))
}
