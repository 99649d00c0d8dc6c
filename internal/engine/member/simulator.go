package member

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// maxIdleFrames bounds the frames without a step that one update passes over.
const maxIdleFrames = 2048

// A simulator decides how many frames to run in an update, and passes each
// confirmed state on to the parts that hash, copy or record it.
type simulator struct {
	node      *node.Env
	clock     *pacing.Clock
	log       *memberLog
	session   *session
	confirmed *confirmedState
	snapshots *snapshots
	anchors   *anchors
	checker   *checker
	evidence  *evidence
	outbox    *outbox
	rerun     *rerun
	recorder  *recorder
	keeper    *keeper
	result    *result
	donor     *donor
	inputs    *inputs
	timeline  *timeline

	credit pacing.Position // steps that it may take
	// rushUntil is the end of a past log, which is run as fast as the processor allows.
	rushUntil ledger.Index
}

// allow adds steps to the credit, of which only a little carries over from the last update.
func (s *simulator) allow(steps pacing.Position) { s.credit = min(s.credit, 2*pacing.Frame) + steps }

func (s *simulator) allowAtLeast(steps pacing.Position) { s.credit = max(s.credit, steps) }

// rush lifts the limit on speed until frame i.
func (s *simulator) rush(i ledger.Index) { s.rushUntil = i }

// install makes state, as of l, the member's confirmed state. It is from a keyframe,
// or else the game's first.
func (s *simulator) install(state node.State, l *ledger.Ledger, from *protocol.StateHead) {
	s.rerun.cancel()
	s.log.forgetGap()
	s.replace(state, l)
	var window []uint64
	if from != nil {
		window = from.Hashes
		s.outbox.adoptRefusals(from.Refusals)
	}
	s.confirmed.hash()
	s.confirmed.hashes.Restart(l, window)
	s.checker.setChecked(0)
	s.anchors.reset(from == nil)
	s.snapshots.hold(s.donor.busy())
	s.recorder.installed()
	s.node.Announce(l, nil)
}

// mend replaces a wrong state by the one that the log gives for the same frame.
func (s *simulator) mend(state node.State, l *ledger.Ledger) {
	s.node.Stats.Recoveries++
	s.node.Machine.Reloaded()
	s.replace(state, l)
	s.outbox.settleSkipped(l)
	s.recorder.installed()
}

func (s *simulator) replace(state node.State, l *ledger.Ledger) {
	if s.confirmed.state != nil {
		s.timeline.effects.reloaded(s.confirmed.Tick, l.Tick)
		if s.confirmed.endedBefore(s.log.head) && s.confirmed.EndIndex != l.EndIndex {
			s.outbox.withdraw(s.confirmed.EndIndex - 1)
		}
	}
	s.confirmed.set(state, l)
	s.result.tellAgain()
	s.checker.forgetState()
	s.snapshots.forget()
	s.timeline.restart()
}

// run runs the frames that are due, and then some of any re-run.
func (s *simulator) run() error {
	if s.confirmed.canRun() {
		if err := s.runLive(); err != nil {
			return err
		}
	}
	level, err := s.rerun.advance()
	if level {
		if wrong := s.rerun.conclude(); wrong {
			s.mend(s.rerun.state, s.rerun.ledger)
		}
		s.rerun.finish()
	}
	return err
}

// runLive corrects the predictions, and runs toward the clock's position within this update's budget.
func (s *simulator) runLive() error {
	t := s.timeline
	goal := min(s.clock.Position.Index(), s.session.lastFrame())
	if t.state != nil && s.log.takeChange() {
		if err := t.correct(); err != nil {
			return err
		}
		if err := s.promote(); err != nil {
			return err
		}
	}
	for idle, steps := 0, 0; idle < maxIdleFrames; {
		_, shown := s.timeline.shown()
		rushing := shown.Index < s.rushUntil && steps < maxRerunSteps
		outOfCredit := s.credit < pacing.Frame && shown.Running() && !rushing
		if shown.Index >= goal || outOfCredit || steps > 0 && s.node.OutOfTime() {
			break
		}
		// Effects that are passed over in a catch-up would only come as a heap of noise.
		t.effects.hurried = s.clock.Sync == pacing.Behind || goal-shown.Index > s.log.head.Frames(s.node.FarBehind)
		var err error
		if t.state != nil {
			err = t.predict(shown.Index+1 == goal || s.credit < 2*pacing.Frame)
		} else {
			err = s.confirm(nil, shown.Index+1 == goal)
		}
		if err != nil {
			return err
		}
		s.inputs.noteUsed(t.last, &t.turn)
		if t.turn.Stepped {
			s.credit = max(s.credit-pacing.Frame, 0)
			steps++
		} else {
			idle++
		}
		if err := s.promote(); err != nil {
			return err
		}
	}
	return nil
}

// promote confirms the predictions whose frames have been sealed. It follows
// correct, so they are right.
func (s *simulator) promote() error {
	t := s.timeline
	for t.state != nil && s.confirmed.Index < min(t.last, s.log.head.Index) {
		if err := s.confirm(t.at(s.confirmed.Index+1), false); err != nil {
			return err
		}
	}
	return nil
}

// confirm takes the confirmed state over the next sealed frame, and shows it to each part that wants it.
func (s *simulator) confirm(guess *prediction, last bool) error {
	turn, outcomes, err := s.timeline.confirm(guess, last)
	if err != nil {
		return err
	}
	l := s.confirmed.Ledger
	s.checker.remember(turn)
	s.anchors.follow(turn, s.rerun.running())
	if l.Started {
		s.snapshots.hold(s.donor.busy())
	}
	s.outbox.settle(l.Index, outcomes)
	s.node.Announce(l, turn.Notices)
	s.donor.capture()
	s.evidence.capture()
	s.recorder.capture()
	s.keeper.capture()
	if turn.Stepped && s.node.OnTick != nil {
		effects := s.timeline.emitted
		if guess != nil {
			effects = guess.effects
		}
		if err := s.node.OnTick(s.confirmed.state, l.Tick, effects); err != nil {
			return err
		}
	}
	if !turn.Stepped || !s.directs() {
		return nil
	}
	orders := s.outbox.open(s.result.final)
	err = s.node.Machine.Direct(s.confirmed.state, l.Tick, orders)
	s.outbox.take(orders)
	return err
}

// directs reports whether the member is the authority of a running match, and close enough to the present to act.
func (s *simulator) directs() bool {
	head, l := s.log.head, s.confirmed.Ledger
	isAuthority := s.session.id != ledger.Nobody && head.Authority == s.session.id && s.session.open()
	return isAuthority && !head.Ended && !l.Ended && head.Index-l.Index < head.Frames(2*protocol.SilenceLimit+l.Setup.Buffer)
}
