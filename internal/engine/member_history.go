package engine

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	keptHashes = 1024

	// The ring of recent states must reach back over the time that it takes to
	// notice a mismatch; with fewer than minHeld it would be of no use.
	maxHeld = 48
	minHeld = 12

	// freezeFor is how long an audit keeps the ring from being overwritten.
	freezeFor = 2 * time.Second

	// milestoneRepeats is how many datagrams carry a milestone's hash.
	milestoneRepeats = 2
)

// history is what a member remembers of its confirmed past, in order to find
// and explain a desync.
type history struct {
	first, last ledger.Index // of the hashes
	hashes      [keptHashes]hashed
	fields      []uint64 // each frame's top-level field hashes, end to end
	hash        uint64
	latest      []uint64 // fields of hash

	held        []snapshot
	frozenUntil time.Duration

	// warm is memory that a snapshot has used before. Copying a large state into
	// fresh pages takes several times as long, which would show as a hitch.
	warm *snapshot

	unreported digest
	reference  digest
	audit      *audit
	asked      []ledger.Index // the frames whose hashes the sequencer wants
	refusals   []ledger.Outcome

	checked   ledger.Index // the latest frame that was agreed, or run again
	condemned bool         // an audit has found the state wrong

	// A relay is told the whole hash of each milestone, for its recording.
	milestone mark
	repeats   int
}

type hashed struct {
	hash  uint64
	mixed uint32 // its share of a digest
	tick  uint32
	taken bool // and not carried over from an earlier frame
}

// A snapshot is a copy of a confirmed state.
type snapshot struct {
	state  State
	ledger *ledger.Ledger
	hash   uint64
	valid  bool
}

func (h *history) has(i ledger.Index) bool {
	return i >= h.first && i <= h.last && h.last-i < keptHashes
}

func (h *history) at(i ledger.Index) *hashed { return &h.hashes[i%keptHashes] }

func (h *history) fieldsAt(i ledger.Index) []uint64 {
	return h.fields[int(i%keptHashes)*len(h.latest):][:len(h.latest)]
}

func hashedAt(i ledger.Index, hash uint64, tick uint32, taken bool) hashed {
	mixed := (hash ^ uint64(i)) * 0x9e3779b97f4a7c15
	return hashed{hash, uint32(mixed >> 32), tick, taken}
}

func (h *history) put(i ledger.Index, hash uint64, tick uint32, taken bool) {
	*h.at(i), h.last = hashedAt(i, hash, tick, taken), i
	copy(h.fieldsAt(i), h.latest)
}

// correct replaces what was remembered of frame i, if it still is.
func (h *history) correct(i ledger.Index, hash uint64, tick uint32, taken bool, fields []uint64) {
	if h.has(i) {
		*h.at(i) = hashedAt(i, hash, tick, taken)
		copy(h.fieldsAt(i), fields)
	}
}

// windowLength returns how many frames a digest that ends at i covers.
func windowLength(i ledger.Index) int { return int(min(i+1, digestWindow)) }

// appendWindow appends the hashes of those frames.
func (h *history) appendWindow(hashes []uint64, i ledger.Index) []uint64 {
	for k := back(i, digestWindow-1); k <= i; k++ {
		hashes = append(hashes, h.at(k).hash)
	}
	return hashes
}

func (h *history) digestAt(i ledger.Index) digest {
	var sum uint32
	for k := back(i, digestWindow-1); k <= i; k++ {
		sum += h.at(k).mixed
	}
	return digest{i, sum >> (32 - digestBits)}
}

// restartHistory begins again at a new state. The hashes before it are the
// donor's, or before the start all the same.
func (m *member) restartHistory(from *stateHead) {
	h, l := &m.history, m.confirmed
	h.hash, h.latest = m.node.Machine.Hash(m.state, h.latest[:0])
	if h.fields == nil {
		h.fields = make([]uint64, keptHashes*len(h.latest))
	}
	start := back(l.Index, digestWindow-1)
	for i := start; i <= l.Index; i++ {
		if from != nil {
			h.hash = from.Hashes[i-start]
		}
		h.put(i, h.hash, l.Tick, false)
	}
	h.first, h.checked = l.Index, 0
	if from != nil {
		h.refusals = from.Refusals
	}
}

// forgetState drops all that came from a state that has been replaced.
func (h *history) forgetState() {
	h.unreported, h.reference, h.condemned, h.repeats = digest{}, digest{}, false, 0
	for i := range h.held {
		h.held[i].valid = false
	}
}

func (h *history) withdraw(keep ledger.Index) {
	if h.unreported.index > keep {
		h.unreported = digest{}
	}
	h.last, h.reference, h.audit, h.repeats = min(h.last, keep), digest{}, nil, 0
}

// remember hashes the confirmed state after a turn, if that is due.
func (m *member) remember(turn *ledger.Turn) {
	h, l := &m.history, m.confirmed
	if turn.Hashed {
		h.hash, h.latest = m.node.Machine.Hash(m.state, h.latest[:0])
	}
	h.put(l.Index, h.hash, l.Tick, turn.Hashed)
	m.log.at(l.Index).hash = h.hash
	if l.Index%checkpointFrames == 0 {
		h.unreported = h.digestAt(l.Index)
	}
	if l.Setup.Topology == ledger.Relay && m.id != ledger.Nobody && milestone(l.Setup, turn) {
		h.milestone, h.repeats = mark{Index: l.Index, Hash: h.hash}, milestoneRepeats
	}
	m.anchors.follow(turn)
	if l.Started {
		m.hold()
	}
}

// hold copies the confirmed state into the ring.
func (m *member) hold() {
	h, n, l := &m.history, m.node, m.confirmed
	if n.now < h.frozenUntil || n.EvidenceBytes < 0 || n.Listener == nil && n.Host {
		return
	}
	if h.held == nil || l.Index%256 == 0 {
		room := min(n.EvidenceBytes/max(n.Machine.Size(m.state), 1), maxHeld)
		if room < minHeld {
			room = 0
		}
		if h.held == nil || room < len(h.held)*3/4 || room > len(h.held)*3/2 {
			h.held = make([]snapshot, room)
		}
		if room == 0 && h.warm == nil && (n.sequencer != nil || n.Host) && len(m.donor.donations) == 0 {
			h.warm = m.snapshotAt(l.Index)
		}
	}
	if len(h.held) > 0 {
		m.save(&h.held[int(l.Index)%len(h.held)])
	}
}

func (m *member) save(s *snapshot) {
	if s.state == nil {
		s.state, s.ledger = m.node.Machine.Blank(), new(ledger.Ledger)
	}
	m.node.Machine.Copy(s.state, m.state)
	s.ledger.Set(m.confirmed)
	s.hash, s.valid = m.history.hash, true
}

func (h *history) holds(i ledger.Index) bool {
	if len(h.held) == 0 {
		return false
	}
	s := &h.held[int(i)%len(h.held)]
	return s.valid && s.ledger.Index == i
}

// snapshotAt returns a copy of the state after frame i, or nil if that is not held.
func (m *member) snapshotAt(i ledger.Index) *snapshot {
	h, s := &m.history, new(snapshot)
	if h.warm != nil && i == m.confirmed.Index {
		s, h.warm = h.warm, nil
	}
	switch {
	case i == m.confirmed.Index:
		m.save(s)
	case h.holds(i):
		from := &h.held[int(i)%len(h.held)]
		*s = snapshot{m.node.Machine.Blank(), from.ledger.Clone(), from.hash, true}
		m.node.Machine.Copy(s.state, from.state)
	default:
		return nil
	}
	return s
}

func (h *history) takeReference(d digest) {
	if h.reference.index == 0 || h.reference.index > h.last+keptEntries {
		h.reference = d
	}
}

// tendHistory checks the reference digest, and answers an audit, once the
// confirmed state has got that far.
func (m *member) tendHistory() {
	h, stats := &m.history, &m.node.stats
	if !m.canRun() || !m.inSession {
		return
	}
	if want := h.reference; want.index != 0 && want.index <= h.last {
		h.reference = (digest{})
		if h.has(want.index) && h.last-want.index < keptHashes-digestWindow {
			own := h.digestAt(want.index)
			stats.CheckedTick, stats.Digest, stats.ReferenceDigest = h.at(own.index).tick, own.sum, want.sum
			if own != want {
				h.unreported = own
			} else {
				h.checked = max(h.checked, own.index)
				m.anchors.confirm(own.index)
			}
		}
	}
	m.vouch()
	a := h.audit
	if a == nil || h.last < a.To || m.rerun.running() {
		return
	}
	reply := hashes{To: a.To, From: max(a.From, h.first, back(h.last, keptHashes-1), back(a.To, auditFrames+digestWindow))}
	for i := reply.From; i <= a.To; i++ {
		reply.Hashes, reply.Ticks = append(reply.Hashes, h.at(i).hash), append(reply.Ticks, h.at(i).tick)
	}
	for i := h.last; i > 0 && h.last-i < 4*maxHeld; i-- {
		if h.holds(i) {
			reply.HeldFirst, reply.HeldLast = i, max(reply.HeldLast, i)
		} else if reply.HeldLast != 0 {
			break
		}
	}
	h.audit, h.frozenUntil = nil, m.node.now+freezeFor
	m.upstream.send(message(kindHashes, reply))
}

// differingFields names the top-level fields whose hashes differ.
func differingFields(names []string, mine, theirs []uint64) (fields []string) {
	if len(mine) != len(names) || len(theirs) != len(names) {
		return nil
	}
	for i, name := range names {
		if mine[i] != theirs[i] {
			fields = append(fields, name)
		}
	}
	return slices.Clip(fields)
}
