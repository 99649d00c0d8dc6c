package engine

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/ledger"
	"github.com/lockstep/lockstep/internal/wire"
)

// lingerTime is how long a finished match waits for peers that are making no progress.
const lingerTime = 10 * time.Second

// over reports whether the match has ended for good.
func (s *sequencer) over() bool { return s.head != nil && s.head.Ended && s.durable >= s.head.EndIndex }

// conclude sees the peers out. Each learns when its own last state is final, but
// all stay until none is left who might need a keyframe from them.
func (s *sequencer) conclude() {
	n, head := s.node, s.head
	if own := head.Member(n.ID()); own != nil && own.Standing == ledger.Gone {
		n.fail(fmt.Errorf("%w: %s", ErrRemoved, own.Reason))
		return
	}
	if !s.over() {
		if n.member == nil && s.deserted() {
			n.fail(fmt.Errorf("%w: every player has left", ErrLost))
		}
		return
	}
	if s.endedAt == never {
		if s.endedAt = n.now; n.member == nil {
			n.emit(Event{Kind: Ended, Tick: head.Tick, Seat: ledger.NoSeat})
		}
	}
	players, spectators := s.stragglers(n.now - s.endedAt)
	if players {
		return
	}
	for _, c := range s.clients {
		if c.final && !c.local && c.id != ledger.Nobody && !spectators || c.final && c.id == ledger.Nobody {
			c.send(wire.Message{Kind: kindFinish})
			s.drop(c, "")
		}
	}
	if !spectators && (n.member == nil || n.member.final || s.local == nil || !s.local.final) {
		n.Close("the match is over")
	}
}

// stragglers tells each peer that has got there that it is final, and reports
// whether any players and any spectators are still worth waiting for.
func (s *sequencer) stragglers(waited time.Duration) (players, spectators bool) {
	end, setup := s.head.EndIndex, s.head.Setup
	for _, c := range s.clients {
		w := c.watch
		if c.final || c.stage == dropped {
			continue
		}
		late := waited
		if c.id == ledger.Nobody {
			late -= setup.SpectatorDelay
		}
		// Its digest may have nothing to be compared with, if the others have gone.
		checked := w.agreed >= end || w.reported >= end && late > auditTimeout && s.judge.audit == nil
		if c.stage == resumed && !c.loading && (checked && !w.bad || late > lingerTime && w.reported >= end) {
			c.final = true
			c.send(wire.Message{Kind: kindFinal})
		} else if late < lingerTime || late < setup.RejoinWindow && c.stage == resumed && c.silence() < silenceLimit && !w.bad {
			players, spectators = players || c.id != ledger.Nobody, spectators || c.id == ledger.Nobody
		}
	}
	for id := range s.head.Members {
		w := &s.watches[id]
		if s.head.Members[id].In() && s.byMember[id] == nil && w.goodbye == "" && w.agreed < end && s.node.now-w.heard < lingerTime/2 {
			players = true
		}
	}
	return players, spectators
}

func (s *sequencer) deserted() bool {
	seen := false
	for id := range s.head.Members {
		if s.head.Members[id].In() {
			return false
		}
		seen = seen || s.head.Members[id].Standing == ledger.Gone
	}
	return seen || s.node.now-s.began > emptyTimeout
}
