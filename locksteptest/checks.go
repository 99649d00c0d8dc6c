package locksteptest

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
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

func (m *Match[S, I]) fail(check, format string, args ...any) {
	addProblem(&m.problems, check, format, args...)
}

// notePanic reports whether err is the game's panic. Every peer meets the same one, so each place
// is a problem once, and what follows from it is none.
func (m *Match[S, I]) notePanic(err error) bool {
	crash, panicked := report.AsPanic(err)
	if panicked && !slices.Contains(m.panics, crash.Place) && len(m.panics) < maxProblems {
		m.panics = append(m.panics, crash.Place)
		m.problems = append(m.problems, Problem{checkGame, crash.Text, crash.Stack})
	}
	return panicked
}

// conflict notes a life's first difference from the log, of each kind. It is
// held back, because it is none if the peer then announces a fork.
func (p *process[S, I]) conflict(check, format string, args ...any) {
	if !slices.ContainsFunc(p.conflicts, func(c Problem) bool { return c.Check == check }) {
		addProblem(&p.conflicts, check, format, args...)
	}
}

// retire keeps the findings of a life that is over.
func (m *Match[S, I]) retire(p *process[S, I]) {
	for _, c := range p.conflicts {
		m.fail(c.Check, "%s", c.Text)
	}
	// A fresh process does not inherit the desync.
	m.recover(p)
	m.desyncs.Recover(p.seat)
}

// checkProgress gives up on a match that has stood still for longer than any of
// its own timeouts, with no fault under way or to come.
func (m *Match[S, I]) checkProgress() {
	patience := m.rules.RejoinWindow + m.rules.SpectatorDelay + 45*time.Second
	if m.hung || m.Now() < m.log.moved+patience || len(m.faults) > 0 && m.began != never {
		return
	}
	var phases []string
	for _, p := range m.processes {
		if !p.running {
			continue
		}
		wait := patience
		if p.node.Phase() == lockstep.PhasePaused {
			wait += m.rules.PauseBudget
		}
		if m.Now() < max(m.log.moved, p.trouble.until(), p.started)+wait*normalSpeed/min(p.speed, normalSpeed) {
			return
		}
		phases = append(phases, fmt.Sprintf("%s is %v", p.id, p.node.Phase()))
	}
	m.hung = len(phases) > 0
	if m.hung {
		m.fail(checkProgress, "the match hangs: no tick since tick %d, %v ago; %q", m.log.tick, (m.Now() - m.log.moved).Round(time.Second), phases)
	}
}

func (m *Match[S, I]) checkBounds(p *process[S, I], stats lockstep.Stats) {
	for _, b := range []struct {
		what        string
		value, most int
	}{
		{"predicted ticks", stats.PredictedTicks, max(p.options.Predict, 0)},
		{"commands waiting", stats.CommandsWaiting, m.rules.Limits.PendingCommands},
		{"connections", stats.Connections, 4*len(m.processes) + 8},
		{"datagrams that were too large", p.host.Traffic.Oversized, 0},
	} {
		if b.value > b.most {
			m.fail(checkBounds, "peer %s has more than %d %s", p.id, b.most, b.what)
		}
	}
}

// Report judges the match as it stands. Before [Match.Done] it is not consistent,
// since nobody has reached the end.
func (m *Match[S, I]) Report() *Report {
	r := &Report{
		Game: m.game.Name, Seed: m.rules.Seed, Ticks: int(m.log.tick), TickMS: Percentiles(m.steps.Percentiles()),
		Stats: map[string]float64{}, Desyncs: []Desync{},
		TicksChecked: m.log.checked, TicksAgreed: m.log.agreed, Problems: slices.Clone(m.problems),
	}
	if simulation := m.log.simulation; simulation != nil {
		r.FinalHash, r.Stats = simulation.Hash().String(), report.Stats(m.game.Untyped(), simulation.State())
	}
	for _, d := range m.desyncs {
		r.Desyncs = append(r.Desyncs, Desync(d))
	}
	for _, f := range m.injected {
		r.Faults = append(r.Faults, f.text)
	}
	for _, f := range m.faults {
		r.Faults = append(r.Faults, f.text+": no effect: the match did not get that far")
	}
	fail := func(check, format string, args ...any) { addProblem(&r.Problems, check, format, args...) }
	finishers := 0
	for _, p := range m.processes {
		for _, c := range p.conflicts {
			fail(c.Check, "%s", c.Text)
		}
		for _, d := range p.trouble.departures {
			if !m.explainsDeparture(p, d) {
				fail(checkProgress, "peer %s left at %v, and no fault explains it: %v", p.id, (d.at - min(m.began, d.at)).Round(time.Millisecond), d.err)
			}
		}
		if p.peer == nil {
			continue
		}
		summary := p.summary()
		r.Peers = append(r.Peers, summary)
		if summary.Left == "" && m.log.ended != 0 {
			finishers++
			m.judgeFinisher(p, r, summary, fail)
		}
	}
	if finishers == 0 && len(m.panics) == 0 {
		fail(checkSurvival, "the match was lost: no peer reached its end")
	}
	m.judgeDesyncs(fail)
	if m.audit != nil {
		m.judgeProbes(fail)
	}
	r.Consistent = len(r.Problems) == 0
	return r
}

type failFunc = func(check, format string, args ...any)

func (m *Match[S, I]) judgeFinisher(p *process[S, I], r *Report, summary PeerReport, fail failFunc) {
	switch {
	case summary.FinalTick != r.Ticks:
		fail(checkProgress, "peer %s stopped on tick %d of %d", p.id, summary.FinalTick, r.Ticks)
	case summary.FinalHash != r.FinalHash:
		fail(checkState, "peer %s ends with hash %s, and an offline run of the log with %s", p.id, summary.FinalHash, r.FinalHash)
	}
	if s := p.peer.Stats(); s.CommandsSent != s.CommandsExecuted+s.CommandsRefused {
		fail(checkCommands, "peer %s sent %d commands, of which %d ran and %d were refused", p.id, s.CommandsSent, s.CommandsExecuted, s.CommandsRefused)
	}
	if untold := len(p.prober.numbers); untold > 0 {
		fail(checkCommands, "peer %s was never told what became of %d of its commands", p.id, untold)
	}
}

func (m *Match[S, I]) judgeDesyncs(fail failFunc) {
	for _, d := range m.desyncs {
		if !m.explainsDesync(d.Seat, lockstep.Tick(d.Tick)) {
			fail(checkState, "no fault explains the %v", Desync(d))
		}
	}
}

func (m *Match[S, I]) judgeProbes(fail failFunc) {
	for _, s := range m.audit.senders {
		for _, number := range slices.Sorted(maps.Keys(s.open)) {
			switch fate := s.open[number]; {
			case fate.toldRan:
				fail(checkCommands, "peer %s was told that its command %d ran, but it is not in the log", s.id, number)
			case fate.toldRefused && fate.ran:
				fail(checkCommands, "peer %s was told that its command %d was refused, but it ran", s.id, number)
			}
		}
	}
}
