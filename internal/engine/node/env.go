package node

import (
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// An Env is what the two halves of a node share: its configuration, its network,
// and the ways out for events and records. It holds nothing of the protocol's state.
type Env struct {
	Config
	link.Network
	// Match is the match's setup, once that is known. Config.Setup is only what this node offers.
	Match *ledger.Setup
	// Described is the same as the game sees it.
	Described model.Setup
	Stats     model.Stats
	Events    EventQueue
	// Dated is the ledger whose tick an event gets if it has none.
	Dated *ledger.Ledger

	// Stop ends the node at once, and Finish leaves the match in good order. The caller must then return without acting.
	Stop    func(err error, reason string)
	Finish  func(reason string)
	Stopped bool

	// Journal, if set, keeps the sequencer's match, and has it up to frame Kept.
	Journal Journal
	Kept    ledger.Index

	announcer announcer
	Coder     ledger.Coder
	record    model.Record
}

// IsRelay reports whether the node is a sequencer alone.
func (n *Env) IsRelay() bool { return n.Machine == nil }

// IsPlayer reports whether the node runs on the machine of a player or spectator.
func (n *Env) IsPlayer() bool { return n.Machine != nil && !n.Dedicated }

// Fail stops the node for an error.
func (n *Env) Fail(err error) { n.Stop(err, err.Error()) }

// Emit queues an event, dated by the confirmed tick unless it has one.
func (n *Env) Emit(e model.Event) {
	if e.Tick == 0 && n.Dated != nil {
		e.Tick = model.Tick(n.Dated.Tick)
	}
	n.Events.add(e)
}

// WantedSeats returns the seats that the node asks for, as a hello gives them.
func (n *Env) WantedSeats() (seats []int8) {
	for _, seat := range n.Seats {
		seats = append(seats, int8(min(max(seat, -2), ledger.MaxSeats)))
	}
	return seats
}

// Adopt takes the match's setup, which never changes afterwards.
func (n *Env) Adopt(setup *ledger.Setup) {
	n.Match = setup
	if n.IsRelay() {
		n.Described = model.SetupOf(setup, nil)
	} else {
		n.Described = n.Machine.Setup()
	}
	n.emitRecord(model.Record{Kind: model.RecordSetup})
}

func (n *Env) emitRecord(r model.Record) {
	if n.Record != nil {
		n.record = r
		n.record.Setup = n.Described
		n.Record(&n.record)
	}
}

// RecordFrame passes frame i of a log, which leads up to head, to the recorder.
func (n *Env) RecordFrame(kind model.RecordKind, i ledger.Index, f *framelog.Slot, head *ledger.Ledger, hash uint64, hashed bool) {
	n.emitRecord(model.Record{
		Kind: kind, Index: int(i), Tick: model.Tick(f.Tick), Stepped: f.Stepped, Epoch: int(head.EpochAt(i)),
		Frame: n.Coder.Encode(n.Match, &f.Frame), Hash: model.Hash(hash), Hashed: hashed,
	})
}

// RecordKeyframe passes a keyframe of a log, which leads up to head, to the recorder.
func (n *Env) RecordKeyframe(k *model.Keyframe, head *ledger.Ledger) {
	n.emitRecord(model.Record{
		Kind: model.RecordKeyframe, Index: k.Index, Tick: k.Tick, Epoch: int(head.EpochAt(ledger.Index(k.Index))),
		Hash: k.Hash, Hashed: true, Keyframe: k,
	})
}
