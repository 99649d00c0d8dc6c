// Package lag makes any transport worse, so that a game can be felt and tested
// under latency and loss on one desk.
//
// A [Link] wraps a dialer or a listener. Its [Conditions] are added to those of
// the real network, in both directions, and may change while a match runs. Wrap
// only one end of a connection, or the effects add up.
//
// Datagrams are delayed, lost, repeated and reordered. Stream bytes always
// arrive in order, but a loss holds them up as a retransmission would.
package lag
