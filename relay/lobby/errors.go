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
)

// These say that a room exists, and is entered in another way.
var (
	// ErrNoLobby is from Create or Join. Use [Dialer].
	ErrNoLobby = refusal("no_lobby", "the room has only a match, which runs on the relay")

	// ErrPeerToPeer is from Create or Join if the room has no lobby, and from a
	// dialer. Use package webrtc.
	ErrPeerToPeer = refusal("peer_to_peer", "the room's match runs between its peers")
)

func refusal(code, text string) error {
	return &transport.RefusedError{Code: code, Cause: errors.New(text)}
}
