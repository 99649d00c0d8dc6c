package racer

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/lockstep/lockstep/view"
)

const speedometerTop = 52 // m/s

func drawHUD(s *sight, scene *view.Scene, order []int) {
	w, hud := s.State, &scene.HUD
	hud.Help, hud.Stick = help, true
	hud.Status = fmt.Sprintf("Race %d · %s", w.Race+1, themes[w.Track.Get().Circuit].title)
	distance := float64(w.RaceLaps * len(w.Track.Get().Nodes))
	for place, seat := range order {
		car := &w.Cars[seat]
		hud.Scores = append(hud.Scores, view.Score{
			Name: fmt.Sprintf("%d  %s", place+1, driver(s, seat)), Value: fmt.Sprintf("%d pts", car.Points),
			Color: view.SeatColor(seat), Bar: max(0.01, min(car.Progress.Float()/distance, 1)), Own: car == ownCar(s),
		})
	}
	hud.Banner = banner(s, order)

	car := ownCar(s)
	if car == nil {
		return
	}
	if car.Place == 0 {
		hud.Status += fmt.Sprintf(" · %s · Lap %d/%d · %s",
			ordinal(slices.Index(order, int(s.Seat))+1), car.laps()+1, w.RaceLaps, clock(max(w.Clock-car.LapStart, 0)))
	}
	if car.BestLap > 0 {
		hud.Status += " · Best " + clock(car.BestLap)
	}
	speed := point(w.Physics.Body(car.Vehicle.Body).Velocity).Len()
	hud.Meters = []view.Meter{
		{Name: fmt.Sprintf("%.0f km/h", speed*3.6), Fill: min(speed/speedometerTop, 1), Color: view.Cyan},
		{Name: "Nitro (drift to fill)", Fill: car.Nitro.Float(), Color: view.Orange},
	}
}

func banner(s *sight, order []int) string {
	w, car := s.State, ownCar(s)
	switch {
	case w.Clock < 0:
		return strconv.Itoa((tickRate - 1 - w.Clock) / tickRate)
	case w.Clock < tickRate*2/3:
		return "Go!"
	case car != nil && car.Place > 0:
		return fmt.Sprintf("%s · +%d", ordinal(car.Place), pointsFor(car.Place))
	case w.over() && len(order) > 0:
		return driver(s, order[0]) + " wins"
	case car == nil:
		return ""
	}
	if w.Physics.Body(car.Vehicle.Body).Velocity.Dot(w.Track.Get().node(car.Node).Forward).Float() < -8 {
		return "Wrong way"
	}
	if left := w.Flag - w.Clock; w.Flag > 0 && left < 5*tickRate {
		return strconv.Itoa(left/tickRate + 1)
	}
	if w.RaceLaps > 1 && car.laps() == w.RaceLaps-1 && w.Clock-car.LapStart < tickRate {
		return "Final lap"
	}
	return ""
}

func driver(s *sight, seat int) string {
	if seat < len(s.Players) && s.Players[seat].Name != "" {
		return s.Players[seat].Name
	}
	return fmt.Sprintf("Driver %d", seat+1)
}

func ordinal(place int) string {
	return strconv.Itoa(place) + [...]string{"st", "nd", "rd", "th"}[min(place, 4)-1]
}

func clock(ticks int) string { return fmt.Sprintf("%.2f", float64(ticks)/tickRate) }
