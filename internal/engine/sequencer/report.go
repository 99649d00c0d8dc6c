package sequencer

import (
	"cmp"
	"math/bits"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// storePatience is how long the players of a booked match wait for its outcome to be
	// stored. While they are there, another node can take the match over and find it again.
	storePatience = 30 * time.Second
	// maxLoggedClaims bounds what one member can add to the log by changing its mind.
	maxLoggedClaims = 8
)

// A report settles the one outcome of a match that a backend is told. In a booked match it
// also keeps a loser from putting that off, and logs what a verifier needs to tell who lied.
type report struct {
	node    *node.Env
	office  *election.Office
	log     *sealedLog
	clients *clients
	judge   *judge
	results *results

	outcome           *model.Outcome
	ripeAt, settledAt time.Duration
	logged            [ledger.MaxSeats + 1]uint8
	loggedAt          ledger.Index
}

func (r *report) booked() bool { return r.log.head.Setup.Booking != nil }

func (r *report) tend() {
	if r.outcome != nil || !r.results.reported && !r.log.head.Ended {
		return
	}
	w := r.witness()
	if w != nil && r.office.Durable >= w.result.Index || w == nil && r.booked() && r.overdue() {
		r.outcome, r.settledAt = r.present(), r.node.Now
	}
}

// witness returns a simulating server, or one of the players who agree on the result. They must be
// most of those who hold a seat, and at least two, and not all of one team if another has played.
func (r *report) witness() *peerRecord {
	head, electors := r.log.head, r.results.electors()
	for id := range ledger.Each(electors) {
		w := &r.clients.peers[id]
		if w.result.Index == 0 || r.judge.disputed {
			continue
		}
		sharing := r.results.sharing(w.result, electors)
		for other := range ledger.Each(sharing) {
			sharing &^= uint64(wire.Bit(r.clients.peers[other].value != w.value)) << other
		}
		several := bits.OnesCount64(sharing) > 1 && (!oneTeam(head, sharing) || oneTeam(head, electors|played(head)))
		if r.judge.outweighs(sharing, electors) && (several || r.node.Dedicated) {
			return w
		}
	}
	return nil
}

func played(head *ledger.Ledger) (set uint64) {
	for id := range head.Members {
		set |= uint64(wire.Bit(head.Members[id].Played)) << id
	}
	return set
}

// oneTeam reports whether the members, whose ids are their first seats, are all in one team.
func oneTeam(head *ledger.Ledger, members uint64) bool {
	for id := range ledger.Each(members) {
		if !head.Allies(int(id), bits.TrailingZeros64(members)) {
			return false
		}
	}
	return true
}

// halfStand reports whether at least half of the players stand by a result, or gave one and went.
// The others then cannot play on to an agreed one.
func (r *report) halfStand() bool {
	var standing uint64
	for id := range r.log.head.Members {
		w := &r.clients.peers[id]
		standing |= uint64(wire.Bit(w.result.Index != 0 && (w.stands || !r.log.head.Members[id].In()))) << id
	}
	return !r.node.Dedicated && standing != 0 && 2*bits.OnesCount64(standing) >= bits.OnesCount64(standing|r.results.electors())
}

// overdue reports whether a booked match has waited long enough for its players to agree.
func (r *report) overdue() bool {
	patience := auditTimeout
	if !r.halfStand() {
		patience = lingerTime
		if r.node.Dedicated || !r.office.Over(r.log.head) {
			r.ripeAt = pacing.Never
			return false
		}
	}
	if r.ripeAt == pacing.Never {
		r.ripeAt = r.node.Now
	}
	var first *peerRecord
	awaited := false
	for id := range ledger.Each(r.results.electors()) {
		switch w := &r.clients.peers[id]; {
		case w.result.Index == 0:
			awaited = true
		case r.unlogged(id):
			return false
		case first == nil:
			first = w
		case w.result == first.result && w.value != first.value:
			r.judge.dispute() // No audit finds this, as the states are the same.
		}
	}
	recorded := r.office.Durable >= r.loggedAt && r.judge.disputed == r.log.head.Disputed
	return recorded && (!awaited || r.node.Now-r.ripeAt > patience) && (r.halfStand() || r.node.Now-r.ripeAt > patience)
}

func (r *report) unlogged(id ledger.MemberID) bool {
	w := &r.clients.peers[id]
	return w.result.Index != 0 && !w.logged && r.logged[id] < maxLoggedClaims
}

// plan adds the players' words on their states to the controls of frame i. It ends a booked match
// that has its outcome, or is disputed: what follows from a state that may be false decides nothing.
func (r *report) plan(i ledger.Index, controls []ledger.Control) []ledger.Control {
	head, before := r.log.head, len(controls)
	controls = append(controls, r.judge.takeTestimony()...)
	if r.booked() && r.results.reported && !r.node.Dedicated {
		for id := range ledger.MemberID(head.Setup.Seats) {
			if w := &r.clients.peers[id]; r.unlogged(id) {
				w.logged, r.logged[id] = true, r.logged[id]+1
				controls = append(controls, ledger.Control{
					Kind: ledger.Claim, Member: id, Value: uint32(w.result.Index), Text: ledger.ClaimText(w.result.Hash, w.value),
				})
			}
		}
	}
	if len(controls) > before {
		r.loggedAt = i
	}
	if r.booked() && !head.Ended && (r.outcome != nil || r.judge.disputed) {
		controls = append(controls, ledger.Control{Kind: ledger.Conclude, Value: head.Tick})
	}
	return controls
}

// holdsBack reports whether a peer that is sure of its result must wait to hear that it is final.
func (r *report) holdsBack(w *peerRecord) bool {
	w.stands = true
	switch {
	case !r.booked() || r.node.Stored == nil:
		return false
	case r.outcome == nil:
		return r.node.Dedicated || r.halfStand()
	}
	return !r.node.Stored() && r.node.Now-r.settledAt < storePatience
}

// present returns the outcome as it would be settled now.
func (r *report) present() *model.Outcome {
	head := r.log.head
	o := &model.Outcome{Disputed: r.judge.disputed, Claims: map[model.Seat]model.Claim{}}
	claimOf := func(w *peerRecord) model.Claim {
		return model.Claim{Tick: model.Tick(w.result.Tick), Hash: model.Hash(w.result.Hash), Result: w.value}
	}
	var latest uint32
	for id := range head.Setup.Seats {
		if w := &r.clients.peers[id]; w.result.Index != 0 {
			o.Claims[model.Seat(id)], latest = claimOf(w), max(latest, w.result.Tick)
		}
	}
	o.Tick = model.Tick(cmp.Or(latest, head.GameTick()))
	if w := r.witness(); w != nil {
		o.Claim, o.Confirmed = claimOf(w), true
	}
	return o
}
