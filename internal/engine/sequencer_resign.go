package engine

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// resign ends the sequencer's work. A player who hosts casts its vote for a
// successor as it goes, so that even a match of two outlives it.
func (s *sequencer) resign(reason string) {
	s.archive.flush()
	var successor *client
	if s.epoch != 0 && s.election == nil && s.head.Setup.PlayerHosted() {
		for _, c := range s.byMember {
			if c != nil && !c.local && c.stage == resumed && !c.final && c.hello.Address != "" && s.hears(c.id) &&
				(successor == nil || c.fitness(s) > successor.fitness(s)) {
				successor = c
			}
		}
	}
	for _, c := range s.clients {
		switch {
		case c.local || c.stage == dropped:
		case c.final:
			c.send(wire.Message{Kind: kindFinish})
		case c == successor:
			from := max(min(c.acked, s.head.Index), s.log.first)
			c.send(message(kindHandover, handover{c.id, vote{s.epoch + 1, s.head.Encode(), from, s.log.export(s.head.Setup, from), false}}))
		case successor != nil && c.stage >= welcomed:
			c.send(message(kindHandover, handover{Successor: successor.id}))
		case s.node.member == nil || s.node.Dedicated:
			c.send(refusal(causeShutDown, "the server closed it: "+reason))
		case s.epoch != 0 && s.election == nil && !s.suspended && !s.anyCouldHost():
			c.send(refusal(causeLost, "the host left, and no other peer can host: "+reason))
		}
	}
	s.dissolve(reason)
}

func (c *client) fitness(s *sequencer) uint32 {
	m := &s.head.Members[c.id]
	return flag(m.Votes()) + flag(m.Standing == ledger.Active) + flag(!c.loading) + flag(!c.watch.bad)
}

func (s *sequencer) anyCouldHost() bool { return len(s.node.Hosts()) > 0 }
