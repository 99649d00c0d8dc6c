//go:build !js

package relay_test

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
)

func TestPassTakesNoSecondSeat(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{TicketKey: key})
	to := f.invite("roomy", "Eve")
	_, welcome, err := relaywire.NewRouter(f.dialer, to.String(), "").Open(t.Context(), relaywire.Routed, "")
	if err != nil {
		t.Fatal(err)
	}
	to.Service = relaywire.Request{Kind: relaywire.Match, Pass: welcome.Get("pass")}.String()
	options := lockstep.Options{Create: true, Match: lockstep.Match{Players: 1, Seats: 4}}
	playOn(t, play(t, lobby.Dialer(f.dialer, to.String()), options))
	_, err = play(t, lobby.Dialer(f.dialer, to.String()), options).end(t)
	wantText(t, err, "already has a seat")
}

func TestOneTicketCannotFillARoom(t *testing.T) {
	t.Parallel()
	const allowed = 64
	f := start(t, relay.Options{TicketKey: key, Limits: relay.Limits{ConnectionsPerRoom: allowed + 1, Handshake: time.Hour}})
	to := f.invite("den", "Eve")
	to.Service = relaywire.Create
	for range allowed {
		pipe := &relaywire.Pipe{Conn: f.dial(to)}
		nettest.Await(t, "a welcome", func() bool {
			_, ok := pipe.Receive()
			return ok
		})
	}
	wantText(t, nettest.Refusal(t, f.dial(to)), "this player is at the limit of 64 connections")
	if err := f.join("den", lobby.Options{Name: "Ann"}).Err(); err != nil {
		t.Errorf("another player was refused: %v", err)
	}
}
