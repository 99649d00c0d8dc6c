package locksteptest

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep"
)

type sums struct{ BySeat [2]int }

func TestATypedPilotAndRecordedInputsReachTheGame(t *testing.T) {
	game := lockstep.Game[sums, int8]{
		Name: "sums", TickRate: 30, MinSeats: 2, MaxSeats: 2,
		New: func(lockstep.Setup) (*sums, error) { return new(sums), nil },
		Step: func(s *sums, f *lockstep.Frame[int8]) {
			for seat, input := range f.Inputs {
				s.BySeat[seat] += int(input)
			}
		},
	}
	inputs, err := ParseInputs[int8]([]byte("tick,player,input\n0,0,-3\n"))
	if err != nil || inputs.Players() != 1 || inputs.At(0, 7) != -3 {
		t.Fatal(inputs, err)
	}
	m, err := NewMatch(game, Scenario{})
	if err != nil {
		t.Fatal(err)
	}
	m.PlayInputs(inputs)
	m.Advance(2 * time.Second)
	if got := m.Peer("1").Confirmed().BySeat; got[0] >= 0 || got[0]%3 != 0 || got[1] != 0 {
		t.Errorf("the recording gave %v", got)
	}
	m.SetPilot(func(p *lockstep.Pilot[sums, int8]) { p.Input = 5 * int8(p.Seat) })
	m.Advance(2 * time.Second)
	if got := m.Peer("1").Confirmed().BySeat; got[1] <= 0 || got[1]%5 != 0 {
		t.Errorf("the pilot gave %v", got)
	}
	if r := m.Finish(); !r.Consistent || m.Peer("7") != nil {
		t.Error(r)
	}
}
