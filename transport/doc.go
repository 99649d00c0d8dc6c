// Package transport is the interface between a match and a network.
//
// A transport offers connections with two lanes, unreliable datagrams and a
// reliable stream, and is polled: nothing in it blocks the game's loop.
package transport
