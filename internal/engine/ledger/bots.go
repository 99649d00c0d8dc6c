package ledger

import "errors"

// A bot plays the seat of an absent player and, with FillSeats, a seat that nobody holds. Whoever
// runs a bot can choose its inputs, so that is never left to a machine that may be an opponent's.
// The first of these that the match has runs it:
//
//	every peer      if the game has a stand-in, whose inputs are no part of the log
//	the authority   if it is a server, or has been granted that
//	a teammate      the one in the lowest seat who is playing
//
// With none of them the seat is neutral.

// ByBot reports whether a seat of that status is a bot's to play.
func (s Status) ByBot() bool { return s == Absent || s == Bot }

// fills reports whether a seat in which nobody plays is a bot's.
func (l *Ledger) fills() bool { return l.Setup.FillSeats && l.Started }

// BotSeats returns the seats that are a bot's to play in frame i.
func (l *Ledger) BotSeats(i Index) (seats SeatSet) {
	if l.fills() {
		seats = l.Setup.AllSeats()
	}
	for id := range l.Members {
		switch m := &l.Members[id]; {
		case !m.In():
		case m.Plays(i):
			seats &^= m.Seats
		case m.Played:
			seats |= m.Seats
		}
	}
	return seats
}

// botRunner returns the member who supplies the inputs of a seat's bot for frame i, or Nobody.
func (l *Ledger) botRunner(seat int, i Index) MemberID {
	s := l.Setup
	switch {
	case !s.Bots || s.StandIn:
		return Nobody
	case s.AuthorityBots || s.Topology == Server:
		return l.Authority
	}
	for id := range l.Members {
		if m := &l.Members[id]; m.Plays(i) && !m.Quarantined && l.allInTeamOf(m.Seats, seat) {
			return MemberID(id)
		}
	}
	return Nobody
}

// allInTeamOf reports whether there are seats, and each is in the same team as another.
func (r *Roster) allInTeamOf(seats SeatSet, other int) bool {
	for seat := range seats.All() {
		if !r.Allies(seat, other) {
			return false
		}
	}
	return seats != 0
}

// takesBotInput reports whether the latest frame's input counts for a seat that is a bot's to play.
// It is not enough that an honest sequencer leaves the others neutral, as a player may be the sequencer.
func (l *Ledger) takesBotInput(seat int) bool {
	return l.Setup.AuthorityBots || l.botRunner(seat, l.Index) != Nobody
}

// Controlled returns the seats whose inputs member id supplies for frame i: its own, and those whose bots it runs.
func (l *Ledger) Controlled(id MemberID, i Index) SeatSet {
	m := l.Member(id)
	if !m.Plays(i) || m.Quarantined {
		return 0
	}
	seats := m.Seats
	if !l.Setup.Bots || l.Setup.StandIn {
		return seats
	}
	for seat := range l.BotSeats(i).All() {
		if l.botRunner(seat, i) == id {
			seats |= 1 << seat
		}
	}
	return seats
}

// validateBots keeps the player who makes a setup from granting itself more than the others agree to on joining.
func (s *Setup) validateBots() error {
	switch {
	case !s.Bots && (s.StandIn || s.AuthorityBots || s.FillSeats):
		return errors.New("the match has rules for bots, but no bots")
	case s.AuthorityBots && s.StandIn:
		return errors.New("the match leaves its bots both to the authority and to a stand-in")
	case s.AuthorityBots && s.AmongEquals():
		return errors.New("the match lets a player without powers run the bots")
	}
	return nil
}
