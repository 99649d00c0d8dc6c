package replay_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/transport/lag"
)

type (
	setupBody struct {
		HashAlgorithm, Build string
		Setup                []byte
	}
	keyframeBody struct{ Ledger, Schema, State []byte }
	guess        struct {
		Index, Tick, Sealed uint32
		Frame               string
	}
)

func decodeBody[T any](packed []byte) (body T) {
	must(0, ledger.MustPlan[T]().Decode(must(wire.Unpack(packed, nil, 1<<20)), &body))
	return body
}

// profilesIn returns what a file says of members, wherever it says it.
func profilesIn(data []byte) (profiles []ledger.Profile, reasons []string) {
	var setup *ledger.Setup
	inLedger := func(l *ledger.Ledger) {
		for _, m := range l.Members {
			profiles, reasons = append(profiles, m.Profile), append(reasons, m.Reason)
		}
	}
	inFrame := func(data []byte) {
		var f ledger.Frame
		must(0, ledger.DecodeFrame(setup, data, &f))
		for _, c := range f.Controls {
			profiles, reasons = append(profiles, c.Profile), append(reasons, c.Text)
		}
	}
	for rest := data[12:]; len(rest) > 0; {
		end := 13 + binary.LittleEndian.Uint32(rest[1:])
		switch packed := rest[13+28 : end]; rest[0] {
		case 'S':
			setup = must(ledger.DecodeSetup(decodeBody[setupBody](packed).Setup))
			if len(setup.SavedLedger) > 0 {
				inLedger(must(ledger.Saved(setup)))
			}
		case 'K', 'G', 'W':
			inLedger(must(ledger.Decode(setup, decodeBody[keyframeBody](packed).Ledger)))
		case 'P':
			for _, g := range decodeBody[[]guess](packed) {
				inFrame([]byte(g.Frame))
			}
		}
		rest = rest[end:]
	}
	for record, err := range read(data).Records() {
		if must(record, err).Kind == lockstep.RecordFrame {
			inFrame(record.Frame)
		}
	}
	return profiles, reasons
}

func TestNoFileHoldsAPlayersAddressOrKeys(t *testing.T) {
	game := walkGame
	game.TickRate = 30
	var recording, report, saved, continued bytes.Buffer
	var live lockstep.Record
	recorder := replay.NewRecorder(&recording)
	must(locksteptest.Play(game, locksteptest.Scenario{
		Options: lockstep.Options{Predict: 8, Match: lockstep.Match{Topology: lockstep.TopologyMesh, Players: 3, Seats: 4, Ticks: 240}},
		Link:    lag.Conditions{RTT: 80 * time.Millisecond},
		Faults:  []string{"1s,3,join", "4s,1,corrupt"},
		Configure: func(id string, options *lockstep.Options) {
			options.Name = "player " + id
			if id == "2" {
				options.RecordDetail, options.KeyframeTicks = true, 60
				options.Record = func(r *lockstep.Record) {
					if r.Kind == lockstep.RecordKeyframe {
						live = *r
					}
				}
				recorder.Attach(options, game.TickRate)
			}
		},
		OnEvent: func(_ string, e lockstep.Event) {
			if e.Kind == lockstep.EventDesync && e.Desync.Evidence != nil && report.Len() == 0 {
				must(0, replay.WriteDesync(&report, e.Desync))
			}
		},
	}))
	must(0, recorder.Close())
	must(0, replay.Save(&saved, live.Setup, live.Keyframe))
	must(0, replay.Capture(&continued, simulate(game, lockstep.Match{Players: 4, From: live.Keyframe}), 5))

	setup := must(ledger.DecodeSetup(must(live.Setup.MarshalBinary())))
	if must(ledger.Decode(setup, live.Keyframe.Ledger)).Members[3].Address == "" {
		t.Fatal("the match itself knew no address")
	}
	for name, file := range map[string]*bytes.Buffer{"recording": &recording, "report": &report, "save": &saved, "continued match": &continued} {
		profiles, _ := profilesIn(file.Bytes())
		if i := slices.IndexFunc(profiles, func(p ledger.Profile) bool { return p != ledger.Profile{Name: p.Name} }); i >= 0 {
			t.Errorf("the %s holds %+v", name, profiles[i])
		}
		if !slices.Contains(profiles, ledger.Profile{Name: "player 3"}) {
			t.Errorf("the %s has lost the names", name)
		}
	}
	if v := must(replay.Verify(t.Context(), game, read(recording.Bytes()))); v.Divergence != nil || v.Keyframes == 0 {
		t.Errorf("%+v", v)
	}
}

// controlled returns a record with more controls in its frame.
func controlled(r *lockstep.Record, controls ...ledger.Control) *lockstep.Record {
	setup, changed := must(ledger.DecodeSetup(must(r.Setup.MarshalBinary()))), *r
	var f ledger.Frame
	must(0, ledger.DecodeFrame(setup, r.Frame, &f))
	f.Controls = append(f.Controls, controls...)
	changed.Frame = new(ledger.Coder).Encode(setup, &f)
	return &changed
}

func TestAReasonForLeavingThatQuotesTheNetworkIsNotKept(t *testing.T) {
	frames, _ := history(walkGame, 5)
	frames[5] = controlled(frames[5], ledger.Control{Kind: ledger.Remove, Text: "left: dial udp 192.0.2.7:4433: unreachable"})
	if _, reasons := profilesIn(recorded(frames)); reasons[len(reasons)-1] != "left" {
		t.Errorf("the reasons are %q", reasons)
	}
}
