//go:build !js

package ladder

import (
	"testing"

	"github.com/lockstep/lockstep/relay"
)

func TestALeadDoesNotSaveAPlayerWhoLeaves(t *testing.T) {
	for _, c := range []struct {
		left       string
		unfinished bool
		winner     int
	}{
		{"", false, 0},
		{"quit", false, 1}, // and the other ended the match
		{"timeout", false, 1},
		{"absent", true, 1},
		{"absent", false, 0}, // its link failed just before it won
	} {
		report := relay.Report{
			Result: []byte(`{"winner": 0}`), Unfinished: c.unfinished,
			Players: []relay.PlayerReport{{Left: c.left, LeftTick: 20}, {Seat: 1}},
		}
		if winner, why, err := winnerOf(report); winner != c.winner || err != nil {
			t.Errorf("%+v: seat %d wins, %s, with the error %v", c, winner, why, err)
		}
	}
}
