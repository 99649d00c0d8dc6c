package relay

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/relay/internal/outbox"
)

// lostMargin is how much longer than its players would look for it a match without a node is waited for.
const lostMargin = 30 * time.Second

// A matchRecord is what the events of a match need from one node to the next.
type matchRecord struct {
	Started    bool     `json:",omitempty"`
	Recordings []string `json:",omitempty"`
	// Tickets are those with which the seats were taken.
	Tickets map[lockstep.Seat]usedTicket `json:",omitempty"`
	// Came lists the players who have come to a booked match, with the seats and teams in their tickets.
	Came map[string]PlayerReport `json:",omitempty"`
}

type usedTicket struct {
	Player  string
	Expires int64
}

// A reporter follows one match, and tells the backend what happens in it. It is the match's core.Supervisor.
type reporter struct {
	roomLabel
	node    *node
	id      string
	booked  *bookedMatch
	record  *matchRecord
	resumed bool
	since   time.Time
	changed *bool // the directory has yet to hear of the record

	match    *core.Supervised // nil until the engine has taken the listener
	seen     *ledger.Roster
	returned [lockstep.MaxSeats]bool // the seats whose players have come to this node
	leavings []leaving
	leased   func() bool

	recording *recording // this node's, if any
	finishing bool

	deserted bool // and the server has been told to end it
	ended    bool
	last     *outbox.Parcel
}

// A leaving waits for its frame to be durable. To a node that is cut off, those who play on elsewhere seem to leave.
type leaving struct {
	frame   ledger.Index
	message outbox.Message
}

// matchID names a room's present match on every node.
func (e entry) matchID() string {
	switch {
	case e.Booked != nil:
		return e.Booked.ID
	case e.Lobby != nil:
		return digest(e.Secret, strconv.Itoa(e.Lobby.Round))
	}
	return digest(e.Secret)
}

func (r *reporter) Booking() *core.Booking {
	if r.booked == nil {
		return nil
	}
	return &r.booked.Terms
}

func (r *reporter) Stored() bool { return r.ended && (r.last == nil || r.last.Safe()) }
func (r *reporter) Begun() bool  { return r.booked != nil && r.record.Started }

func (r *reporter) Supervise(match *core.Supervised) { r.match = match }

func (r *reporter) head() *ledger.Ledger {
	if r.match == nil {
		return nil
	}
	return r.match.Head()
}

// update posts the events for what has happened since the last call.
func (r *reporter) update() {
	head := r.head()
	if head == nil || r.ended {
		return
	}
	if head.Roster != r.seen && head.Started {
		r.noteRoster(head)
		r.endIfDeserted(head)
	}
	for len(r.leavings) > 0 && r.match.Durable(r.leavings[0].frame) {
		r.node.outbox.Post(r.leavings[0].message, nil)
		r.leavings = r.leavings[1:]
	}
	switch outcome := r.match.Outcome(); {
	case outcome == nil:
	case outcome.Confirmed, r.match.Stopped() && head.Ended, !r.match.Stopped() && r.finishRecording(head):
		r.end(outcome)
	}
}

// finishRecording reports whether the verifier has all that it needs. That comes before the event, which
// lets the players go: after that, nobody could bring the last frames to another node if this one died.
func (r *reporter) finishRecording(head *ledger.Ledger) bool {
	if r.recording == nil {
		return true
	}
	if !r.finishing && head.Ended && r.match.Durable(head.EndIndex) {
		r.finishing = true
		r.match.FlushRecord()
		r.node.workers.Go(r.recording.finish)
	}
	select {
	case <-r.recording.whole:
		return true
	default:
		return false
	}
}

// endIfDeserted has a server give its result once nobody can play in a booked match any more. A relay stops by itself.
func (r *reporter) endIfDeserted(head *ledger.Ledger) {
	anyone := slices.ContainsFunc(head.Members[:head.Setup.Seats], func(m ledger.Member) bool { return m.In() })
	if r.booked != nil && r.match.Simulates() && !anyone && !head.Ended && !r.deserted {
		_, err := r.match.Send(ledger.End, make([]byte, 4))
		r.deserted = err == nil
	}
}

func (r *reporter) noteRoster(head *ledger.Ledger) {
	before := r.seen
	r.seen = head.Roster
	if before == nil {
		r.record.Started, *r.changed = true, true
		r.reserve()
		r.node.outbox.Post(r.message("started", MatchStarted, r.describe(nil)), nil)
	}
	for id := range head.Members {
		m := &head.Members[id]
		if !m.In() && m.Played && !head.Ended && (before == nil || before.Members[id].In()) && !r.match.Claimed(ledger.MemberID(id)) {
			report := r.describe(nil)
			report.Seat = new(lockstep.Seat(id))
			report.Players = r.players(head, report.Ticks+1) // A paused match may still be on the leaver's last tick.
			r.leavings = append(r.leavings, leaving{head.Index, r.message(fmt.Sprintf("left_%d_%d", id, m.Incarnation), PlayerLeft, report)})
		}
	}
}

// reserve leaves word for the backend, in case the match is lost with this node.
func (r *reporter) reserve() {
	report := r.describe(nil)
	report.Reason = "the match was lost with its node"
	m := r.lastMessage(MatchCalledOff, report)
	m.Last, m.Fallback = false, time.Minute+lostMargin
	if head := r.head(); head != nil && head.Started {
		m.Fallback = head.Setup.RejoinWindow + lostMargin
	} else if r.booked != nil {
		m.Fallback = max(time.Until(r.booked.StartBy), time.Minute) + lostMargin
	}
	r.node.outbox.Reserve(m)
}

func (r *reporter) end(outcome *core.Outcome) {
	report := r.describe(outcome)
	var after <-chan struct{}
	if report.Source == "" && r.recording != nil {
		after = r.recording.whole
	}
	r.ended, r.last = true, r.node.outbox.Post(r.lastMessage(MatchEnded, report), after)
}

// finish posts the last event of a match that has stopped, unless it has had it.
func (r *reporter) finish(why error) {
	if r.ended {
		return
	}
	deserted := errors.Is(why, errEmpty) || errors.Is(why, lockstep.ErrLost)
	if head := r.head(); deserted && head != nil && !r.match.Durable(head.Index) && !r.leased() {
		// The players may have gone to another node. The fallback is sent if none has the match.
		r.ended = true
		r.node.outbox.Leave(r.id)
		return
	}
	if r.match != nil && r.match.Outcome() != nil && (deserted || r.head().Ended) {
		r.end(r.match.Outcome())
		return
	}
	report := r.describe(nil)
	report.Reason = why.Error()
	r.ended, r.last = true, r.node.outbox.Post(r.lastMessage(MatchCalledOff, report), nil)
}

func (r *reporter) lastMessage(kind EventType, report Report) outbox.Message {
	m := r.message("end", kind, report)
	m.Last, m.Kept, m.Resumed = true, r.booked != nil, r.resumed
	return m
}

func (r *reporter) message(name string, kind EventType, report Report) outbox.Message {
	now := time.Now()
	event := Event{ID: "evt_" + r.id + "_" + name, Type: kind, Timestamp: now.UTC().Truncate(time.Second), Data: report}
	body, err := json.Marshal(event)
	if err != nil {
		panic(err)
	}
	return outbox.Message{ID: event.ID, Match: r.id, Room: r.code, Body: body, Made: now}
}

// beginReport starts to follow the room's next match.
func (h *matchHost) beginReport() {
	h.reporter = &reporter{
		roomLabel: h.roomLabel, node: h.node, booked: h.fixed.Booked, record: &h.state.Record, changed: &h.changed,
		id: entry{roomInfo: h.fixed, Lobby: h.roster}.matchID(), since: time.Now(), resumed: h.state.Resume, leased: h.leased,
	}
	if h.fixed.Booked != nil {
		h.reporter.reserve()
	}
}

// noteRecording adds a file to the match's events.
func (h *matchHost) noteRecording(rec *recording) {
	h.state.Record.Recordings, h.changed = append(h.state.Record.Recordings, rec.name), true
	h.reporter.recording = rec
}
