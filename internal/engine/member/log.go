package member

import (
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A memberLog is a member's copy of the log. It advances apart from the state: frames keep
// arriving, and count toward a quorum, while the state is being downloaded or repaired.
type memberLog struct {
	node *node.Env

	framelog.Log
	head           *ledger.Ledger // after the last frame, or nil before the first welcome
	veiled         bool           // head lacks its inputs and commands
	latest         ledger.Index   // the sequencer's head, as far as is known
	durable        ledger.Index
	authorityMoved ledger.Index // the latest frame that did so
	// changed says that a frame or an entry has come which may prove a guess wrong.
	changed bool
	blocks  map[ledger.Ref][]byte // that frames are going to refer to
	gap     gap
	turn    ledger.Turn
}

// resume takes the sequencer's head from a welcome, and forgets the blocks of the last session.
func (g *memberLog) resume(theirs *ledger.Ledger, spectator bool) {
	g.latest, g.blocks = theirs.Index, nil
	if spectator {
		g.latest = ledger.Back(g.latest, theirs.Frames(theirs.Setup.SpectatorDelay))
	}
}

// noteLatest takes the sequencer's head from a datagram.
func (g *memberLog) noteLatest(i ledger.Index) { g.latest = max(g.latest, i) }

func (g *memberLog) noteDurable(i ledger.Index) { g.durable = max(g.durable, i) }

func (g *memberLog) noteChange() { g.changed = true }

// takeChange reports whether there has been a change since its last call.
func (g *memberLog) takeChange() (changed bool) {
	changed, g.changed = g.changed, false
	return changed
}

func (g *memberLog) setVeiled(veiled bool) { g.veiled = veiled }

// holdBlock keeps a block until a frame refers to it, and reports whether there was room.
func (g *memberLog) holdBlock(ref ledger.Ref, packed []byte) bool {
	if len(g.blocks) >= protocol.MaxOffers {
		return false
	}
	if g.blocks == nil {
		g.blocks = make(map[ledger.Ref][]byte)
	}
	g.blocks[ref] = packed
	return true
}

func (g *memberLog) dropBlock(ref ledger.Ref) { delete(g.blocks, ref) }

// restart drops every frame, and goes on after head.
func (g *memberLog) restart(head *ledger.Ledger) {
	g.head = head
	g.Rebase(head)
}

// rewind takes the head back to frame keep, by way of an earlier ledger.
func (g *memberLog) rewind(keep ledger.Index, from *ledger.Ledger) {
	g.DropAfter(keep)
	g.head.Set(from)
	for g.head.Index < keep {
		g.head.Apply(g.Find(g.head.Index+1), &g.turn)
	}
}

// add appends a sealed frame, and reports whether it changed the roster.
func (g *memberLog) add(f *ledger.Frame) (rosterChanged bool) {
	n, roster := g.node, g.head.Roster
	g.head.Apply(f, &g.turn)
	slot := g.Put(g.head.Index, f)
	slot.Tick, slot.Stepped = g.head.Tick, g.turn.Stepped
	g.changed = true
	for i := range f.Commands {
		if c := &f.Commands[i]; c.Block {
			delete(g.blocks, c.Ref)
		}
	}
	if g.head.Authority != roster.Authority {
		g.authorityMoved = g.head.Index
	}
	if n.RecordDetail && n.Record != nil {
		n.RecordFrame(model.RecordSealed, g.head.Index, slot, g.head, 0, false)
	}
	return g.head.Roster != roster
}

// resolve gives the blocks of f their payloads, and reports whether it had them all.
func (g *memberLog) resolve(f *ledger.Frame) bool {
	for i := range f.Commands {
		if c := &f.Commands[i]; c.Block && c.Refusal == ledger.Ran {
			payload, ok := g.blocks[c.Ref]
			if !ok {
				return false
			}
			c.Share(payload)
		}
	}
	return true
}

// acceptEntry vets another member's entry before it is kept.
func (g *memberLog) acceptEntry(i ledger.Index, entry *ledger.Frame) bool {
	g.changed = true
	return i <= g.head.Index+protocol.KeptEntries-2 && g.resolve(entry)
}

// A gap lies between a member's state and its log, after it was away for longer than
// the sequencer's ring reaches. The log before the gap is kept, so that with the
// missing frames the member can go on from its own state.
type gap struct {
	head *ledger.Ledger // where that log ended, or nil if there is no gap
	log  framelog.Log
}

// from returns the frame after which the gap begins, or 0.
func (p *gap) from() ledger.Index {
	if p.head == nil {
		return 0
	}
	return p.log.Last
}

// check keeps what a sequencer's log continues, if that includes the confirmed frame.
func (p *gap) check(confirmed, theirs *ledger.Ledger) {
	if p.head == nil {
		return
	}
	if keep := ledger.Common(p.head, theirs); keep >= confirmed.Index {
		p.log.DropAfter(keep)
	} else {
		*p = gap{}
	}
}

// openGap sets the frames aside, before the log restarts from the sequencer's ledger theirs.
func (g *memberLog) openGap(confirmed, theirs *ledger.Ledger) {
	g.gap, g.Log = gap{g.head, g.Log}, framelog.Log{}
	g.gap.check(confirmed, theirs)
}

func (g *memberLog) forgetGap() { g.gap = gap{} }

// closeGap makes the log go on from the confirmed frame again, and reports whether it could.
func (g *memberLog) closeGap(confirmed *ledger.Ledger, frames []protocol.Past) bool {
	before := g.gap
	g.gap = gap{}
	if before.head == nil || !g.bridge(confirmed, before.log, frames) {
		return false
	}
	g.changed = true
	return true
}

// bridge makes the log reach back to the state after l: it puts earlier, which may be
// empty, and the past in front of it. It reports whether they all join up.
func (g *memberLog) bridge(l *ledger.Ledger, earlier framelog.Log, frames []protocol.Past) bool {
	setup := g.node.Match
	for _, p := range frames {
		if !earlier.Has(g.First) && !earlier.Extend(setup, p, g.First) {
			return false
		}
	}
	if !earlier.Has(l.Index) || earlier.Last < g.First {
		return false
	}
	earlier.DropAfter(g.Last)
	earlier.CopyFrom(&g.Log, earlier.Last+1, g.Last)
	tick := g.head.Tick
	for i := earlier.Last; earlier.Has(i); i-- {
		slot := earlier.At(i)
		slot.Tick = tick
		tick -= min(tick, wire.Bit(slot.Stepped))
	}
	g.Log = earlier
	return true
}
