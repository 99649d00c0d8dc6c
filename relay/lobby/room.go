package lobby

import (
	"context"
	"strconv"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
)

// Rules are the host's choices, from which [Play] makes the match. The relay
// calls off one that does not have the Room's Players and Seed, at most these
// Seats, and each of these Settings that the game declares.
type Rules struct {
	// Title names the room in the list. It has at most 64 characters.
	Title string

	// Public rooms are listed. Any room can be joined by its code.
	Public bool

	// Seats is the most players, up to 32. The default is 4.
	Seats int

	// Teams is how many the players are shared among, or 0. A newcomer joins the smallest, and
	// may change. The match starts only if no team has more than its share of the seats.
	Teams int

	// PeerToPeer has the players run the match themselves, through package
	// webrtc. The relay then cannot hold it to these rules.
	PeerToPeer bool

	// Settings have at most 4 KB in all. Those that the game declares go to the
	// match, and any others are for the lobby alone. One for a file only names
	// it: the content is from Match.Files of whoever creates the match.
	Settings map[string]string
}

// A Phase is what a room is doing.
type Phase string

const (
	// PhaseGathering lasts until the host starts the match.
	PhaseGathering Phase = "gathering"
	// PhasePlaying means that members may [Play] the match.
	PhasePlaying Phase = "playing"
	// PhaseFinished lasts until the host asks for a rematch.
	PhaseFinished Phase = "finished"
)

// A Member is someone in a room.
type Member struct {
	ID   string
	Name string

	// Player is who the member's ticket names. It is empty on an open relay.
	Player string

	// Seat is lockstep.NoSeat for a spectator. A newcomer takes the lowest free
	// one. At the start the seats close up, in the same order, to run from 0.
	Seat lockstep.Seat
	// Team is lockstep.NoTeam for a spectator, and in a room without teams.
	Team int

	Ready bool

	// WantsRematch says that the member has called Rematch during play.
	WantsRematch bool

	// Host marks the one who may change the rules, kick, start and rematch.
	Host bool

	// Away means that the connection has dropped. The place is kept for a
	// minute, or for as long as the match lasts.
	Away bool
}

// A Room is a snapshot of a lobby. The caller must not change its contents.
type Room struct {
	// Code is what others type to join. It is empty until we are in the room.
	Code string
	Game string

	Rules Rules
	Phase Phase

	// Members lists players by seat, and then spectators.
	Members []Member

	// You is our own entry in Members.
	You Member

	// Round counts the matches started here, Players is how many the latest
	// started with, and Seed is a fresh random number for it.
	Round, Players int
	Seed           uint64
	// Teams has the team of each of the latest round's seats, if the rules have teams.
	Teams []int

	// Problem says why the latest round was called off before its match began,
	// which returns the room to [PhaseGathering]. The next start clears it. It may
	// hold another player's text.
	Problem string
}

func parseRoom(m relaywire.Message, you string) Room {
	room := Room{
		Code: m.Get("room"), Game: m.Get("game"), Rules: Rules(m.Rules()), Phase: Phase(m.Get("phase")),
		Round: m.Int("round"), Players: m.Int("players"), Seed: uint64(m.Int("seed")), Problem: m.Get("problem"),
	}
	for _, text := range m.Values["team"] {
		team, _ := strconv.Atoi(text) // the relay checks the match's teams
		room.Teams = append(room.Teams, team)
	}
	for _, entry := range m.Nested("member") {
		member := Member{
			ID: entry.Get("id"), Name: entry.Get("name"), Player: entry.Get("player"), Seat: lockstep.Seat(entry.Int("seat")),
			Team: entry.Int("team"), Ready: entry.Bool("ready"), WantsRematch: entry.Bool("rematch"), Host: entry.Bool("host"), Away: entry.Bool("away"),
		}
		room.Members = append(room.Members, member)
		if member.ID == you {
			room.You = member
		}
	}
	return room
}

// A Listing is a public room that is gathering and has a free seat.
type Listing struct {
	Code, Game, Title string
	Players, Seats    int
}

// List returns up to 100 public rooms, the fullest first: those of the invite's
// game, or of all games if it names none. A cluster's list may be a second old.
func List(ctx context.Context, dialer transport.Dialer, relayInvite string) ([]Listing, error) {
	pipe, welcome, err := relaywire.NewRouter(dialer, relayInvite, "").Open(ctx, relaywire.List, "")
	if err != nil {
		return nil, err
	}
	pipe.Conn.Close("")
	var listings []Listing
	for _, entry := range welcome.Nested("listing") {
		listings = append(listings, Listing{
			Code: entry.Get("room"), Game: entry.Get("game"), Title: entry.Get("title"),
			Players: entry.Int("players"), Seats: entry.Int("seats"),
		})
	}
	return listings, nil
}
