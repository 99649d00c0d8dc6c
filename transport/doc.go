// Package transport is the interface between a match and a network.
//
// A transport offers connections with two lanes, unreliable datagrams and a
// reliable stream, and is polled: nothing in it blocks the game's loop.
//
// A game imports one of these:
//
//   - auto, if in doubt. It serves native and browser players, and gets through
//     networks that block UDP.
//   - quic, if every player is native and has UDP. It links no HTTP.
//
// The other packages are for particular needs:
//
//   - webrtc connects the players of a relay's room to each other, across NATs.
//   - websocket and webtransport dial an auto listener in that one way.
//   - invite takes apart the URL that says where a match is, to add a room or a ticket.
//   - lag adds latency and loss to any transport.
//   - transporttest checks a transport of your own: a [Conn], a [Dialer] and a [Listener].
package transport
