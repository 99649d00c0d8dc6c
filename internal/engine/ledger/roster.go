package ledger

import "slices"

// A Standing is how far a member takes part.
type Standing uint8

const (
	Vacant  Standing = iota
	Waiting          // admitted, or absent: it holds its seats but sends no entries
	Active
	Gone
)

// A Member is one peer in the roster.
type Member struct {
	Profile
	Standing    Standing
	Seats       SeatSet
	Incarnation Index  // the frame that admitted its present process
	From        Index  // the first frame that its entries count for, when Active
	Played      bool   // it has been Active before
	Until       uint32 // the last tick that it played, while it does not
	Quarantined bool
	Reason      string // why it is Gone
	Kicked      bool   // so its token may not join again

	// Voter is the incarnation that has a vote, or 0. A restarted process has
	// forgotten its promises, so it does not inherit the vote.
	Voter Index

	PausedNanos int64  // of its budget
	VotesFor    uint64 // the members who want it kicked
	VotesNot    uint64
	VoteEnds    Index
}

// An Epoch is one sequencer's reign.
type Epoch struct {
	Number uint32
	First  Index
}

// maxEpochs bounds the history. A peer whose log is older starts afresh.
const maxEpochs = 64

// A Roster is the part of the ledger that seldom changes. Ledgers share it, and
// replace it with a copy to change it.
type Roster struct {
	Members   []Member // by MemberID
	Vacated   SeatSet  // seats whose last holder left
	Epochs    []Epoch
	Former    uint64 // the voters before their latest change
	Host      MemberID
	Authority MemberID

	Departures []Departure
	// Teams and Accounts are by seat, or empty. They outlast a seat's player.
	Teams    []uint8
	Accounts []string

	// Disputed says that play went on from a state that no majority held.
	Disputed bool

	Started, Paused, Ended bool
	EndIndex               Index
	LastTick               uint32 // 0 for a match with no set end
	Pauser                 MemberID
	PausedAt               Index
	Steps                  uint16 // single steps asked for during the pause
	Rate                   uint16
	SpeedPercent           uint16
}

func (l *Ledger) edit() *Roster {
	r := *l.Roster
	r.Members, r.Epochs = slices.Clone(r.Members), slices.Clip(r.Epochs)
	l.Roster = &r
	return &r
}

// Epoch returns the number of the latest epoch.
func (r *Roster) Epoch() uint32 {
	if len(r.Epochs) == 0 {
		return 0
	}
	return r.Epochs[len(r.Epochs)-1].Number
}

// EpochAt returns the epoch of frame i, or 0 if the history does not reach it.
func (r *Roster) EpochAt(i Index) uint32 {
	for _, e := range slices.Backward(r.Epochs) {
		if e.First <= i {
			return e.Number
		}
	}
	return 0
}

// Common returns the last index up to which two logs are known to be the same.
// One epoch has one frame at each index, and all before it follow from that.
func Common(a, b *Ledger) Index {
	end := func(l *Ledger, k int) Index {
		if k+1 < len(l.Epochs) {
			return l.Epochs[k+1].First - 1
		}
		return l.Index
	}
	for i, e := range slices.Backward(a.Epochs) {
		if j := slices.Index(b.Epochs, e); j >= 0 {
			return min(end(a, i), end(b, j))
		}
	}
	return 0
}

// Member returns the member with that id, or nil if there is no such id.
func (r *Roster) Member(id MemberID) *Member {
	if int(id) >= len(r.Members) {
		return nil
	}
	return &r.Members[id]
}

// In reports whether m is in the match, playing or not.
func (m *Member) In() bool { return m != nil && (m.Standing == Waiting || m.Standing == Active) }

// Plays reports whether m's entry counts for frame i.
func (m *Member) Plays(i Index) bool { return m != nil && m.Standing == Active && m.From <= i }

// Votes reports whether m's present process has a vote.
func (m *Member) Votes() bool { return m != nil && m.Voter != 0 && m.Voter == m.Incarnation }

// Voters returns the set of members who count toward a quorum.
func (r *Roster) Voters() (set uint64) {
	for id := range r.Members {
		if r.Members[id].Voter != 0 {
			set |= 1 << id
		}
	}
	return set
}

// Holder returns the member who holds a seat, or Nobody.
func (r *Roster) Holder(seat int) MemberID {
	for id := range r.Members {
		if m := &r.Members[id]; m.In() && m.Seats.Has(seat) {
			return MemberID(id)
		}
	}
	return Nobody
}

// Running reports whether frames step the game.
func (r *Roster) Running() bool { return r.Started && !r.Paused && !r.Ended }

// A Status is what the game sees of a seat.
type Status uint8

const (
	Empty Status = iota
	Present
	Absent
	Quarantined
	Left
	Bot
)

// status returns what the game sees of m's seats in frame i.
func (m *Member) status(i Index) Status {
	switch {
	case m.Plays(i) && m.Quarantined:
		return Quarantined
	case m.Plays(i):
		return Present
	case m.Played:
		return Absent
	}
	return Empty
}

func (l *Ledger) control(c *Control, t *Turn) {
	r := l.edit()
	m := r.Member(c.Member)
	switch {
	case c.Kind == BeginEpoch:
		r.Epochs = append(r.Epochs[max(0, len(r.Epochs)+1-maxEpochs):], Epoch{c.Value, l.Index})
		r.Host = Nobody
		if m != nil {
			r.Host = c.Member
		}
	case c.Kind == SetAuthority:
		r.Authority = Nobody
		if m != nil {
			r.Authority = c.Member
		}
	case c.Kind == Start:
		r.Started = true
	case c.Kind == SetRate:
		r.Rate = uint16(min(max(c.Value, uint32(l.Setup.MinTickRate)), uint32(l.Setup.MaxTickRate)))
	case c.Kind == Dispute:
		r.Disputed = true
	case c.Kind == Conclude:
		if !r.Ended {
			r.LastTick = c.Value
			l.end()
		} else if c.Value != 0 && c.Value < l.GameTick() {
			r.LastTick = c.Value
		}
	case m == nil:
	case c.Kind == Admit:
		l.admit(c, m)
	case c.Kind == SetVoter:
		r.Former = r.Voters()
		m.Voter = m.Incarnation * Index(c.Value&1)
	case c.Kind == SetVoteLeft:
		l.setTimer(c, m)
	case !m.In():
	case c.Kind == Identify:
		l.identify(m.Seats, c.Text, int(min(c.Value, MaxTeam+1))-1)
	case c.Kind == Activate:
		m.Played = m.Played || m.Plays(l.Index-1) && r.Started
		m.Standing, m.From = Active, l.Index+Index(min(c.Value, 1<<16))
	case c.Kind == Deactivate:
		l.rest(m)
	case c.Kind == Remove:
		l.remove(c.Member, c.Text)
	case c.Kind == Quarantine:
		m.Quarantined = c.Value == 1
	case c.Kind == SetPauseUsed:
		l.setTimer(c, m)
	case c.Kind == Fork:
		for id := range r.Members {
			if other := MemberID(id); other != c.Member {
				l.remove(other, "the match went on without it, as a fork")
				r.Members[id].Voter = 0
			}
		}
		m.Voter, r.Former = m.Incarnation, 0
		t.Notices = append(t.Notices, Notice{Kind: Forked, Seat: m.Seats.First()})
	}
}

func (l *Ledger) rest(m *Member) {
	if m.Plays(l.Index-1) && l.Started {
		m.Played, m.Until = true, l.Tick
	}
	m.Standing = Waiting
}

func (l *Ledger) admit(c *Control, m *Member) {
	if m.In() {
		l.rest(m)
	} else {
		seats := SeatSet(c.Value) & l.Setup.AllSeats()
		for id := range l.Members {
			if other := &l.Members[id]; other.In() {
				seats &^= other.Seats
			}
		}
		*m = Member{Standing: Waiting, Seats: seats, Voter: m.Voter}
		l.identify(seats, "", NoTeam)
	}
	m.Profile, m.Incarnation, m.Quarantined = c.Profile, l.Index, false
	l.Next[c.Member] = 0
}

func (l *Ledger) kick(id MemberID, reason string) {
	l.edit().Members[id].Kicked = true
	l.remove(id, reason)
}

// remove needs a roster that is already a private copy.
func (l *Ledger) remove(id MemberID, reason string) {
	m := l.Member(id)
	if !m.In() {
		return
	}
	l.depart(m, l.PauseUsed(id))
	l.rest(m)
	if m.Played {
		l.Vacated |= m.Seats
	}
	m.Standing, m.Reason, m.VotesFor, m.VotesNot, m.VoteEnds = Gone, reason, 0, 0, 0
	if l.Paused && l.Pauser == id {
		l.Paused, l.Steps = false, 0
	}
	if l.Authority == id {
		l.Authority = Nobody
	}
}

// Opening returns the controls that start a match at once, with a server as the
// authority and one peer in each of the starting seats.
func Opening(s *Setup) []Control {
	server := s.ServerID()
	controls := []Control{
		{Kind: BeginEpoch, Member: server, Value: 1},
		{Kind: Admit, Member: server}, {Kind: Activate, Member: server}, {Kind: SetAuthority, Member: server},
	}
	for id := range MemberID(s.Players) {
		controls = append(controls, Control{Kind: Admit, Member: id, Value: 1 << id}, Control{Kind: Activate, Member: id})
	}
	return append(controls, Control{Kind: Start})
}
