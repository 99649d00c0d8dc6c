package sequencer

import (
	"math"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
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

// A stock is the keyframes and the old frames that a sequencer holds for others. They take
// at most twice MaxStateBytes together.
type stock struct {
	node     *node.Env
	office   *election.Office
	log      *sealedLog
	clients  *clients
	judge    *judge
	archive  *archive
	vouching *vouching

	held    *donation   // the latest agreed one that anybody can use
	spare   *donation   // on a relay the one before, from another donor, in case a receiver cannot use that
	orders  []*donation // not yet approved or failed
	list    []*donation
	backlog framelog.Backlog

	requests   uint32
	lastBytes  int // of a whole keyframe
	oversizeAt time.Duration

	refresh *donation // the latest that was ordered only to be held
}

// donorState is what a stock keeps for each client.
type donorState struct {
	owes    int                // keyframes that it has been asked for
	granted int                // the most bytes that one of them may have
	past    []framelog.Segment // of the keyframe that comes next
}

// reset forgets every keyframe and old frame.
func (t *stock) reset() {
	t.held, t.spare, t.refresh, t.orders, t.list = nil, nil, nil, nil, nil
	t.backlog, t.requests, t.lastBytes, t.oversizeAt = framelog.Backlog{Ring: &t.log.Log}, 0, 0, pacing.Never
}

func (t *stock) oversize() bool { return t.node.Now-t.oversizeAt < oversizeMemory }

func (t *stock) maxBacklogBytes() int { return min(t.node.MaxLogBytes/4, t.node.MaxStateBytes/2) }

// inUse returns every donation that takes memory. The list is valid until the next call.
func (t *stock) inUse() []*donation {
	clear(t.list)
	list := append(t.list[:0], t.orders...)
	add := func(k *donation) {
		if k != nil && !slices.Contains(list, k) {
			list = append(list, k)
		}
	}
	add(t.held)
	add(t.spare)
	for _, c := range t.clients.all {
		add(c.receiving)
		if c.transfer != nil {
			add(c.transfer.source)
		}
	}
	t.list = list
	return list
}

func (t *stock) heldBytes() int {
	bytes := t.backlog.Bytes
	for _, k := range t.inUse() {
		bytes += k.size()
	}
	return bytes
}

// limit returns how large the next keyframe may be, and whether that is likely to do.
func (t *stock) limit() (bytes int, enough bool) {
	most := int64(t.node.MaxStateBytes)
	room := 2*most - int64(t.heldBytes())
	for _, k := range t.orders {
		if k.state == ordered {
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
func (t *stock) order(donor *client, r protocol.StateRequest) *donation {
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
	r.ID, r.Limit, r.Schema = t.requests, uint32(limit), t.archive.wantsBase()
	k := &donation{request: r, donor: donor, session: donor.session, since: t.node.Now}
	if !t.node.Dedicated && !r.Agreed && r.At >= t.log.head.Index {
		k.declared.from = t.log.head.Clone()
	}
	t.orders = append(t.orders, k)
	donor.owes, donor.granted = donor.owes+1, max(donor.granted, limit)
	donor.Send(protocol.Marshal(protocol.KindStateRequest, r))
	return k
}

// ordered returns a keyframe that is on its way and is wanted, or nil.
func (t *stock) ordered(wanted func(*donation) bool) *donation {
	if i := slices.IndexFunc(t.orders, func(k *donation) bool { return k.state != failed && wanted(k) }); i >= 0 {
		return t.orders[i]
	}
	return nil
}

// donorFor returns the best peer to make a keyframe for c, or nil. It picks one of those to avoid only if it must.
func (t *stock) donorFor(c *client, avoid uint64) (best *client) {
	bestScore := uint32(0)
	for id := range ledger.Each(t.judge.electorate) {
		d := t.clients.byMember[id]
		if d == c || !d.sound() || !t.clients.hears(id) {
			continue
		}
		score := 1 + 16*wire.Bit(avoid>>id&1 == 0) + 8*wire.Bit(t.node.Now-d.peer.ready < protocol.SilenceLimit) + 4*wire.Bit(d.reply != nil) + 2*wire.Bit(d.Local) + wire.Bit(d.owes == 0)
		if score > bestScore {
			best, bestScore = d, score
		}
	}
	return best
}

// readPast keeps a stretch of the log for the keyframe that follows it.
func (t *stock) readPast(donor *client, p protocol.Past) {
	donor.past = append(donor.past, framelog.Segment{From: p.From, Message: protocol.Marshal(protocol.KindPast, p)})
	if donor.owes == 0 || len(donor.past) > 2*protocol.MaxPastFrames/framelog.SegmentFrames || framelog.SizeOf(donor.past) > donor.granted {
		donor.Fail("it sent more of the past log than was asked for")
	}
}

// orderOf returns the keyframe that a donor owes for a request, or nil.
func (t *stock) orderOf(donor *client, id uint32) *donation {
	for _, k := range t.orders {
		if k.donor == donor && k.request.ID == id && k.state == ordered {
			return k
		}
	}
	return nil
}

func (t *stock) take(donor *client, h *protocol.StateHead, packed []byte) {
	frames := donor.past
	donor.past = nil
	if donor.owes == 0 {
		donor.granted = 0
	}
	k, n := t.orderOf(donor, h.ID), t.node
	if k == nil {
		return
	}
	k.state, k.since, k.head, k.headBytes, k.past, k.packed = arrived, n.Now, *h, donor.stateBytes, frames, packed
	switch {
	case h.Origin == protocol.TooLarge:
		k.state, t.lastBytes = failed, int(min(h.Bytes, math.MaxInt32))
		if h.Bytes > uint64(n.MaxStateBytes) {
			t.oversizeAt = n.Now
		}
	case k.size() > int(k.request.Limit)+protocol.SmallMessageBytes || len(h.Build) > ledger.MaxTextBytes || !t.plausible(k):
		k.state = failed
	case h.Base == 0 && h.Origin == protocol.InPayload:
		t.lastBytes = len(packed)
	}
	if k.state == failed {
		k.head, k.headBytes, k.past, k.packed = protocol.StateHead{Origin: h.Origin}, 0, nil, nil
	}
}

// plausible reports whether a keyframe is what was asked for, as far as can be told without the game.
func (t *stock) plausible(k *donation) bool {
	h, r := &k.head, &k.request
	switch {
	case h.Agreed && !r.Agreed, h.Base != 0 && h.Base != r.Base, h.Index > t.log.head.Index+protocol.KeptEntries:
		return false
	case h.Origin == protocol.FromNew:
		return h.Agreed
	}
	lateEnough := h.Agreed || h.Index >= r.At
	mayBeUnhashed := r.Bad != 0 || t.node.Dedicated && t.log.head.Setup.HashEvery > 1
	hashesFit := len(h.Hashes) == protocol.WindowLength(h.Index) && (mayBeUnhashed || h.Hashed())
	return h.Origin == protocol.InPayload && lateEnough && hashesFit
}

func (t *stock) tend() {
	for _, c := range t.clients.all {
		if c.Out.Waiting() == 0 {
			c.receiving = nil
		}
	}
	for _, k := range t.orders {
		t.follow(k)
	}
	t.orders = slices.DeleteFunc(t.orders, func(k *donation) bool { return k.state >= approved })
	if t.node.IsRelay() {
		t.renew()
	} else if k := t.held; k != nil && t.node.Now-k.since > t.reuseTime(k, nil) {
		t.held = nil
	}
	t.keepFrames()
}

// reuseTime returns for how long after its arrival k serves c, or any peer if c is nil.
func (t *stock) reuseTime(k *donation, c *client) time.Duration {
	if t.node.Dedicated || c != nil && c.id != ledger.Nobody {
		return playerReuse
	}
	return min(spectatorReuse+time.Duration(k.size()/reuseBytesPerSecond)*time.Second, maxSpectatorReuse)
}

// follow approves a keyframe once it is known to be agreed, or gives it up.
func (t *stock) follow(k *donation) {
	d, now := k.donor, t.node.Now
	switch {
	case k.state >= approved:
	case k.state == arrived && k.head.Agreed:
		k.state = approved
	case !d.sound() || d.session != k.session || d.Silence() > 2*protocol.SilenceLimit:
		k.state = failed
	case k.state == ordered:
		if now-max(k.since, d.Streamed) > donorPatience+time.Duration(t.log.head.Setup.HashEvery)*t.log.head.Period() {
			k.state = failed
		}
	case !t.node.Dedicated && d.peer.Differed >= k.head.Index:
		k.state = failed
	case t.node.Dedicated && k.head.FitsHashes(t.log.head.Setup) || t.vouching.confirmed(k):
		k.state = approved
		t.hold(k)
	case k.declared.forged || now-k.since > agreementPatience:
		k.state = failed
	}
}

func (t *stock) hold(k *donation) {
	old := t.held
	checked := t.node.Dedicated || k.declared.from != nil || k.request.Bad == 0
	if k.head.Base != 0 || !checked || old != nil && old.head.Index > k.head.Index {
		return
	}
	t.held = k
	switch {
	case !t.node.IsRelay() || t.judge.electorate == k.from():
		t.spare = nil
	case old != nil && old.from() != k.from():
		t.spare = old
	}
}

// usable returns the latest held keyframe from which the log goes on, and whose donor is not one to avoid.
func (t *stock) usable(avoid uint64) *donation {
	for _, k := range [...]*donation{t.held, t.spare} {
		if k != nil && k.from()&avoid == 0 && t.backlog.Has(k.reach()) {
			return k
		}
	}
	return nil
}

// renew keeps a relay able to bring its players back when none of them has the state.
func (t *stock) renew() {
	now := t.node.Now
	if !t.log.head.Started {
		if t.held == nil || t.log.head.Index-t.held.head.Index >= framelog.SegmentFrames {
			t.held = &donation{state: approved, since: now, head: protocol.StateHead{Origin: protocol.FromNew, Index: t.log.head.Index, Ledger: t.log.head.Encode()}}
		}
		return
	}
	if t.held != nil && !t.backlog.Has(t.held.reach()) {
		t.held = nil
	}
	if t.spare != nil && !t.backlog.Has(t.spare.reach()) {
		t.spare = nil
	}
	var last uint64
	if t.held != nil {
		last = t.held.from()
	}
	if k := t.refresh; k != nil {
		last = k.from()
		if k.state == approved {
			t.refresh = nil // or it would outlive its use
		} else if now-k.since < transferRest || k.head.Origin == protocol.TooLarge && now-t.oversizeAt < 10*oversizeMemory {
			return
		}
	}
	useful := !t.log.head.Ended || t.archive.wantsBase()
	if len(t.orders) > 0 || !useful || !t.stale() || !t.canAgree() {
		return
	}
	r := protocol.StateRequest{At: t.log.head.Index}
	if t.held == nil && t.archive.wantsBase() && t.log.Has(t.office.Start) {
		r.At, r.Exact = t.office.Start, true
	}
	if donor := t.donorFor(nil, last); donor != nil {
		t.refresh = t.order(donor, r)
	}
}

// canAgree reports whether a keyframe of the present state could be agreed.
func (t *stock) canAgree() bool {
	head := t.log.head
	return t.node.Dedicated || t.judge.live() && (!head.Paused || head.Tick%uint32(head.Setup.HashEvery) == 0)
}

// stale reports whether a relay's keyframe is worth replacing.
func (t *stock) stale() bool {
	k := t.held
	if k == nil {
		return true
	}
	age := t.node.Now - k.since
	full := ledger.Back(t.log.head.Index, k.reach()) > protocol.MaxPastFrames*3/4 || t.backlog.Bytes > t.maxBacklogBytes()*3/4
	affordable := age > refreshEvery && int64(t.lastBytes) <= int64(age/time.Second)*refreshBytesPerSecond
	return affordable || (full || t.archive.wantsBase()) && age > agreementPatience
}

// keepFrames holds on to the log from the oldest state that somebody may go on from.
func (t *stock) keepFrames() {
	floor := t.log.head.Index
	for _, k := range t.inUse() {
		floor = min(floor, k.reach())
	}
	if !t.node.Dedicated {
		for id := range ledger.Each(t.judge.electorate) {
			if w := &t.clients.peers[id]; w.holds != 0 {
				floor = min(floor, w.holds)
			}
		}
	}
	if floor+framelog.SegmentFrames > t.log.head.Index && t.log.Has(floor) && t.log.BlockBytes == 0 {
		t.backlog.Clear()
	} else {
		t.backlog.Keep(t.log.head.Setup, max(floor, t.backlog.Oldest()))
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
	if t.backlog.Last > i {
		t.backlog.Clear()
	}
}
