package sequencer

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/repair"
)

// returnPatience is how long a sequencer that has taken up a paced match waits for those who were
// playing, so that nobody loses ticks for being a little slower to dial again.
const returnPatience = 2 * time.Second

// stayPatience is the same at a relay, for a player who is still with one that has yet to hear that it lost the room.
const stayPatience = 8 * time.Second

// Recover has a server's sequencer go on from the log of its journal, which leads to head. It needs
// no election, as the journal holds every durable frame. The first frame of the epoch puts the
// node's own member in the last server's place.
func Recover(s *Sequencer, epoch uint32, head *ledger.Ledger, log *framelog.Log) {
	n, server := s.node, head.Setup.ServerID()
	s.log.inherit(head, log)
	own := ledger.Profile{Name: n.Name, Process: n.Process, SeatKey: s.clients.own.Key}
	goOn(s, epoch, server, []ledger.Control{{Kind: ledger.Admit, Member: server, Profile: own}, {Kind: ledger.Activate, Member: server}})
}

// Restore gives a relay's sequencer the match in a journal, and returns the function that goes on from there.
func Restore(s *Sequencer, r *node.Recovery) (begin func(), err error) {
	from := ledger.New(r.Setup)
	if r.State != nil {
		from, err = ledger.Decode(r.Setup, r.State.Head.Ledger)
		if err != nil {
			return nil, fmt.Errorf("the keyframe of frame %d: %w", r.State.Head.Index, err)
		}
	}
	s.log.adopt(r.Setup)
	s.log.head = from.Clone()
	s.log.Rebase(from)
	if err := r.Restore(&s.log.Log, from, s.log.add); err != nil {
		return nil, err
	}
	s.node.Adopt(r.Setup)
	epoch := r.Epoch
	return func() {
		s.office.Quorum = election.QuorumOf(s.log.head)
		goOn(s, epoch, ledger.Nobody, nil)
		if head := s.log.head; head.Running() && !s.log.policy.sealsOnArrival() {
			s.sealer.holdUntil = s.node.Now + min(stayPatience, head.Setup.RejoinWindow/2)
		}
	}, nil
}

// goOn begins an epoch after the frames of a journal, and gives every member time to return.
func goOn(s *Sequencer, epoch uint32, host ledger.MemberID, controls []ledger.Control) {
	n, head := s.node, s.log.head
	s.office.Durable = head.Index
	for id := range head.Members {
		w := &s.clients.peers[id]
		*w = peerRecord{heard: n.Now, follows: n.Now, ready: n.Now}
		if n.IsRelay() {
			w.holds = max(s.log.First, 1)
		}
		if head.Members[id].Quarantined {
			w.Condition = repair.FoundWrong
		}
	}
	s.succession.beginEpoch(epoch, host, controls)
	if !s.log.policy.sealsOnArrival() {
		s.sealer.holdUntil = n.Now + returnPatience
	}
}

// awaitsReturns reports whether a recovered sequencer is still waiting for a player.
func (e *sealer) awaitsReturns() bool {
	if e.node.Now >= e.holdUntil {
		return false
	}
	for id := range e.log.head.Members {
		c := e.clients.byMember[id]
		if e.log.head.Members[id].Standing == ledger.Active && (c == nil || c.stage != resumed) && e.clients.peers[id].goodbye == "" {
			return true
		}
	}
	e.holdUntil = 0
	return false
}

// JournalLog gives the journal the frames with which the match was founded.
func (s *Sequencer) JournalLog() {
	for i := s.log.First + 1; s.log.Has(i); i++ {
		s.sealer.journal(i)
	}
}

// journal gives frame i to the node's journal, if it has one.
func (e *sealer) journal(i ledger.Index) {
	if n, slot := e.node, e.log.At(i); n.Journal != nil {
		n.Journal.Append(node.KeptFrame{Index: i, Tick: slot.Tick, Stepped: slot.Stepped, Data: n.Coder.Encode(n.Match, &slot.Frame)})
	}
}
