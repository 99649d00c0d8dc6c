package member

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/repair"
)

// A stateStatus says whether a member can run its log.
type stateStatus uint8

const (
	stateMissing stateStatus = iota // it waits for its first keyframe
	stateCurrent                    // the log continues from its state
	stateStale                      // it does not, after a takeover or a long absence
)

// A confirmedState is the state that sealed frames alone have led to, with its ledger and its recent hashes.
type confirmedState struct {
	node *node.Env

	*ledger.Ledger
	state  node.State
	status stateStatus
	hashes repair.History
}

// A snapshot is a copy of a confirmed state.
type snapshot struct {
	state  node.State
	ledger *ledger.Ledger
	hash   uint64
	valid  bool
}

// canRun reports whether there is a state from which the log continues.
func (c *confirmedState) canRun() bool { return c.status == stateCurrent }

func (c *confirmedState) stale() bool { return c.status == stateStale }

func (c *confirmedState) set(state node.State, l *ledger.Ledger) {
	c.state, c.Ledger, c.status = state, l, stateCurrent
	c.node.Dated = l
}

// swap puts the result of a right guess in place of the state, and returns the old one's memory.
func (c *confirmedState) swap(next node.State) (old node.State) {
	old, c.state = c.state, next
	return old
}

// markStale notes that the log no longer continues from the state.
func (c *confirmedState) markStale() {
	if c.status == stateCurrent {
		c.status = stateStale
	}
}

// markCurrent notes that it does so again.
func (c *confirmedState) markCurrent() { c.status = stateCurrent }

// hash takes the state's hash.
func (c *confirmedState) hash() {
	c.hashes.Hash, c.hashes.Latest = c.node.Machine.HashFields(c.state, c.hashes.Latest[:0])
}

func (c *confirmedState) save(s *snapshot) {
	if s.state == nil {
		s.state, s.ledger = c.node.Machine.Blank(), new(ledger.Ledger)
	}
	c.node.Machine.Copy(s.state, c.state)
	s.ledger.Set(c.Ledger)
	s.hash, s.valid = c.hashes.Hash, true
}

// endedBefore reports whether the game has ended before the log that leads to head.
func (c *confirmedState) endedBefore(head *ledger.Ledger) bool {
	return c.Ended && (!head.Ended || c.EndIndex < head.EndIndex)
}
