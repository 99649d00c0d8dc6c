package relay

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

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
	recorded <-chan struct{} // closed when this node's recording is whole

	ended bool
	last  *outbox.Parcel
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
	}
	if outcome := r.match.Outcome(); outcome != nil && (head.Ended || outcome.Confirmed || !r.match.Stopped()) {
		r.end(outcome)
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
			r.node.outbox.Post(r.message(fmt.Sprintf("left_%d_%d", id, m.Incarnation), PlayerLeft, report), nil)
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
	report, after := r.describe(outcome), r.recorded
	if report.Source != "" {
		after = nil // only a verifier needs the recording at once
	}
	r.ended, r.last = true, r.node.outbox.Post(r.lastMessage(MatchEnded, report), after)
}

// finish posts the last event of a match that has stopped, unless it has had it.
func (r *reporter) finish(why error) {
	if r.ended {
		return
	}
	deserted := errors.Is(why, errEmpty) || errors.Is(why, lockstep.ErrLost)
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

// describe takes the outcome of a match that has ended.
func (r *reporter) describe(outcome *core.Outcome) Report {
	report := Report{Room: r.code, Booked: r.booked != nil, Game: r.game, Recordings: r.record.Recordings}
	head := r.head()
	if head != nil {
		report.Game, report.Version, report.Seed, report.Ticks = head.Setup.Game, head.Setup.Version, head.Setup.Seed, lockstep.Tick(head.GameTick())
	} else if r.booked != nil {
		report.Version, report.Seed = r.booked.Terms.Version, r.booked.Terms.Seed
	}
	if outcome != nil {
		report.Ticks, report.Disputed = outcome.Tick, outcome.Disputed
	}
	report.Players = r.players(head, report.Ticks)
	switch {
	case outcome == nil:
	case outcome.Confirmed && resultOf(outcome.Result) != nil:
		report.FinalHash, report.Result, report.Source = outcome.Hash.String(), resultOf(outcome.Result), FromPlayers
		if r.match.Simulates() {
			report.Source = FromServer
		}
	default:
		for seat, claim := range outcome.Claims {
			report.Players[seat].Claim = resultOf(claim.Result)
		}
	}
	return report
}

// resultOf returns nil for a peer's text that is no JSON.
func resultOf(text string) json.RawMessage {
	switch {
	case text == "":
		return json.RawMessage("{}")
	case json.Valid([]byte(text)) && utf8.ValidString(text):
		return json.RawMessage(text)
	}
	return nil
}

// players lists the seats in order, and then those who came and have none.
func (r *reporter) players(head *ledger.Ledger, tick lockstep.Tick) []PlayerReport {
	players := []PlayerReport{}
	if head != nil {
		players = seatReports(head, tick)
	}
	if r.booked == nil {
		return players
	}
	for seat := len(players); seat < int(r.booked.Terms.Seats); seat++ {
		players = append(players, PlayerReport{Seat: lockstep.Seat(seat), Team: ledger.TeamIn(r.booked.Terms.Teams, seat)})
	}
	for seat := range players {
		if head == nil || !head.Members[seat].Played && head.Members[seat].Standing != ledger.Active {
			players[seat].Left = "no_show"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.record.Came)) {
		came := r.record.Came[name]
		switch i := slices.IndexFunc(players, func(p PlayerReport) bool { return p.Player == name }); {
		case i >= 0 && players[i].Left == "no_show":
			players[i].Left = came.Left
		case i >= 0:
		case came.Seat >= 0 && int(came.Seat) < len(players) && players[came.Seat].Left == "no_show":
			players[came.Seat] = came
		default:
			players = append(players, came)
		}
	}
	return players
}

func seatReports(l *ledger.Ledger, tick lockstep.Tick) (players []PlayerReport) {
	for seat := range int(l.Setup.Seats) {
		left, until := l.Absence(seat, uint32(tick))
		p := PlayerReport{Seat: lockstep.Seat(seat), Team: ledger.TeamIn(l.Teams, seat), Player: l.Account(seat), Left: left, LeftTick: lockstep.Tick(until)}
		players = append(players, p)
	}
	return players
}

// beginReport starts to follow the room's next match.
func (h *matchHost) beginReport() {
	h.reporter = &reporter{
		roomLabel: h.roomLabel, node: h.node, booked: h.fixed.Booked, record: &h.state.Record, changed: &h.changed,
		id: entry{roomInfo: h.fixed, Lobby: h.roster}.matchID(), since: time.Now(), resumed: h.state.Resume,
	}
	if h.fixed.Booked != nil {
		h.reporter.reserve()
	}
}

// noteRecording adds a file to the match's events.
func (h *matchHost) noteRecording(name string, whole <-chan struct{}) {
	h.state.Record.Recordings, h.changed = append(h.state.Record.Recordings, name), true
	h.reporter.recorded = whole
}
