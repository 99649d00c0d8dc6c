package lobby

import (
	"context"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
)

// Dialer leads to the match in the invite's room. If the invite names a game,
// an absent room is created, without a lobby.
//
// A plain dialer reaches the same match on a single relay. This one also
// follows the room through a cluster, keeps up with the other nodes in case the
// owner dies, and can reconnect after the ticket has expired or the relay has
// renewed a self-signed certificate.
func Dialer(dialer transport.Dialer, roomInvite string) transport.Dialer {
	return &matchDialer{plain: dialer, router: relaywire.NewRouter(dialer, roomInvite, "")}
}

type matchDialer struct {
	plain  transport.Dialer
	router *relaywire.Router
	round  string // of a lobby
	latest *relaywire.Deferred
}

func (d *matchDialer) Dial(address string) transport.Conn {
	if address != "" {
		return d.plain.Dial(address)
	}
	if d.latest != nil {
		d.router.Follow(d.latest.Err())
		// Otherwise every try made during a takeover would arrive at its end.
		d.latest.GiveUpIfClosed()
	}
	d.latest = relaywire.Defer(context.Background(), func(ctx context.Context) (transport.Conn, error) {
		pipe, _, err := d.router.Open(ctx, relaywire.Routed, d.round)
		if err != nil {
			return nil, err
		}
		return relaywire.ReadRuns(pipe.Conn, d.router.Hear), nil
	})
	return d.latest
}
