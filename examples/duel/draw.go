package duel

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
)

// Drawing changes no state, so it is free to use floats.

// Shapes' ids come in these groups.
const (
	groupBody = iota
	groupShot
)

func point(v fixed.Vec2) view.Vec { return view.V(v.X.Float(), v.Y.Float()) }

func draw(sight *lockstep.Sight[World, Input], scene *view.Scene) {
	w := sight.State
	drawStage(scene)
	scene.HUD = view.HUD{Status: w.status(), Banner: w.banner(sight.Players), Help: help, Stick: true}
	for seat := range w.Fighters {
		f, own := &w.Fighters[seat], lockstep.Seat(seat) == sight.Seat
		if !f.InPlay {
			continue
		}
		drawFighter(scene, f, seat, sight.Tick, own)
		wins := min(int(f.Wins), winsForSet)
		scene.HUD.Scores = append(scene.HUD.Scores, view.Score{
			Name: nameOf(sight.Players, seat), Color: view.SeatColor(seat), Own: own,
			Value: strings.Repeat("●", wins) + strings.Repeat("○", winsForSet-wins),
			Bar:   max(float64(f.Health)/maxHealth, 0.001), // 0 would hide it
		})
		if own {
			scene.HUD.Meters = []view.Meter{{Name: "guard", Fill: float64(f.Guard) / maxGuard, Color: view.Cyan}}
		}
	}
	for seat, shot := range w.Shots {
		if shot.Facing != 0 {
			drawShot(scene, shot, seat)
		}
	}
	for _, effect := range sight.Effects {
		drawEffect(scene, effect)
	}
}

func drawStage(scene *view.Scene) {
	scene.Camera = view.Camera{Center: view.V(0, 3.9), Size: view.V(20, 11.6), YUp: true}
	scene.Sky, scene.Ground = view.RGB(0x141233), view.RGB(0x8a3f5c)
	slab := func(left, right, bottom, top float64, color view.Color) {
		scene.Add(view.Shape{
			Kind: view.Box, Style: view.Flat, Color: color,
			Pos: view.V((left+right)/2, (bottom+top)/2), Size: view.V((right-left)/2, (top-bottom)/2),
		})
	}
	scene.Add(view.Shape{Pos: view.V(5.6, 6.4), Size: view.Vec{X: 1.1}, Style: view.Flat, Color: view.RGB(0xffe3b8).Alpha(0.85), Glow: 0.6})
	for row, color := range []view.Color{view.RGB(0x452a55), view.RGB(0x2c1f45)} {
		for i := -4; i <= 4; i++ {
			height := float64(5-2*row) + float64((i*i+3*i+row+40)%4)/2
			scene.Add(view.Shape{
				Kind: view.Diamond, Style: view.Flat, Color: color,
				Pos: view.V(float64(5*i+2*row), 0), Size: view.V(5, height),
			})
		}
	}
	edge, trim, stone := stageHalfWidth.Float(), view.RGB(0xffb27a), view.RGB(0x16132b)
	slab(-40, 40, -20, 0, stone)
	slab(-edge, edge, -0.1, 0, trim)
	for _, side := range []float64{-edge - 0.2, edge + 0.2} {
		slab(side-0.2, side+0.2, -0.1, 5.5, stone)
		scene.Add(view.Shape{Kind: view.Hexagon, Style: view.Flat, Pos: view.V(side, 5.8), Size: view.Vec{X: 0.26}, Color: trim, Glow: 0.8})
	}
	for _, l := range ledges {
		left, right, top := l.left.Float(), l.right.Float(), l.top.Float()
		slab(left, right, top-0.28, top, stone)
		slab(left, right, top-0.07, top, trim)
	}
}

func drawShot(scene *view.Scene, shot Shot, seat int) {
	color, radius := view.SeatColor(seat).Mix(view.White, 0.4), moves[Cast].radius.Float()
	const tail = 4
	for i := range tail {
		fade := 1 - float64(i)/tail
		scene.Add(view.Shape{
			// The tick in the id keeps a new shot from gliding in from where the last one died.
			ID: view.ID(groupShot, (uint64(shot.Fired)*maxFighters+uint64(seat))*tail+uint64(i)), Style: view.Flat,
			Pos: point(shot.Pos).Sub(view.V(0.2*float64(i)*float64(shot.Facing), 0)), Size: view.Vec{X: radius * fade},
			Color: color.Alpha(fade), Glow: float32(fade),
		})
	}
}

func drawEffect(scene *view.Scene, e lockstep.Effect) {
	at := point(fixed.Vec2{X: fixed.Num(e.Data[0]), Y: fixed.Num(e.Data[1])})
	switch damage := e.Data[3]; e.Kind {
	case EffectHit:
		scene.Burst(view.Burst{Kind: view.Sparks, Pos: at, Radius: 1, Color: view.Yellow, Text: strconv.FormatInt(damage, 10), Shake: float64(damage) / 40})
	case EffectBlock:
		scene.Burst(view.Burst{Kind: view.Wave, Pos: at, Radius: 0.7, Color: view.Cyan})
	case EffectJump:
		scene.Burst(view.Burst{Kind: view.Puff, Pos: at, Radius: 0.5, Color: view.White.Alpha(0.5)})
	case EffectKnockout:
		scene.Burst(view.Burst{Kind: view.Wave, Pos: at, Radius: 5, Color: view.SeatColor(int(e.Data[2])), Shake: 1})
	}
}

func nameOf(players []lockstep.Player, seat int) string {
	return cmp.Or(players[seat].Name, fmt.Sprintf("Player %d", seat+1))
}

func (w *World) status() string {
	if w.Phase != Fight {
		return fmt.Sprintf("Round %d", w.Round)
	}
	return fmt.Sprintf("Round %d · %d", w.Round, (w.TicksLeft+ticksPerSecond-1)/ticksPerSecond)
}

func (w *World) banner(players []lockstep.Player) string {
	switch {
	case w.Phase == Ready:
		return "Ready"
	case w.Phase == Fight && w.TicksLeft > fightTicks-ticksPerSecond/2:
		return "Fight!"
	case w.Phase == Fight || w.TicksLeft > overTicks-ticksPerSecond/3:
		// A third of a second outlasts the prediction window, so a knockout
		// that was only a wrong guess is never announced.
		return ""
	case w.Winner < 0:
		return "Draw"
	case w.setWon():
		return nameOf(players, int(w.Winner)) + " takes the set"
	}
	return nameOf(players, int(w.Winner)) + " wins"
}
