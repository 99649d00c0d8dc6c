// Package rtc joins the peers of a room by WebRTC.
package rtc

import (
	"context"

	"github.com/lockstep/lockstep/internal/tools/peering"
	"github.com/lockstep/lockstep/transport/webrtc"
)

// Join is a [peering.Join].
func Join(ctx context.Context, room peering.Room) (peering.Node, error) {
	node, err := webrtc.Join(ctx, room.Relay, room.Invite, webrtc.Options{RelayOnly: room.RelayOnly, Loopback: room.Loopback})
	if err != nil {
		return nil, err
	}
	return node, nil
}
