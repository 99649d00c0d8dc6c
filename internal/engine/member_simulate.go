package engine

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// maxIdleFrames bounds the frames without a step that one update passes over.
const maxIdleFrames = 2048

func (m *member) shown() (State, *ledger.Ledger) {
	t := &m.timeline
	switch {
	case m.state == nil || t.state == nil:
		return m.state, m.confirmed
	case t.last > m.confirmed.Index:
		return t.state, &t.at(t.last).ledger
	}
	return t.state, m.confirmed
}

// install makes state, as of l, the member's confirmed state. It is from a keyframe,
// or else the game's first.
func (m *member) install(state State, l *ledger.Ledger, from *stateHead) {
	m.rerun.cancel()
	m.gap = gap{}
	m.replace(state, l)
	m.restartHistory(from)
	m.anchors.reset(from == nil)
	m.hold()
	m.recordInstalled()
	m.node.announce(l, nil)
}

// mend replaces a wrong state by the one that the log gives for the same frame.
func (m *member) mend(state State, l *ledger.Ledger) {
	m.node.stats.Recoveries++
	m.node.Machine.Reloaded()
	m.replace(state, l)
	m.settleSkipped(l)
	m.recordInstalled()
}

func (m *member) replace(state State, l *ledger.Ledger) {
	machine := m.node.Machine
	if m.state != nil {
		m.effects.reloaded(m.confirmed.Tick, l.Tick)
		if m.result.early() && m.confirmed.EndIndex != l.EndIndex {
			m.outbox.withdraw(m.confirmed.EndIndex - 1)
		}
	}
	m.state, m.confirmed, m.stale, m.hasPrevious, m.result.told = state, l, false, false, mark{}
	m.history.forgetState()
	m.timeline.reset(l.Index)
	if m.node.Predict > 0 && len(m.node.Seats) > 0 {
		m.timeline.state = machine.Blank()
		machine.Copy(m.timeline.state, state)
	}
}

// simulate runs the frames that are due, within this update's budget.
func (m *member) simulate() error {
	if !m.canRun() {
		return nil
	}
	t, p := &m.timeline, &m.pace
	goal := min(p.position.index(), m.head.Index+m.window())
	if t.state != nil {
		if err := m.correct(); err != nil {
			return err
		}
	}
	for idle, steps := 0, 0; idle < maxIdleFrames; {
		_, shown := m.shown()
		rushing := shown.Index < p.rushUntil && steps < maxRerunSteps
		if shown.Index >= goal || p.credit < frame && shown.Running() && !rushing || steps > 0 && m.node.OutOfTime() {
			break
		}
		// Effects that are passed over in a catch-up would only come as a heap of noise.
		m.effects.hurried = !p.caughtUp && p.joined || goal-shown.Index > m.head.Frames(m.node.FarBehind)
		var err error
		if t.state != nil {
			err = m.predict(shown.Index+1 == goal || p.credit < 2*frame)
		} else {
			err = m.confirm(nil, shown.Index+1 == goal)
		}
		if err != nil {
			return err
		}
		m.noteInputUsed(t.last, &t.turn)
		if t.turn.Stepped {
			p.credit = max(p.credit-frame, 0)
			steps++
		} else {
			idle++
		}
		if err := m.promote(); err != nil {
			return err
		}
	}
	return nil
}

// keepPrevious saves state before the step that will be shown.
func (m *member) keepPrevious(state State, last bool) {
	m.hasPrevious = m.node.KeepPrevious && last
	if !m.hasPrevious {
		return
	}
	if m.previous == nil {
		m.previous = m.node.Machine.Blank()
	}
	m.node.Machine.Copy(m.previous, state)
}

// confirm takes the confirmed state over the next sealed frame. If that frame
// was predicted correctly, guess has the result or at least the effects.
func (m *member) confirm(guess *prediction, last bool) (err error) {
	n, l, t, turn := m.node, m.confirmed, &m.timeline, &m.timeline.turn
	if guess != nil {
		turn = &t.confirmedTurn
	}
	l.Apply(m.log.find(l.Index+1), turn)
	outcomes := turn.Outcomes
	switch {
	case !turn.Stepped:
		if guess != nil && guess.state != nil {
			t.recycle(guess)
		}
	case guess != nil && guess.state != nil:
		turn.Over = guess.ledger.EndIndex == l.Index
		l.Stepped(turn)
		m.state, guess.state, outcomes = guess.state, m.state, guess.outcomes
		t.recycle(guess)
		m.effects.ran(n, l.Tick, guess.effects, true)
	default:
		if guess == nil {
			m.keepPrevious(m.state, last)
		}
		t.effects, err = n.Machine.Step(m.state, turn, t.effects[:0])
		if err != nil {
			return err
		}
		l.Stepped(turn)
		outcomes = turn.Outcomes
		m.effects.ran(n, l.Tick, t.effects, true)
	}
	t.last = max(t.last, l.Index)
	m.effects.forget(l.Tick)
	m.remember(turn)
	m.settle(l.Index, outcomes)
	n.announce(l, turn.Notices)
	m.capture()
	if turn.Stepped && m.id != ledger.Nobody && m.head.Authority == m.id && !m.head.Ended && !l.Ended && m.inSession &&
		m.head.Index-l.Index < m.head.Frames(2*silenceLimit+l.Setup.Buffer) {
		return n.Machine.Direct(m.state, l.Tick)
	}
	return nil
}
