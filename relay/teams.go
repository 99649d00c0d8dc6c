package relay

import (
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/relay/lobby"
)

// teamSizes counts the players of each team, other than one.
func (r *roster) teamSizes(except *member) []int {
	sizes := make([]int, r.Rules.Teams)
	for _, m := range r.players() {
		if m != except && m.Team >= 0 && m.Team < len(sizes) {
			sizes[m.Team]++
		}
	}
	return sizes
}

func smallest(sizes []int) int { return slices.Index(sizes, slices.Min(sizes)) }

// teamFor returns the team of a member who has yet to choose: during a round its seat's, and otherwise the smallest.
func (r *roster) teamFor(m *member) int {
	switch {
	case m.Seat == noSeat || r.Rules.Teams == 0:
		return lockstep.NoTeam
	case r.Phase != lobby.PhaseGathering:
		return r.Teams[m.Seat]
	}
	return smallest(r.teamSizes(m))
}

// dealTeams shares the players out afresh.
func (r *roster) dealTeams() {
	for _, m := range r.players() {
		m.Team = lockstep.NoTeam
	}
	for _, m := range r.players() {
		m.Team = r.teamFor(m)
	}
}

// setTeam lets a team be too large until the start, so that two players in a full room can swap.
func (r *roster) setTeam(m *member, team int) error {
	switch {
	case r.Phase != lobby.PhaseGathering:
		return refuse("phase", "the teams cannot change until a rematch")
	case m.Seat == noSeat:
		return refuse("request", "a spectator has no team")
	case team < 0 || team >= r.Rules.Teams:
		return refuse("request", "there is no team %d; the room has %d, which count from 0", team, r.Rules.Teams)
	}
	m.Team = team
	return nil
}

// fixTeams gives each seat its team for the round. The free seats even the teams up.
func (r *roster) fixTeams() error {
	r.Teams = nil
	if r.Rules.Teams == 0 {
		return nil
	}
	sizes, most := r.teamSizes(nil), (r.Rules.Seats+r.Rules.Teams-1)/r.Rules.Teams
	if largest := slices.Max(sizes); largest > most {
		return refuse("not_ready", "team %d has %d players, and may have %d", slices.Index(sizes, largest), largest, most)
	}
	for _, m := range r.players() {
		r.Teams = append(r.Teams, m.Team)
	}
	for len(r.Teams) < r.Rules.Seats {
		team := smallest(sizes)
		r.Teams, sizes[team] = append(r.Teams, team), sizes[team]+1
	}
	return nil
}
