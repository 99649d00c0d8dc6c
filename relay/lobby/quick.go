package lobby

import (
	"context"
	"errors"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
)

// maxQuickRounds is how often others may fill each room on offer before a quick match gives up.
const maxQuickRounds = 64

// Quick joins the fullest open room of the invite's game that fits the rules, or else makes a public one
// with them. Players who ask for the same rules at once end up together, also in a cluster.
//
// A room fits if it has the same Teams and PeerToPeer, each of the Settings, and the same Seats unless those
// are 0. To keep builds or regions apart, name them in Settings. A ticket must be for any room.
func Quick(dialer transport.Dialer, relayInvite string, rules Rules, options Options) *Client {
	rules.Public, options.Token = true, ""
	c := newClient(dialer, relayInvite, relaywire.Create, rules, options)
	c.quick = true
	c.session.Held = c.seeking
	c.start(func(ctx context.Context) error { return c.seek(ctx, relayInvite) })
	return c
}

func (c *Client) seeking() bool { return c.Room().Code == "" }

// seek tries the rooms that the relay offers, and stays in the first that takes us.
func (c *Client) seek(ctx context.Context, relayInvite string) (err error) {
	tried := ""
	for range maxQuickRounds {
		pipe, offers, openErr := relaywire.NewRouter(c.dialer, relayInvite, "").Open(ctx, relaywire.Quick, tried+":"+relaywire.Rules(c.rules).Tags())
		if openErr != nil {
			return openErr
		}
		pipe.Conn.Close("")
		tried = offers.Get("meet")
		for _, code := range append(offers.Values["open"], tried) {
			kind := relaywire.Lobby
			if code == tried {
				kind = relaywire.Create
			}
			c.session.Aim(kind, code)
			err = c.session.Run(ctx)
			missed := errors.Is(err, ErrFull) || errors.Is(err, ErrNoRoom) || errors.Is(err, ErrKicked) || errors.Is(err, ErrToken)
			if !missed || !c.seeking() {
				return err
			}
			c.change(func() { c.dropped = false })
		}
	}
	return err
}
