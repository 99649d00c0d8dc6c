package replay_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/replay"
)

type walker struct {
	X    fixed.Num
	Gold int32
}

type walk struct {
	Ticks   int32
	Walkers []walker
}

type stride struct{ Pace int8 }

type gift struct{ Gold int32 }

// walkGame has 2 ticks a second, so a keyframe comes every 40.
var walkGame = lockstep.Game[walk, stride]{
	Name: "walk", Version: "1", TickRate: 2, MinSeats: 2,
	New: func(s lockstep.Setup) (*walk, error) { return &walk{Walkers: make([]walker, s.Seats)}, nil },
	Step: func(w *walk, f *lockstep.Frame[stride]) {
		w.Ticks++
		for seat, input := range f.Inputs {
			w.Walkers[seat].X += fixed.Ratio(int(input.Pace), 4)
		}
	},
	Commands: []lockstep.Command[walk, stride]{
		lockstep.PlayerCommand("gift", func(w *walk, _ *lockstep.Frame[stride], seat lockstep.Seat, g gift) error {
			w.Walkers[seat].Gold += g.Gold
			return nil
		}),
	},
	Bot: func(p *lockstep.Pilot[walk, stride]) {
		dice := rng.New(p.Seed+uint64(p.Tick)<<8+uint64(p.Seat)<<40, "bot")
		if dice.IntN(4) == 0 {
			p.Input.Pace = int8(dice.IntN(5))
		}
		if dice.IntN(20) == 0 {
			_ = p.Send(gift{3})
		}
	},
}

// cheating returns walkGame with a step that gives seat 1 extra gold on one tick.
func cheating(tick lockstep.Tick) lockstep.Game[walk, stride] {
	game := walkGame
	game.Step = func(w *walk, f *lockstep.Frame[stride]) {
		walkGame.Step(w, f)
		if f.Tick == tick {
			w.Walkers[1].Gold += 1000
		}
	}
	return game
}

// idle returns walkGame with a step that does nothing.
func idle() lockstep.Game[walk, stride] {
	game := walkGame
	game.Step = func(*walk, *lockstep.Frame[stride]) {}
	return game
}

// must panics on an error that no test expects.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func simulate[S, I any](game lockstep.Game[S, I], match lockstep.Match) *lockstep.Simulation[S, I] {
	sim := must(lockstep.NewSimulation(game, must(lockstep.NewSetup(game, match))))
	sim.SetPilot(game.Bot)
	return sim
}

func capture[S, I any](game lockstep.Game[S, I], match lockstep.Match, ticks int) []byte {
	var out bytes.Buffer
	must(0, replay.Capture(&out, simulate(game, match), ticks))
	return out.Bytes()
}

func read(data []byte) *replay.File { return must(replay.Read(bytes.NewReader(data))) }

// history returns the records of each frame of a match, and a keyframe after each, by tick.
func history(game lockstep.Game[walk, stride], ticks int) (frames []*lockstep.Record, keyframes []*lockstep.Keyframe) {
	sim := simulate(game, lockstep.Match{})
	frames, keyframes = []*lockstep.Record{{Setup: sim.Setup(), Kind: lockstep.RecordSetup}}, []*lockstep.Keyframe{sim.Keyframe()}
	for range ticks {
		data := bytes.Clone(must(sim.Advance()))
		frames = append(frames, &lockstep.Record{
			Kind: lockstep.RecordFrame, Setup: sim.Setup(), Index: sim.Index(), Tick: sim.Tick(), Stepped: true,
			Frame: data, Hash: sim.Hash(), Hashed: true,
		})
		keyframes = append(keyframes, sim.Keyframe())
	}
	return frames, keyframes
}

func record(parts ...[]*lockstep.Record) *replay.File { return read(recorded(parts...)) }

func recorded(parts ...[]*lockstep.Record) []byte {
	var out bytes.Buffer
	r := replay.NewRecorder(&out)
	for _, part := range parts {
		for _, record := range part {
			r.Record(record)
		}
	}
	must(0, r.Close())
	return out.Bytes()
}

func keyframeRecord(k *lockstep.Keyframe) []*lockstep.Record {
	return []*lockstep.Record{{Kind: lockstep.RecordKeyframe, Keyframe: k}}
}

func wantText(t *testing.T, got any, parts ...string) {
	t.Helper()
	var text string
	switch got := got.(type) {
	case error:
		text = got.Error()
	case interface{ String() string }:
		text = got.String()
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
