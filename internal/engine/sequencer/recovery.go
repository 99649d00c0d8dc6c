package sequencer

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/repair"
)

// returnPatience is how long a server that has taken up a paced match waits for those who were
// playing, so that nobody loses ticks for being a little slower to dial again.
const returnPatience = 2 * time.Second

// Recover has a server's sequencer go on from the log of its journal, which leads to head. It needs
// no election, as the journal holds every durable frame. The first frame of the epoch puts the
// node's own member in the last server's place.
func Recover(s *Sequencer, epoch uint32, head *ledger.Ledger, log *framelog.Log) {
	n, server := s.node, head.Setup.ServerID()
	s.log.inherit(head, log)
	s.office.Durable = head.Index
	for id := range head.Members {
		w := &s.clients.peers[id]
		*w = peerRecord{heard: n.Now, follows: n.Now, ready: n.Now}
		if head.Members[id].Quarantined {
			w.Condition = repair.FoundWrong
		}
	}
	own := ledger.Profile{Name: n.Name, Process: n.Process, SeatKey: s.clients.own.Key}
	s.succession.beginEpoch(epoch, server, []ledger.Control{{Kind: ledger.Admit, Member: server, Profile: own}, {Kind: ledger.Activate, Member: server}})
	if !s.log.policy.sealsOnArrival() {
		s.sealer.holdUntil = n.Now + returnPatience
	}
}

// awaitsReturns reports whether a recovered server is still waiting for a player.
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
