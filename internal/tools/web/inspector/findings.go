package inspector

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/replay"
)

// A finding is one place where two states of a match part.
type finding struct {
	*replay.AnyDivergence

	// names are those of the divergence's sides, and file that of its report, if there are two files.
	names [2]string
	file  string

	// reference is the side to show first.
	reference int
}

// explainReports returns what each desync report among the files holds. game may be nil.
func explainReports(game lockstep.AnyGame, names []string, files []*replay.File) (found []finding, err error) {
	for i, file := range files {
		if file.Info().Desync == nil {
			continue
		}
		d, err := file.Explain(game)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", names[i], err)
		}
		f := finding{AnyDivergence: d, names: d.Sides, reference: 1}
		if len(files) > 1 {
			f.file = names[i]
		}
		found = append(found, f)
	}
	slices.SortStableFunc(found, func(a, b finding) int { return int(a.Tick) - int(b.Tick) })
	return found, nil
}

func isReport(file *replay.File) bool { return file.Info().Desync != nil }

// hasStates reports whether there are two states that differ. A repair may have come before the first keyframe.
func (f finding) hasStates() bool {
	return f.Snapshots[0] != nil && (len(f.Groups) > 0 || f.Snapshots[0].Tick == f.Tick)
}

// tick is where there is most to see.
func (f finding) tick() int64 {
	if f.hasStates() {
		return int64(f.Snapshots[0].Tick)
	}
	return int64(f.Tick)
}

func describeFindings(found []finding) string {
	var sentences []string
	for _, f := range found {
		first := fmt.Sprintf("The sides first differ on tick %d.", f.Tick)
		if f.file != "" {
			first = fmt.Sprintf("In %s, %s and %s first differ on tick %d.", f.file, f.names[0], f.names[1], f.Tick)
		}
		if f.Repaired == 0 {
			sentences = append(sentences, first)
		}
		if f.tick() != int64(f.Tick) {
			sentences = append(sentences, fmt.Sprintf("The earliest tick with both their states is %d.", f.tick()))
		}
		if !slices.Contains(sentences, f.Verdict) {
			sentences = append(sentences, f.Verdict)
		}
		if !f.hasStates() {
			sentences = append(sentences, "Only hashes were recorded of the state that differs. To see its values, play with --desync-dir and inspect the report.")
		}
	}
	return strings.Join(sentences, " ")
}

// divergedSides returns the states that the findings hold for a tick. A state that two reports share is there once.
func divergedSides(found []finding, tick int64) (sides []Side, plan *codec.Plan) {
	for _, f := range found {
		if !f.hasStates() || f.tick() != tick {
			continue
		}
		plan = cmp.Or(plan, f.Snapshots[0].Plan)
		for _, i := range []int{f.reference, 1 - f.reference} {
			side := Side{f.names[i], tick, f.Snapshots[i].State}
			if f.Snapshots[i].Plan != plan {
				var err error
				side.State, err = recode(f.Snapshots[i], plan)
				if err != nil {
					continue
				}
			}
			namesake := slices.IndexFunc(sides, func(s Side) bool { return s.Name == side.Name })
			if namesake >= 0 && plan.Hash(sides[namesake].State) == plan.Hash(side.State) {
				continue
			}
			if namesake >= 0 {
				side.Name += " in " + f.file
			}
			sides = append(sides, side)
		}
	}
	return sides, plan
}

// recode returns a state as a value of another file's plan, if that is of the same schema.
func recode(s *replay.Snapshot, plan *codec.Plan) (any, error) {
	if s.Plan.Fingerprint() != plan.Fingerprint() {
		return nil, errors.New("the two states have different types")
	}
	return plan.Load(0, s.Plan.Append(nil, s.State))
}
