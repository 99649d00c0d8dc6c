package replay

import (
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/rerun"
)

const (
	rerunBudget = 3 * time.Second

	// wholeReruns start from the file's keyframe. The rest cover only the ticks since the last hash,
	// where the divergence began, so that many fit in the budget.
	wholeReruns = 4

	notDeterministic = "re-runs of the log differ from each other, so the game is not deterministic even in one process. Run vet and check."
)

// A tally is the outcome of re-running a log.
type tally struct {
	runs   int
	hash   lockstep.Hash // of the first run
	varied bool
}

// tally re-runs the log across tick bad and up to tick last, until two runs differ or enough agree.
// It leaves the player at last.
func (p *AnyPlayer) tally(bad, last lockstep.Tick) (t tally, err error) {
	if err := affordCopies(p.file, p.sim); err != nil {
		return t, err
	}
	var start *lockstep.Keyframe
	for run := range rerun.Within(rerunBudget, wholeReruns) {
		if run >= wholeReruns {
			_, err = p.sim.Load(start)
		} else {
			err = p.seekLastHashBefore(min(bad, last))
			if err == nil {
				start = p.sim.Keyframe()
			}
		}
		for err == nil && p.sim.Tick() < last {
			_, err = p.advance()
		}
		if err != nil {
			return t, err
		}
		t.runs++
		if run == 0 {
			t.hash = p.sim.Hash()
		} else {
			t.varied = p.sim.Hash() != t.hash
			if t.varied {
				break
			}
		}
	}
	return t, nil
}

// seekLastHashBefore runs afresh to the last hashed tick before bad, or as near to it as the file has.
func (p *AnyPlayer) seekLastHashBefore(bad lockstep.Tick) error {
	p.astray, p.recent = true, nil
	for tick := bad - min(bad, lockstep.Tick(p.file.log.HashEvery)); ; tick++ {
		if err := p.Seek(tick); !errors.Is(err, ErrNotRecorded) || tick == bad {
			return err
		}
	}
}

// judge sets the verdict, from the re-runs and whether they agreed with each side.
func (d *AnyDivergence) judge(t tally, first, second bool) {
	if t.varied {
		d.Verdict = "Can't tell which side is right: " + notDeterministic
		return
	}
	each := fmt.Sprintf("Each of %d re-runs of the log agrees with", t.runs)
	d.Agrees = [2]bool{first, second}
	switch {
	case first && second:
		d.Verdict = each + " both sides' states, so only their hashes differed. Run check: it finds writes that bypass a Tracked or an Immutable."
	case first:
		d.Verdict = fmt.Sprintf("%s %s, so %s went wrong.%s", each, d.Sides[0], d.Sides[1], t.doubt())
	case second:
		d.Verdict = fmt.Sprintf("%s %s, so %s went wrong.%s", each, d.Sides[1], d.Sides[0], t.doubt())
	default:
		d.Verdict = fmt.Sprintf("Can't tell which side is right: each of %d re-runs of the log agrees with neither. "+
			"This build may differ from both, or results depend on something outside the state.", t.runs)
	}
}

// doubt is a sentence to follow a verdict that rests on few runs.
func (t tally) doubt() string {
	if t.runs >= rerun.Convincing {
		return ""
	}
	return " That may be chance: there was time for too few re-runs to rule out a map's order. Run vet."
}
