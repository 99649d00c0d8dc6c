package harness

import (
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/report"
)

// A judge watches the processes for broken promises, and excuses only what a fault explains.
type judge struct {
	world    *world
	log      *offlineLog
	injector *injector
	audit    *audit // nil without Scenario.Audit
	findings *findings

	retimedAt time.Duration // when the tick rate or the speed last changed
	hung      bool
}

// checkProgress gives up on a match that has stood still for longer than any of
// its own timeouts, with no fault under way or to come.
func (j *judge) checkProgress() {
	patience := j.world.rules.RejoinWindow + j.world.rules.SpectatorDelay + 45*time.Second
	if j.hung || j.world.now() < j.log.moved+patience || len(j.injector.pending) > 0 && j.world.began != never {
		return
	}
	var phases []string
	for _, p := range j.world.processes {
		if !p.running {
			continue
		}
		wait := patience
		if p.node.Phase() == lockstep.PhasePaused {
			wait += j.world.rules.PauseBudget
		}
		if j.world.now() < max(j.log.moved, p.faults.until(), p.started)+wait*normalSpeed/min(p.speed, normalSpeed) {
			return
		}
		phases = append(phases, fmt.Sprintf("%s is %v", p.id, p.node.Phase()))
	}
	j.hung = len(phases) > 0
	if j.hung {
		j.findings.fail(checkProgress, "the match hangs: no tick since tick %d, %v ago; %q", j.log.tick, (j.world.now() - j.log.moved).Round(time.Second), phases)
	}
}

func (j *judge) checkBounds(p *process, stats lockstep.Stats) {
	for _, b := range []struct {
		what        string
		value, most int
	}{
		{"predicted ticks", stats.PredictedTicks, max(p.options.Predict, 0)},
		{"commands waiting", stats.CommandsWaiting, j.world.rules.Limits.PendingCommands},
		{"connections", stats.Connections, 4*len(j.world.processes) + 8},
		{"datagrams that were too large", p.host.Traffic.Oversized, 0},
	} {
		if b.value > b.most {
			j.findings.fail(checkBounds, "peer %s has more than %d %s", p.id, b.most, b.what)
		}
	}
}

// report judges the match as it stands.
func (j *judge) report(steps Percentiles) *Report {
	r := &Report{
		Game: j.world.game.Name, Seed: j.world.rules.Seed, Ticks: int(j.log.tick), TickMS: steps,
		Stats: map[string]float64{}, Desyncs: []Desync{},
		TicksChecked: j.log.checked, TicksAgreed: j.log.agreed, Problems: slices.Clone(j.findings.problems),
	}
	if simulation := j.log.simulation; simulation != nil {
		r.FinalHash, r.Stats = simulation.Hash().String(), report.Stats(j.world.game, simulation.State())
	}
	r.Desyncs = append(r.Desyncs, j.findings.desyncs...)
	for _, f := range j.injector.injected {
		r.Faults = append(r.Faults, f.text)
	}
	for _, f := range j.injector.pending {
		r.Faults = append(r.Faults, f.text+": no effect: the match did not get that far")
	}
	fail := func(check, format string, args ...any) { addProblem(&r.Problems, check, format, args...) }
	finishers := 0
	for _, p := range j.world.processes {
		for _, c := range p.conflicts {
			fail(c.Check, "%s", c.Text)
		}
		for _, d := range p.faults.departures {
			if !j.explainsDeparture(p, d) {
				fail(checkProgress, "peer %s left at %v, and no fault explains it: %v", p.id, (d.at - min(j.world.began, d.at)).Round(time.Millisecond), d.err)
			}
		}
		if p.peer == nil {
			continue
		}
		summary := p.summary()
		r.Peers = append(r.Peers, summary)
		if summary.Left == "" && j.log.ended != 0 {
			finishers++
			j.judgeFinisher(p, r, summary, fail)
		}
	}
	if finishers == 0 && len(j.findings.panics) == 0 {
		fail(checkSurvival, "the match was lost: no peer reached its end")
	}
	j.judgeDesyncs(fail)
	if j.audit != nil {
		j.audit.judge(fail)
	}
	r.Consistent = len(r.Problems) == 0
	return r
}

type failFunc = func(check, format string, args ...any)

func (j *judge) judgeFinisher(p *process, r *Report, summary PeerReport, fail failFunc) {
	switch {
	case summary.FinalTick != r.Ticks:
		fail(checkProgress, "peer %s stopped on tick %d of %d", p.id, summary.FinalTick, r.Ticks)
	case summary.FinalHash != r.FinalHash:
		fail(checkState, "peer %s ends with hash %s, and an offline run of the log with %s", p.id, summary.FinalHash, r.FinalHash)
	}
	if s := p.peer.Stats(); s.CommandsSent != s.CommandsExecuted+s.CommandsRefused {
		fail(checkCommands, "peer %s sent %d commands, of which %d ran and %d were refused", p.id, s.CommandsSent, s.CommandsExecuted, s.CommandsRefused)
	}
	if untold := len(p.sending.numbers); untold > 0 {
		fail(checkCommands, "peer %s was never told what became of %d of its commands", p.id, untold)
	}
}

func (j *judge) judgeDesyncs(fail failFunc) {
	for _, d := range j.findings.desyncs {
		if !j.explainsDesync(d.Seat, lockstep.Tick(d.Tick)) {
			fail(checkState, "no fault explains the %v", d)
		}
	}
}
