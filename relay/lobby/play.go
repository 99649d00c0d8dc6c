package lobby

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/relaywire"
)

// Play joins the match of a room in [PhasePlaying]. Call it once for each
// Room.Round, and keep the client open: leaving the room leaves its match.
//
// Unset options take the game's Defaults. Play sets their Name, Seats, Spectate
// and Create, and their Match's Players, Seats, Teams, Seed and Settings, from the room.
// The rest of the match, such as its Files, is the host's. Unless they have a
// Token, a client that returns to its place in the room returns to its seat.
//
// If the rules say PeerToPeer, give [Client.MatchInvite] to webrtc.Join first,
// and set the options' Dialer and Listener to that node.
//
// If Play fails, as for a setting out of range, it does [Client.CallOff]. On a
// relay, the peer's Err matches [ErrRematch] or [ErrCalledOff] if the room goes
// back to gathering. Between peers, close the peer when the room does.
func Play[S, I any](game lockstep.Game[S, I], client *Client, options lockstep.Options) (*lockstep.Peer[S, I], error) {
	peer, err := PlayAny(game, client, options)
	return (*lockstep.Peer[S, I])(peer), err
}

// PlayAny is [Play] for a game of any type.
func PlayAny(anyGame lockstep.AnyGame, client *Client, options lockstep.Options) (_ *lockstep.AnyPeer, err error) {
	game := new(*anyGame.Untyped())
	client.mu.Lock()
	room, hosting, token, gone := client.room, client.hosting, client.token, client.err
	client.mu.Unlock()
	defer func() {
		if err != nil {
			client.callOff(room.Round, err.Error())
		}
	}()
	if err := whyNoPlay(room, hosting, gone, &options); err != nil {
		if options.Listener != nil {
			_ = options.Listener.Close() // as lockstep.Join does when it fails
		}
		return nil, err
	}

	// The defaults are taken once, so that none comes back over what the room decides.
	options, game.Defaults = options.WithDefaults(game.Defaults), lockstep.Options{}
	round := strconv.Itoa(room.Round)
	options.Name, options.Seats = room.You.Name, nil
	options.Spectate = room.You.Seat == lockstep.NoSeat
	if !options.Spectate {
		options.Seats = []lockstep.Seat{room.You.Seat}
	}
	options.Identity = cmp.Or(options.Identity, client.options.Identity)
	if options.Token == "" {
		// Hashed, so that a kept seat token does not hold the secret of our place.
		options.Token = fmt.Sprintf("%x", sha256.Sum256([]byte(token+"/"+round)))
	}
	options.Match = game.RoomMatch(options.Match, room.Rules.Seats, room.Rules.Settings)
	options.Match.Players, options.Match.Seed, options.Match.ExactSeed = room.Players, room.Seed, true
	if room.Teams != nil {
		options.Match.Teams = room.Teams
	}
	// Everyone offers the match, in case the host goes. The relay takes the host's.
	options.Create = !room.Rules.PeerToPeer && !hosting.served
	if room.Rules.PeerToPeer {
		options.Admit = client.holdingToSeats(options.Admit)
	}

	switch {
	case !room.Rules.PeerToPeer:
		return core.Join(game, &matchDialer{plain: client.dialer, router: client.session.Router, round: round}, options)
	case hosting.hostPeer == room.You.ID:
		return core.Host(game, options.Listener, options)
	}
	return core.Join(game, options.Dialer, options)
}

func whyNoPlay(room Room, hosting hosting, gone error, options *lockstep.Options) error {
	switch {
	case gone != nil:
		return gone
	case room.Problem != "":
		return fmt.Errorf("%w: %s", ErrCalledOff, room.Problem)
	case room.Phase != PhasePlaying:
		return fmt.Errorf("%w: it has no match to play", ErrPhase)
	case room.Rules.PeerToPeer && (options.Dialer == nil || options.Listener == nil && hosting.hostPeer == room.You.ID):
		return fmt.Errorf("%w: set the options' Dialer and Listener to the node from webrtc.Join", ErrPeerToPeer)
	}
	return nil
}

// hosting says who runs a room's match, if not the relay.
type hosting struct {
	served   bool   // by a server that simulates
	hostPeer string // the member who hosts it between peers
}

// MatchInvite is for webrtc.Join, in a room whose rules say PeerToPeer. It holds
// the Token, so it is not for sharing.
func (c *Client) MatchInvite() string { return c.session.Router.Invite(relaywire.Match).String() }

// CallOff says that we cannot join this round's match. If that is still waiting
// for us, the room gathers again, with the reason in its Problem; otherwise
// nothing happens. Between peers, only the one who is to host can call it off.
func (c *Client) CallOff(reason string) { c.callOff(c.Room().Round, reason) }

func (c *Client) callOff(round int, reason string) {
	reason = reason[:min(len(reason), relaywire.MaxLineBytes)]
	// With the queue full the connection is down, and the room sees us as away.
	_ = c.session.Send(relaywire.New(relaywire.CallOff, "round", strconv.Itoa(round), "text", reason))
}
