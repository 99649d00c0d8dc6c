package member

import (
	"encoding/binary"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// packets reads and writes the datagrams of a session, and adds the frames that they bring to the log.
type packets struct {
	node    *node.Env
	clock   *pacing.Clock
	log     *memberLog
	session *session
	checker *checker
	search  *search
	inputs  *inputs
	mesh    *mesh

	sentHead ledger.Index
	frame    ledger.Frame
}

// resume has the first datagram of a new session go out at once.
func (u *packets) resume() { u.sentHead = 0 }

func (u *packets) read(datagram []byte) {
	r, l, setup := wire.NewReader(datagram), u.session.upstream, u.log.head.Setup
	h, ok := l.ReadHeader(&r, link.RouteDown, u.session.number, u.log.head, u.log.head.Index)
	if !ok || !u.session.open() {
		return
	}
	if !h.State {
		u.search.served()
	}
	durable := ledger.Back(h.Head, ledger.Index(r.Count(1<<31)))
	u.inputs.feed.ReadAck(&r, &u.inputs.entries, h.Head, u.session.timed())
	if d, ok := protocol.ReadDigest(&r, h.Head); ok {
		u.checker.takeReference(d)
	}
	if r.Failed() {
		return
	}
	u.log.noteDurable(durable)
	if h.Head > u.log.latest {
		u.clock.Arrived(u.log.latest, h.Head)
		u.log.noteLatest(h.Head)
	}
	if r.Flag() && !u.readFrames(&r, ledger.Back(h.Head, ledger.Index(r.Count(link.MaxIndexGap)))) {
		return
	}
	if setup.Topology == ledger.Mesh && !l.Local && u.log.head.Member(u.session.host) != nil {
		run := link.EntryRun{Setup: setup, Entries: &u.mesh.peer(u.session.host).entries, Head: h.Head, Timed: true, Form: ledger.Linked}
		run.Read(&r, &u.node.Network, u.log.acceptEntry)
	}
}

func (u *packets) readBatch(body []byte) {
	if !u.session.open() || len(body) < 4 {
		return
	}
	r := wire.NewReader(body[4:])
	if first := ledger.Index(binary.LittleEndian.Uint32(body)); first > u.log.head.Index+1 || !u.readFrames(&r, first) && u.log.Count < protocol.MaxLogFrames {
		u.session.upstream.Fail("a batch of frames does not continue the log")
	}
}

// readFrames adds a run's new frames to the log, and reports whether it read to the end.
func (u *packets) readFrames(r *wire.Reader, first ledger.Index) bool {
	base, f, setup := u.log.Find(first-1), &u.frame, u.log.head.Setup
	if base == nil || u.log.veiled {
		return false
	}
	f.Repeat(base)
	for i := first; f.Read(r, setup, ledger.Linked); i++ {
		if i <= u.log.head.Index {
			continue
		}
		if f.Seats != setup.AllSeats() || u.log.Count >= protocol.MaxLogFrames || !u.log.resolve(f) {
			return false
		}
		u.append(f)
	}
	return !r.Failed()
}

func (u *packets) append(f *ledger.Frame) {
	if rosterChanged := u.log.add(f); rosterChanged {
		u.mesh.rosterChanged()
	}
	u.inputs.countLate(f)
}

// assemble builds the frames of a barrier mesh for which every entry is in.
func (u *packets) assemble() {
	if !u.session.open() || !u.log.head.Setup.Assembled() || u.session.hosted() {
		return
	}
	for {
		head, next := u.log.head, u.log.head.Index+1
		takesPart := next > u.session.epochStart && u.session.own().Plays(next) && head.Member(u.session.host).Plays(next)
		if !takesPart || !ledger.Assemble(head, &u.frame, func(id ledger.MemberID) *ledger.Frame { return u.mesh.entryOf(id, next) }) {
			return
		}
		u.append(&u.frame)
	}
}

// send sends a datagram if there is news, or if one is overdue.
func (u *packets) send() {
	l, in, head, now := u.session.upstream, u.inputs, u.log.head, u.node.Now
	if !l.Local && now-l.Heard > protocol.SilenceLimit {
		// Falling silent too lets a sequencer that is only heard one way notice.
		return
	}
	since := now - l.SentAt
	streaming := u.session.timed() && in.entries.Last > head.Index
	news := head.Index != u.sentHead || u.checker.unreported.Index != 0
	switch {
	case l.Resting():
		return
	case in.feed.Due(&in.entries, head, since, l):
	case news && (l.Local || !streaming && since >= head.Period()*3/4):
	case l.StampAt == pacing.Never && !l.Local && since < protocol.SilenceLimit/4:
		// Until the sequencer answers, a narrow link is better spent on the stream.
		return
	case since >= l.Spaced(link.Keepalive(head.Setup)), l.WantsAnswer():
	default:
		return
	}
	w := l.Begin(link.Header{Route: link.RouteUp, Session: u.session.number, State: u.clock.CaughtUp(), Head: head.Index}, head, u.mesh.playhead)
	if head.Setup.Topology == ledger.Mesh {
		link.WriteAck(w, &u.mesh.peer(u.session.host).entries, head.Index, true)
	}
	u.checker.writeReport(w, head)
	u.sentHead = head.Index
	if u.session.id != ledger.Nobody {
		in.feed.Write(w, &u.node.Network, u.inputs.run())
	}
	u.node.Transmit(l, u.session.host, head)
}
