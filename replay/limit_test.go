package replay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/replay"
)

// A shelf takes 24 bytes of memory for each empty row, which is one byte in a file.
type shelf struct {
	Rows  [][]byte
	Bytes []byte
}

var shelfGame = lockstep.Game[shelf, stride]{
	Name: "shelf", TickRate: 2,
	New:  func(lockstep.Setup) (*shelf, error) { return new(shelf), nil },
	Step: func(*shelf, *lockstep.Frame[stride]) {},
	Commands: []lockstep.Command[shelf, stride]{
		lockstep.PlayerCommand("stock", func(*shelf, *lockstep.Frame[stride], lockstep.Seat, shelf) error { return nil }),
	},
}

// zeros is the encoding of n empty elements.
func zeros(n int) []byte { return append(binary.AppendUvarint(nil, uint64(n)), make([]byte, n)...) }

// declaring returns a packed value that claims a size, and is long enough to have it.
func declaring(size int) []byte {
	return append(binary.AppendUvarint([]byte{1}, uint64(size)), make([]byte, size>>15+1)...)
}

// chunkOf returns a chunk that covers the frames after before up to index, without its checksums.
func chunkOf(kind byte, before, index uint32, packed []byte) []byte {
	head := binary.LittleEndian.AppendUint32([]byte{kind}, uint32(28+len(packed)))
	return slices.Concat(head, make([]byte, 8), must(binary.Append(nil, binary.LittleEndian, [7]uint32{before, index, before, index})), packed)
}

func packBody[T any](body T) []byte { return wire.Pack(ledger.MustPlan[T]().Append(nil, &body), nil) }

// bombs returns small files that ask for much memory or time, each in its own way.
func bombs() map[string][]byte {
	sim := simulate(shelfGame, lockstep.Match{Limits: lockstep.Limits{CommandBytes: 256 << 20}})
	opening := bytes.Clone(must(sim.Advance()))
	setup, k := must(ledger.DecodeSetup(must(sim.Setup().MarshalBinary()))), sim.Keyframe()
	start := func(s *ledger.Setup) []byte {
		return chunkOf('S', 0, 0, packBody(setupBody{"xxh3-64/1", "", s.Encode()}))
	}
	frames := func(before uint32, data []byte, count int) []byte {
		flags := append([]byte{1}, bytes.Repeat([]byte{5}, count-1)...)
		return chunkOf('F', before, before+uint32(count), packBody(keyframeBody{flags, append(binary.AppendUvarint(nil, uint64(len(data))), data...), nil}))
	}
	begun := append(start(setup), frames(0, opening, 1)...)
	commands := func(count int, deferral uint16, payload []byte) []byte {
		data := bytes.Clone(begun)
		for i := range uint32(count) {
			var f ledger.Frame
			f.Clear(setup, setup.AllSeats())
			f.Commands = []ledger.Command{{Header: ledger.Header{Number: uint16(i), Block: true, Defer: deferral}}}
			f.Commands[0].Share(payload)
			data = append(data, frames(i+1, new(ledger.Coder).Encode(setup, &f), 1)...)
		}
		return data
	}
	rows, saved := append(zeros(8<<20), 0), *setup
	saved.SavedLedger, saved.SavedSchema, saved.SavedState = k.Ledger, k.Schema, rows
	state := packBody(keyframeBody{k.Ledger, k.Schema, rows})
	report := chunkOf('D', 0, 0, wire.Pack(make([]byte, 12), nil))
	guesses := packBody([]guess{{Index: 257, Tick: 257, Sealed: 1}})
	files := map[string][]byte{
		"setup":             chunkOf('S', 0, 0, declaring(250<<20)),
		"keyframe":          append(start(setup), chunkOf('K', 1, 1, declaring(1000<<20))...),
		"frames":            append(start(setup), chunkOf('F', 0, 1, declaring(1000<<20))...),
		"predictions":       slices.Concat(begun, chunkOf('P', 0, 0, declaring(1000<<20))),
		"report":            slices.Concat(start(setup), report, chunkOf('G', 1, 1, declaring(1000<<20)), chunkOf('W', 1, 1, state)),
		"report's rows":     slices.Concat(start(setup), report, chunkOf('G', 1, 1, state), chunkOf('W', 1, 1, state)),
		"state's rows":      append(start(setup), chunkOf('K', 1, 1, state)...),
		"old state's rows":  append(start(setup), chunkOf('K', 1, 1, packBody(keyframeBody{k.Ledger, []byte("{Rows [][]u8;Gone u8;}"), rows}))...),
		"saved game's rows": start(&saved),
		"command":           commands(1, 0, declaring(250<<20)),
		"command's rows":    commands(1, 0, wire.Pack(rows, nil)),
		"many commands":     commands(30, 0, declaring(60<<20)),
		"waiting commands":  commands(9, 1000, make([]byte, 8<<20)),
		"repeated frames":   slices.Concat(begun, frames(1, make([]byte, 8<<20), 256), chunkOf('P', 0, 0, guesses)),
	}
	for name, chunks := range files {
		files[name] = reseal(append([]byte("\x89lockstep\r\n\x01"), chunks...))
	}
	return files
}

// useAll returns the errors of each way to use a file.
func useAll(tb testing.TB, data []byte) error {
	file, err := replay.Read(bytes.NewReader(data))
	if err != nil {
		return err
	}
	_, verify := replay.Verify(tb.Context(), shelfGame, file)
	_, _, resume := replay.Resume(shelfGame, file, file.Info().LastTick)
	_, explain := replay.Explain(shelfGame, file)
	_, corrections := file.Corrections()
	return errors.Join(verify, resume, explain, corrections, replay.Join(io.Discard, file))
}

func TestASmallFileThatAsksForMuchIsRefused(t *testing.T) {
	for name, data := range bombs() {
		if err := useAll(t, data); !errors.Is(err, replay.ErrTooLarge) || len(data) > 64<<10 {
			t.Errorf("%s, %d bytes: %v", name, len(data), err)
		}
	}
}

func TestALongFileEarnsNoMoreMemoryThanTheProcessMayHave(t *testing.T) {
	setup := must(ledger.DecodeSetup(must(simulate(shelfGame, lockstep.Match{}).Setup().MarshalBinary())))
	data := reseal(slices.Concat([]byte("\x89lockstep\r\n\x01"),
		chunkOf('S', 0, 0, packBody(setupBody{"xxh3-64/1", "", setup.Encode()})),
		chunkOf('Z', 0, 0, make([]byte, 20<<20)), chunkOf('K', 1, 1, declaring(70<<20))))
	for bytes, want := range map[int64]error{1 << 30: replay.ErrTooLarge, 8 << 30: replay.ErrDamaged} {
		replay.CapMemory(t, bytes)
		if err := useAll(t, data); !errors.Is(err, want) {
			t.Errorf("under a cap of %d bytes: %v", bytes, err)
		}
	}
}

func BenchmarkRefusal(b *testing.B) {
	for name, data := range bombs() {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_ = useAll(b, data)
			}
		})
	}
}

func TestASetupOfMillionsOfEmptyEntriesIsRefusedUndecoded(t *testing.T) {
	setup := must(ledger.DecodeSetup(must(simulate(shelfGame, lockstep.Match{}).Setup().MarshalBinary())))
	setup.Kinds = make([]ledger.Kind, 1<<19)
	_, err := ledger.DecodeSetup(setup.Encode())
	wantText(t, err, "Kinds", "over the limit")
}

func TestAStateNearTheLimitIsNotCopiedForADiagnosis(t *testing.T) {
	sim := simulate(shelfGame, lockstep.Match{})
	k := sim.Keyframe()
	k.State = append(zeros(4<<20), 0)
	var report bytes.Buffer
	must(0, replay.WriteDesync(&report, &lockstep.Desync{Evidence: &lockstep.Evidence{Setup: sim.Setup(), Got: k, Want: sim.Keyframe()}}))
	wantText(t, must(replay.Explain(shelfGame, read(report.Bytes()))), "Rows[0]", "asks for too much memory")
}

func TestAGenuineLargeStateStillOpens(t *testing.T) {
	const size = 66 << 20
	born, grown := shelfGame, shelfGame
	born.New = func(lockstep.Setup) (*shelf, error) { return &shelf{Bytes: make([]byte, size)}, nil }
	grown.Step = func(s *shelf, _ *lockstep.Frame[stride]) { s.Bytes = make([]byte, size) }
	loads := func(game lockstep.Game[shelf, stride], data []byte) error {
		_, err := replay.NewPlayerAt(game, read(data), 1)
		return err
	}
	if err := loads(born, capture(born, lockstep.Match{}, 1)); err != nil {
		t.Errorf("a state that is large from the start: %v", err)
	}

	sim := simulate(grown, lockstep.Match{})
	var recording, saved bytes.Buffer
	must(0, replay.Capture(&recording, sim, 1))
	must(0, replay.Save(&saved, sim.Setup(), sim.Keyframe()))
	if err := loads(grown, saved.Bytes()); err != nil {
		t.Errorf("a save of one that grew: %v", err)
	}
	wantText(t, loads(grown, recording.Bytes()), "set GOMEMLIMIT to 2GiB")
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(2 << 30))
	if err := loads(grown, recording.Bytes()); err != nil {
		t.Errorf("with more memory: %v", err)
	}
}
