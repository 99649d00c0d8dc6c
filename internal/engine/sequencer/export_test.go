package sequencer

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// Explain sends every client the report of a desync.
func (s *Sequencer) Explain(e protocol.Explanation) {
	for _, c := range s.clients.all {
		s.delay.sendLive(c, protocol.Marshal(protocol.KindExplanation, e))
	}
}

// SpectatorsDigest returns the latest frame of which a spectator has been sent the digest.
func (s *Sequencer) SpectatorsDigest() (latest ledger.Index) {
	for _, c := range s.clients.all {
		if c.id == ledger.Nobody {
			latest = max(latest, c.referenced)
		}
	}
	return latest
}
