// Package engine is the protocol, as a state machine. It works on bytes, and has
// no sockets, goroutines, clock or randomness: it is handed connections to poll
// and the time. docs/protocol.md describes what it sends.
//
// A Node has up to two halves:
//
//   - A member (member_*.go) follows the log, simulates it and sends its entries.
//   - A sequencer (sequencer_*.go) admits peers, seals frames, compares hashes
//     and passes keyframes on. It never simulates.
//
// A relay is a sequencer alone, and a client a member alone. A server or a host
// is both, joined by an in-memory connection, so its own member takes the same
// path as every other. Taking over is growing a sequencer that wins an election.
package engine
