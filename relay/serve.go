package relay

import (
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
)

// MatchInfo describes the match that [Options.NewMatch] is asked for. Its
// functions, but for Wake, may be called only from NewMatch and the Match's methods.
type MatchInfo struct {
	// Room is spelled as in the first player's ticket, or else its invite.
	Room, Game string

	// Rules, Players, Seed and Members are the lobby's, and zero in a room without
	// one. The rules come from a player. Members are those in the room at present.
	Rules   lobby.Rules
	Players int
	Seed    uint64
	Members []lobby.Member
	// Teams has the team of each seat, if the lobby's rules have teams.
	Teams []int

	// Listener is for lockstep.Serve, and Wake and Admit for its Options. Admit
	// holds each member to its seat in the lobby.
	Listener transport.Listener
	Wake     func()
	Admit    func(transport.Info, []lockstep.Seat) error

	// Player returns whom the ticket of one of the Listener's connections names,
	// for an Admit of one's own. It is empty on an open relay.
	Player func(transport.Info) string

	served *servedMatch
}

// A Match is what a room runs, from the room's own goroutine. A *lockstep.Peer
// is one.
type Match interface {
	Update(now time.Time)
	Idle() time.Duration

	// Tick is 0 until the match begins. Until then its lobby can call it off.
	Tick() lockstep.Tick

	Done() bool
	Err() error
	Close() error
}

// Serve is lockstep.Serve for [Options.NewMatch]. It sets the options' Wake, asks
// the info's Admit after their own, and takes the players, seats, seed and
// settings of a room that has a lobby. The match is recorded in [Options.RecordDir].
// In a cluster it is kept in NATS, and Serve takes it up if the room has moved here.
func Serve[S, I any](game lockstep.Game[S, I], info MatchInfo, options lockstep.Options) (*lockstep.Peer[S, I], error) {
	options = options.WithDefaults(game.Defaults)
	if info.Players > 0 {
		options.Match = game.Untyped().RoomMatch(options.Match, info.Rules.Seats, info.Rules.Settings)
		options.Match.Players, options.Match.Seed, options.Match.ExactSeed = info.Players, info.Seed, true
	}
	if info.Teams != nil {
		options.Match.Teams = info.Teams
	}
	own := options.Admit
	options.Wake, options.Admit = info.Wake, info.Admit
	if own != nil {
		options.Admit = func(caller transport.Info, seats []lockstep.Seat) error {
			if err := own(caller, seats); err != nil {
				return err
			}
			return info.Admit(caller, seats)
		}
	}
	peer, err := info.served.serve(game.Untyped(), info, options)
	return (*lockstep.Peer[S, I])(peer), err
}

func (h *matchHost) info(listener transport.Listener) MatchInfo {
	info := MatchInfo{Room: h.code, Game: h.game, Listener: listener, Wake: h.wake, Admit: h.admitToSeats, served: h.served}
	info.Player = func(caller transport.Info) string { return caller.Player }
	if l := h.roster; l != nil {
		info.Rules, info.Players, info.Seed = lobby.Rules(l.Rules), l.Players, uint64(l.Seed)
		info.Teams = l.Teams
		for _, m := range l.Members {
			info.Members = append(info.Members, lobby.Member{
				ID: m.ID, Name: m.Name, Player: m.Player, Seat: lockstep.Seat(m.Seat),
				Team: m.Team, Ready: m.Ready, Host: m.ID == l.Host, Away: !m.present,
			})
		}
	}
	return info
}
