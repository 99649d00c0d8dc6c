package lobby

import (
	"errors"

	"github.com/lockstep/lockstep/transport"
)

// ErrLeft is the Err of a Client after Leave.
var ErrLeft = errors.New("left the room")

// These match, with errors.Is, the refusals that a game may want to put in its
// own words. The error that a relay sends says more.
var (
	ErrNoRoom = refusal("no_room", "there is no such room")
	ErrFull   = refusal("full", "the room is full")
	ErrKicked = refusal("kicked", "the host removed you from the room")
	ErrTicket = refusal("ticket", "the ticket is missing, expired or wrong")
	ErrToken  = refusal("pass", "the token no longer holds a place")
	ErrInRoom = refusal("in_room", "the ticket's player is already in the room")
)

// These are the kinds of [ErrTicket] that a game may want to tell apart.
var (
	ErrTicketForged   = refusal("ticket.forged", "the ticket is not signed with the relay's key")
	ErrTicketExpired  = refusal("ticket.expired", "the ticket has expired")
	ErrTicketMismatch = refusal("ticket.mismatch", "the ticket is for another room, match or service")
)

// ErrOver says that the match which a ticket books is over, or is past its start deadline.
var ErrOver = refusal("over", "the booked match is over")

// These match the Err of an [EventDenied].
var (
	ErrNotHost  = refusal("not_host", "only the host may do that")
	ErrNotReady = refusal("not_ready", "the players are not ready")
	ErrPhase    = refusal("phase", "the room is in another phase")

	// ErrInvalid says that a text, a rule or an ID is not acceptable. It also
	// matches such a refusal of Create or Join.
	ErrInvalid = refusal("request", "the request is not valid")
)

// These match the Err of a peer from [Play] whose room is gathering again.
var (
	// ErrRematch is no failure: the host chose to end the match.
	ErrRematch = refusal("rematch", "the host called for a rematch")

	// ErrCalledOff says that the match could not begin. Room.Problem has the reason.
	// It is also that of a peer whose booked match lacks a player, or whose backend calls its match off.
	ErrCalledOff = refusal("called_off", "the round was called off")
)

// These say that a room exists, and is entered in another way.
var (
	// ErrNoLobby is from Create or Join. Use [Dialer].
	ErrNoLobby = refusal("no_lobby", "the room has only a match, which runs on the relay")

	// ErrPeerToPeer is from Create or Join if the room has no lobby, from a
	// dialer, and from Play without a node. Use package webrtc.
	ErrPeerToPeer = refusal("peer_to_peer", "the room's match runs between its peers")
)

func refusal(code, text string) error {
	return &transport.RefusedError{Code: code, Cause: errors.New(text)}
}
