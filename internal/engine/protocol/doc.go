// Package protocol defines what members and sequencers say to each other: the messages, the proofs
// of who a caller is, and the limits on which both ends rely. docs/protocol.md gives the bytes.
package protocol
