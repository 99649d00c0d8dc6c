package inspector

import (
	"bytes"
	"slices"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/replay"
)

func TestTwoFilesOfAnUnknownGameOpenOnTheirFirstStoredDifference(t *testing.T) {
	var files []*replay.File
	for value := range uint16(2) {
		setup, _ := lockstep.NewSetup(tally.Game, lockstep.Match{})
		sim, _ := lockstep.NewSimulation(tally.Game, setup)
		sim.SetInput(0, tally.Input{Value: value})
		var recording bytes.Buffer
		if err := replay.Capture(&recording, sim, 700); err != nil {
			t.Fatal(err)
		}
		file, err := replay.Read(bytes.NewReader(recording.Bytes()))
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	source, err := NewStored([]string{"a", "b"}, files)
	if err != nil {
		t.Fatal(err)
	}
	if o := source.Outline(); !slices.Equal(o.Stops, []int64{600, 700}) || o.Divergence != 600 {
		t.Fatalf("%+v", o)
	}
	for _, tick := range []int64{650, 700} {
		m, err := source.At(tick, -1)
		if err != nil || len(m.Sides) != 2 || m.Sides[0].Tick != tick/100*100 || !newTree(m.Plan, m.Sides).marked["Seats[0].Sum"] {
			t.Errorf("tick %d: %+v, %v", tick, m.Sides, err)
		}
	}
}
