package skirmish

import (
	"math"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
)

// A seatedPlayer plays seat 0 through Controls and Draw.
type seatedPlayer struct {
	table
	device view.Device
	scene  view.Scene
}

func seatPlayer(tb testing.TB) *seatedPlayer {
	p := &seatedPlayer{table: newTable(tb, 2, 1)}
	p.sim.SetPilot(func(pilot *lockstep.Pilot[World, Input]) {
		if pilot.Seat == 0 {
			Game.Controls(pilot, &p.device)
			p.device.Handled()
			p.device.Sampled()
		}
	})
	p.look()
	return p
}

func (p *seatedPlayer) look() {
	p.play(1)
	p.scene.Reset()
	p.sim.Draw(0, &p.scene)
}

func (p *seatedPlayer) tap(key view.Key) {
	p.device.Press(key)
	p.device.Release(key)
	p.look()
}

func (p *seatedPlayer) click(button view.Key, from, to view.Vec) {
	p.device.Clicks = append(p.device.Clicks, view.Click{Button: button, From: from, To: to, Dragged: from != to})
	p.look()
}

func (p *seatedPlayer) selectedShapes() (count int) {
	for _, shape := range p.scene.Shapes {
		if shape.Style&view.Selected != 0 {
			count++
		}
	}
	return count
}

func TestADragSelectsHundredsAndARightClickOrdersThem(t *testing.T) {
	p := seatPlayer(t)
	units, middle := p.army(0, Archer, 400, p.middle()), toView(p.middle())
	enemy := p.army(1, Tank, 1, p.middle().Add(fixed.V2(11, 11)))[0]
	p.click(view.MouseLeft, middle.Add(view.V(20, 20)), middle.Sub(view.V(20, 20)))
	p.require(p.selectedShapes() == 400, "%d are selected", p.selectedShapes())

	at := toView(p.Position.Get(p.row(enemy)))
	p.click(view.MouseRight, at, at)
	for _, id := range units {
		p.require(p.Order.Get(p.row(id)).Target == enemy, "unit %v was not told to attack", id)
	}
	p.require(len(p.scene.Bursts) > 0 && p.scene.Bursts[len(p.scene.Bursts)-1].Kind == view.Mark, "the order left no mark")

	p.tap("KeyX")
	p.require(!p.Order.Get(p.row(units[0])).Active, "the unit did not stop")
	p.click(view.MouseLeft, view.V(math.Inf(1), math.NaN()), view.V(math.Inf(1), math.NaN()))
	p.require(p.selectedShapes() == 0, "a click on nothing left %d selected", p.selectedShapes())
	p.tap("Space")
	p.require(p.selectedShapes() == 400, "Space selected %d", p.selectedShapes())
}

func TestKeysBuildAndTrainAndADenialIsShown(t *testing.T) {
	p := seatPlayer(t)
	site := toView(p.player(0).Home.MoveToward(p.middle(), 8*fixed.One))
	p.tap("KeyT")
	p.click(view.MouseLeft, site, site)
	p.require(p.count(0, Tower) == 1, "no tower was placed")
	p.tap("Digit1")
	p.require(p.player(0).Units == startingWorkers+4, "no workers were queued")
	p.tap("Digit2")
	p.require(strings.Contains(p.scene.HUD.Status, noFactory.String()), "the status is %q", p.scene.HUD.Status)
}

func TestTheCameraPansAndComesHomeAndASpectatorSeesAll(t *testing.T) {
	p := seatPlayer(t)
	home := p.scene.Camera.Center
	p.tap("KeyD")
	p.require(p.scene.Camera.Center.X > home.X, "the camera stayed at %v", p.scene.Camera.Center)
	p.tap("KeyH")
	p.require(p.scene.Camera.Center == home, "the camera is at %v", p.scene.Camera.Center)

	p.scene.Reset()
	p.sim.Draw(lockstep.NoSeat, &p.scene)
	p.require(p.scene.Camera == view.Camera{} && len(p.scene.HUD.Scores) == 2 && len(p.scene.Shapes) >= p.Things.Len(), "a spectator sees %d shapes", len(p.scene.Shapes))
}
