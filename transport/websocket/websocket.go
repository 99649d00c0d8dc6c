// Package websocket dials a listener of package auto by WebSocket alone. Most
// games want auto.Dialer, which falls back to this where UDP is blocked: both
// lanes share one TCP connection, so a lost packet delays all that follows it.
//
// Under GOOS=js it uses the browser's own WebSocket. A browser cannot check a
// pin there, so it needs a certificate that it trusts. With a pinned invite it
// goes without encryption on loopback, or if the listener has AllowPlaintext.
package websocket

import (
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/internal/wslink"
)

// Dialer connects to the server that invite names.
func Dialer(invite string) transport.DialCloser {
	return &lanes.Dialer{Invite: invite, Connect: wslink.Connect}
}
