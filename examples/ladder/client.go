//go:build !js

package ladder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/invite"
)

// A Client is one player's program, with a bot at the controls.
type Client struct {
	Player string
	Game   lockstep.Game[World, Input]
	Pilot  func(*lockstep.Pilot[World, Input])
	// Quits, if set, says when the player walks away from a match.
	Quits func(*lockstep.Peer[World, Input]) bool
}

// Queue asks the backend for a match, and waits for an opponent.
func (c Client) Queue(ctx context.Context, backend string) (pairing Pairing, err error) {
	err = ask(ctx, http.MethodPost, backend+"/play?player="+url.QueryEscape(c.Player), &pairing)
	return pairing, err
}

func ask(ctx context.Context, method, address string, answer any) error {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the backend answered with status %d", response.StatusCode)
	}
	return json.NewDecoder(response.Body).Decode(answer)
}

// Play plays a match to its end. It needs one relay to answer, and is led from there to the match.
func (c Client) Play(ctx context.Context, backend string, pairing Pairing) (err error) {
	const tries = 20
	relays := pairing.Relays
	for try := range tries {
		var joined bool
		joined, err = c.playAt(ctx, relays[len(relays)-1-try%len(relays)], pairing)
		if joined || errors.Is(err, lobby.ErrOver) || errors.Is(err, lobby.ErrCalledOff) || ctx.Err() != nil {
			break
		}
		// Nodes come and go. While the backend does not answer, the earlier list will do.
		var present []string
		if ask(ctx, http.MethodGet, backend+"/relays", &present) == nil && len(present) > 0 {
			relays = present
		}
	}
	return err
}

func (c Client) playAt(ctx context.Context, relay string, pairing Pairing) (joined bool, err error) {
	to, err := invite.Parse(relay)
	if err != nil {
		return false, err
	}
	to.Room, to.Ticket = pairing.Room, pairing.Ticket
	dialer := auto.Dialer(to.String())
	defer dialer.Close()
	peer, err := lockstep.Join(c.Game, lobby.Dialer(dialer, to.String()), lockstep.Options{Name: c.Player, ConnectTimeout: 6 * time.Second})
	if err != nil {
		return false, err
	}
	defer peer.Close()
	peer.SetPilot(c.Pilot)
	for !peer.Done() && ctx.Err() == nil && (c.Quits == nil || !c.Quits(peer)) {
		peer.Update(time.Now())
		time.Sleep(20 * time.Millisecond)
	}
	return peer.Tick() > 0, errors.Join(peer.Err(), ctx.Err())
}
