package rally

import (
	"slices"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/view"
)

func TestTheDrawnLandIsTheOneThatCarsDriveOn(t *testing.T) {
	w := start(2, "ridge", "1").State()
	track := w.Track.Get()
	drawn := newScenery(track)
	for number := range track.Nodes {
		p := track.node(number).beside(roadHalfWidth + 4*one)
		hit, _ := w.Physics.CastRay(geom3d.Ray{From: p.Add(up.Scale(5 * one)), To: p.Sub(up.Scale(5 * one))}, physics3d.QueryFilter{})
		if gap := drawn.onLand(view.Vec3Of(p)).Sub(view.Vec3Of(hit.Point)).Len(); gap > 0.001 {
			t.Fatalf("beside node %d the drawn land is %v m from the real one", number, gap)
		}
	}
}

func TestEveryViewerSeesAWholeRaceFromAboveGround(t *testing.T) {
	sim := start(3, "meadow", "1")
	sim.SetPilot(Game.Bot)
	banners := map[string]bool{}
	var scene view.Scene
	for sim.State().Race == 0 {
		must(sim.Advance())
		for _, seat := range []lockstep.Seat{lockstep.NoSeat, 2} {
			scene.Reset()
			sim.Draw(seat, &scene)
			banners[scene.HUD.Banner] = true
			camera := scene.Space.Camera
			ray := geom3d.Ray{From: fixedOf(camera.Eye), To: fixedOf(camera.Eye.Sub(view.Vec3{Y: 60}))}
			if _, aboveGround := sim.State().Physics.CastRay(ray, physics3d.QueryFilter{}); !aboveGround {
				t.Fatalf("on tick %d the eye of seat %d is at %v, with no ground under it", sim.Tick(), seat, camera.Eye)
			}
		}
	}
	won := slices.ContainsFunc([]string{"Driver 1 wins", "Driver 2 wins", "Driver 3 wins"}, func(text string) bool { return banners[text] })
	if !banners["3"] || !banners["Go!"] || !won {
		t.Errorf("the banners were %v", banners)
	}
}

func fixedOf(v view.Vec3) fixed.Vec3 {
	return fixed.Vec3{X: fixed.FromFloat(v.X), Y: fixed.FromFloat(v.Y), Z: fixed.FromFloat(v.Z)}
}
