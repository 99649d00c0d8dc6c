package replay

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

type desyncBody struct {
	Tick                uint32
	Seat                int8
	Undecided           bool
	Path, Got, Want     string
	Fields              []string
	GotBuild, WantBuild string
}

var desyncPlan = ledger.MustPlan[desyncBody]()

var errNoEvidence = errors.New("the desync has no evidence; only the peer that diverged holds it")

// SaveDesync writes a desync report into a new file in dir, which it creates if need be, and returns
// the file's path. The desync must have Evidence.
func SaveDesync(dir string, d *lockstep.Desync) (path string, err error) {
	if d == nil || d.Evidence == nil {
		return "", errNoEvidence
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	who := fmt.Sprint("seat", d.Seat)
	if d.Seat == lockstep.NoSeat {
		who = "spectator"
	}
	path = filepath.Join(dir, fmt.Sprintf("tick%d-%s.desync", d.Tick, who))
	file, err := createNew(path, 0o666)
	if errors.Is(err, fs.ErrExist) {
		file, err = createNumbered(path, 2, 0o666)
	}
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(WriteDesync(file, d), file.Close())
}

// WriteDesync writes a desync report: a recording from the last good keyframe, with both sides'
// states and builds. The desync must have Evidence.
func WriteDesync(w io.Writer, d *lockstep.Desync) error {
	if d == nil || d.Evidence == nil {
		return errNoEvidence
	}
	e := d.Evidence
	log, err := logOf(e.Setup)
	if err != nil {
		return err
	}
	if err := writeOpening(w, log); err != nil {
		return err
	}
	body := desyncBody{uint32(d.Tick), int8(d.Seat), d.Undecided, d.Path, d.Got, d.Want, d.Fields, e.GotBuild, e.WantBuild}
	if err := writeChunk(w, chunkDesync, span{}, desyncPlan.Append(nil, &body)); err != nil {
		return err
	}
	kinds := [...]chunkKind{chunkGot, chunkWant, chunkKeyframe}
	for i, k := range [...]*lockstep.Keyframe{e.Got, e.Want, e.Good} {
		if k != nil {
			if err := writeKeyframe(w, kinds[i], k); err != nil {
				return err
			}
		}
	}
	if err := writeEvidenceFrames(w, log, e); err != nil {
		return err
	}
	return writeChunk(w, chunkEnd, span{}, nil)
}

// writeEvidenceFrames runs the frames through a ledger, which needs no game code, to learn their ticks.
func writeEvidenceFrames(w io.Writer, setup *ledger.Setup, e *lockstep.Evidence) (err error) {
	l := ledger.New(setup)
	if e.Good != nil {
		l, err = ledger.Decode(setup, e.Good.Ledger)
		if err != nil {
			return err
		}
	} else if e.Got == nil || len(e.Frames) < e.Got.Index {
		return nil // they don't reach back to the start, so nothing could run them
	}
	var (
		frames  = batch{log: setup}
		decoded ledger.Frame
		turn    ledger.Turn
	)
	for _, data := range e.Frames {
		if err := ledger.DecodeFrame(setup, data, &decoded); err != nil {
			return err
		}
		l.Apply(&decoded, &turn)
		if err := frames.write(w, frame{index: int(l.Index), tick: lockstep.Tick(l.Tick), stepped: turn.Stepped, data: data}); err != nil {
			return err
		}
	}
	return frames.flush(w)
}

func (f *File) readDesync(c chunk) (*lockstep.Desync, error) {
	b, err := readBody[desyncBody](f, c, desyncPlan, maxSmallBytes)
	if err != nil {
		return nil, err
	}
	return &lockstep.Desync{
		Tick: lockstep.Tick(b.Tick), Seat: lockstep.Seat(b.Seat), Undecided: b.Undecided,
		Path: b.Path, Got: b.Got, Want: b.Want, Fields: b.Fields,
		Evidence: &lockstep.Evidence{Setup: f.info.Setup, GotBuild: b.GotBuild, WantBuild: b.WantBuild},
	}, nil
}

// Explain is the function [Explain] for a game of any type. With a nil game it compares the two
// states by their schema, and re-runs nothing.
func (f *File) Explain(game lockstep.AnyGame) (*AnyDivergence, error) {
	report := f
	desync := report.info.Desync
	if desync == nil {
		return nil, errors.New("the file is not a desync report; name two recordings to compare them")
	}
	d := &AnyDivergence{Tick: desync.Tick, Fields: desync.Fields, Sides: [2]string{fmt.Sprint("seat ", desync.Seat), "the reference"}}
	if desync.Seat == lockstep.NoSeat {
		d.Sides[0] = "the spectator"
	}
	if report.log.Topology == ledger.Server {
		d.Sides[1] = "the server"
	} else if desync.Undecided {
		d.Sides[1] = "the host"
	}
	got, want := report.sides[chunkGot], report.sides[chunkWant]
	if got.length == 0 || want.length == 0 {
		d.Verdict = "Can't tell which side is right: the report lacks one side's state."
		return d, nil
	}
	if game == nil {
		return d, d.compareStored([2]*File{report, report}, [2]chunk{got, want})
	}
	untyped := game.Untyped()
	report = fitTo(untyped, report)
	for side, c := range [...]chunk{got, want} {
		sim, _, err := loadChunk(untyped, nil, report, c)
		if err != nil {
			return nil, err
		}
		d.States[side] = sim
	}
	d.compare()
	d.judgeReport(untyped, report)
	return d, nil
}

func (d *AnyDivergence) judgeReport(game *core.Game, report *File) {
	var t tally
	var p *AnyPlayer
	err := errors.Join(affordCopies(report, d.States[0]), affordCopies(report, d.States[1]))
	if err == nil {
		p, err = playerAtStart(game, report)
	}
	if err == nil {
		t, err = p.tally(d.Tick, d.States[0].Tick())
	}
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, ErrNotRecorded) || err == nil && p.sim.Tick() != d.States[0].Tick():
		d.Verdict = "Can't tell which side is right: the report holds no good state from which to re-run the log."
		return
	case report.otherKit() && (err != nil || !t.varied && t.hash != d.States[0].Hash() && t.hash != d.States[1].Hash()):
		d.blameKit(report)
		return
	case err != nil:
		d.Verdict = fmt.Sprintf("Can't tell which side is right: the re-run failed: %v.", err)
		return
	}
	d.judge(t, t.hash == d.States[0].Hash(), t.hash == d.States[1].Hash())
	if d.Agrees != [2]bool{true, false} {
		return
	}
	// The report's keyframe is side 0's own, so agreeing with that side proves less.
	if start := report.info.FirstTick; start%lockstep.Tick(report.log.HashEvery) != 0 {
		d.Verdict = fmt.Sprintf("Can't tell which side is right: each of %d re-runs of the log agrees with %s, but they start "+
			"from its own state of tick %d, which no hash covers. Set HashEvery to 1.", t.runs, d.Sides[0], start)
	} else {
		d.Verdict += " Run check: the cause may be scratch or shared memory, which the re-runs' keyframe does not hold."
	}
}
