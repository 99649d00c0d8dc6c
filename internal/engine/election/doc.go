// Package election decides who may seal frames, and which of them are durable. It is a pure state
// machine: it is handed ledgers, votes and the time, and returns what is to be done.
//
// An [Office] is the state of a sequencer, and an [Election] its attempt to win an epoch. A
// [Promise] and a [Candidacy] are the side of a voter.
package election
