package ledger

import "testing"

// A player who hosts makes the frames, and so can put any input in them.
func TestAnInputForAnAbsentSeatCountsOnlyIfSomebodyMayRunItsBot(t *testing.T) {
	for _, granted := range []bool{false, true} {
		s := &Setup{Seats: 2, Players: 2, InputBytes: 1, TickRate: 30, HashEvery: 1, Topology: Listen, Bots: true, AuthorityBots: granted}
		l, turn := New(s), new(Turn)
		for _, controls := range [][]Control{
			{{Kind: Admit, Value: 1}, {Kind: Activate}, {Kind: Admit, Member: 1, Value: 2}, {Kind: Activate, Member: 1}, {Kind: SetAuthority}, {Kind: Start}},
			{{Kind: Deactivate, Member: 1}},
			{{Kind: SetAuthority, Member: s.ServerID()}},
		} {
			l.Apply(&Frame{Seats: 3, Inputs: []byte{7, 9}, Controls: controls}, turn)
			if l.Index > 1 && (turn.Status[1] != Absent || (turn.Inputs[1] == 9) != granted) {
				t.Errorf("granted %t, frame %d: the seat has status %d and input %d", granted, l.Index, turn.Status[1], turn.Inputs[1])
			}
		}
	}
}

func TestARelayTakesNoSetupThatGivesItsCreatorTheBots(t *testing.T) {
	s := &Setup{Topology: Relay, Bots: true, AuthorityBots: true}
	if s.validateBots() == nil {
		t.Error("it is valid without HostPowers")
	}
	s.HostPowers = true
	if err := s.validateBots(); err != nil {
		t.Error(err)
	}
}
