// Package core is a game, a peer and a simulation without type parameters. A state, an input or a
// command is a pointer, held in an interface, to a value of a type that the [Game] names.
//
// Replays, the sync test, the harness, the inspector and the command line are written against this
// package. The root package and the C interface are its two facades, and the root package
// documents the behaviour of each name that it shows.
package core

import "github.com/lockstep/lockstep/internal/engine/model"

// The model's names, as the rest of this package uses them.
type (
	CommandID  = model.CommandID
	Desync     = model.Desync
	Effect     = model.Effect
	Event      = model.Event
	EventKind  = model.EventKind
	Evidence   = model.Evidence
	Hash       = model.Hash
	Keyframe   = model.Keyframe
	Match      = model.Match
	Pacing     = model.Pacing
	PanicError = model.PanicError
	Phase      = model.Phase
	Player     = model.Player
	Record     = model.Record
	RecordKind = model.RecordKind
	Seat       = model.Seat
	Setting    = model.Setting
	Setup      = model.Setup
	Stats      = model.Stats
	Status     = model.Status
	Tick       = model.Tick
)
