package engine

import (
	"encoding/binary"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

func (m *member) readPacket(datagram []byte) {
	r, l, setup := wire.NewReader(datagram), m.upstream, m.head.Setup
	h, ok := l.readHeader(&r, routeDown, m.session, m.head, m.head.Index)
	if !ok || !m.inSession {
		return
	}
	if !h.state {
		m.search.servedAt, m.search.lastErr = m.node.now, nil
	}
	durable := back(h.head, ledger.Index(r.Count(1<<31)))
	m.inputs.feed.readAck(&r, &m.inputs.entries, h.head, m.timed())
	if d, ok := readDigest(&r, h.head); ok {
		m.history.takeReference(d)
	}
	if r.Failed() {
		return
	}
	m.durable = max(m.durable, durable)
	if h.head > m.latest {
		m.pace.arrived(m.latest, h.head)
		m.latest = h.head
	}
	if r.Flag() && !m.readFrames(&r, back(h.head, ledger.Index(r.Count(maxIndexGap)))) {
		return
	}
	if setup.Topology == ledger.Mesh && !l.local && m.head.Member(m.host) != nil {
		run := entryRun{entries: &m.mesh.peer(m.host).entries, head: h.head, timed: true, form: ledger.Linked}
		run.read(&r, m.node, m.acceptEntry)
	}
}

// acceptEntry vets another member's entry before it is kept.
func (m *member) acceptEntry(i ledger.Index, entry *ledger.Frame) bool {
	m.timeline.dirty = true
	return i <= m.head.Index+keptEntries-2 && m.resolve(entry)
}

func (m *member) readBatch(body []byte) {
	if !m.inSession || len(body) < 4 {
		return
	}
	r := wire.NewReader(body[4:])
	if first := ledger.Index(binary.LittleEndian.Uint32(body)); first > m.head.Index+1 || !m.readFrames(&r, first) && m.log.count < maxLogFrames {
		m.upstream.fail("a batch of frames does not continue the log")
	}
}

// readFrames adds a run's new frames to the log, and reports whether it read to the end.
func (m *member) readFrames(r *wire.Reader, first ledger.Index) bool {
	base, f, setup := m.log.find(first-1), &m.frame, m.head.Setup
	if base == nil || m.veiled {
		return false
	}
	f.Repeat(base)
	for i := first; f.Read(r, setup, ledger.Linked); i++ {
		if i <= m.head.Index {
			continue
		}
		if f.Seats != setup.AllSeats() || m.log.count >= maxLogFrames || !m.resolve(f) {
			return false
		}
		m.append(f)
	}
	return !r.Failed()
}

// resolve gives the blocks of f their payloads, and reports whether it had them all.
func (m *member) resolve(f *ledger.Frame) bool {
	for i := range f.Commands {
		if c := &f.Commands[i]; c.Block && c.Refusal == ledger.Ran {
			payload, ok := m.blocks[c.Ref]
			if !ok {
				return false
			}
			c.Share(payload)
		}
	}
	return true
}

func (m *member) append(f *ledger.Frame) {
	n, roster := m.node, m.head.Roster
	m.head.Apply(f, &m.turn)
	slot := m.log.put(m.head.Index, f)
	slot.tick, slot.stepped = m.head.Tick, m.turn.Stepped
	m.timeline.dirty = true
	for i := range f.Commands {
		if c := &f.Commands[i]; c.Block {
			delete(m.blocks, c.Ref)
		}
	}
	m.countLateInput(f)
	if m.head.Roster != roster {
		m.mesh.rosterChanged()
		if m.head.Authority != roster.Authority {
			m.handover = m.head.Index
		}
	}
	if n.RecordDetail && n.Record != nil {
		n.recordFrame(RecordSealed, m.head.Index, slot, m.head, 0, false)
	}
}

// assemble builds the frames of a barrier mesh for which every entry is in.
func (m *member) assemble() {
	if !m.inSession || !m.head.Setup.Assembled() || m.hosted() {
		return
	}
	for m.head.Index >= m.epochStart && m.own().Plays(m.head.Index+1) && m.head.Member(m.host).Plays(m.head.Index+1) &&
		assemble(m.head, &m.frame, func(id ledger.MemberID) *ledger.Frame { return m.entryOf(id, m.head.Index+1) }) {
		m.append(&m.frame)
	}
}

// entryOf returns a member's entry for frame i if it is at hand.
func (m *member) entryOf(id ledger.MemberID, i ledger.Index) *ledger.Frame {
	switch q := m.node.sequencer; {
	case id == m.id:
		return m.inputs.entries.find(i)
	case q != nil && m.hosted():
		if c := q.byMember[id]; c != nil && c.timed {
			return c.entries.find(i)
		}
	case int(id) < len(m.mesh.peers) && m.mesh.peers[id] != nil:
		return m.mesh.peers[id].entries.find(i)
	}
	return nil
}

// awaited returns the seats that hold up a barrier, as far as the member can tell.
func (m *member) awaited() (seats ledger.SeatSet) {
	switch {
	case !m.pace.stalled || !m.head.Setup.Barrier:
	case m.node.sequencer != nil:
		return m.node.sequencer.seatsOf(m.node.sequencer.awaited)
	case m.head.Setup.Assembled():
		for id := range m.head.Members {
			if other := &m.head.Members[id]; other.Plays(m.head.Index+1) && m.entryOf(ledger.MemberID(id), m.head.Index+1) == nil {
				seats |= other.Seats
			}
		}
	case m.upstream != nil && m.node.now-m.upstream.stampAt < silenceLimit:
		return m.upstream.awaited & m.head.Setup.AllSeats()
	}
	return seats
}

func (m *member) sendUp() {
	l, in, head, now := m.upstream, &m.inputs, m.head, m.node.now
	if !l.local && now-l.heard > silenceLimit {
		// Falling silent too lets a sequencer that is only heard one way notice.
		return
	}
	since := now - l.sentAt
	streaming := m.timed() && in.entries.last > head.Index
	news := head.Index != m.sentHead || m.history.unreported.index != 0
	switch {
	case l.resting():
		return
	case in.feed.due(&in.entries, head, since, l):
	case news && (l.local || !streaming && since >= head.Period()*3/4):
	case l.stampAt == never && !l.local && since < silenceLimit/4:
		// Until the sequencer answers, a narrow link is better spent on the stream.
		return
	case since >= l.spaced(keepalive(head.Setup)), l.wantsAnswer():
	default:
		return
	}
	w := l.begin(header{routeUp, m.session, m.pace.caughtUp, head.Index}, head, m.bearing)
	if head.Setup.Topology == ledger.Mesh {
		m.mesh.peer(m.host).entries.writeAck(w, head.Index, true)
	}
	m.history.writeReport(w, head)
	m.sentHead = head.Index
	if m.id != ledger.Nobody {
		in.feed.write(w, m.node, m.ownRun())
	}
	m.node.transmit(l, m.host, head)
}

func (m *member) ownRun() entryRun {
	run := entryRun{entries: &m.inputs.entries, head: m.head.Index, timed: m.timed(), form: ledger.Plain}
	if m.head.Setup.Assembled() {
		run.floor = back(m.head.Index, MaxPredictTicks)
	}
	return run
}

func (m *member) readOffer(o offer) {
	switch {
	case o.Withdrawn:
		delete(m.blocks, o.Ref)
	case o.Own:
		if c := m.outbox.numbered(o.Number, m.head.Next[min(m.id, m.head.Setup.ServerID())]); c != nil && c.Block {
			m.holdBlock(o.Ref, c.Payload())
		}
	default:
		// Only this kind has a payload. The others may overtake one that is on its way.
		m.loader.offer, m.loader.head = &o.Ref, nil
	}
}

func (m *member) readPayload(packed []byte) {
	l := &m.loader
	if l.offer != nil {
		m.holdBlock(*l.offer, packed)
	} else if l.head != nil {
		m.decodeKeyframe(l.head, packed)
	}
	l.offer, l.head = nil, nil
}

func (m *member) holdBlock(ref ledger.Ref, packed []byte) {
	if m.blocks == nil {
		m.blocks = make(map[ledger.Ref][]byte)
	}
	if len(m.blocks) >= maxOffers {
		m.upstream.fail("it offered too many blocks")
		return
	}
	m.blocks[ref] = packed
	m.upstream.send(message(kindHeld, ref))
}
