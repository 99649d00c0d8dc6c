package relay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay"
)

// Verify returns the report of an ended match with the true result, and with the players who diverged
// marked. It runs the game through the report's recordings, which it looks for in dir. In a cluster,
// that is a folder that has every node's. Call it for a [MatchEnded] whose report has no Result.
func Verify(ctx context.Context, game lockstep.AnyGame, dir string, report Report) (Report, error) {
	file, err := joinRecordings(dir, report.Recordings)
	if err != nil {
		return report, fmt.Errorf("the recording of room %s: %w", report.Room, err)
	}
	if setup := file.Info().Setup; setup.Game != report.Game || setup.Seed != report.Seed || setup.Seats > len(report.Players) {
		return report, fmt.Errorf("the recording is not of the match in room %s", report.Room)
	}
	ruling, err := file.Judge(ctx, game)
	if err != nil {
		return report, err
	}
	report.Ticks, report.FinalHash, report.Unfinished = ruling.Final.Tick(), ruling.Final.Hash().String(), !ruling.Finished
	report.Result, report.Source, report.Players = resultOf(string(ruling.Result)), FromVerifier, slices.Clone(report.Players)
	for seat, found := range seatReports(core.LedgerOf(ruling.Final), report.Ticks) {
		p := &report.Players[seat]
		if p.Left != "no_show" && p.Left != "not_ready" {
			p.Left, p.LeftTick = found.Left, found.LeftTick
		}
		p.Diverged = slices.Contains(ruling.Diverged, p.Seat)
	}
	return report, nil
}

// joinRecordings passes over a file that is absent: a node that dies early has written none.
func joinRecordings(dir string, names []string) (*replay.File, error) {
	var files []*replay.File
	failure := errors.New("the relay made none; give it a RecordDir")
	for _, name := range names {
		file, err := replay.Open(filepath.Join(dir, filepath.Base(name)))
		if err != nil {
			failure = err
			if name == names[len(names)-1] && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			continue
		}
		defer file.Close()
		files = append(files, file)
	}
	if len(files) == 0 {
		return nil, failure
	}
	var joined bytes.Buffer
	if err := replay.Join(&joined, files...); err != nil {
		return nil, err
	}
	return replay.Read(bytes.NewReader(joined.Bytes()))
}
