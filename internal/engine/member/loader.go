package member

import (
	"errors"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A member that is minKeyframeLag behind weighs the log against a keyframe,
// which until one has been timed is taken to travel at assumedBytesPerSecond.
const (
	minKeyframeLag        = 2500 * time.Millisecond
	assumedBytesPerSecond = 1 << 20
)

// A loader decides when the member asks for a keyframe, and what becomes of each that arrives.
type loader struct {
	node      *node.Env
	log       *memberLog
	session   *session
	confirmed *confirmedState
	evidence  *evidence
	outbox    *outbox
	recorder  *recorder
	result    *result
	bases     *bases
	downloads *downloads
	simulator *simulator

	wanted    bool
	askedAt   time.Duration
	took      time.Duration // the last time
	failures  int
	reloading bool // the member is catching up from a state that it has just been given
}

func (l *loader) busy() bool { return l.wanted || l.downloads.busy() }

// resume reports whether a new session has to begin with a keyframe.
func (l *loader) resume() (wanted bool) {
	l.wanted = !l.confirmed.canRun()
	if l.wanted {
		l.askedAt = l.node.Now
	}
	return l.wanted
}

// caughtUp notes that the member is with the present, and needs no keyframe.
func (l *loader) caughtUp() { l.reloading, l.wanted = false, false }

func (l *loader) ask(shortcut bool) {
	l.wanted, l.askedAt = true, l.node.Now
	l.session.upstream.Send(protocol.Marshal(protocol.KindWantState, protocol.WantState{Base: l.bases.latestID(), Shortcut: shortcut, Own: l.log.gap.from()}))
}

// tend deals with the keyframes that have been decoded, in order.
func (l *loader) tend() {
	for in := l.downloads.first(); in != nil && l.session.open() && !l.tooEarly(in); in = l.downloads.first() {
		l.downloads.dropFirst()
		if in.head.Origin == protocol.WithReceiver {
			l.receiveOwnPast(in.past)
		} else {
			l.receiveKeyframe(in)
		}
	}
}

// tooEarly reports whether a keyframe has to wait for its frame, or for the state that it is to be compared with.
func (l *loader) tooEarly(in *incoming) bool {
	if in.err != nil || in.ledger == nil {
		return false
	}
	frameToCome := in.ledger.Index > l.log.head.Index && ledger.Common(in.ledger, l.log.head) == l.log.head.Index
	return frameToCome || in.head.Evidence && l.evidence.awaitsOwnState(in.ledger.Index)
}

func (l *loader) receiveOwnPast(frames []protocol.Past) {
	switch {
	case l.confirmed.canRun():
		// There is no keyframe to jump to, so it runs the log as fast as it can.
		l.simulator.rush(max(l.log.head.Index, l.log.latest))
		l.wanted = false
	case l.log.closeGap(l.confirmed.Ledger, frames):
		l.confirmed.markCurrent()
		l.simulator.rush(l.log.head.Index)
		l.reloading, l.wanted = true, false
		l.session.upstream.Send(protocol.Marshal(protocol.KindLoaded, protocol.Loaded{Index: l.confirmed.Index, Base: l.bases.latestID(), Own: true}))
	default:
		l.ask(false)
	}
}

// reaches reports whether the log, with the frames that came with a keyframe, continues from it.
func (l *loader) reaches(in *incoming) bool {
	i := in.ledger.Index
	return ledger.Common(in.ledger, l.log.head) >= i && (l.log.Has(i) || in.head.Load && l.log.bridge(in.ledger, framelog.Log{}, in.past))
}

func (l *loader) receiveKeyframe(in *incoming) {
	n := l.node
	if in.head.Shortcut {
		l.took = n.Now - l.askedAt
	}
	usable := in.err == nil && l.reaches(in)
	gains := in.head.Shortcut && usable && l.confirmed.canRun() && in.ledger.Index > l.confirmed.Index
	if in.err != nil {
		l.bases.clear()
	} else {
		l.bases.keep(in.base)
		if in.head.Evidence && in.state != nil {
			l.evidence.compare(in.state, in.ledger, in.head.Fields, in.head.Build)
		}
	}
	switch {
	case !in.head.Load && !gains:
	case usable:
		l.load(in)
	case in.err != nil && l.failures >= 2:
		n.Fail(errors.Join(protocol.ErrLost, in.err))
	default:
		l.failures += int(wire.Bit(in.err != nil))
		l.ask(false)
	}
}

func (l *loader) load(in *incoming) {
	n, from := l.node, in.head
	if in.state == nil {
		var err error
		in.state, err = n.Machine.New()
		if err != nil {
			n.Fail(err)
			return
		}
		from = nil
	}
	if l.wanted {
		l.took = n.Now - l.askedAt
	}
	if l.confirmed.state != nil {
		l.recorder.flush(l.result.sure())
		n.Stats.Recoveries++
	}
	l.wanted, l.failures, l.reloading = false, 0, true
	if len(in.past) > 0 {
		l.simulator.rush(l.log.head.Index)
	}
	n.Machine.Reloaded()
	l.simulator.install(in.state, in.ledger, from)
	l.outbox.settleSkipped(in.ledger)
	if in.head.Load {
		l.session.upstream.Send(protocol.Marshal(protocol.KindLoaded, protocol.Loaded{Index: in.ledger.Index, Base: l.bases.latestID()}))
	}
}

// goBack replaces a state that is past frame keep by an anchor, if the log leads from that to keep. A relay
// that takes its match from a journal may withdraw frames that every player has run, so nobody could donate.
func (l *loader) goBack(a *anchor, keep ledger.Index) {
	if a == nil || !l.confirmed.stale() || a.ledger.Index > keep || !l.log.Has(a.ledger.Index) {
		return
	}
	in := &incoming{ledger: a.ledger.Clone(), head: &protocol.StateHead{Refusals: l.outbox.refusals}}
	if !a.first {
		in.state, in.head.Hashes = l.node.Machine.Blank(), slices.Clone(a.window[:protocol.WindowLength(a.ledger.Index)])
		l.node.Machine.Copy(in.state, a.state)
	}
	l.log.rewind(keep, a.ledger)
	l.load(in)
	l.simulator.rush(keep)
}

// consider asks for a keyframe if that would end a lag sooner than the log.
func (l *loader) consider(lag time.Duration) {
	n := l.node
	if lag < minKeyframeLag || !l.session.open() {
		return
	}
	catchingUp := l.busy() || l.confirmed.Index < l.simulator.rushUntil
	underWay := l.log.head.Started && !l.log.head.Ended && l.log.head.Index >= l.confirmed.Index
	if catchingUp || !underWay || l.lastWithState() {
		return
	}
	ticks := time.Duration(l.log.head.Tick-l.confirmed.Tick) + time.Duration(ledger.Back(l.log.latest, l.log.head.Index))
	byLog := ticks * l.log.head.Period() * 100 / time.Duration(n.FastForward-100)
	byKeyframe := max(2*l.took, 3*l.session.upstream.RTT+300*time.Millisecond+time.Duration(n.Machine.Size(l.confirmed.state))*time.Second/assumedBytesPerSecond)
	if byKeyframe < byLog && n.Now-l.askedAt > byKeyframe {
		l.ask(true)
	}
}

// lastWithState reports whether no other member is playing, who could donate.
func (l *loader) lastWithState() bool {
	for id := range l.log.head.Members {
		if other := &l.log.head.Members[id]; ledger.MemberID(id) != l.session.id && other.Plays(l.log.head.Index) && !other.Quarantined {
			return false
		}
	}
	return true
}
