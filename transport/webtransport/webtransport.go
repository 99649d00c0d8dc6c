// Package webtransport dials a listener of package auto by WebTransport alone:
// QUIC's two lanes, by way of HTTP/3. Most games want auto.Dialer, which in a
// browser tries this first and falls back to WebSocket.
//
// Under GOOS=js it uses the browser's own WebTransport, which a page has only if
// it came from HTTPS or from loopback.
package webtransport

import (
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/internal/wtlink"
)

// Dialer connects to the server that invite names.
func Dialer(invite string) transport.DialCloser {
	return &lanes.Dialer{Invite: invite, Connect: wtlink.Connect}
}
