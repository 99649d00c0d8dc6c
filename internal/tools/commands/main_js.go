package commands

import (
	"context"
	"fmt"
	"os"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/internal/tools/web/player"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/websocket"
	"github.com/lockstep/lockstep/transport/webtransport"
)

// Main runs game as a peer inside the page of a site that the web command built.
func Main(game core.AnyGame, peerToPeer player.JoinPeers) {
	link, err := page.Host()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	if err := player.Visit(context.Background(), link, game.Untyped(), dial, peerToPeer); err != nil {
		page.Fail(link, err)
	}
	// The browser goes on calling back, and a Go program that has exited throws.
	for range link.Messages() {
	}
}

func dial(invite, transportName string) (transport.DialCloser, error) {
	switch transportName {
	case "":
		return auto.Dialer(invite), nil
	case "webtransport":
		return webtransport.Dialer(invite), nil
	case "websocket":
		return websocket.Dialer(invite), nil
	}
	return nil, fmt.Errorf("unknown transport %q; use webtransport or websocket", transportName)
}
