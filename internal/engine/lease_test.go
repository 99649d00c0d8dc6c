package engine_test

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/enginetest"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// One player of two claims a promise to another relay, which has the relay stand again.
func TestARelayWithItsLeaseNeedsNeitherTheVoteNorTheLogOfOnePlayer(t *testing.T) {
	for name, forges := range map[string]bool{"no vote": false, "a forged log": true} {
		t.Run(name, func(t *testing.T) {
			m := enginetest.RelayMatch(2, func(c *engine.Config) { c.Clustered, c.Leased = true, func() bool { return true } })
			honest, cheat, relay := m.Nodes[0], m.Nodes[1], m.Nodes[2]
			m.Nodes = []*engine.Node{honest, relay}

			h := enginetest.HelloOf(cheat)
			h.Promised++
			l, asked := m.Call("relay", h.Message())
			forged, before := relay.Head().Clone(), relay.Head().Clone()
			enginetest.Say(l, protocol.Marshal(protocol.KindProof, enginetest.SignerOf(cheat).Prove(protocol.ClaimOf(h.Message(), "relay"), asked)))
			m.Run(time.Second / 16)
			if forges {
				var log framelog.Log
				log.Rebase(forged)
				for range 100 {
					f := ledgertest.Apply(forged, ledger.Control{Kind: ledger.Dispute})
					log.Put(forged.Index, f).Stepped = true
				}
				ballot := &protocol.Ballot{Epoch: h.Promised + 1, Ledger: before.Encode()}
				enginetest.Say(l, protocol.Marshal(protocol.KindVote, election.NewVote(ballot, forged, &log, false)))
			}
			m.Run(3 * time.Second)

			if head := relay.Head(); head.Epoch() != h.Promised+1 || head.Disputed || honest.Head().Tick < before.Tick+30 {
				t.Errorf("in epoch %d the honest player went from tick %d to %d; the forged frames are in the log: %t",
					head.Epoch(), before.Tick, honest.Head().Tick, head.Disputed)
			}
		})
	}
}
