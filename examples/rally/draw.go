package rally

import (
	"math"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
)

type sight = lockstep.Sight[World, Input]

// Groups of solids' ids.
const (
	carGroup = iota
	wheelGroup
	partGroup
	crateGroup
)

const (
	maxTyreMarks = 400
	trailTicks   = 4 // between puffs of dust, and between tyre marks
)

var skyward = view.Vec3{Y: 1}

// tyreMark is a level square, to be stretched.
var tyreMark = view.Mesh{
	Vertices:  []view.Vec3{{X: -1, Z: -1}, {X: -1, Z: 1}, {X: 1, Z: 1}, {X: 1, Z: -1}},
	Triangles: [][3]int32{{0, 1, 2}, {0, 2, 3}},
}

// viewer is what one screen remembers. None of it is state, so a rollback leaves it alone.
type viewer struct {
	scenery *scenery
	cars    *carModel
	crate   *view.Mesh

	chase view.Chase
	rush  float64 // how fast the followed car seems, from 0 to about 1
	drawn lockstep.Tick

	marks   []view.Solid
	skids   map[uint64]view.Vec3 // where each sliding wheel last left a mark
	trailed lockstep.Tick
}

func draw(s *sight, scene *view.Scene) {
	w, v := s.State, lockstep.Remember[viewer](s.Memory)
	if track := w.Track.Get(); v.scenery == nil || v.scenery.track.Circuit != track.Circuit {
		*v = viewer{scenery: newScenery(track), cars: newCarModel(), crate: newCrate()}
	}
	order := w.standings()
	space := &scene.Space
	v.aimCamera(s, space, order)
	for _, seat := range order {
		v.drawCar(s, scene, seat)
	}
	for i, id := range w.Crates {
		body := w.Physics.Body(id)
		space.Add(view.Solid{
			ID: view.ID(crateGroup, uint64(i)), Mesh: v.crate, Size: view.Vec3{X: crateHalf.Float()}, Grain: 0.3,
			Pos: view.Vec3Of(body.Position), Rotation: view.QuatOf(body.Rotation),
		})
	}
	v.scenery.draw(scene)
	if s.Tick/trailTicks != v.trailed/trailTicks {
		v.trailed = s.Tick
		v.leaveTrails(w, space, order)
	}
	space.Solids = append(space.Solids, v.marks...)
	for _, e := range s.Effects {
		v.drawEffect(s, space, e)
	}
	drawHUD(s, &scene.HUD, order)
	v.drawn = s.Tick
}

// ownCar returns the viewer's car, or nil for a spectator.
func ownCar(s *sight) *Car {
	if s.Seat == lockstep.NoSeat || !s.State.Cars[s.Seat].Entered {
		return nil
	}
	return &s.State.Cars[s.Seat]
}

// aimCamera chases the viewer's car, or the leader, and widens with speed.
func (v *viewer) aimCamera(s *sight, space *view.Space, order []int) {
	car, start := ownCar(s), s.State.Track.Get().node(0)
	if car == nil && len(order) > 0 {
		car = &s.State.Cars[order[0]]
	}
	position, forward, rush := view.Vec3Of(start.Position), view.Vec3Of(start.Forward), 0.0
	if car != nil {
		body := s.State.Physics.Body(car.Vehicle.Body)
		velocity := view.Vec3Of(body.Velocity)
		position, forward, rush = view.Vec3Of(body.Position), view.QuatOf(body.Rotation).Rotate(view.Vec3{Z: 1}), velocity.Len()/50
		// Looking partly along the way that it goes shows a slide from the side.
		if velocity.Dot(forward) > 0 {
			forward = forward.Add(velocity.Scale(1.0 / 20))
		}
		if car.Boosting {
			rush += 0.4
		}
	}
	v.rush += (rush - v.rush) * min(math.Abs(float64(s.Tick)-float64(v.drawn))/20, 1)
	v.chase.Distance, v.chase.Height, v.chase.HalfLife = 8.5-1.5*v.rush, 2.8, 110*time.Millisecond
	space.Camera = v.chase.Follow(position, forward, time.Duration(s.Tick)*time.Second/tickRate)
	space.Camera.FieldOfView, space.Camera.Orbit = 0.95+0.25*v.rush, ownCar(s) == nil
	space.Camera.Eye.Y = max(space.Camera.Eye.Y, v.scenery.onLand(space.Camera.Eye).Y+2)
}

func (v *viewer) drawCar(s *sight, scene *view.Scene, seat int) {
	car, space, color := &s.State.Cars[seat], &scene.Space, view.SeatColor(seat)
	body := s.State.Physics.Body(car.Vehicle.Body)
	id, position := view.ID(carGroup, uint64(seat)), view.Vec3Of(body.Position)
	space.Add(view.Solid{ID: id, Mesh: &v.cars.paint.Mesh, Color: color, Gloss: 0.7, Pos: position, Rotation: view.QuatOf(body.Rotation)})
	parts := []view.Solid{{Mesh: &v.cars.trim.Mesh, Gloss: 0.8}, {Mesh: &v.cars.lamps.Mesh, Glow: 0.15}}
	if front := car.Vehicle.Wheels[0]; front.Traction.Float()*car.Vehicle.Speed.Float() < -20_000 || s.State.Phase == Countdown {
		parts[1].Glow = 1 // it is braking
	}
	if car.Boosting {
		length := 0.55 + 0.15*math.Sin(float64(s.Tick)*2.3)
		for _, x := range []float64{-0.42, 0.42} {
			parts = append(parts, view.Solid{
				Kind: view.Cone, Pos: view.V3(x, -0.3, -1.95-length), Rotation: view.Turn(view.Vec3{X: 1}, -math.Pi/2),
				Size: view.V3(0.15, length, 0), Color: view.Orange.Alpha(0.9), Glow: 1,
			})
		}
	}
	for i, part := range parts {
		part.ID, part.Parent = view.ID(partGroup, uint64(seat<<8|i)), id
		space.Add(part)
	}
	for i, wheel := range car.Vehicle.Wheels {
		space.Add(view.Solid{
			ID: wheelID(seat, i), Parent: id, Mesh: &v.cars.wheel.Mesh, Pos: view.Vec3Of(wheel.Hub),
			Rotation: view.Turn(skyward, -wheel.Steer.Float()).Mul(view.Turn(view.Vec3{X: 1}, wheel.Angle.Float())),
		})
	}
	if car != ownCar(s) && position.Sub(space.Camera.Eye).Len() < 45 {
		space.Label(view.Label3{Follows: id, Pos: view.Vec3{Y: 1.5}, Text: driver(s, seat), Color: color})
	}
	scene.Add(view.Shape{Kind: view.Car, Pos: view.V(position.X, position.Z), Size: view.Vec{X: 2}, Color: color})
}

func wheelID(seat, wheel int) uint64 { return view.ID(wheelGroup, uint64(seat<<8|wheel)) }

// leaveTrails raises dust behind the rear wheels, and marks the road where they slide.
func (v *viewer) leaveTrails(w *World, space *view.Space, seats []int) {
	skids := map[uint64]view.Vec3{}
	for _, seat := range seats {
		car := &w.Cars[seat]
		for i, wheel := range car.Vehicle.Wheels[2:] {
			if wheel.Ground == 0 {
				continue
			}
			at, sliding := view.Vec3Of(wheel.Point), wheel.Skid > 2*one
			if sliding || car.offRoad() && car.Vehicle.Speed.Abs() > 5*one {
				space.Burst(view.Burst3{Kind: view.Puff, Pos: at.Add(view.Vec3{Y: 0.2}), Radius: 0.9, Color: v.scenery.dust})
			}
			if sliding {
				skids[wheelID(seat, i)] = at
				if from, going := v.skids[wheelID(seat, i)]; going {
					v.mark(from, at)
				}
			}
		}
	}
	v.skids = skids
	v.marks = slices.Delete(v.marks, 0, max(len(v.marks)-maxTyreMarks, 0))
}

func (v *viewer) mark(from, to view.Vec3) {
	way := to.Sub(from)
	if length := way.Len(); length > 0.05 && length < 12 {
		v.marks = append(v.marks, view.Solid{
			Mesh: &tyreMark, Pos: from.Lerp(to, 0.5).Add(view.Vec3{Y: 0.08}), Size: view.V3(0.15, 1, length/2), Color: view.Black.Alpha(0.4),
			Rotation: view.Turn(skyward, math.Atan2(way.X, way.Z)).Mul(view.Turn(view.Vec3{X: 1}, -math.Asin(way.Y/length))),
		})
	}
}

func (v *viewer) drawEffect(s *sight, space *view.Space, e lockstep.Effect) {
	at := view.Vec3Of(fixed.Vec3{X: fixed.Num(e.Data[0]), Y: fixed.Num(e.Data[1]), Z: fixed.Num(e.Data[2])})
	number := e.Data[3]
	near := max(1-at.Sub(space.Camera.Target).Len()/8, 0)
	switch e.Kind {
	case crashEffect:
		force := min(fixed.Num(number).Float()/20, 1)
		space.Burst(view.Burst3{Kind: view.Sparks, Pos: at, Radius: 1 + 2*force, Color: view.Orange, Shake: force * near})
	case crateEffect:
		space.Burst(view.Burst3{Kind: view.Sparks, Pos: at, Radius: 2, Color: view.Yellow, Shake: 0.3 * near})
	case landingEffect:
		burst := view.Burst3{Kind: view.Puff, Pos: at.Sub(skyward), Radius: 2, Color: v.scenery.dust, Shake: 0.5 * near}
		if e.Key == uint64(s.Seat) {
			burst.Text = clock(int(number)) + " s in the air"
		}
		space.Burst(burst)
	}
}

// newCrate returns a framed wooden box, from -1 to 1.
func newCrate() *view.Mesh {
	const frameColor = 0x9a6630ff
	var m model
	m.box(0xd9a35bff, view.Vec3{}, view.V3(0.92, 0.92, 0.92))
	for _, a := range []float64{-0.86, 0.86} {
		for _, b := range []float64{-0.86, 0.86} {
			m.box(frameColor, view.V3(0, a, b), view.V3(1, 0.14, 0.14))
			m.box(frameColor, view.V3(a, 0, b), view.V3(0.14, 0.72, 0.14))
			m.box(frameColor, view.V3(a, b, 0), view.V3(0.14, 0.14, 0.72))
		}
	}
	return &m.Mesh
}
