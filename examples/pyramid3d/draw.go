package pyramid3d

import (
	"fmt"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/view"
)

// reach is how far from the eye a click can set off a blast, in metres.
const reach = 500

var help = []view.Help{{Keys: "Click", Does: "blast"}, {Keys: "Drag", Does: "turn"}, {Keys: "R", Does: "rebuild", Touch: "KeyR"}}

func readControls(p *lockstep.Pilot[World, Input], d *view.Device) {
	for _, click := range d.Clicks {
		if !click.Dragged {
			_ = p.Send(Blast{geom3d.Ray{From: toFixed(click.Ray.From), To: toFixed(click.Ray.At(reach))}})
		}
	}
	if d.Pressed("KeyR", view.PadY) {
		_ = p.Send(Rebuild{})
	}
}

func toFixed(v view.Vec3) fixed.Vec3 {
	return fixed.Vec3{X: fixed.FromFloat(v.X), Y: fixed.FromFloat(v.Y), Z: fixed.FromFloat(v.Z)}
}

func draw(s *lockstep.Sight[World, Input], scene *view.Scene) {
	w, space := s.State, &scene.Space
	layers := float64(w.Layers)
	target := view.Vec3{Y: layers / 3}
	space.Camera = view.Camera3{Eye: target.Add(view.V3(1, 0.5, 1.6).Scale(layers + 2)), Target: target, Orbit: true}
	space.Haze, space.ShadowDistance = 250, 6*layers+12
	space.Add(view.Solid{Pos: view.Vec3{Y: -1}, Size: view.V3(groundRadius.Float(), 1, 0), Color: view.RGB(0xcdbf9f), Grain: 0.2})
	for i, id := range w.Cubes {
		body := w.Physics.Body(id)
		space.Add(view.Solid{
			ID: view.ID(0, uint64(i)), Pos: view.Vec3Of(body.Position), Rotation: view.QuatOf(body.Rotation), Size: view.Vec3{X: 0.5},
			Color: layerColor(float64(body.Tag) / layers), Gloss: 0.2,
		})
	}
	for _, e := range s.Effects {
		at := view.Vec3Of(fixed.Vec3{X: fixed.Num(e.Data[0]), Y: fixed.Num(e.Data[1]), Z: fixed.Num(e.Data[2])})
		space.Burst(view.Burst3{Kind: view.Sparks, Pos: at, Radius: 1.5 * blastRadius.Float(), Color: view.Orange, Shake: 0.5})
		space.Burst(view.Burst3{Kind: view.Wave, Pos: at, Radius: 2 * blastRadius.Float(), Color: view.SeatColor(int(e.Key))})
	}
	scene.HUD.Status = fmt.Sprintf("%d cubes · the top one is at %s m", len(w.Cubes), w.Top().Y.Text(2))
	scene.HUD.Help = help
}

// layerColor runs from blue at height 0, through pink, to yellow at 1.
func layerColor(height float64) view.Color {
	return view.Blue.Mix(view.Pink, 2.5*height).Mix(view.Yellow, 2*height-0.8)
}
