package relay

import (
	"cmp"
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
	maxBanned        = 256
	noSeat           = -1
)

// A roster is a lobby's state and its rules of order. It does no I/O.
type roster struct {
	Rules   relaywire.Rules
	Phase   lobby.Phase
	Members []*member
	Host    string

	// Banned lists the kicked players by the name in their tickets, and
	// BannedClients those who had none.
	Banned, BannedClients []string

	Round, Players int
	Seed           int32
	Teams          []int  `json:",omitempty"` // by seat
	Problem        string `json:",omitempty"`
}

type member struct {
	ID, Name, Player string
	Client           string // what its client goes by in this room
	Expires          int64  `json:",omitempty"` // of its ticket
	Seat             int
	Team             int
	Ready            bool
	WantsRematch     bool `json:",omitempty"`

	// awaySince is zero while the member is connected, or not yet looked at.
	awaySince time.Time
	present   bool

	// said holds the labels of its latest lines of chat.
	said []string
}

func (m *member) title() string {
	if m.Seat == noSeat {
		return cmp.Or(m.Name, "a spectator")
	}
	return cmp.Or(m.Name, fmt.Sprint("seat ", m.Seat))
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

// findPlayer returns the member whose ticket names that player.
func (r *roster) findPlayer(player string) *member {
	if i := slices.IndexFunc(r.Members, func(m *member) bool { return m.Player == player }); i >= 0 && player != "" {
		return r.Members[i]
	}
	return nil
}

// mayYield reports whether a ticket is enough for m's place, once m is away. A
// seat in a match needs its token, or a later ticket.
func (r *roster) mayYield(m *member, to identity) bool {
	return r.Phase != lobby.PhasePlaying || m.Seat == noSeat || to.expires > m.Expires
}

// starts reports whether m has one of the seats that the match waits for.
func (r *roster) starts(m *member) bool { return m.Seat != noSeat && m.Seat < r.Players }

func (r *roster) lacksStarters() bool {
	players := r.players()
	return len(players) < r.Players || !r.starts(players[r.Players-1])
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

// add gives a newcomer a place: that of the same ticket's player, if it is away.
func (r *roster) add(who identity, client, name string, spectate bool) (*member, error) {
	if err := cmp.Or(checkText("the name", name, maxNameBytes), checkText("the client", client, maxNameBytes)); err != nil {
		return nil, err
	}
	if slices.Contains(r.Banned, who.player) || slices.Contains(r.BannedClients, client) {
		return nil, errKicked
	}
	former := r.findPlayer(who.player)
	switch {
	case former == nil:
	case !r.mayYield(former, who):
		return nil, refuse("in_room", "this player has a seat in the room's match; until that ends, returning needs its token, or a later ticket")
	case former.present:
		return nil, refuse("in_room", "this player is already in the room, and still connected; returning to that place needs its token")
	}
	players := r.players()
	added, at := &member{ID: who.id, Name: cmp.Or(name, who.player), Player: who.player, Client: client, Expires: who.expires, Seat: noSeat}, len(r.Members)
	switch {
	case former != nil && spectate == (former.Seat == noSeat):
		added.Name, added.Seat, at = cmp.Or(name, former.Name), former.Seat, slices.Index(r.Members, former)
	case spectate:
		if len(r.Members)-len(players) >= maxSpectators {
			return nil, refuse("full", "the room has its limit of %d spectators", maxSpectators)
		}
	default:
		for at = 0; at < len(players) && players[at].Seat == at; {
			at++
		}
		added.Seat = at
		if at >= r.Rules.Seats {
			return nil, refuse("full", "the room is full: all %d seats are taken", r.Rules.Seats)
		}
	}
	added.Team = r.teamFor(added)
	if former != nil && former.Seat == added.Seat {
		added.Team = former.Team
	}
	r.Members = slices.Insert(r.Members, at, added)
	if r.Host == "" || former != nil && r.Host == former.ID {
		r.Host = added.ID
	}
	if former != nil {
		r.remove(former.ID)
	}
	return added, nil
}

func (r *roster) remove(id string) {
	r.Members = slices.DeleteFunc(r.Members, func(m *member) bool { return m.ID == id })
	if r.Host != id {
		return
	}
	r.Host = ""
	if len(r.Members) > 0 {
		r.Host = r.Members[max(0, slices.IndexFunc(r.Members, func(m *member) bool { return m.present }))].ID
	}
}

var errKicked = refuse("kicked", "the host removed you from the room")

func (r *roster) kick(id string) error {
	kicked := r.find(id)
	if kicked == nil || id == r.Host {
		return refuse("request", "there is no such other member")
	}
	if kicked.Player != "" {
		r.Banned = ban(r.Banned, kicked.Player)
	} else if kicked.Client != "" {
		r.BannedClients = ban(r.BannedClients, kicked.Client)
	}
	r.remove(id)
	return nil
}

func ban(list []string, name string) []string {
	return append(list[max(0, len(list)+1-maxBanned):], name)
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
		return refuse("phase", "the rules cannot change until a rematch")
	case rules.Seats < least || rules.Seats > lockstep.MaxSeats:
		return refuse("request", "the room cannot have %d seats; it needs from %d to %d", rules.Seats, least, lockstep.MaxSeats)
	case rules.Teams < 0 || rules.Teams > rules.Seats:
		return refuse("request", "a room of %d seats cannot have %d teams", rules.Seats, rules.Teams)
	case size > maxSettingsBytes || len(rules.Settings) > maxSettings:
		return refuse("request", "the settings are over the limit of %d, or of %d bytes", maxSettings, maxSettingsBytes)
	}
	if err := checkTitle(rules.Title); err != nil {
		return err
	}
	redeal := rules.Teams != r.Rules.Teams
	r.Rules = rules
	if redeal {
		r.dealTeams()
	}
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
		m.Ready, m.WantsRematch = false, false
	}
}

func (r *roster) start() error {
	players := r.players()
	if r.Phase != lobby.PhaseGathering {
		return refuse("phase", "the match has already started")
	}
	if len(players) == 0 {
		return refuse("not_ready", "nobody has a seat")
	}
	for _, player := range players {
		if !player.present || !player.Ready && player.ID != r.Host {
			return refuse("not_ready", "%s is not ready", player.title())
		}
	}
	if err := r.fixTeams(); err != nil {
		return err
	}
	r.closeUpSeats()
	r.Phase, r.Players, r.Seed, r.Problem = lobby.PhasePlaying, len(players), rand.Int32(), ""
	r.Round++
	return nil
}

func (r *roster) gather(problem string) {
	r.Phase, r.Problem = lobby.PhaseGathering, problem
	r.clearReady()
}

// whyGathering is what the peers of the last round are told.
func (r *roster) whyGathering() error {
	if r.Problem == "" {
		return errRematch
	}
	return refuse("called_off", "the round was called off: %s", r.Problem)
}
