package scenarios

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/view"
)

// A pad has a button of each kind, and aims that never rest.
type pad struct {
	Fire    bool
	Buttons uint16
	Step    int8
	Trigger float32
	Packed  uint16 // a button under an aim
	Aim     struct {
		Angle uint8
		X     int16
		Y     float64
	}
}

func (p pad) down() [6]bool {
	return [6]bool{p.Fire, p.Buttons&1 != 0, p.Buttons&64 != 0, p.Step < 0, p.Trigger > 0.5, p.Packed&1 != 0}
}

func padAt(frame int, down bool) (p pad) {
	p.Aim.Angle, p.Aim.X, p.Aim.Y, p.Packed = uint8(frame), int16(frame), math.Sin(float64(frame)), uint16(frame)<<1
	if down {
		p.Fire, p.Buttons, p.Step, p.Trigger, p.Packed = true, 65, -1, 1, p.Packed|1
	}
	return p
}

type presses struct {
	Count [6]int32
	Last  pad
}

var padGame = lockstep.Game[presses, pad]{
	Name: "pad", Version: "1", TickRate: 30,
	New: func(lockstep.Setup) (*presses, error) { return new(presses), nil },
	Step: func(w *presses, f *lockstep.Frame[pad]) {
		for i, down := range f.Inputs[1].down() {
			if down && !w.Last.down()[i] {
				w.Count[i]++
			}
		}
		w.Last = f.Inputs[1]
	},
	Controls: func(p *lockstep.Pilot[presses, pad], d *view.Device) {
		p.Input = padAt(int(d.Pointer.X), d.Down("Space"))
	},
}

// tapAway makes seat 1 tap for one frame at 120 frames a second, at every phase of a tick.
func tapAway(t *testing.T, v *show[presses, pad], set func(frame int, down bool)) {
	t.Helper()
	const taps, apart = 30, 41
	frame := 0
	for ; frame < (taps+3)*apart; frame++ {
		set(frame, frame%apart == apart-1 && frame < taps*apart)
		v.Advance(time.Second / 120)
	}
	v.Advance(time.Second)
	want := presses{[6]int32{taps, taps, taps, taps, taps, taps}, padAt(frame-1, false)}
	if got := *v.Peer("0").Confirmed(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func setPad(v *show[presses, pad]) func(int, bool) {
	return func(frame int, down bool) { v.Peer("1").SetInput(1, padAt(frame, down)) }
}

func TestNoTapIsLostWhileTheAimMoves(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		for _, predict := range []int{0, 8} {
			s := scenario(mode, topology, 2, 60)
			s.Options.Predict, s.Link.Jitter, s.Link.Loss = predict, 30*ms, 0.1
			v := begin(t, padGame, s)
			tapAway(t, v, setPad(v))
		}
	})
}

func TestNoTapOnADeviceIsLostWhileTheDelayChanges(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 2, 60)
		s.Options.Predict = 8
		v := begin(t, padGame, s)
		peer := v.Peer("1")
		var device view.Device
		var tick lockstep.Tick
		tapAway(t, v, func(frame int, down bool) {
			if delay, due := map[int]int{0: 24, 200: 1}[frame%400]; due {
				if err := peer.SetDelay(delay); err != nil {
					t.Fatal(err)
				}
			}
			if peer.Tick() != tick {
				tick = peer.Tick()
				device.Sampled()
			}
			device.Pointer.X = float64(frame)
			if down {
				device.Press("Space")
				device.Release("Space")
			}
			peer.Control(1, &device)
			device.Handled()
		})
	})
}

func TestNoTapIsLostInEntriesThatArriveLate(t *testing.T) {
	for _, mode := range modes {
		for _, predict := range []int{0, 12} {
			t.Run(fmt.Sprint(mode, predict), func(t *testing.T) {
				s := scenario(mode, lockstep.TopologyServer, 2, 60)
				for second := 2; second < 12; second++ {
					s.Faults = append(s.Faults, fmt.Sprintf("%ds,1-server,outage=300ms", second))
				}
				s.Options.Predict = predict
				v := begin(t, padGame, s)
				tapAway(t, v, setPad(v))
			})
		}
	}
}

func TestTapsMadeWhileTheMatchWentOnWithoutTheSeatAreNotPlayedLater(t *testing.T) {
	v := begin(t, padGame, scenario(lockstep.ModePaced, lockstep.TopologyServer, 2, 60, "2s,1-server,outage=6s"))
	v.Advance(3 * time.Second)
	for frame := range 10 {
		setPad(v)(frame, frame%2 == 0)
		v.Advance(200 * ms)
	}
	v.Advance(10 * time.Second)
	if got, want := *v.Peer("0").Confirmed(), (presses{Last: padAt(9, false)}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
