package ledger

import "math/bits"

// AmongEquals reports whether no player has powers over the others. At a relay the authority is
// whichever player came first, so it has them only if the match grants them.
func (s *Setup) AmongEquals() bool { return s.Topology == Relay && !s.HostPowers }

// rules reports whether c comes from an authority that has powers over others.
func (l *Ledger) rules(c *Command) bool {
	return c.Seat == NoSeat && (!l.Setup.AmongEquals() || c.Member == l.Setup.ServerID())
}

// permit returns why the sender of a built-in command may not send it, or Ran.
func (l *Ledger) permit(c *Command) Refusal {
	s, authority := l.Setup, c.Seat == NoSeat
	switch {
	case l.rules(c):
		return Ran
	case c.Kind == End && s.AmongEquals() && !authority:
		return Ran // as a vote
	case c.Kind == Kick, c.Kind == End:
	case s.AuthorityControls && authority:
		return Ran
	case !s.AuthorityControls && (c.Kind != Speed || s.AllowSpeed):
		return Ran
	}
	if authority {
		return NoPowers
	}
	return ServerOnly
}

// voteToEnd counts one player's wish to end a match among equals. It takes all who are present,
// and more than half of those who hold a seat, so that nobody ends it while its opponent is away.
// The roster keeps the vote in the server's place, which is vacant at a relay.
func (l *Ledger) voteToEnd(c *Command, t *Turn) Refusal {
	if !l.Members[c.Member].Seats.Has(int(c.Seat)) {
		return NotItsSeat
	}
	vote := l.edit().Member(l.Setup.ServerID())
	if vote.VoteEnds == 0 {
		vote.VoteEnds = l.Index + l.Frames(voteTime)
	}
	if voter := uint64(1) << c.Member; vote.VotesFor&voter == 0 {
		vote.VotesFor |= voter
		t.Notices = append(t.Notices, Notice{VoteCast, NoSeat})
	}
	var present, seated uint64
	for id := range l.Members {
		if m := &l.Members[id]; m.In() && m.Seats != 0 {
			seated |= 1 << id
			if m.Plays(l.Index) {
				present |= 1 << id
			}
		}
	}
	if present&^vote.VotesFor == 0 && 2*bits.OnesCount64(vote.VotesFor&seated) > bits.OnesCount64(seated) {
		vote.VotesFor, vote.VoteEnds = 0, 0
		t.Notices = append(t.Notices, Notice{VotePassed, NoSeat})
		l.end()
	}
	return Ran
}
