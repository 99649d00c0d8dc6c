//go:build !js

package commands

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/web/player"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/transport/invite"
)

// A Game is a game with its state and input types erased, so that one Program
// can hold several. Make one with [Erase].
type Game interface {
	name() string

	demo(*Env, *demoCommand) error
	serve(*Env, *serveCommand) error
	join(*Env, *joinCommand, invite.Invite) error
	simulate(*Env, *simCommand) error
	torture(*Env, *tortureCommand) error
	withFiles(*Env, *fileFlags, *matchFlags, func(Game) error) error
	check(*Env, *checkCommand) error
	verify(env *Env, file *replay.File, asJSON bool) error
	diff(*Env, *replay.File, *diffCommand) error
	printState(env *Env, file *replay.File, tick *uint32) error
	save(*Env, *replay.File, *saveCommand) error
	inspect(env *Env, flags pageFlags, names []string, files []*replay.File) error
	source() (importPath, dir string)
}

// typed implements Game. Each command's file adds the method that it needs.
type typed[S, I any] struct {
	lockstep.Game[S, I]
	files *matchFiles // of the match in hand, if there is one
}

func (g typed[S, I]) name() string { return g.Name }

// Erase returns game in the form that a [Program] holds.
func Erase[S, I any](game lockstep.Game[S, I]) Game { return typed[S, I]{Game: game} }

// Main runs the command that the process was given on game, and exits.
// peerToPeer may be nil.
func Main[S, I any](game lockstep.Game[S, I], peerToPeer player.JoinPeers) {
	Program{Name: game.Name, Games: []Game{Erase(game)}, PeerToPeer: peerToPeer}.Main()
}
