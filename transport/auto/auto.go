// Package auto picks the best transport that a network allows.
//
// A native client tries QUIC and a browser tries WebTransport; both fall back
// to WebSocket where UDP is blocked. One listener accepts all three on one port
// number, so one invite serves every client. Under GOOS=js there is only Dialer.
package auto

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/internal/wslink"
	"github.com/lockstep/lockstep/transport/invite"
)

// UDP's head start covers a handshake that loses a packet on a slow path. It
// is shorter once UDP has been seen to fail, so that rejoining stays quick.
const (
	headStart        = 1500 * time.Millisecond
	doubtedHeadStart = 300 * time.Millisecond
)

// Dialer connects to the server that the invite names: by UDP if that opens
// within 1.5 s, and otherwise by whichever of UDP and WebSocket opens first.
func Dialer(serverInvite string) transport.DialCloser {
	var fellBack atomic.Bool
	return &lanes.Dialer{Invite: serverInvite, Connect: func(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
		wait := headStart
		if fellBack.Load() {
			wait = doubtedHeadStart
		}
		link, err := lanes.Race(wait, connectUDP, wslink.Connect)(ctx, to)
		if err == nil {
			fellBack.Store(link.Datagrams == nil)
		}
		return link, err
	}}
}
