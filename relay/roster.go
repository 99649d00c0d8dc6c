package relay

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/lobby"
)

const (
	defaultSeats     = 4
	maxSpectators    = 32
	maxSettingsBytes = 4 << 10
	maxSettings      = 128
	maxBanned        = 64
	noSeat           = -1
)

// A roster is a lobby's state and its rules of order. It does no I/O.
type roster struct {
	Rules   relaywire.Rules
	Phase   lobby.Phase
	Members []*member
	Host    string

	// Banned lists the kicked players, by the name in their tickets.
	Banned []string

	Round, Players int
	Seed           int32
}

type member struct {
	ID, Name, Player string
	Seat             int
	Ready            bool

	// awaySince is zero while the member is connected, or not yet looked at.
	awaySince time.Time
	present   bool
}

func newRoster() *roster {
	return &roster{Phase: lobby.PhaseGathering, Rules: relaywire.Rules{Seats: defaultSeats}}
}

func (r *roster) find(id string) *member {
	if i := slices.IndexFunc(r.Members, func(m *member) bool { return m.ID == id }); i >= 0 {
		return r.Members[i]
	}
	return nil
}

// players returns the seated members, which Members lists first.
func (r *roster) players() []*member {
	if i := slices.IndexFunc(r.Members, func(m *member) bool { return m.Seat == noSeat }); i >= 0 {
		return r.Members[:i]
	}
	return r.Members
}

// hostPeer returns who creates a match between peers, which takes a seat.
func (r *roster) hostPeer() string {
	if r.find(r.Host).Seat != noSeat {
		return r.Host
	}
	return r.players()[0].ID
}

func (r *roster) add(who identity, name string, spectate bool) (*member, error) {
	if err := checkText("the name", name, maxNameBytes); err != nil {
		return nil, err
	}
	if slices.Contains(r.Banned, who.player) {
		return nil, errKicked
	}
	if who.player != "" && slices.ContainsFunc(r.Members, func(m *member) bool { return m.Player == who.player }) {
		return nil, refuse("member", "this player is already in the room; returning to that place needs its token")
	}
	players := r.players()
	added, at := &member{ID: who.id, Name: cmp.Or(name, who.player), Player: who.player, Seat: noSeat}, len(r.Members)
	if spectate {
		if len(r.Members)-len(players) >= maxSpectators {
			return nil, refuse("full", "the room has its limit of %d spectators", maxSpectators)
		}
	} else {
		for at = 0; at < len(players) && players[at].Seat == at; {
			at++
		}
		if added.Seat = at; at >= r.Rules.Seats {
			return nil, refuse("full", "the room is full: all %d seats are taken", r.Rules.Seats)
		}
	}
	r.Members = slices.Insert(r.Members, at, added)
	r.Host = cmp.Or(r.Host, added.ID)
	return added, nil
}

func (r *roster) remove(id string) {
	r.Members = slices.DeleteFunc(r.Members, func(m *member) bool { return m.ID == id })
	if r.Host != id {
		return
	}
	if r.Host = ""; len(r.Members) > 0 {
		r.Host = r.Members[max(0, slices.IndexFunc(r.Members, func(m *member) bool { return m.present }))].ID
	}
}

var errKicked = refuse("kicked", "the host removed you from the room")

func (r *roster) kick(id string) error {
	kicked := r.find(id)
	if kicked == nil || id == r.Host {
		return errors.New("there is no such other member")
	}
	if kicked.Player != "" {
		r.Banned = append(r.Banned[max(0, len(r.Banned)+1-maxBanned):], kicked.Player)
	}
	r.remove(id)
	return nil
}

func (r *roster) setRules(rules relaywire.Rules) error {
	rules.Seats = cmp.Or(rules.Seats, defaultSeats)
	size := 0
	for name, value := range rules.Settings {
		size += len(name) + len(value)
		if err := cmp.Or(checkText("a setting's name", name, maxNameBytes), checkText("a setting", value, maxSettingsBytes)); err != nil {
			return err
		}
	}
	switch least := max(1, len(r.players())); {
	case r.Phase != lobby.PhaseGathering:
		return errors.New("the rules cannot change until a rematch")
	case rules.Seats < least || rules.Seats > lockstep.MaxSeats:
		return refuse("request", "the room cannot have %d seats; it needs from %d to %d", rules.Seats, least, lockstep.MaxSeats)
	case size > maxSettingsBytes || len(rules.Settings) > maxSettings:
		return refuse("request", "the settings are over the limit of %d, or of %d bytes", maxSettings, maxSettingsBytes)
	}
	if err := checkText("the title", rules.Title, maxNameBytes); err != nil {
		return err
	}
	r.Rules = rules
	if players := r.players(); len(players) > 0 && players[len(players)-1].Seat >= rules.Seats {
		r.closeUpSeats()
	}
	r.clearReady()
	return nil
}

func (r *roster) closeUpSeats() {
	for seat, player := range r.players() {
		player.Seat = seat
	}
}

func (r *roster) clearReady() {
	for _, m := range r.Members {
		m.Ready = false
	}
}

func (r *roster) start() error {
	players := r.players()
	if r.Phase != lobby.PhaseGathering {
		return errors.New("the match has already started")
	}
	if len(players) == 0 {
		return errors.New("nobody has a seat")
	}
	for _, player := range players {
		if !player.present || !player.Ready && player.ID != r.Host {
			return fmt.Errorf("%s is not ready", cmp.Or(player.Name, fmt.Sprint("seat ", player.Seat)))
		}
	}
	r.closeUpSeats()
	r.Phase, r.Players, r.Seed = lobby.PhasePlaying, len(players), rand.Int32()
	r.Round++
	return nil
}

func (r *roster) rematch() error {
	if r.Phase == lobby.PhaseGathering {
		return errors.New("no match has started")
	}
	r.Phase = lobby.PhaseGathering
	r.clearReady()
	return nil
}
