package engine

// A relay that takes a match over has no roster until a caller brings one, and a caller can make
// one up. So the relay before it leaves word of who held seats.

import (
	"bytes"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Handover returns the seat keys of the match's players, one after another.
func (n *Node) Handover() (keys []byte) {
	head := n.Head()
	if head == nil {
		return n.Config.Handover
	}
	for id := range head.Members {
		if m := &head.Members[id]; m.In() {
			keys = append(keys, m.SeatKey[:]...)
		}
	}
	return keys
}

// believes reports whether a relay with no log takes c's word for what the match is. A handover
// may be out of date, so anyone's word will do if none of its players comes.
func (s *sequencer) believes(c *client) bool {
	n := s.node
	if !n.Resume || len(n.Config.Handover) == 0 || s.handedOver(c) {
		return true
	}
	return n.now-s.began > resumePatience && !slices.ContainsFunc(s.clients, func(other *client) bool {
		return other.stage != dropped && other.hello.Match != 0 && s.handedOver(other)
	})
}

func (s *sequencer) handedOver(c *client) bool {
	for key := range slices.Chunk(s.node.Config.Handover, len(ledger.Key{})) {
		if bytes.Equal(key, c.key[:]) {
			return true
		}
	}
	return false
}
