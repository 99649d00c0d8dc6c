package engine

import "github.com/lockstep/lockstep/internal/engine/ledger"

// A timeline is the run of predictions from the confirmed state to the one shown.
//
// A prediction that proves right becomes the confirmed state by a swap, so a
// good guess costs one step and one copy. Where the budget allows only every few
// to be saved, the confirmed state takes the steps between by itself.
type timeline struct {
	state       State // nil for a member that does not predict
	last        ledger.Index
	predictions [2 * 64]prediction
	spare       []State
	dirty       bool // something has arrived that may change a guess
	stride      ledger.Index

	guess               ledger.Frame
	turn, confirmedTurn ledger.Turn
	effects             []Effect
}

type prediction struct {
	frame    logged
	ledger   ledger.Ledger // after it
	state    State         // after it, if saved
	outcomes []ledger.Outcome
	effects  []Effect
}

func (t *timeline) at(i ledger.Index) *prediction {
	return &t.predictions[i%ledger.Index(len(t.predictions))]
}

func (t *timeline) recycle(p *prediction) {
	if p.state != nil {
		t.spare, p.state = append(t.spare, p.state), nil
	}
}

func (t *timeline) reset(i ledger.Index) {
	for k := range t.predictions {
		t.recycle(&t.predictions[k])
	}
	t.last, t.stride = i, 0
}

// ledgerAt returns the ledger after frame i, which is confirmed or predicted.
func (m *member) ledgerAt(i ledger.Index) *ledger.Ledger {
	if i == m.confirmed.Index {
		return m.confirmed
	}
	return &m.timeline.at(i).ledger
}

// bestFrame returns the frame after before: sealed if it is, and otherwise made
// of the entries at hand and guesses for the other seats.
func (m *member) bestFrame(before *ledger.Ledger) *ledger.Frame {
	i, setup := before.Index+1, before.Setup
	if sealed := m.log.find(i); sealed != nil {
		return sealed
	}
	f := &m.timeline.guess
	f.Clear(setup, setup.AllSeats())
	for k := range before.Members {
		id := ledger.MemberID(k)
		var entry *ledger.Frame
		if id == m.id || setup.Topology == ledger.Mesh {
			entry = m.entryOf(id, i)
		}
		for seat := range before.Controlled(id, i).All() {
			if entry == nil || !entry.Seats.Has(seat) {
				input := setup.Input(f.Inputs, seat)
				copy(input, setup.Input(before.Inputs, seat))
				m.node.Machine.Guess(input)
			}
		}
		switch {
		case entry != nil && setup.Assembled():
			if before.Members[id].Plays(i) {
				before.Merge(f, id, entry)
			}
			continue
		case entry != nil:
			before.MergeInputs(f, id, entry)
		}
		if id == m.id && !setup.Assembled() {
			m.guessCommands(f, before)
		}
	}
	return f
}

// guessCommands adds the member's own commands that are due by the frame after
// before. One that missed its frame is expected in the next.
func (m *member) guessCommands(f *ledger.Frame, before *ledger.Ledger) {
	if before.Members[m.id].Incarnation != m.incarnation {
		return
	}
	for k := range m.outbox.queue[:m.outbox.placed] {
		if c := &m.outbox.queue[k]; c.serial >= before.Next[m.id] {
			if c.Block || c.target == 0 || c.target > before.Index+1 {
				return
			}
			f.Commands = append(f.Commands, c.Command)
		}
	}
}

// correct runs the timeline again from the first frame that it had wrong.
func (m *member) correct() error {
	t, n := &m.timeline, m.node
	if !t.dirty {
		return nil
	}
	t.dirty = false
	wrong := m.confirmed.Index + 1
	for wrong <= t.last && m.bestFrame(m.ledgerAt(wrong-1)).Equal(&t.at(wrong).frame.Frame) {
		wrong++
	}
	shown := t.last
	if wrong > shown {
		return m.promote()
	}
	from, source := wrong-1, m.state
	for from > m.confirmed.Index && t.at(from).state == nil {
		from--
	}
	if from > m.confirmed.Index {
		source = t.at(from).state
	}
	for i := from + 1; i <= shown; i++ {
		t.recycle(t.at(i))
	}
	if t.at(shown).ledger.Started {
		n.stats.Rollbacks++
		n.stats.ResimulatedTicks += int(shown - from)
		n.stats.MaxRollback = max(n.stats.MaxRollback, int(shown-wrong+1))
	}
	n.Machine.Copy(t.state, source)
	m.effects.doubt(m.ledgerAt(from).Tick)
	t.last, m.hasPrevious, m.effects.hurried = from, false, false
	for t.last < shown {
		if err := m.predict(t.last+1 == shown); err != nil {
			return err
		}
	}
	m.effects.cancelDoubted(n)
	return m.promote()
}

// predict runs the next frame on the timeline.
func (m *member) predict(last bool) (err error) {
	t, n := &m.timeline, m.node
	before := m.ledgerAt(t.last)
	i := t.last + 1
	p := t.at(i)
	p.frame.Set(m.bestFrame(before))
	p.ledger.Set(before)
	p.ledger.Apply(&p.frame.Frame, &t.turn)
	t.last, p.effects = i, p.effects[:0]
	if n.RecordDetail && n.Record != nil && !m.log.has(i) {
		p.frame.tick, p.frame.stepped = p.ledger.Tick, t.turn.Stepped
		n.recordFrame(RecordPrediction, i, &p.frame, m.head, 0, false)
	}
	if !t.turn.Stepped {
		return nil
	}
	m.keepPrevious(t.state, last)
	p.effects, err = n.Machine.Step(t.state, &t.turn, p.effects)
	if err != nil {
		return err
	}
	p.ledger.Stepped(&t.turn)
	p.outcomes = append(p.outcomes[:0], t.turn.Outcomes...)
	m.effects.ran(n, p.ledger.Tick, p.effects, false)
	if t.stride == 0 || i%64 == 0 {
		size := int64(n.Machine.Size(t.state)) * int64(n.Predict+1)
		t.stride = ledger.Index(min(1+size/int64(max(n.SnapshotBytes, 1)), int64(n.Predict)+2))
	}
	if i%t.stride == 0 && t.stride <= ledger.Index(n.Predict+1) || i == m.confirmed.Index+1 && m.log.has(i) {
		if k := len(t.spare) - 1; k >= 0 {
			p.state, t.spare = t.spare[k], t.spare[:k]
		} else {
			p.state = n.Machine.Blank()
		}
		n.Machine.Copy(p.state, t.state)
	}
	return nil
}

// promote confirms the predictions whose frames have been sealed. It follows
// correct, so they are right.
func (m *member) promote() error {
	t := &m.timeline
	for t.state != nil && m.confirmed.Index < min(t.last, m.head.Index) {
		if err := m.confirm(t.at(m.confirmed.Index+1), false); err != nil {
			return err
		}
	}
	return nil
}
