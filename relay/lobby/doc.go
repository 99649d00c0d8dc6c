// Package lobby is the client of a relay: it finds rooms, waits in them, and
// leads to their matches. It builds under GOOS=js, and links no transport.
//
//   - [List] the public rooms, [Create] one, or [Join] one by its code. [Quick] finds one or makes it.
//   - Draw [Client.Room], and pass the player's choices to the Client.
//   - When the room is in [PhasePlaying], [Play] its match.
//   - To skip the lobby, as with a matchmaker, use [Dialer] alone.
//
// Each takes the transport.Dialer with which to reach relays, such as that of
// package auto. Names, titles, settings and chat come from other players: show
// them as text.
package lobby
