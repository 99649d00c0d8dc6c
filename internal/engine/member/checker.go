package member

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// milestoneRepeats is how many datagrams carry a milestone's hash.
const milestoneRepeats = 2

// A checker is the member's side of comparing states. It reports digests, checks the
// agreed ones that come back, and answers the sequencer's questions about its hashes.
type checker struct {
	node      *node.Env
	log       *memberLog
	session   *session
	confirmed *confirmedState
	snapshots *snapshots
	anchors   *anchors

	unreported protocol.Digest
	reference  protocol.Digest
	audit      *protocol.Audit
	asked      []ledger.Index // the frames whose hashes the sequencer wants

	checked   ledger.Index // the latest frame that was agreed, or run again
	condemned bool         // an audit has found the state wrong

	// A relay is told the whole hash of each milestone, for its recording.
	milestone protocol.Mark
	repeats   int
}

// forgetState drops all that came from a state that has been replaced.
func (c *checker) forgetState() {
	c.unreported, c.reference, c.condemned, c.repeats = protocol.Digest{}, protocol.Digest{}, false, 0
}

// setChecked says up to which frame the state is known to be right.
func (c *checker) setChecked(i ledger.Index) { c.checked = i }

// withdraw forgets the hashes of the frames after keep.
func (c *checker) withdraw(keep ledger.Index) {
	if c.unreported.Index > keep {
		c.unreported = protocol.Digest{}
	}
	c.confirmed.hashes.DropAfter(keep)
	c.reference, c.audit, c.repeats = protocol.Digest{}, nil, 0
}

// remember hashes the confirmed state after a turn, if that is due.
func (c *checker) remember(turn *ledger.Turn) {
	h, l := &c.confirmed.hashes, c.confirmed.Ledger
	if turn.Hashed {
		c.confirmed.hash()
	}
	h.Put(l.Index, h.Hash, l.Tick, turn.Hashed)
	c.log.At(l.Index).Hash = h.Hash
	if l.Index%protocol.CheckpointFrames == 0 {
		c.unreported = h.DigestAt(l.Index)
	}
	if l.Setup.Topology == ledger.Relay && c.session.id != ledger.Nobody && protocol.IsMilestone(l.Setup, turn) {
		c.milestone, c.repeats = protocol.Mark{Index: l.Index, Hash: h.Hash}, milestoneRepeats
	}
}

// writeReport writes the latest digest. At a relay a flag follows it, and then perhaps a milestone.
func (c *checker) writeReport(w *wire.Writer, head *ledger.Ledger) {
	c.unreported.Write(w, head.Index)
	if c.unreported.Index != 0 && head.Setup.Topology == ledger.Relay && w.Flag(c.repeats > 0) {
		c.repeats--
		protocol.WriteMilestone(w, c.milestone, head.Index)
	}
	c.unreported = protocol.Digest{}
}

func (c *checker) takeReference(d protocol.Digest) {
	if c.reference.Index == 0 || c.reference.Index > c.confirmed.hashes.Last+protocol.KeptEntries {
		c.reference = d
	}
}

func (c *checker) readAudit(a protocol.Audit) { c.audit = &a }

func (c *checker) readVerdict(v protocol.Verdict) { c.condemned = c.condemned || v.Own && v.Repair }

func (c *checker) ask(i ledger.Index) {
	c.asked = append(slices.Delete(c.asked, 0, max(0, len(c.asked)+1-maxRequests)), i)
}

// tend checks the reference digest, and answers questions, once the confirmed state has got that far.
func (c *checker) tend(rerunning bool) {
	h := &c.confirmed.hashes
	if !c.confirmed.canRun() || !c.session.open() {
		return
	}
	if want := c.reference; want.Index != 0 && want.Index <= h.Last {
		c.reference = protocol.Digest{}
		c.check(want)
	}
	if len(c.asked) > 0 {
		c.vouch()
	}
	if c.audit == nil || h.Last < c.audit.To || rerunning {
		return
	}
	reply := h.Answer(*c.audit)
	reply.HeldFirst, reply.HeldLast = c.snapshots.latestRun(h.Last)
	c.audit = nil
	c.snapshots.freeze()
	c.session.upstream.Send(protocol.Marshal(protocol.KindHashes, reply))
}

func (c *checker) check(want protocol.Digest) {
	h, stats := &c.confirmed.hashes, &c.node.Stats
	if !h.HasDigest(want.Index) {
		return
	}
	own := h.DigestAt(want.Index)
	stats.CheckedTick, stats.Digest, stats.ReferenceDigest = model.Tick(h.At(own.Index).Tick), own.Sum, want.Sum
	if own != want {
		c.unreported = own
		return
	}
	c.checked = max(c.checked, own.Index)
	c.anchors.confirm(own.Index)
}

// vouch answers the sequencer's questions about frames that the member has now run.
func (c *checker) vouch() {
	h := &c.confirmed.hashes
	c.asked = slices.DeleteFunc(c.asked, func(i ledger.Index) bool {
		if h.Has(i) {
			c.session.upstream.Send(protocol.Marshal(protocol.KindVouched, protocol.Mark{Index: i, Hash: h.At(i).Hash}))
		}
		return i <= h.Last
	})
}
