// Package webrtc connects the players of a relay's room to each other, through
// NATs, for a mesh or a listen match. It works natively and under GOOS=js, and
// the two kinds of peer can share a room.
//
// A connection opens through the relay, so it works at once and wherever the
// relay can be reached. Meanwhile the two peers look for a direct path, with the
// STUN and TURN servers that the relay names. Datagrams take that path whenever
// it is seen to work, and go back to the relay when it stops. The stream, which
// carries little, stays on the relay.
//
// A direct path shows each player the other's address. [Options.RelayOnly], or
// the relay's option of the same name, prevents that.
package webrtc
