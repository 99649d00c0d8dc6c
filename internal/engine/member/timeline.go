package member

import (
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
)

// A timeline is the run of predictions from the confirmed state to the one shown.
//
// A prediction that proves right becomes the confirmed state by a swap, so a
// good guess costs one step and one copy. Where the budget allows only every few
// to be saved, the confirmed state takes the steps between by itself.
type timeline struct {
	node      *node.Env
	log       *memberLog
	session   *session
	confirmed *confirmedState
	outbox    *outbox
	mesh      *mesh

	state       node.State // nil for a member that does not predict
	last        ledger.Index
	predictions [2 * 64]prediction
	spare       []node.State
	stride      ledger.Index

	guess               ledger.Frame
	turn, confirmedTurn ledger.Turn
	emitted             []model.Effect
	effects             effects

	previous    node.State // a tick before the one shown, if hasPrevious
	hasPrevious bool
}

type prediction struct {
	frame    framelog.Slot
	ledger   ledger.Ledger // after it
	state    node.State    // after it, if saved
	outcomes []ledger.Outcome
	effects  []model.Effect
}

func (t *timeline) at(i ledger.Index) *prediction {
	return &t.predictions[i%ledger.Index(len(t.predictions))]
}

func (t *timeline) recycle(p *prediction) {
	if p.state != nil {
		t.spare, p.state = append(t.spare, p.state), nil
	}
}

// restart drops every prediction, after the confirmed state has been replaced.
func (t *timeline) restart() {
	for k := range t.predictions {
		t.recycle(&t.predictions[k])
	}
	t.last, t.stride, t.hasPrevious = t.confirmed.Index, 0, false
	if n := t.node; n.Predict > 0 && len(n.Seats) > 0 {
		t.state = n.Machine.Blank()
		n.Machine.Copy(t.state, t.confirmed.state)
	}
}

// shown returns the state to present, and its ledger.
func (t *timeline) shown() (node.State, *ledger.Ledger) {
	switch {
	case t.confirmed.state == nil || t.state == nil:
		return t.confirmed.state, t.confirmed.Ledger
	case t.last > t.confirmed.Index:
		return t.state, &t.at(t.last).ledger
	}
	return t.state, t.confirmed.Ledger
}

// ledgerAt returns the ledger after frame i, which is confirmed or predicted.
func (t *timeline) ledgerAt(i ledger.Index) *ledger.Ledger {
	if i == t.confirmed.Index {
		return t.confirmed.Ledger
	}
	return &t.at(i).ledger
}

// bestFrame returns the frame after before: sealed if it is, and otherwise made
// of the entries at hand and guesses for the other seats.
func (t *timeline) bestFrame(before *ledger.Ledger) *ledger.Frame {
	i, setup := before.Index+1, before.Setup
	if sealed := t.log.Find(i); sealed != nil {
		return sealed
	}
	f := &t.guess
	f.Clear(setup, setup.AllSeats())
	for k := range before.Members {
		id := ledger.MemberID(k)
		var entry *ledger.Frame
		if id == t.session.id || setup.Topology == ledger.Mesh {
			entry = t.mesh.entryOf(id, i)
		}
		for seat := range before.Controlled(id, i).All() {
			if entry == nil || !entry.Seats.Has(seat) {
				input := setup.Input(f.Inputs, seat)
				copy(input, setup.Input(before.Inputs, seat))
				t.node.Machine.Guess(input)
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
		if id == t.session.id && !setup.Assembled() {
			t.guessCommands(f, before)
		}
	}
	return f
}

// guessCommands adds the member's own commands that are due by the frame after
// before. One that missed its frame is expected in the next.
func (t *timeline) guessCommands(f *ledger.Frame, before *ledger.Ledger) {
	if before.Members[t.session.id].Incarnation != t.session.incarnation {
		return
	}
	for k := range t.outbox.queue[:t.outbox.placed] {
		if c := &t.outbox.queue[k]; c.serial >= before.Next[t.session.id] {
			if c.Block || c.target == 0 || c.target > before.Index+1 {
				return
			}
			f.Commands = append(f.Commands, c.Command)
		}
	}
}

// correct runs the timeline again from the first frame that it had wrong.
func (t *timeline) correct() error {
	n := t.node
	wrong := t.confirmed.Index + 1
	for wrong <= t.last && t.bestFrame(t.ledgerAt(wrong-1)).Equal(&t.at(wrong).frame.Frame) {
		wrong++
	}
	shown := t.last
	if wrong > shown {
		return nil
	}
	from, source := wrong-1, t.confirmed.state
	for from > t.confirmed.Index && t.at(from).state == nil {
		from--
	}
	if from > t.confirmed.Index {
		source = t.at(from).state
	}
	for i := from + 1; i <= shown; i++ {
		t.recycle(t.at(i))
	}
	if t.at(shown).ledger.Started {
		n.Stats.Rollbacks++
		n.Stats.ResimulatedTicks += int(shown - from)
		n.Stats.MaxRollback = max(n.Stats.MaxRollback, int(shown-wrong+1))
	}
	n.Machine.Copy(t.state, source)
	t.effects.doubt(t.ledgerAt(from).Tick)
	t.last, t.hasPrevious, t.effects.hurried = from, false, false
	for t.last < shown {
		if err := t.predict(t.last+1 == shown); err != nil {
			return err
		}
	}
	t.effects.cancelDoubted(n)
	return nil
}

// predict runs the next frame on the timeline.
func (t *timeline) predict(last bool) (err error) {
	n := t.node
	before := t.ledgerAt(t.last)
	i := t.last + 1
	p := t.at(i)
	p.frame.Set(t.bestFrame(before))
	p.ledger.Set(before)
	p.ledger.Apply(&p.frame.Frame, &t.turn)
	t.last, p.effects = i, p.effects[:0]
	if n.RecordDetail && n.Record != nil && !t.log.Has(i) {
		p.frame.Tick, p.frame.Stepped = p.ledger.Tick, t.turn.Stepped
		n.RecordFrame(model.RecordPrediction, i, &p.frame, t.log.head, 0, false)
	}
	if !t.turn.Stepped {
		return nil
	}
	t.keepPrevious(t.state, last)
	p.effects, err = n.Machine.Step(t.state, &t.turn, p.effects)
	if err != nil {
		return err
	}
	p.ledger.Stepped(&t.turn)
	p.outcomes = append(p.outcomes[:0], t.turn.Outcomes...)
	t.effects.ran(n, p.ledger.Tick, p.effects, false)
	if t.stride == 0 || i%64 == 0 {
		size := int64(n.Machine.Size(t.state)) * int64(n.Predict+1)
		t.stride = ledger.Index(min(1+size/int64(max(n.SnapshotBytes, 1)), int64(n.Predict)+2))
	}
	if i%t.stride == 0 && t.stride <= ledger.Index(n.Predict+1) || i == t.confirmed.Index+1 && t.log.Has(i) {
		if k := len(t.spare) - 1; k >= 0 {
			p.state, t.spare = t.spare[k], t.spare[:k]
		} else {
			p.state = n.Machine.Blank()
		}
		n.Machine.Copy(p.state, t.state)
	}
	return nil
}

// keepPrevious saves state before the step that will be shown.
func (t *timeline) keepPrevious(state node.State, last bool) {
	t.hasPrevious = t.node.KeepPrevious && last
	if !t.hasPrevious {
		return
	}
	if t.previous == nil {
		t.previous = t.node.Machine.Blank()
	}
	t.node.Machine.Copy(t.previous, state)
}

// confirm takes the confirmed state over the next sealed frame. If that frame
// was predicted correctly, guess has the result or at least the effects.
func (t *timeline) confirm(guess *prediction, last bool) (turn *ledger.Turn, outcomes []ledger.Outcome, err error) {
	n, l := t.node, t.confirmed.Ledger
	turn = &t.turn
	if guess != nil {
		turn = &t.confirmedTurn
	}
	l.Apply(t.log.Find(l.Index+1), turn)
	outcomes = turn.Outcomes
	switch {
	case !turn.Stepped:
		if guess != nil && guess.state != nil {
			t.recycle(guess)
		}
	case guess != nil && guess.state != nil:
		turn.Over = guess.ledger.EndIndex == l.Index
		l.Stepped(turn)
		guess.state, outcomes = t.confirmed.swap(guess.state), guess.outcomes
		t.recycle(guess)
		t.effects.ran(n, l.Tick, guess.effects, true)
	default:
		if guess == nil {
			t.keepPrevious(t.confirmed.state, last)
		}
		t.emitted, err = n.Machine.Step(t.confirmed.state, turn, t.emitted[:0])
		if err != nil {
			return nil, nil, err
		}
		l.Stepped(turn)
		outcomes = turn.Outcomes
		t.effects.ran(n, l.Tick, t.emitted, true)
	}
	t.last = max(t.last, l.Index)
	t.effects.forget(l.Tick)
	return turn, outcomes, nil
}
