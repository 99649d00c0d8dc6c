package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/member"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/sequencer"
)

// Recover returns a dedicated server that takes up the match in its journal. If it cannot, Err says why.
func Recover(config node.Config, r *node.Recovery) *Node {
	config.Host = false // so that New founds no match
	n := New(config)
	n.env.Host = true
	log, err := member.Recover(n.Member, r)
	if err != nil {
		n.env.Stopped, n.err = true, err
		return n
	}
	n.Sequencer = sequencer.New(&n.env)
	n.begin = func() { sequencer.Recover(n.halves.toSequencer(), r.Epoch, n.Head(), log) }
	return n
}

// RecoverRelay has a new relay take up the match in a journal, with no election. UseJournal must follow.
func RecoverRelay(n *Node, r *node.Recovery) (err error) {
	n.begin, err = sequencer.Restore(n.Sequencer, r)
	return err
}

// UseJournal has the node keep its match in j. It must come before the first Update, or on a relay before the first frame.
func (n *Node) UseJournal(j node.Journal) {
	n.env.Journal = j
	if n.Member == nil {
		return
	}
	n.keptFrom = n.Head().Index
	if n.begin == nil {
		n.Sequencer.JournalLog()
	}
}

// ticksAreSlow reports whether frames are to be written before their ticks run, and not after. Writing beside
// a quick tick would slow it. Behind a slow one, a crash would often take back a frame that the players have.
func (n *Node) ticksAreSlow() bool {
	const slowTick = 2 * time.Millisecond
	return n.env.Worked != nil && n.env.Worked() > slowTick*time.Duration(n.Head().Index-n.keptFrom)
}

// commit tells the sequencer how far the journal has got.
func (n *Node) commit() {
	var err error
	n.env.Kept, err = n.env.Journal.Commit(n.env.Now)
	if err != nil {
		n.Sequencer.Dissolve("the server cannot keep the match")
		n.env.Fail(err)
	}
}
