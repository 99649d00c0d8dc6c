package racer

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/physics"
	"github.com/lockstep/lockstep/view"
)

// Groups of shape ids.
const (
	carGroup = iota
	flameGroup
	lampGroup
	propGroup
	propTopGroup
)

const (
	tyreMarks     = 400
	markTicks     = 3
	lookAheadTime = 0.5 // in seconds of the car's motion
	cameraEase    = 0.05
)

// viewer is what one screen remembers. None of it is state, so a rollback leaves it alone.
type viewer struct {
	scenery *scenery
	lead    view.Vec // of the camera over the car
	zoom    float64
	marks   view.Scene // the newest tyre marks
	marked  lockstep.Tick
}

func draw(s *sight, scene *view.Scene) {
	w, v := s.State, lockstep.Remember[viewer](s.Memory)
	if track := w.Track.Get(); v.scenery == nil || v.scenery.circuit != track.Circuit {
		*v = viewer{scenery: newScenery(track)}
	}
	order := w.seatsBy(aheadOf)
	look := themes[v.scenery.circuit]
	scene.Sky, scene.Ground, scene.Tiles = look.land, look.land.Mix(view.Black, 0.15), v.scenery.tiles
	v.aimCamera(s, scene, order)

	addVisible(scene, &v.scenery.ground)
	v.markSkids(s, scene)
	addVisible(scene, &v.marks)
	drawProps(s, scene)
	for _, seat := range order {
		drawCar(s, scene, seat)
	}
	addVisible(scene, &v.scenery.above)
	for _, e := range s.Effects {
		drawEffect(s, scene, e)
	}
	drawHUD(s, scene, order)
}

// ownCar returns the viewer's car, or nil for a spectator.
func ownCar(s *sight) *Car {
	if s.Seat == lockstep.NoSeat || !s.State.Cars[s.Seat].Entered {
		return nil
	}
	return &s.State.Cars[s.Seat]
}

// aimCamera looks ahead of the viewer's car, or of the leader, and pulls back with speed.
func (v *viewer) aimCamera(s *sight, scene *view.Scene, order []int) {
	car, body := ownCar(s), physics.Body{Position: s.State.Track.Get().node(0).Position}
	if car == nil && len(order) > 0 {
		car = &s.State.Cars[order[0]]
	}
	if car != nil {
		body = s.State.Physics.Body(car.Vehicle.Body)
	}
	velocity := point(body.Velocity)
	v.lead = v.lead.Add(velocity.Scale(lookAheadTime).Sub(v.lead).Scale(cameraEase))
	v.zoom += (velocity.Len() - v.zoom) * cameraEase / 3
	size := 52 + v.zoom*0.6
	scene.Camera = view.Camera{Center: point(body.Position).Add(v.lead), Size: view.V(size, size), Minimap: true}
}

// markSkids leaves rubber and smoke behind the rear wheels of sliding cars.
func (v *viewer) markSkids(s *sight, scene *view.Scene) {
	if s.Tick/markTicks == v.marked {
		return
	}
	v.marked = s.Tick / markTicks
	for seat := range s.State.Cars {
		car := &s.State.Cars[seat]
		if !car.Entered || car.Vehicle.Skid < driftSkid/2 && !car.Braking {
			continue
		}
		body := s.State.Physics.Body(car.Vehicle.Body)
		for _, side := range [...]float64{-0.8, 0.8} {
			wheel := offset(point(body.Position), body.Angle.Float(), -1.3, side)
			v.marks.Line(0, wheel, wheel.Sub(point(body.Velocity).Scale(float64(markTicks)/tickRate)), 0.3, view.Black.Alpha(0.3))
			if car.Vehicle.Skid > driftSkid {
				scene.Burst(view.Burst{Kind: view.Puff, Pos: wheel, Radius: 1.2, Color: view.White.Alpha(0.3)})
			}
		}
	}
	if extra := len(v.marks.Shapes) - tyreMarks; extra > 0 {
		v.marks.Shapes = append(v.marks.Shapes[:0], v.marks.Shapes[extra:]...)
	}
}

func drawProps(s *sight, scene *view.Scene) {
	number := uint64(s.State.Race) << 16 // new ids, so nothing glides between circuits
	for id := range s.State.Physics.Bodies() {
		number++
		body := s.State.Physics.Body(id)
		shape := view.Shape{ID: view.ID(propGroup, number), Pos: point(body.Position), Angle: body.Angle.Float()}
		top := shape
		top.ID = view.ID(propTopGroup, number)
		switch kind, _ := untag(body.Tag); kind {
		case crateRole:
			shape.Kind, shape.Size.X, shape.Color = view.Box, crateHalfSide.Float(), view.RGB(0xc8934f)
			top.Kind, top.Size.X, top.Color, top.Style = view.Box, 0.45, view.RGB(0x9c6a33), view.Flat
		case coneRole:
			shape.Size.X, shape.Color = coneRadius.Float(), view.RGB(0xff7a29)
			top.Size.X, top.Color, top.Style = 0.18, view.White, view.Flat
		case padRole:
			drawPad(s, scene, shape)
			continue
		default:
			continue
		}
		scene.Add(shape)
		scene.Add(top)
	}
}

func drawPad(s *sight, scene *view.Scene, pad view.Shape) {
	pad.Kind, pad.Style, pad.Glow = view.Box, view.Flat, 0.4
	pad.Size, pad.Color = view.V(padHalfLength.Float(), padHalfWidth.Float()), view.RGB(0x12697d)
	scene.Add(pad)
	for arrow := range 3 {
		color := view.Cyan
		if int(s.Tick)/8%3 == arrow {
			color = view.White
		}
		scene.Add(view.Shape{
			Kind: view.Triangle, Style: view.Flat, Color: color, Size: view.V(0.75, 1.5),
			Pos: offset(pad.Pos, pad.Angle, 1.5*float64(arrow-1), 0), Angle: pad.Angle,
		})
	}
}

func drawCar(s *sight, scene *view.Scene, seat int) {
	car := &s.State.Cars[seat]
	body := s.State.Physics.Body(car.Vehicle.Body)
	at, angle := point(body.Position), body.Angle.Float()
	// A new race or a rescue makes a new id, so the car is not drawn sliding there.
	number := uint64(s.State.Race)<<24 | uint64(car.Rescues)<<4 | uint64(seat)
	if car.Boosting {
		length := 1.3 + 0.25*float64(s.Tick%3)
		scene.Add(view.Shape{
			ID: view.ID(flameGroup, number), Style: view.Flat, Color: view.Orange, Glow: 1,
			Pos: offset(at, angle, -1.8-length, 0), Size: view.V(length, 0.4), Angle: angle,
		})
	}
	shape := view.Shape{
		ID: view.ID(carGroup, number), Kind: view.Car, Color: view.SeatColor(seat),
		Pos: at, Size: view.V(carHalfLength.Float(), carHalfWidth.Float()), Angle: angle,
	}
	if car == ownCar(s) {
		shape.Style = view.Selected
	}
	scene.Add(shape)
	if car.Braking {
		scene.Add(view.Shape{
			ID: view.ID(lampGroup, number), Kind: view.Capsule, Style: view.Flat, Color: view.Red, Glow: 1,
			Pos: offset(at, angle, -1.9, 0), Size: view.V(0.15, 0.8), Angle: angle,
		})
	}
	if car == ownCar(s) && s.State.Clock < tickRate {
		scene.Label(view.Label{ID: shape.ID, Pos: at.Add(view.V(0, -3)), Text: "You", Color: shape.Color})
	}
}

func drawEffect(s *sight, scene *view.Scene, e lockstep.Effect) {
	at := point(fixed.Vec2{X: fixed.Num(e.Data[0]), Y: fixed.Num(e.Data[1])})
	switch e.Kind {
	case crashEffect:
		force := min(fixed.Num(e.Data[2]).Float()/30, 1)
		burst := view.Burst{Kind: view.Sparks, Pos: at, Radius: 1.5 + 3*force, Color: view.Yellow}
		if role(e.Data[3]) >= crateRole {
			burst.Color, force = view.RGB(0xc8934f), force/5
		}
		if car := ownCar(s); car != nil && point(s.State.Physics.Body(car.Vehicle.Body).Position).Sub(at).Len() < 4 {
			burst.Shake = force * 0.7
		}
		scene.Burst(burst)
	case padEffect:
		scene.Burst(view.Burst{Kind: view.Wave, Pos: at, Radius: 5, Color: view.Cyan})
	case lapEffect:
		if lockstep.Seat(e.Key) == s.Seat {
			scene.Burst(view.Burst{Kind: view.Wave, Pos: at, Radius: 12, Color: view.White, Text: clock(int(e.Data[2]))})
		}
	}
}
