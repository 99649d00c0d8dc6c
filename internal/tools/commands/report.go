//go:build !js

package commands

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/internal/tools/report"
)

// conclude prints a report, and fails unless it is consistent.
func (f *matchFlags) conclude(env *Env, r *harness.Report) (err error) {
	if f.JSON {
		err = env.printJSON(r)
	} else {
		_, err = fmt.Fprint(env.Stdout, r)
	}
	if err != nil || r.Consistent {
		return err
	}
	return Failure(errors.New(r.Problems[0].Text))
}

// concludeLive is conclude for sessions that have stopped. If they were turned away or never got
// through, the reason is all that a person needs.
func concludeLive(env *Env, f *matchFlags, sessions ...*session) error {
	r := reportOn(sessions...)
	if !f.JSON && !r.Consistent && r.Ticks == 0 && r.Problems[0].Stack == "" {
		return Failure(errors.New(r.Problems[0].Text))
	}
	return f.conclude(env, r)
}

// reportOn describes the sessions of one match, once they have stopped. The
// first speaks for the match.
func reportOn(sessions ...*session) *harness.Report {
	first := sessions[0]
	r := &harness.Report{
		Game: first.game.Name, Seed: first.peer.Setup().Seed,
		Ticks: int(first.peer.ConfirmedTick()), FinalHash: first.peer.Stats().Hash.String(),
		TickMS: first.steps.Percentiles(),
		Stats:  report.Stats(first.game, first.peer.Confirmed()), Desyncs: []harness.Desync{},
	}
	for _, d := range first.desyncs {
		r.Desyncs = append(r.Desyncs, d)
	}
	fail := func(check, text string) {
		r.Problems = append(r.Problems, harness.Problem{Check: check, Text: text})
	}
	corrupted := false
	var panics []string // by place
	for _, s := range sessions {
		peer := harness.PeerReport{ID: s.id}
		peer.Add(s.peer.ConfirmedTick(), s.peer.Stats())
		err := s.peer.Err()
		switch crash, panicked := report.AsPanic(err); {
		case s.ended:
		case errors.Is(cmp.Or(err, lockstep.ErrClosed), lockstep.ErrClosed):
			peer.Left = "quit"
		case panicked:
			peer.Left = report.PanicReason
			if !slices.Contains(panics, crash.Place) {
				panics = append(panics, crash.Place)
				r.Problems = slices.Insert(r.Problems, 0, harness.Problem{Check: "game", Text: crash.Text, Stack: crash.Stack})
			}
		case len(panics) > 0 && errors.Is(err, lockstep.ErrLost):
			peer.Left = report.PanicReason
		default:
			peer.Left = err.Error()
			fail("progress", peer.Left)
		}
		for _, other := range r.Peers {
			if peer.FinalTick > 0 && other.FinalTick == peer.FinalTick && other.FinalHash != peer.FinalHash {
				fail("state", "peers "+other.ID+" and "+s.id+" end with different hashes")
				break
			}
		}
		r.Peers = append(r.Peers, peer)
		corrupted = corrupted || s.corrupted
	}
	if slices.ContainsFunc(sessions, func(s *session) bool { return s.peer.Disputed() }) {
		fail("state", "the match is disputed: peers that ran the log again still got different states")
	}
	if len(r.Desyncs) > 0 && !corrupted {
		fail("state", r.Desyncs[0].String())
	}
	r.Consistent = len(r.Problems) == 0
	return r
}
