// Package node holds what the two halves of a node share: the configuration, the game as a [Machine], the
// ways out for events and records, and the few values that pass between the halves.
package node
