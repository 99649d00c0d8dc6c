package member

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// Recover gives a server's member the state and the frames of its journal, and returns its log. The
// member then runs the frames after that state as fast as it can. This is no method, so that a
// program without a server leaves it out.
func Recover(m *Member, r *node.Recovery) (*framelog.Log, error) {
	if err := m.joiner.bind(r.Setup); err != nil {
		return nil, err
	}
	state, l, from, err := keptState(m.node, r)
	if err != nil {
		return nil, err
	}
	m.log.restart(l.Clone())
	if err := r.Restore(&m.log.Log, l, func(f *ledger.Frame) { m.log.add(f) }); err != nil {
		return nil, err
	}
	head := m.log.head
	if head.Epoch() >= r.Epoch {
		return nil, errors.New("the log has an epoch that was never begun")
	}
	// The last process may not have finished recording these.
	for i := m.log.First + 1; i <= l.Index && m.node.Record != nil; i++ {
		m.node.RecordFrame(model.RecordFrame, i, m.log.At(i), head, 0, false)
	}
	if from != nil {
		m.log.At(l.Index).Hash = from.Hashes[len(from.Hashes)-1]
	}
	m.log.noteLatest(head.Index)
	m.log.noteDurable(head.Index)
	m.simulator.install(state, l, from)
	m.simulator.rush(head.Index)
	m.keeper.earliest = head.Index + 1
	return &m.log.Log, nil
}

// keptState returns the state from which the journal's frames go on. from is nil for the game's first.
func keptState(n *node.Env, r *node.Recovery) (state node.State, l *ledger.Ledger, from *protocol.StateHead, err error) {
	if r.State == nil {
		state, err = n.Machine.New()
		return state, ledger.New(r.Setup), nil, err
	}
	from = &r.State.Head
	l, err = ledger.Decode(r.Setup, from.Ledger)
	if err == nil {
		state, err = n.Machine.Decode(r.State.State)
	}
	if err == nil && (n.Machine.Hash(state) != from.Hash || l.Index != from.Index || !from.FitsHashes(r.Setup)) {
		err = errors.New("it does not match its hash")
	}
	if err != nil {
		return nil, nil, nil, fmt.Errorf("the keyframe of frame %d: %w", from.Index, err)
	}
	return state, l, from, nil
}
