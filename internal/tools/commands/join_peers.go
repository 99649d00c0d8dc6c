//go:build !js

package commands

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/internal/tools/web/player"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/lag"
)

// joinPeers returns a session in a match that the players of a relay's room run
// themselves. link may be nil.
func (g loadedGame) joinPeers(env *Env, target invite.Invite, relayOnly bool, options lockstep.Options, link *lag.Link) (*session, error) {
	if env.program.PeerToPeer == nil {
		return nil, fmt.Errorf("%s is built without WebRTC, so in a relay's room it needs --topology relay; to link it, call p2p.Main in place of cli.Main", env.program.Name)
	}
	dialer := auto.Dialer(target.String())
	room := player.PeerRoom{Relay: dialer, Invite: target.String(), RelayOnly: relayOnly, Loopback: reach.IsLoopback(target.Host())}
	node, err := env.program.PeerToPeer(env.Context, room)
	if err != nil {
		return nil, Failure(errors.Join(err, dialer.Close()))
	}
	s := g.newSession(&options)
	s.link, s.closers = link, append(s.closers, dialer, node)
	options.Listener, options.Dialer, options.Create = node, node, false
	if link != nil {
		options.Listener, options.Dialer = link.Listener(node), link.Dialer(node)
	}
	if node.Hosts() {
		s.peer, err = core.Host(&g.Game, options.Listener, options)
	} else {
		s.peer, err = core.Join(&g.Game, options.Dialer, options)
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	s.peer.SetPilot(g.Bot)
	return s, nil
}

// playerHosted reports whether a match's sequencer is on a player's machine.
func playerHosted(match lockstep.Match) bool {
	return match.Topology == lockstep.TopologyListen || match.Topology == lockstep.TopologyMesh
}
