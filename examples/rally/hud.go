package rally

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/lockstep/lockstep/view"
)

const speedometerTop = 55 // m/s

func drawHUD(s *sight, hud *view.HUD, order []int) {
	w, car := s.State, ownCar(s)
	hud.Status = fmt.Sprintf("Race %d · %s", w.Race+1, themes[w.Track.Get().Circuit].title)
	hud.Banner = banner(s, order)
	for place, seat := range order {
		other := &w.Cars[seat]
		value := fmt.Sprintf("Lap %d", other.Laps+1)
		if other.FinishTime > 0 {
			value = clock(other.FinishTime)
		}
		hud.Scores = append(hud.Scores, view.Score{
			Name: fmt.Sprintf("%d  %s", place+1, driver(s, seat)), Value: value, Color: view.SeatColor(seat), Own: other == car,
		})
	}
	if car == nil {
		return
	}
	hud.Help, hud.Stick = help, true
	if car.FinishTime == 0 {
		hud.Status += fmt.Sprintf(" · %s · Lap %d/%d · %s", ownPlace(s, order), car.Laps+1, w.RaceLaps, clock(w.Clock-car.LapStart))
	}
	gear := strconv.Itoa(car.Vehicle.Gear)
	if car.Vehicle.Gear < 0 {
		gear = "R"
	}
	speed := w.Physics.Body(car.Vehicle.Body).Velocity.Len().Float()
	hud.Meters = []view.Meter{
		{Name: fmt.Sprintf("%.0f km/h · gear %s", speed*3.6, gear), Fill: speed / speedometerTop, Color: view.Cyan},
		{Name: "Nitro (jump to fill)", Fill: car.Nitro.Float(), Color: view.Orange},
	}
}

func banner(s *sight, order []int) string {
	w, car := s.State, ownCar(s)
	switch {
	case w.Phase == Countdown:
		return strconv.Itoa((w.TicksLeft + tickRate - 1) / tickRate)
	case w.Clock < tickRate*2/3:
		return "Go!"
	case car != nil && car.FinishTime > 0:
		return ownPlace(s, order) + " · " + clock(car.FinishTime)
	case w.Phase == Results && len(order) > 0:
		return driver(s, order[0]) + " wins"
	case car == nil:
		return ""
	case w.Physics.Body(car.Vehicle.Body).Velocity.Dot(w.Track.Get().node(car.Node).Forward) < -8*one:
		return "Wrong way"
	case w.Phase == Closing && w.TicksLeft < 5*tickRate:
		return strconv.Itoa(w.TicksLeft/tickRate + 1)
	case car.Laps > 0 && w.Clock-car.LapStart < 3*tickRate/2:
		if car.Laps == w.RaceLaps-1 {
			return clock(car.LastLap) + " · Final lap"
		}
		return clock(car.LastLap)
	}
	return ""
}

func driver(s *sight, seat int) string {
	if seat < len(s.Players) && s.Players[seat].Name != "" {
		return s.Players[seat].Name
	}
	return fmt.Sprintf("Driver %d", seat+1)
}

func ownPlace(s *sight, order []int) string {
	index := slices.Index(order, int(s.Seat))
	return strconv.Itoa(index+1) + [...]string{"st", "nd", "rd", "th"}[min(index, 3)]
}

func clock(ticks int) string { return fmt.Sprintf("%.2f", float64(ticks)/tickRate) }
