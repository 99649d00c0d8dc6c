package wslink

import (
	"context"
	"fmt"
	"syscall/js"

	"github.com/lockstep/lockstep/internal/platform/jslink"
	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/invite"
)

// Connect is a lanes.Connect.
func Connect(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
	scheme := "wss://"
	if reach.MayGoPlain(to) && !pageIsHTTPS() {
		scheme = "ws://"
	}
	var socket *jslink.Socket
	if err := jslink.Try(func() {
		socket = jslink.NewSocket(js.Global().Get("WebSocket").New(scheme + to.Address + path))
	}); err != nil {
		return nil, fmt.Errorf("WebSocket: %w", err)
	}
	if err := socket.AwaitOpen(ctx); err != nil {
		socket.Close()
		if len(to.Pin) > 0 && scheme == "wss://" {
			err = fmt.Errorf("%w; if the server is up, the browser does not trust its self-signed certificate: give the server one from an authority", err)
		}
		return nil, fmt.Errorf("WebSocket: %w", err)
	}
	return &lanes.Link{Stream: lanes.StreamOf(socket), Remote: to.Address, Abort: socket.Close}, nil
}

// pageIsHTTPS says whether the browser would block an unencrypted socket.
func pageIsHTTPS() bool {
	location := js.Global().Get("location")
	return location.Truthy() && location.Get("protocol").String() == "https:"
}
