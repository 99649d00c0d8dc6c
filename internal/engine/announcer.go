package engine

import "github.com/lockstep/lockstep/internal/engine/ledger"

// An announcer turns changes of the ledger into events. It compares, and does
// not read controls, so a peer that skips frames for a keyframe misses nothing
// that still holds.
type announcer struct {
	roster           *ledger.Roster
	index            ledger.Index // a repair runs frames again, but they are no news
	until            ledger.Index // statuses may change up to here with no new roster
	statuses, before []ledger.Status
	disputed         bool
}

func (n *Node) announce(l *ledger.Ledger, notices []ledger.Notice) {
	a := &n.announcer
	if a.roster != nil && l.Index <= a.index {
		return
	}
	a.index = l.Index
	emit := func(kind EventKind, seat int) { n.emit(Event{Kind: kind, Tick: l.Tick, Seat: seat}) }
	for _, notice := range notices {
		emit([...]EventKind{
			ledger.VoteCast: VoteCast, ledger.VotePassed: VotePassed, ledger.VoteFailed: VoteFailed, ledger.Forked: Forked,
		}[notice.Kind], notice.Seat)
	}
	if l.Roster == a.roster && l.Index > a.until {
		return
	}
	if a.roster == nil {
		a.roster = ledger.New(l.Setup).Roster
		a.statuses, a.before = make([]ledger.Status, l.Setup.Seats), make([]ledger.Status, l.Setup.Seats)
	}
	old := a.roster
	a.roster, a.statuses, a.before = l.Roster, a.before, a.statuses
	l.Statuses(a.statuses)
	for id := range l.Members {
		m := &l.Members[id]
		a.until = max(a.until, m.From)
		for seat := range m.Seats.All() {
			if status := a.statuses[seat]; status != a.before[seat] && (m.In() || l.Holder(seat) == ledger.Nobody) {
				text := m.Name
				if !m.In() {
					text = m.Reason
				}
				a.before[seat] = status
				n.emit(Event{Kind: SeatChanged, Tick: l.Tick, Seat: seat, Status: status, Text: text})
			}
		}
	}
	if old.Epoch() != 0 && (l.Host != old.Host || l.Host == ledger.Nobody && l.Epoch() != old.Epoch()) {
		emit(HostChanged, seatOf(l, l.Host))
	}
	if l.Authority != old.Authority && l.Authority != ledger.Nobody {
		emit(AuthorityChanged, seatOf(l, l.Authority))
	}
	if l.Started && !old.Started {
		emit(Started, ledger.NoSeat)
	}
	if l.Disputed && !a.disputed {
		a.disputed = true
		emit(Disputed, ledger.NoSeat)
	}
	if l.Paused && !old.Paused {
		emit(Paused, seatOf(l, l.Pauser))
	}
	if !l.Paused && old.Paused {
		emit(Resumed, ledger.NoSeat)
	}
	if l.Rate != old.Rate || l.SpeedPercent != old.SpeedPercent {
		emit(TimingChanged, ledger.NoSeat)
	}
}

// seatOf returns a member's first seat, or NoSeat.
func seatOf(l *ledger.Ledger, id ledger.MemberID) int {
	if m := l.Member(id); m != nil {
		return m.Seats.First()
	}
	return ledger.NoSeat
}
