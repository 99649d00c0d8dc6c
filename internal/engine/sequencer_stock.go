package engine

import (
	"math"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// donorPatience is how long a donor may send nothing of a keyframe, and
	// agreementPatience how long one that has arrived may wait to be agreed.
	donorPatience     = 8 * time.Second
	agreementPatience = 4 * time.Second

	// oversizeMemory is how long a state that was too large is taken to stay so.
	oversizeMemory = 30 * time.Second

	// A relay renews its keyframe after refreshEvery at the soonest, and takes at
	// most refreshBytesPerSecond from the players for that until its backlog fills.
	refreshEvery          = time.Minute
	refreshBytesPerSecond = 256
)

// A standing is how far a shipment has got.
type standing uint8

const (
	ordered  standing = iota
	arrived           // and not known to be agreed
	approved          // its state is agreed
	failed
)

// A shipment is one keyframe from a donor, which any number of peers may be given.
type shipment struct {
	standing standing
	request  stateRequest
	donor    *client
	session  uint32
	since    time.Duration // when it was ordered, or arrived

	head     stateHead
	past     []segment // from head.Index to request.At
	packed   []byte
	declared declaration

	// heads has head as a message for each use that it has had, of headBytes each.
	heads     map[[3]bool]wire.Message
	headBytes int
}

// from returns the set that holds k's donor, if it has one.
func (k *shipment) from() uint64 {
	if k.donor == nil {
		return 0
	}
	return 1 << k.donor.id
}

// headFor returns the head for a transfer, which is coded once for all who get the same.
func (k *shipment) headFor(t *transfer) wire.Message {
	use := [3]bool{t.load, t.shortcut, t.evidence}
	if _, coded := k.heads[use]; !coded {
		head := k.head
		head.Load, head.Shortcut, head.Evidence, head.Schema = t.load, t.shortcut, t.evidence, nil
		if k.heads == nil {
			k.heads = map[[3]bool]wire.Message{}
		}
		k.heads[use] = message(kindState, head)
	}
	return k.heads[use]
}

func (k *shipment) size() int { return len(k.packed) + sizeOf(k.past) + k.headBytes*(1+len(k.heads)) }

// reach returns the frame from which the sequencer's own log must continue k.
func (k *shipment) reach() ledger.Index {
	switch {
	case k.standing == ordered:
		return k.request.At
	case len(k.past) > 0:
		return max(k.request.At, k.head.Index)
	}
	return k.head.Index
}

// A stock is the keyframes and the old frames that a sequencer holds for others. They take
// at most twice MaxStateBytes together.
type stock struct {
	s       *sequencer
	held    *shipment   // the latest agreed one that anybody can use
	spare   *shipment   // on a relay the one before, from another donor, in case a receiver cannot use that
	orders  []*shipment // not yet approved or failed
	list    []*shipment
	backlog backlog

	requests   uint32
	lastBytes  int // of a whole keyframe
	oversizeAt time.Duration

	refresh *shipment // the latest that was ordered only to be held
}

func (t *stock) init(s *sequencer) {
	*t = stock{s: s, backlog: backlog{ring: &s.log}, oversizeAt: never}
}

func (t *stock) oversize() bool { return t.s.node.now-t.oversizeAt < oversizeMemory }

func (t *stock) maxBacklogBytes() int { return min(t.s.node.MaxLogBytes/4, t.s.node.MaxStateBytes/2) }

// inUse returns every shipment that takes memory. The list is valid until the next call.
func (t *stock) inUse() []*shipment {
	clear(t.list)
	list := append(t.list[:0], t.orders...)
	add := func(k *shipment) {
		if k != nil && !slices.Contains(list, k) {
			list = append(list, k)
		}
	}
	add(t.held)
	add(t.spare)
	for _, c := range t.s.clients {
		add(c.receiving)
		if c.transfer != nil {
			add(c.transfer.source)
		}
	}
	t.list = list
	return list
}

func (t *stock) heldBytes() int {
	bytes := t.backlog.bytes
	for _, k := range t.inUse() {
		bytes += k.size()
	}
	return bytes
}

// limit returns how large the next keyframe may be, and whether that is likely to do.
func (t *stock) limit() (bytes int, enough bool) {
	most := int64(t.s.node.MaxStateBytes)
	room := 2*most - int64(t.heldBytes())
	for _, k := range t.orders {
		if k.standing == ordered {
			room -= int64(k.request.Limit)
		}
	}
	likely := min(int64(t.lastBytes), most)
	if likely <= room/4 {
		room /= 2 // so that a second order need not wait
	}
	return int(min(room, most, math.MaxInt32)), room > 0 && room >= likely
}

// order asks a donor for a keyframe, or returns nil if there is no room for one.
func (t *stock) order(donor *client, r stateRequest) *shipment {
	limit, enough := t.limit()
	if !enough && t.spare != nil {
		t.spare = nil
		limit, enough = t.limit()
	}
	if held := t.held; !enough && held != nil {
		t.held = nil
		limit, enough = t.limit()
		if !enough {
			t.held = held
		}
	}
	if !enough {
		return nil
	}
	t.requests++
	r.ID, r.Limit, r.Schema = t.requests, uint32(limit), t.s.archive.wantsBase()
	k := &shipment{request: r, donor: donor, session: donor.session, since: t.s.node.now}
	if !t.s.node.Dedicated && !r.Agreed && r.At >= t.s.head.Index {
		k.declared.from = t.s.head.Clone()
	}
	t.orders = append(t.orders, k)
	donor.owes, donor.granted = donor.owes+1, max(donor.granted, limit)
	donor.send(message(kindStateRequest, r))
	return k
}

// donorFor returns the best peer to make a keyframe for c, or nil. It picks one of those to avoid only if it must.
func (t *stock) donorFor(c *client, avoid uint64) (best *client) {
	s, bestScore := t.s, uint32(0)
	for id := range each(s.judge.electorate) {
		d := s.byMember[id]
		if d == c || !d.sound() || !s.hears(id) {
			continue
		}
		score := 1 + 16*flag(avoid>>id&1 == 0) + 8*flag(s.node.now-d.watch.ready < silenceLimit) + 4*flag(d.reply != nil) + 2*flag(d.local) + flag(d.owes == 0)
		if score > bestScore {
			best, bestScore = d, score
		}
	}
	return best
}

// readPast keeps a stretch of the log for the keyframe that follows it.
func (t *stock) readPast(donor *client, p past) {
	donor.past = append(donor.past, segment{from: p.From, message: message(kindPast, p)})
	if donor.owes == 0 || len(donor.past) > 2*maxPastFrames/segmentFrames || sizeOf(donor.past) > donor.granted {
		donor.fail("it sent more of the past log than was asked for")
	}
}

// orderOf returns the keyframe that a donor owes for a request, or nil.
func (t *stock) orderOf(donor *client, id uint32) *shipment {
	for _, k := range t.orders {
		if k.donor == donor && k.request.ID == id && k.standing == ordered {
			return k
		}
	}
	return nil
}

func (t *stock) take(donor *client, h *stateHead, packed []byte) {
	frames := donor.past
	donor.past = nil
	if donor.owes == 0 {
		donor.granted = 0
	}
	k, n := t.orderOf(donor, h.ID), t.s.node
	if k == nil {
		return
	}
	k.standing, k.since, k.head, k.headBytes, k.past, k.packed = arrived, n.now, *h, donor.stateBytes, frames, packed
	switch {
	case h.Origin == tooLarge:
		k.standing, t.lastBytes = failed, int(min(h.Bytes, math.MaxInt32))
		if h.Bytes > uint64(n.MaxStateBytes) {
			t.oversizeAt = n.now
		}
	case k.size() > int(k.request.Limit)+smallMessageBytes || len(h.Build) > ledger.MaxTextBytes || !t.plausible(k):
		k.standing = failed
	case h.Base == 0 && h.Origin == inPayload:
		t.lastBytes = len(packed)
	}
	if k.standing == failed {
		k.head, k.headBytes, k.past, k.packed = stateHead{Origin: h.Origin}, 0, nil, nil
	}
}

// plausible reports whether a keyframe is what was asked for, as far as can be told without the game.
func (t *stock) plausible(k *shipment) bool {
	h, r, s := &k.head, &k.request, t.s
	switch {
	case h.Agreed && !r.Agreed, h.Base != 0 && h.Base != r.Base, h.Index > s.head.Index+keptEntries:
		return false
	case h.Origin == fromNew:
		return h.Agreed
	}
	return h.Origin == inPayload && (h.Agreed || h.Index >= r.At) && len(h.Hashes) == windowLength(h.Index) &&
		(r.Bad != 0 || s.node.Dedicated && s.head.Setup.HashEvery > 1 || h.hashed())
}

func (t *stock) tend() {
	for _, c := range t.s.clients {
		if c.out.Waiting() == 0 {
			c.receiving = nil
		}
	}
	for _, k := range t.orders {
		t.follow(k)
	}
	t.orders = slices.DeleteFunc(t.orders, func(k *shipment) bool { return k.standing >= approved })
	if t.s.node.member == nil {
		t.renew()
	} else if k := t.held; k != nil && t.s.node.now-k.since > t.s.supply.reuseTime(k, nil) {
		t.held = nil
	}
	t.keepFrames()
}

// follow approves a keyframe once it is known to be agreed, or gives it up.
func (t *stock) follow(k *shipment) {
	s, d, now := t.s, k.donor, t.s.node.now
	switch {
	case k.standing >= approved:
	case k.standing == arrived && k.head.Agreed:
		k.standing = approved
	case !d.sound() || d.session != k.session || d.silence() > 2*silenceLimit:
		k.standing = failed
	case k.standing == ordered:
		if now-max(k.since, d.streamed) > donorPatience+time.Duration(s.head.Setup.HashEvery)*s.head.Period() {
			k.standing = failed
		}
	case !s.node.Dedicated && d.watch.differed >= k.head.Index:
		k.standing = failed
	case s.node.Dedicated && k.head.fitsHashes(s.head.Setup) || t.confirmed(k):
		k.standing = approved
		t.hold(k)
	case k.declared.forged || now-k.since > agreementPatience:
		k.standing = failed
	}
}

func (t *stock) hold(k *shipment) {
	s, old := t.s, t.held
	checked := s.node.Dedicated || k.declared.from != nil || k.request.Bad == 0
	if k.head.Base != 0 || !checked || old != nil && old.head.Index > k.head.Index {
		return
	}
	t.held = k
	switch {
	case s.node.member != nil || s.judge.electorate == k.from():
		t.spare = nil
	case old != nil && old.from() != k.from():
		t.spare = old
	}
}

// usable returns the latest held keyframe from which the log goes on, and whose donor is not one to avoid.
func (t *stock) usable(avoid uint64) *shipment {
	for _, k := range [...]*shipment{t.held, t.spare} {
		if k != nil && k.from()&avoid == 0 && t.backlog.has(k.reach()) {
			return k
		}
	}
	return nil
}

// renew keeps a relay able to bring its players back when none of them has the state.
func (t *stock) renew() {
	s, now := t.s, t.s.node.now
	if !s.head.Started {
		if t.held == nil || s.head.Index-t.held.head.Index >= segmentFrames {
			t.held = &shipment{standing: approved, since: now, head: stateHead{Origin: fromNew, Index: s.head.Index, Ledger: s.head.Encode()}}
		}
		return
	}
	if t.held != nil && !t.backlog.has(t.held.reach()) {
		t.held = nil
	}
	if t.spare != nil && !t.backlog.has(t.spare.reach()) {
		t.spare = nil
	}
	var last uint64
	if t.held != nil {
		last = t.held.from()
	}
	if k := t.refresh; k != nil {
		last = k.from()
		if k.standing == approved {
			t.refresh = nil // or it would outlive its use
		} else if now-k.since < transferRest || k.head.Origin == tooLarge && now-t.oversizeAt < 10*oversizeMemory {
			return
		}
	}
	if len(t.orders) > 0 || s.head.Ended && !s.archive.wantsBase() || !t.stale() || !t.canAgree() {
		return
	}
	r := stateRequest{At: s.head.Index}
	if t.held == nil && s.archive.wantsBase() && s.log.has(s.epochStart) {
		r.At, r.Exact = s.epochStart, true
	}
	if donor := t.donorFor(nil, last); donor != nil {
		t.refresh = t.order(donor, r)
	}
}

// canAgree reports whether a keyframe of the present state could be agreed.
func (t *stock) canAgree() bool {
	head := t.s.head
	return t.s.node.Dedicated || t.s.judge.live() && (!head.Paused || head.Tick%uint32(head.Setup.HashEvery) == 0)
}

// stale reports whether a relay's keyframe is worth replacing.
func (t *stock) stale() bool {
	s, k := t.s, t.held
	if k == nil {
		return true
	}
	age := s.node.now - k.since
	full := back(s.head.Index, k.reach()) > maxPastFrames*3/4 || t.backlog.bytes > t.maxBacklogBytes()*3/4
	return age > refreshEvery && int64(t.lastBytes) <= int64(age/time.Second)*refreshBytesPerSecond || (full || s.archive.wantsBase()) && age > agreementPatience
}

// keepFrames holds on to the log from the oldest state that somebody may go on from.
func (t *stock) keepFrames() {
	s, floor := t.s, t.s.head.Index
	for _, k := range t.inUse() {
		floor = min(floor, k.reach())
	}
	if !s.node.Dedicated {
		for id := range each(s.judge.electorate) {
			if w := &s.watches[id]; w.holds != 0 {
				floor = min(floor, w.holds)
			}
		}
	}
	if floor+segmentFrames > s.head.Index && s.log.has(floor) && s.log.blockBytes == 0 {
		t.backlog.clear()
	} else {
		t.backlog.keep(s.head.Setup, max(floor, t.backlog.oldest()))
	}
}

// withdraw forgets all that follows frame i, which a takeover has replaced.
func (t *stock) withdraw(i ledger.Index) {
	if t.held != nil && t.held.head.Index > i {
		t.held = nil
	}
	if t.spare != nil && t.spare.head.Index > i {
		t.spare = nil
	}
	if t.backlog.last > i {
		t.backlog.clear()
	}
}
