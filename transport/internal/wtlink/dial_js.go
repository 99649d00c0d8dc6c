package wtlink

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"

	"github.com/lockstep/lockstep/internal/platform/jslink"
	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/invite"
)

// A browser counts failed handshakes for the whole page, so its dialers share a pacer.
var pageHandshakes = &pacer{handshake: handshake, offline: offline}

// Connect is a lanes.Connect.
func Connect(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
	if !js.Global().Get("WebTransport").Truthy() {
		return nil, errors.New("this browser or page has no WebTransport")
	}
	return pageHandshakes.connect(ctx, to)
}

func offline(to invite.Invite) bool {
	navigator := js.Global().Get("navigator")
	return navigator.Truthy() && navigator.Get("onLine").Equal(js.ValueOf(false)) && !reach.IsLoopback(to.Host())
}

func handshake(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
	class := js.Global().Get("WebTransport")
	options := map[string]any{"congestionControl": "low-latency"}
	if len(to.Pin) > 0 {
		options["serverCertificateHashes"] = []any{map[string]any{"algorithm": "sha-256", "value": jslink.Bytes(to.Pin)}}
	}
	var session js.Value
	if err := jslink.Try(func() { session = class.New("https://"+to.Address+path, options) }); err != nil {
		return nil, fmt.Errorf("WebTransport: %w", err)
	}
	session.Get("closed").Call("catch", jslink.Ignore)
	link := &lanes.Link{Remote: to.Address, Abort: func() { _ = jslink.Try(func() { session.Call("close") }) }}
	if err := openLanes(ctx, session, link); err != nil {
		link.Abort()
		return nil, fmt.Errorf("WebTransport: %w", err)
	}
	return link, nil
}

func openLanes(ctx context.Context, session js.Value, link *lanes.Link) error {
	if _, err := jslink.Await(ctx, session.Get("ready")); err != nil {
		return err
	}
	stream, err := jslink.Await(ctx, session.Call("createBidirectionalStream"))
	if err != nil {
		return err
	}
	return jslink.Try(func() {
		link.Stream = lanes.StreamOf(jslink.NewDuplex(stream.Get("readable"), stream.Get("writable")))
		datagrams := session.Get("datagrams")
		// The standard has replaced the property with a method; browsers have one or the other.
		writable := datagrams.Get("writable")
		if !writable.Truthy() {
			writable = datagrams.Call("createWritable")
		}
		// By default a browser keeps one unread datagram, and drops the rest of a burst.
		datagrams.Set("incomingHighWaterMark", 64)
		datagrams.Set("incomingMaxBufferedDatagrams", 64)
		link.Datagrams = lanes.DatagramsOf(jslink.NewDuplex(datagrams.Get("readable"), writable))
	})
}
