package skirmish

import (
	"fmt"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/view"
)

// overlays draws the rally flag, the selection box and the building to be placed.
func (p painter) overlays() {
	if p.sight.Seat == lockstep.NoSeat || !p.player(Owner(p.sight.Seat)).Playing {
		return
	}
	own := Owner(p.sight.Seat)
	rally := toView(p.player(own).Rally)
	p.scene.Line(0, rally, rally.Add(view.V(0, -1.8)), 0.12, view.White)
	p.scene.Add(view.Shape{Kind: view.Triangle, Pos: rally.Add(view.V(0.5, -1.4)), Size: view.V(0.55, 0.4), Color: view.SeatColor(int(own))})

	box := view.Shape{Kind: view.Box, Color: view.White}
	switch {
	case p.placing.isBuilding():
		plan, at := p.blueprint(p.placing), p.onMap(toFixed(p.pointer))
		centre, _, _ := footprint(at, plan.Body.Radius)
		box.Pos, box.Size, box.Color = toView(centre), view.Vec{X: plan.Body.Radius.Float()}, view.Green
		if why := p.mayBuild(own, plan, at); why != allowed {
			box.Color = view.Red
			p.scene.Label(view.Label{Pos: box.Pos.Add(view.V(0, -box.Size.X-1)), Text: why.String()})
		}
	case p.dragging:
		half := p.pointer.Sub(p.dragFrom).Scale(0.5)
		box.Pos, box.Size = p.dragFrom.Add(half), view.V(max(half.X, -half.X, 0.01), max(half.Y, -half.Y, 0.01))
	default:
		return
	}
	fill := box
	fill.Style, fill.Color, box.Style = view.Flat, box.Color.Alpha(0.15), view.Outline
	p.scene.Add(fill)
	p.scene.Add(box)
}

func (p painter) hud() {
	hud := &p.scene.HUD
	seconds := int(p.sight.Tick-p.RoundStart) / second
	hud.Status = fmt.Sprintf("Round %d · %d:%02d", p.Round, seconds/60, seconds%60)
	for _, player := range p.sight.Players {
		if !player.Status.Taken() {
			continue
		}
		side, name := p.player(Owner(player.Seat)), player.Name
		if name == "" {
			name = fmt.Sprint("Player ", player.Seat+1)
		}
		score := view.Score{
			Name: name, Value: fmt.Sprintf("%d units", side.Units), Bar: float64(side.Units) / maxUnits,
			Color: view.SeatColor(int(player.Seat)), Own: player.Seat == p.sight.Seat,
		}
		if !side.Playing {
			score.Value = "out"
		}
		if side.Wins > 0 {
			score.Value += fmt.Sprintf(" · %d won", side.Wins)
		}
		hud.Scores = append(hud.Scores, score)
		if p.Over && p.Winner == player.Seat {
			hud.Banner = name + " wins"
		}
	}
	if p.Over && p.Winner == lockstep.NoSeat {
		hud.Banner = "A draw"
	}
	if p.sight.Seat != lockstep.NoSeat {
		p.playersHUD(p.player(Owner(p.sight.Seat)))
	}
}

func (p painter) playersHUD(side *Player) {
	hud := &p.scene.HUD
	switch {
	case p.sight.Tick < p.noticeUntil:
		hud.Status = p.notice
	case !side.Playing && !p.Over:
		hud.Status += " · You are back in the next round"
	case len(p.selected) > 0:
		hud.Status += fmt.Sprintf(" · %d selected", len(p.selected))
	}
	hud.Meters = []view.Meter{
		{Name: fmt.Sprint("Ore ", side.Ore), Fill: min(float64(side.Ore)/1000, 1), Color: oreColor},
		{Name: fmt.Sprintf("Units %d/%d", side.Units, maxUnits), Fill: float64(side.Units) / maxUnits, Color: view.SeatColor(int(p.sight.Seat))},
	}
	hud.Help = []view.Help{
		{Keys: "Drag", Does: "select"},
		{Keys: "Space", Does: "army", Touch: "Space"},
		{Keys: "Right click", Does: "order"},
	}
	for i, key := range buyKeys {
		does := fmt.Sprintf("%v %d", Kind(i), p.blueprint(Kind(i)).Ore)
		hud.Help = append(hud.Help, view.Help{Keys: string(key[len(key)-1:]), Does: does, Touch: key})
	}
	hud.Help = append(hud.Help, view.Help{Keys: "R", Does: "rally"}, view.Help{Keys: "WASD", Does: "look"})
}
