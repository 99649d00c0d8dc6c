//go:build !js

package main

import (
	"context"

	"github.com/lockstep/lockstep/cli"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/webrtc"
)

// joinPeers keeps the peers of a relay on loopback there too.
func joinPeers(ctx context.Context, relay transport.Dialer, room string, relayOnly bool) (cli.PeerNode, error) {
	to, err := invite.Parse(room)
	if err != nil {
		return nil, err
	}
	node, err := webrtc.Join(ctx, relay, room, webrtc.Options{RelayOnly: relayOnly, Loopback: !mayBePublic(to.Address)})
	if err != nil {
		return nil, err
	}
	return node, nil
}
