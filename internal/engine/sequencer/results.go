package sequencer

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// An outcome is what a peer has said of the end of the match.
type outcome struct {
	result   protocol.Mark
	resultAt time.Duration
	value    string // what it says that the game makes of that state
	logged   bool   // the log has its claim
	stands   bool   // its result has been checked as well as it can be
	finished bool   // it has been told that its result is final
}

// results works out how the match has ended from what each peer says of its own state.
type results struct {
	node    *node.Env
	log     *sealedLog
	clients *clients
	judge   *judge

	reported bool // a peer has given a result, without which there is nothing to work out
}

func (f *results) read(c *client, r protocol.Result) {
	if c.stage == resumed && !c.loading && c.ending == playing && f.fitsLog(r.Mark) && len(r.Value) <= model.MaxResultBytes {
		c.peer.outcome, f.reported = outcome{result: r.Mark, value: r.Value, resultAt: f.node.Now}, true
	}
}

// fitsLog reports whether a game could have ended there. The log and its recording take the tick on trust.
func (f *results) fitsLog(m protocol.Mark) bool {
	head := f.log.head
	switch {
	case head.Setup.Booking == nil:
		return m.Index <= head.Index+protocol.KeptEntries
	case f.log.Has(m.Index) && !head.Ended:
		return head.Started && m.Tick == f.log.At(m.Index).Tick
	}
	return head.Started && m.Index <= head.Index && m.Tick <= head.Tick
}

// electors returns the members whose results count. That includes those who have finished and left.
func (f *results) electors() uint64 {
	set := f.judge.electorate
	for id := range f.log.head.Members {
		set |= uint64(wire.Bit(f.clients.peers[id].finished && !f.node.Dedicated)) << id
	}
	return set
}

// sharing returns the members of a set who stand by a result.
func (f *results) sharing(result protocol.Mark, set uint64) (sharing uint64) {
	for id := range ledger.Each(set) {
		w := &f.clients.peers[id]
		sharing |= uint64(wire.Bit(w.result == result && !w.Wrong())) << id
	}
	return sharing
}

// agreed returns the result of a simulating server, or of most players.
func (f *results) agreed() (result protocol.Mark, ok bool) {
	if !f.reported {
		return protocol.Mark{}, false
	}
	electors := f.electors()
	for id := range ledger.Each(electors) {
		result = f.clients.peers[id].result
		if result.Index != 0 && f.judge.outweighs(f.sharing(result, electors), electors) && (!f.judge.unproven || electors != f.judge.electorate) {
			return result, true
		}
	}
	return protocol.Mark{}, false
}

// due returns the result with which the log is to end. One player's word does not end
// it for others, unless that is the host, which is about to go, and nobody has played past it.
func (f *results) due() (result protocol.Mark, ok bool) {
	result, ok = f.agreed()
	if ok {
		return result, true
	}
	for id := range ledger.Each(f.electors()) {
		if w := &f.clients.peers[id]; w.finished && (id == f.log.head.Host && f.passed(w.result) == 0 || f.judge.electorate == 0) {
			return w.result, true
		}
	}
	return protocol.Mark{}, false
}

// concludes returns the tick of a Conclude control, if the log needs one. It may have run
// to its set length before it heard that the game was over.
func (f *results) concludes() (tick uint32, needed bool) {
	if !f.reported {
		return 0, false
	}
	result, ok := f.due()
	return result.Tick, ok && (!f.log.head.Ended || result.Tick < f.log.head.GameTick() && result.Tick != 0)
}

// passed returns the voters whose games went on where a result says that it is over.
func (f *results) passed(result protocol.Mark) (set uint64) {
	j := f.judge
	for id := range ledger.Each(j.electorate) {
		w := &f.clients.peers[id]
		set |= uint64(wire.Bit(j.votes(f.clients.byMember[id]) && w.result.Index == 0 && w.Reported > result.Index+protocol.DigestWindow)) << id
	}
	return set
}

// opposed reports whether anything speaks against the result of w. passed is those who played on past it.
func (f *results) opposed(w *peerRecord, passed uint64) bool {
	for id := range ledger.Each(f.electors()) {
		other := &f.clients.peers[id]
		differs := other.result.Index != 0 && other.result != w.result && !other.Quarantined()
		// The result of one who went away before it could check it says nothing.
		stands := other.finished || other.Checked >= other.result.Index || f.clients.hears(id) && f.clients.byMember[id] != nil
		if differs && stands {
			return true
		}
	}
	contested := w.ContestedAt != 0 && f.node.Now-w.ContestedAt <= protocol.SilenceLimit
	return passed != 0 || contested
}
