package relay

import (
	"encoding/json"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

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
			report.Source, report.Unfinished = FromServer, r.deserted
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
	if head == nil && r.record.Started {
		return r.playersOfLostMatch()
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

// playersOfLostMatch is for a takeover that failed, and so has no log. It tells who did not come to this node.
func (r *reporter) playersOfLostMatch() []PlayerReport {
	players := []PlayerReport{}
	for _, seat := range slices.Sorted(maps.Keys(r.record.Tickets)) {
		p := PlayerReport{Seat: seat, Team: lockstep.NoTeam, Player: r.record.Tickets[seat].Player}
		if came, known := r.record.Came[p.Player]; known {
			p.Team = came.Team
		}
		if !r.returned[seat] {
			p.Left = "absent"
		}
		players = append(players, p)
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
