package engine

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	maxEvents = 1 << 14

	// localAddress stands for the node's own sequencer.
	localAddress = "\x00"
)

// A Node is one process's part in a match.
type Node struct {
	Config
	setup     *ledger.Setup
	member    *member    // nil on a relay
	sequencer *sequencer // nil unless this node hosts or stands for election
	callers   []*caller
	door      doorkeeper

	now     time.Duration
	elapsed time.Duration // since the update before
	updates uint64
	thawed  bool        // this update comes long after the last
	busy    bool        // there is work left that needs no packet and no clock
	quiet   atomic.Bool // packets can wait for the next frame
	wake    func()

	events    []Event
	delivered int
	announcer announcer
	stats     Stats
	stopped   bool
	err       error
	detours   int

	// Scratch space.
	buffer   [16 << 10]byte
	envelope []byte
	writer   wire.Writer
	scratch  ledger.Frame
	coder    ledger.Coder
	record   Record
}

// New returns a node. If it cannot start, Err says why.
func New(config Config) *Node {
	n := &Node{Config: config}
	n.wake = func() {
		if !n.quiet.Load() {
			n.Wake()
		}
	}
	if n.Listener != nil && n.Wake != nil {
		n.Listener.Notify(n.Wake)
	}
	if n.Machine == nil {
		n.sequencer = newSequencer(n)
		return n
	}
	n.member = newMember(n)
	if n.Host {
		if err := n.member.create(config.Setup); err != nil {
			n.stopped, n.err = true, err
			return n
		}
		n.sequencer = newSequencer(n)
		n.sequencer.found()
	}
	return n
}

// host gives the node a sequencer, and connects its own member to it.
func (n *Node) host() *sequencer {
	n.sequencer = newSequencer(n)
	n.connectHalves()
	return n.sequencer
}

func (n *Node) connectHalves() {
	near, far := newPipe()
	n.member.search.call(near, localAddress)
	n.callers = append(n.callers, &caller{link: n.newLink(far)})
}

// adopt takes the match's setup, which never changes afterwards.
func (n *Node) adopt(setup *ledger.Setup) {
	n.setup = setup
	n.emitRecord(Record{Kind: RecordSetup})
}

// Update does all that is due by now, which is the time since the first call.
func (n *Node) Update(now time.Duration) {
	if n.stopped {
		return
	}
	elapsed := now - n.now
	n.now, n.elapsed, n.busy, n.thawed = now, elapsed, false, elapsed > silenceLimit/2
	n.updates++
	if n.updates == 1 && n.Host {
		n.connectHalves()
	}
	n.answer()
	// Each step may stop the node, or make or end the sequencer.
	if n.sequencer != nil {
		n.sequencer.receive()
	}
	m := n.member
	if m != nil && !n.stopped {
		m.receive(elapsed)
		m.act()
	}
	if n.sequencer != nil && !n.stopped {
		n.sequencer.act()
		if m != nil && m.hosted() && !n.stopped {
			m.receiveUpstream()
		}
	}
	if m != nil && !n.stopped {
		m.play(elapsed)
	}
}

// Idle returns how long Update has nothing to do, unless a packet arrives.
func (n *Node) Idle() time.Duration {
	if n.busy {
		return 0
	}
	idle := 50 * time.Millisecond
	if n.sequencer != nil {
		idle = min(idle, n.sequencer.idle())
	}
	if n.member != nil {
		idle = min(idle, n.member.idle())
	}
	return max(idle, 0)
}

// Close leaves the match for good.
func (n *Node) Close(reason string) {
	var err error
	if n.member != nil && !n.member.result.final || n.member == nil && !n.sequencer.over() {
		err = fmt.Errorf("%w: %s", ErrClosed, reason)
	}
	n.stop(err, reason)
}

// Abandon stops a relay without a word to its peers, who then look for a successor.
func (n *Node) Abandon(reason string) {
	if !n.stopped {
		n.sequencer.dissolve(reason)
		n.stop(fmt.Errorf("%w: %s", ErrClosed, reason), reason)
	}
}

func (n *Node) fail(err error) { n.stop(err, err.Error()) }

func (n *Node) stop(err error, reason string) {
	if n.stopped {
		return
	}
	n.stopped, n.err = true, err
	if n.sequencer != nil {
		n.sequencer.resign(reason)
	}
	if n.member != nil {
		n.member.leave(reason)
	}
	for _, c := range n.callers {
		c.close(reason)
	}
	n.callers = nil
	if n.Listener != nil {
		_ = n.Listener.Close() // nothing depends on it any more
	}
	n.emit(Event{Kind: Stopped, Seat: ledger.NoSeat, Err: err})
}

// Err returns why the node stopped early, or nil.
func (n *Node) Err() error { return n.err }

// emit queues an event, dated by the confirmed tick unless it has one.
func (n *Node) emit(e Event) {
	if len(n.events)-n.delivered >= maxEvents {
		n.shedEvents()
	}
	if n.delivered >= maxEvents {
		n.events = n.events[:copy(n.events, n.events[n.delivered:])]
		n.delivered = 0
	}
	if e.Tick == 0 && n.member != nil && n.member.confirmed != nil {
		e.Tick = n.member.confirmed.Tick
	}
	n.events = append(n.events, e)
}

// shedEvents makes room in a full queue. The oldest effects go first, so that a
// flood of them costs no outcome of a command.
func (n *Node) shedEvents() {
	excess := maxEvents / 4
	kept := slices.DeleteFunc(n.events[n.delivered:], func(e Event) bool {
		shed := excess > 0 && (e.Kind == EffectEmitted || e.Kind == EffectCancelled)
		if shed {
			excess--
		}
		return shed
	})
	n.events = n.events[:n.delivered+len(kept)]
	if len(kept) >= maxEvents {
		n.delivered += excess
	}
}

// NextEvent returns the oldest event that it has not returned yet.
func (n *Node) NextEvent() (Event, bool) {
	if n.delivered == len(n.events) {
		clear(n.events)
		n.events, n.delivered = n.events[:0], 0
		return Event{}, false
	}
	n.delivered++
	return n.events[n.delivered-1], true
}

func (n *Node) emitRecord(r Record) {
	if n.Record != nil {
		n.record = r
		n.Record(&n.record)
	}
}

// recordFrame passes frame i of a log, which leads up to head, to the recorder.
func (n *Node) recordFrame(kind RecordKind, i ledger.Index, f *logged, head *ledger.Ledger, hash uint64, hashed bool) {
	n.emitRecord(Record{
		Kind: kind, Index: i, Tick: f.tick, Stepped: f.stepped, Epoch: head.EpochAt(i),
		Frame: n.coder.Encode(n.setup, &f.Frame), Hash: hash, Hashed: hashed,
	})
}
