package sequencer

import (
	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/repair"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A succession begins and ends a sequencer's epochs: at the start of a match, after an election, and when the host leaves.
type succession struct {
	node      *node.Env
	office    *election.Office
	log       *sealedLog
	clients   *clients
	admission *admissions
	archive   *archive
	stock     *stock
	supply    *supply
	auditor   *auditor
	sealer    *sealer
}

// found starts the log of a new match.
func (u *succession) found() {
	u.log.begin(u.node.Match)
	u.archive.beginAtStart()
	host := ledger.Nobody
	if u.node.Dedicated {
		host = u.log.head.Setup.ServerID()
	} else if !u.node.IsRelay() {
		seats, _ := protocol.ChooseSeats(u.log.head, u.node.WantedSeats())
		host = ledger.MemberID(seats.First())
	}
	u.beginEpoch(1, host, nil)
}

// takeOffice continues from the best log of the election, with an epoch whose first frame
// has controls. It reports false if that log has no place for the node's own member.
func (u *succession) takeOffice(controls []ledger.Control) bool {
	e := u.office.Election
	if e.BestLog.Count > 0 {
		u.splice(e.Best, &e.BestLog)
	}
	head, host := u.log.head, u.clients.own.ID
	if own := head.Member(host); !u.node.IsRelay() && (!own.In() || own.Incarnation != u.clients.own.Incarnation) {
		return false
	}
	u.office.AdoptVoters(head)
	controls = append(controls, deactivations(e.Excused|u.restartRecords(e))...)
	controls = u.log.policy.openEpoch(head, host, controls)
	u.clients.endSessions()
	u.beginEpoch(e.Epoch, host, controls)
	u.admission.tend()
	return true
}

// restartRecords gives every member time to find the winner, and returns those who are known to be gone.
func (u *succession) restartRecords(e *election.Election) (gone uint64) {
	head, now := u.log.head, u.node.Now
	for id := range head.Members {
		m, w := &head.Members[id], &u.clients.peers[id]
		if u.office.State() == election.Candidate {
			*w = peerRecord{heard: now, follows: now, ready: now, goodbye: w.goodbye, holds: max(u.log.First, 1)}
			if m.Quarantined {
				w.Condition = repair.FoundWrong
			}
		}
		voted := e.Counted(m.SeatKey)
		if voted {
			w.follows = now
		}
		lostHost := ledger.MemberID(id) == head.Host && m.Standing == ledger.Active && !voted
		if lostHost || w.goodbye != "" {
			gone |= 1 << id
		}
	}
	return gone
}

// splice continues from the best log, and forgets the keyframes that it has made wrong.
func (u *succession) splice(best *ledger.Ledger, frames *framelog.Log) {
	if common, joined := u.log.splice(best, frames); joined {
		u.stock.withdraw(common)
	} else {
		u.stock.reset()
		u.supply.reset()
	}
}

func (u *succession) beginEpoch(epoch uint32, host ledger.MemberID, controls []ledger.Control) {
	u.office.Begin(epoch, u.log.head.Index+1)
	u.auditor.abandon()
	u.sealer.openEpoch(append([]ledger.Control{{Kind: ledger.BeginEpoch, Member: host, Value: epoch}}, controls...))
}

// successor returns the player who is best placed to host next, or nil.
func (u *succession) successor() (best *client) {
	if !u.office.Held() || !u.log.head.Setup.PlayerHosted() {
		return nil
	}
	fitness := func(c *client) uint32 {
		m := &u.log.head.Members[c.id]
		return wire.Bit(m.Votes()) + wire.Bit(m.Standing == ledger.Active) + wire.Bit(!c.loading) + wire.Bit(!c.peer.Quarantined())
	}
	for _, c := range u.clients.byMember {
		present := c != nil && !c.Local && c.stage == resumed && u.clients.hears(c.id)
		if present && c.ending == playing && c.hello.Address != "" && (best == nil || fitness(c) > fitness(best)) {
			best = c
		}
	}
	return best
}

// sayGoodbye tells each peer that the sequencer stops. A player who hosts casts its
// vote for a successor as it goes, so that even a match of two outlives it.
func (u *succession) sayGoodbye(reason string) {
	successor := u.successor()
	for _, c := range u.clients.all {
		switch {
		case c.Local || c.stage == dropped:
		case c.ending != playing:
			c.Send(wire.Message{Kind: protocol.KindFinish})
		case c == successor:
			from := max(min(c.acked, u.log.head.Index), u.log.First)
			parting := protocol.Vote{Epoch: u.office.Epoch + 1, Ledger: u.log.head.Encode(), From: from, Frames: u.log.Export(u.log.head.Setup, from)}
			c.Send(protocol.Marshal(protocol.KindHandover, protocol.Handover{Successor: c.id, Vote: parting}))
		case successor != nil && c.stage >= welcomed:
			c.Send(protocol.Marshal(protocol.KindHandover, protocol.Handover{Successor: successor.id}))
		case !u.node.IsPlayer():
			c.Send(protocol.RefusalOf(protocol.CauseShutDown, "the server closed it: "+reason))
		case u.office.State() == election.Sealing && len(u.clients.hosts()) == 0:
			c.Send(protocol.RefusalOf(protocol.CauseLost, "the host left, and no other peer can host: "+reason))
		}
	}
}
