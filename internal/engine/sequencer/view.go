package sequencer

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// Head returns the ledger as of the latest sealed frame, or nil.
func (s *Sequencer) Head() *ledger.Ledger { return s.log.head }

// Over reports whether the match has ended for good.
func (s *Sequencer) Over() bool { return s.office.Over(s.log.head) }

// Dissolved reports whether the sequencer has closed its connections for good.
func (s *Sequencer) Dissolved() bool { return s.dissolved }

// Status returns what the node's own member needs to know of the sequencer.
func (s *Sequencer) Status() node.HostStatus {
	status := node.HostStatus{State: s.office.State(), NextSeal: s.sealer.nextSeal}
	if s.log.head != nil {
		status.Head = s.log.head.Index
	}
	if e := s.office.Election; e != nil {
		status.Ballot, status.Renewal = e.Epoch, e.Renewal
	}
	return status
}

// EntryOf returns a member's entry for frame i, or nil.
func (s *Sequencer) EntryOf(id ledger.MemberID, i ledger.Index) *ledger.Frame {
	if c := s.clients.byMember[id]; c != nil && c.timed {
		return c.entries.Find(i)
	}
	return nil
}

// OtherPlayers returns where the players of a barrier are, other than the node's own.
func (s *Sequencer) OtherPlayers() (pacing.Playhead, bool) {
	if s.clients.local == nil || !s.office.State().Elected() {
		return pacing.Playhead{}, false
	}
	return s.sender.playheadFor(s.clients.local), true
}

// Awaited returns the seats that hold up a barrier.
func (s *Sequencer) Awaited() ledger.SeatSet { return s.log.seatsOf(s.sealer.awaited) }

// Idle returns how long the sequencer has nothing to do, unless a packet arrives.
func (s *Sequencer) Idle() time.Duration {
	switch {
	case s.office.State() != election.Sealing:
		return 20 * time.Millisecond
	case s.sealer.awaited != 0:
		return link.RepeatAfter(s.log.head)
	}
	return s.sealer.nextSeal - s.node.Now
}

// Quiet reports whether packets can wait for the next frame, as in a paced match whose streams are at rest.
func (s *Sequencer) Quiet() bool {
	if s.office.Electing() || s.log.head == nil || s.log.policy.sealsOnArrival() {
		return false
	}
	return !slices.ContainsFunc(s.clients.all, func(c *client) bool {
		return c.stage != resumed || c.Out.Waiting() != 0 || s.node.Now-c.Streamed <= protocol.SilenceLimit
	})
}

// Report fills in the sequencer's figures.
func (s *Sequencer) Report(stats *model.Stats) {
	for _, c := range s.clients.all {
		if c.id != ledger.Nobody {
			c.Report(stats)
		} else {
			stats.Connections++
		}
	}
	stats.WaitingFor, stats.HeldBytes = model.SeatsOf(s.Awaited()), s.stock.heldBytes()
	if s.log.Has(s.office.Durable) {
		stats.DurableTick = model.Tick(s.log.At(s.office.Durable).Tick)
	}
}
