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
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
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
			before, l := relay.Head().Clone(), callAs(m, cheat, h)
			if forges {
				sayForgedVote(l, h.Promised+1, before)
			}
			m.Run(3 * time.Second)

			if head := relay.Head(); head.Epoch() != h.Promised+1 || head.Disputed || honest.Head().Tick < before.Tick+30 {
				t.Errorf("in epoch %d the honest player went from tick %d to %d; the forged frames are in the log: %t",
					head.Epoch(), before.Tick, honest.Head().Tick, head.Disputed)
			}
		})
	}
}

// An instantJournal has each frame at once.
type instantJournal struct{ last ledger.Index }

func (j *instantJournal) Append(f node.KeptFrame)                    { j.last = f.Index }
func (j *instantJournal) Commit(time.Duration) (ledger.Index, error) { return j.last, nil }
func (*instantJournal) Write()                                       {}
func (*instantJournal) Keep(*node.KeptState)                         {}

// callAs says a player's hello to the relay, and proves it.
func callAs(m *enginetest.Match, player *engine.Node, h protocol.Hello) *link.Link {
	l, asked := m.Call("relay", h.Message())
	enginetest.Say(l, protocol.Marshal(protocol.KindProof, enginetest.SignerOf(player).Prove(protocol.ClaimOf(h.Message(), "relay"), asked)))
	m.Run(time.Second / 16)
	return l
}

// sayForgedVote votes a log that goes on from a ledger with frames that mark the match as disputed.
func sayForgedVote(l *link.Link, epoch uint32, from *ledger.Ledger) {
	var log framelog.Log
	forged := from.Clone()
	log.Rebase(forged)
	for range 100 {
		f := ledgertest.Apply(forged, ledger.Control{Kind: ledger.Dispute})
		log.Put(forged.Index, f).Stepped = forged.Started
	}
	enginetest.Say(l, protocol.Marshal(protocol.KindVote, election.NewVote(&protocol.Ballot{Epoch: epoch, Ledger: from.Encode()}, forged, &log, false)))
}

func TestARelayWithAJournalHoldsNoElectionEvenWithoutItsLease(t *testing.T) {
	m := enginetest.RelayMatch(2, func(c *engine.Config) { c.Clustered = true })
	honest, cheat, relay := m.Nodes[0], m.Nodes[1], m.Nodes[2]
	relay.UseJournal(new(instantJournal))
	m.Nodes = []*engine.Node{honest, relay}

	h, before := enginetest.HelloOf(cheat), relay.Head().Clone()
	h.Promised++
	sayForgedVote(callAs(m, cheat, h), h.Promised+1, before)
	m.Run(3 * time.Second)

	if head := relay.Head(); head.Epoch() != before.Epoch() || head.Disputed || honest.Head().Tick < before.Tick+30 {
		t.Errorf("in epoch %d the honest player went from tick %d to %d; the forged frames are in the log: %t",
			head.Epoch(), before.Tick, honest.Head().Tick, head.Disputed)
	}
}

func TestALogWithNoVotersDoesNotRestartAMatchThatHasBegun(t *testing.T) {
	for _, begun := range []bool{false, true} {
		m := enginetest.RelayMatch(2, func(c *engine.Config) { c.Clustered = true })
		cheat, config := m.Nodes[1], *m.Nodes[2].Config()
		config.Listener, config.Resume, config.Begun = m.Net.Host("relay").ListenAgain(), true, begun
		m.Nodes = nil
		next := m.Add(config)

		h, empty := enginetest.HelloOf(cheat), ledger.New(cheat.Setup())
		l := callAs(m, cheat, h)
		enginetest.Say(l, wire.Message{Kind: protocol.KindSetup, Body: wire.Pack(cheat.Setup().Encode(), nil)})
		m.Run(time.Second / 16)
		ledgertest.Apply(empty, ledger.Control{Kind: ledger.BeginEpoch, Member: ledger.Nobody, Value: 1})
		sayForgedVote(l, h.Promised+1, empty)
		m.Run(4 * time.Second)

		if next.Sequencing() == begun {
			t.Errorf("the match has begun: %t; the relay went on from the empty log: %t", begun, next.Sequencing())
		}
	}
}
