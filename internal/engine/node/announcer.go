package node

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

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

// Announce emits the events for what has changed in the ledger since it was last shown.
func (n *Env) Announce(l *ledger.Ledger, notices []ledger.Notice) {
	a := &n.announcer
	if a.roster != nil && l.Index <= a.index {
		return
	}
	a.index = l.Index
	emit := func(kind model.EventKind, seat int) {
		n.Emit(model.Event{Kind: kind, Tick: model.Tick(l.Tick), Seat: model.Seat(seat)})
	}
	for _, notice := range notices {
		emit([...]model.EventKind{
			ledger.VoteCast: model.EventVoteCast, ledger.VotePassed: model.EventVotePassed, ledger.VoteFailed: model.EventVoteFailed, ledger.Forked: model.EventForked,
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
				n.Emit(model.Event{Kind: model.EventSeat, Tick: model.Tick(l.Tick), Seat: model.Seat(seat), Status: model.Status(status), Text: text})
			}
		}
	}
	for seat, status := range a.statuses {
		if status == ledger.Bot && a.before[seat] != status {
			n.Emit(model.Event{Kind: model.EventSeat, Tick: model.Tick(l.Tick), Seat: model.Seat(seat), Status: model.StatusBot})
		}
	}
	if old.Epoch() != 0 && (l.Host != old.Host || l.Host == ledger.Nobody && l.Epoch() != old.Epoch()) {
		emit(model.EventHost, ledger.SeatOf(l, l.Host))
	}
	if l.Authority != old.Authority && l.Authority != ledger.Nobody {
		emit(model.EventAuthority, ledger.SeatOf(l, l.Authority))
	}
	if l.Started && !old.Started {
		emit(model.EventStarted, ledger.NoSeat)
	}
	if l.Disputed && !a.disputed {
		a.disputed = true
		emit(model.EventDisputed, ledger.NoSeat)
	}
	if l.Paused && !old.Paused {
		emit(model.EventPaused, ledger.SeatOf(l, l.Pauser))
	}
	if !l.Paused && old.Paused {
		emit(model.EventResumed, ledger.NoSeat)
	}
	if l.Rate != old.Rate || l.SpeedPercent != old.SpeedPercent {
		emit(model.EventTiming, ledger.NoSeat)
	}
}

// AnnounceAgainAfter makes the frames after keep news again, as a takeover has replaced them.
func (n *Env) AnnounceAgainAfter(keep ledger.Index) {
	n.announcer.index = min(n.announcer.index, keep)
}
