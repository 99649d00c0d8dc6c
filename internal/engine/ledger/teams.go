package ledger

import (
	"cmp"
	"slices"
	"strings"
)

// NoTeam is the team of a seat that plays for itself.
const NoTeam = -1

// MaxTeam is the highest number of a team. A list of teams holds NoTeam as the next.
const MaxTeam = 254

// TeamIn returns a seat's entry in a list of teams, which may be empty.
func TeamIn(teams []uint8, seat int) int {
	if seat < 0 || seat >= len(teams) || teams[seat] > MaxTeam {
		return NoTeam
	}
	return int(teams[seat])
}

// Allies reports whether two seats are in the same team.
func (r *Roster) Allies(a, b int) bool {
	team := TeamIn(r.Teams, a)
	return team != NoTeam && team == TeamIn(r.Teams, b)
}

// Account returns whom the ticket of a seat's latest player named, if it had one.
func (r *Roster) Account(seat int) string {
	if seat < 0 || seat >= len(r.Accounts) {
		return ""
	}
	return r.Accounts[seat]
}

// identify notes whose the seats are. It needs a roster that is already a private copy.
func (l *Ledger) identify(seats SeatSet, account string, team int) {
	for seat := range seats.All() {
		if account != l.Account(seat) {
			accounts := make([]string, l.Setup.Seats)
			copy(accounts, l.Accounts)
			accounts[seat], l.Accounts = account, accounts
		}
		if team != NoTeam && team != TeamIn(l.Teams, seat) {
			teams := slices.Repeat([]uint8{MaxTeam + 1}, int(l.Setup.Seats))
			copy(teams, l.Teams)
			teams[seat], l.Teams = uint8(team), teams
		}
	}
}

// mayVoteOn reports whether a member has a say in kicking another. Opponents have none
// where there are teams, and in a booked match everyone is an opponent but a teammate.
func (l *Ledger) mayVoteOn(voter, target *Member) bool {
	seat := target.Seats.First()
	return l.Allies(voter.Seats.First(), seat) || l.Setup.Booking == nil && TeamIn(l.Teams, seat) == NoTeam
}

// Absence says in one word why a seat's player was not playing on a tick, and when it last did.
// The word is empty if it was, or if nobody ever played there.
func (r *Roster) Absence(seat int, tick uint32) (word string, until uint32) {
	m := cmp.Or(r.Member(r.Holder(seat)), &r.Members[seat])
	switch {
	case !m.Played || m.Standing == Active || m.Until >= tick:
		return "", 0
	case m.Standing != Gone:
		return "absent", m.Until
	case m.Kicked:
		return "kicked", m.Until
	case strings.HasPrefix(m.Reason, "left"):
		return "quit", m.Until
	}
	return "timeout", m.Until
}
