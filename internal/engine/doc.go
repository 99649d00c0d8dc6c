// Package engine is the protocol, as a state machine. It works on bytes, and has
// no sockets, goroutines, clock or randomness: it is handed connections to poll
// and the time. docs/architecture.md describes its parts, and docs/protocol.md what it sends.
//
// This package only wires up a [Node], which has up to two halves:
//
//   - A member follows the log, simulates it and sends its entries.
//   - A sequencer admits peers, seals frames, compares hashes and passes keyframes on.
//
// A relay is a sequencer alone, and a client a member alone. A server or a host
// is both, joined by an in-memory connection, so its own member takes the same
// path as every other. Taking over is growing a sequencer that wins an election.
package engine
