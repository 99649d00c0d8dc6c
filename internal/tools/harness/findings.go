package harness

import (
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/tools/report"
)

// The checks, one for each promise that the library makes.
const (
	checkLog       = "log"       // no two frames for one place; none durable withdrawn
	checkState     = "state"     // one log gives one state, or the peer is repaired
	checkCommands  = "commands"  // exactly once and in order, or the sender is told
	checkIsolation = "isolation" // in paced play, one client's trouble delays nobody else
	checkProgress  = "progress"  // everyone finishes, or leaves for a reason
	checkBounds    = "bounds"    // queues stay within their limits

	// checkGame is the game's own promise, not to panic.
	checkGame = "game"

	// checkSurvival is no promise: faults can destroy a match.
	checkSurvival = "survival"
)

// maxProblems is of each check. After the first, most are its consequences.
const maxProblems = 5

// findings gather what the checks have found, and count what has happened.
type findings struct {
	problems []Problem
	panics   []string // the places of the game's
	desyncs  report.Desyncs
	counts   map[string]int
}

func addProblem(list *[]Problem, check, format string, args ...any) {
	problem, alike := Problem{Check: check, Text: fmt.Sprintf(format, args...)}, 0
	for _, known := range *list {
		if known == problem {
			return
		}
		if known.Check == check {
			alike++
		}
	}
	if alike < maxProblems {
		*list = append(*list, problem)
	}
}

func (f *findings) fail(check, format string, args ...any) {
	addProblem(&f.problems, check, format, args...)
}

// notePanic reports whether err is the game's panic. Every peer meets the same one, so each place
// is a problem once, and what follows from it is none.
func (f *findings) notePanic(err error) bool {
	crash, panicked := report.AsPanic(err)
	if panicked && !slices.Contains(f.panics, crash.Place) && len(f.panics) < maxProblems {
		f.panics = append(f.panics, crash.Place)
		f.problems = append(f.problems, Problem{checkGame, crash.Text, crash.Stack})
	}
	return panicked
}

// retire keeps the findings of a life that is over.
func (f *findings) retire(p *process, now time.Duration) {
	for _, c := range p.conflicts {
		f.fail(c.Check, "%s", c.Text)
	}
	// A fresh process does not inherit the desync.
	p.repaired(now)
	f.desyncs.Recover(p.seat)
}
