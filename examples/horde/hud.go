package horde

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
)

func drawHUD(s *sight, hud *view.HUD, own Body) {
	w := s.State
	hud.Status = fmt.Sprintf("Night %d · %d zombies", w.night(), w.Zombies.Alive())
	switch {
	case w.Onset == 0:
		hud.Banner = "They are coming"
	case w.night() > 1 && w.Clock%nightTime < 2*time.Second:
		hud.Banner = fmt.Sprintf("Night %d", w.night())
	}
	for i := range w.Players {
		if p, seat := &w.Players[i], lockstep.Seat(i); p.Playing {
			hud.Scores = append(hud.Scores, view.Score{
				Name: playerName(s, seat), Value: fmt.Sprintf("%d · level %d", p.Score, p.Level),
				Color: view.SeatColor(i), Bar: p.Health.Float() / fullHealth.Float(), Own: seat == s.Seat,
			})
		}
	}
	if s.Seat == lockstep.NoSeat || !w.Players[s.Seat].Playing {
		return
	}

	p, element := &w.Players[s.Seat], lockstep.Remember[caster](s.Memory).element
	hud.Status += fmt.Sprintf(" · streak %d, best %d", p.Streak, p.BestStreak)
	if wait := math.Ceil(p.Respawn.Seconds()); wait > 0 && p.Streak > 0 && p.Streak == p.BestStreak {
		hud.Banner = fmt.Sprintf("New best: %d! Back in %.0f", p.Streak, wait)
	} else if wait > 0 {
		hud.Banner = fmt.Sprintf("Overrun. Back in %.0f", wait)
	}
	hud.Meters = []view.Meter{
		{Name: "Health", Fill: p.Health.Float() / fullHealth.Float(), Color: view.Green},
		{Name: "Dash", Fill: 1 - own.Recharge.Seconds()/dashCooldown.Seconds(), Color: view.Blue},
		{
			Name: fmt.Sprintf("%s %d", element.rules().name, p.Level), Color: elementColors[element],
			Fill: min(1, float64(p.Experience)/float64(max(1, p.experienceNeeded()))),
		},
	}
	hud.Help, hud.Stick = help, true
}

func playerName(s *sight, seat lockstep.Seat) string {
	name, absent := "", false
	if int(seat) < len(s.Players) {
		name, absent = s.Players[seat].Name, s.Players[seat].Status == lockstep.StatusAbsent
	}
	if name == "" {
		name = fmt.Sprintf("Player %d", seat+1)
	}
	if absent {
		name += " (away)"
	}
	return name
}

// drawEffects starts an animation for each effect since the last picture.
func drawEffects(s *sight, scene *view.Scene, own Body) {
	w := s.State
	// The viewer's own aura is shown when it is sent, round the avatar as drawn.
	// It runs on the tick of the input sent with it, so that is where it will land.
	auras := lockstep.Remember[caster](s.Memory)
	if auras.unseen && w.Players[s.Seat].alive() {
		radius := w.Players[s.Seat].auraRadius(auras.element)
		scene.Burst(view.Burst{Kind: view.Wave, Pos: toView(own.Position), Radius: radius.Float(), Color: elementColors[auras.element]})
	}
	auras.unseen = false

	for _, effect := range s.Effects {
		at := fixed.Vec2{X: fixed.Num(effect.Data[0]), Y: fixed.Num(effect.Data[1])}
		if !at.Within(own.Position, drawRadius) {
			continue
		}
		burst := view.Burst{Kind: view.Wave, Pos: toView(at), Radius: 3}
		detail, seat := effect.Data[2], lockstep.Seat(effect.Key)
		switch effect.Kind {
		case auraEffect:
			burst.Color, burst.Radius = elementColors[detail], w.Players[seat].auraRadius(Element(detail)).Float()
			if kills := effect.Data[3]; seat == s.Seat && auras.sent && kills == 0 {
				continue
			} else if seat == s.Seat && auras.sent {
				burst.Kind, burst.Radius, burst.Text = view.Sparks, 1, "×"+strconv.FormatInt(kills, 10)
			}
		case blastEffect:
			burst.Color, burst.Radius = view.White, fixed.Num(detail).Float()
			if at.Within(own.Position, 2*fixed.Num(detail)) {
				burst.Shake = min(1, burst.Radius/16)
			}
			scene.Burst(view.Burst{Kind: view.Sparks, Pos: burst.Pos, Radius: burst.Radius, Color: view.Orange})
		case killEffect:
			kind := Kind(detail) % kindCount
			burst.Kind, burst.Color, burst.Radius = view.Sparks, kindColors[kind], 3*kindRadii[kind]
		case dashEffect:
			burst.Kind, burst.Color, burst.Radius = view.Puff, view.SeatColor(int(seat)), 1.5
		case fallEffect:
			burst.Kind, burst.Color, burst.Radius = view.Sparks, view.SeatColor(int(seat)), 5
			if seat == s.Seat {
				burst.Shake = 1
			}
		case levelEffect:
			burst.Color, burst.Text = view.SeatColor(int(seat)), fmt.Sprintf("Level %d", detail)
		case healEffect:
			burst.Color, burst.Text = view.Pink, "Healed"
		case gateEffect:
			burst.Kind, burst.Color = view.Puff, view.Gray
		}
		scene.Burst(burst)
	}
}
