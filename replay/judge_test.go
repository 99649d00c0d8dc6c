package replay_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/replay"
)

func TestAFalseEndThatCutAMatchShortCannotBeTakenBack(t *testing.T) {
	records, _ := history(walkGame, 10)
	setup := records[0].Setup
	log, sim := must(ledger.DecodeSetup(must(setup.MarshalBinary()))), must(lockstep.NewSimulation(walkGame, setup))
	var out bytes.Buffer
	recorder := replay.NewRecorder(&out)
	recorder.Record(records[0])
	add := func(data []byte) {
		before := sim.Tick()
		must(0, sim.Apply(data))
		recorder.Record(&lockstep.Record{
			Kind: lockstep.RecordFrame, Setup: setup, Index: sim.Index(), Tick: sim.Tick(), Stepped: sim.Tick() != before, Frame: data,
		})
	}
	control := func(controls ...ledger.Control) {
		var f ledger.Frame
		f.Clear(log, log.AllSeats())
		f.Controls = controls
		add(new(ledger.Coder).Encode(log, &f))
	}
	claim := func(id ledger.MemberID) ledger.Control {
		return ledger.Control{Kind: ledger.Claim, Member: id, Value: uint32(sim.Index()), Text: ledger.ClaimText(uint64(sim.Hash()), "")}
	}
	for _, r := range records[1:] {
		add(r.Frame)
	}
	control(claim(1))
	control(ledger.Control{Kind: ledger.Conclude, Value: uint32(sim.Tick())})
	control(claim(0), claim(1))
	must(0, recorder.Close())

	ruling := must(read(out.Bytes()).Judge(t.Context(), walkGame))
	if ruling.Finished || !slices.Equal(ruling.Diverged, []lockstep.Seat{1}) {
		t.Errorf("Finished is %t, and the seats %v diverged; want only seat 1, which stopped the match", ruling.Finished, ruling.Diverged)
	}
}
