// Package rtc joins the peers of a room by WebRTC. It is a package of its own so that only
// the programs that ask for WebRTC link it.
package rtc

import (
	"context"

	"github.com/lockstep/lockstep/internal/tools/web/player"
	"github.com/lockstep/lockstep/transport/webrtc"
)

// Join is a [player.JoinPeers].
func Join(ctx context.Context, room player.PeerRoom) (player.PeerNode, error) {
	node, err := webrtc.Join(ctx, room.Relay, room.Invite, webrtc.Options{RelayOnly: room.RelayOnly, Loopback: room.Loopback})
	if err != nil {
		return nil, err
	}
	return node, nil
}
