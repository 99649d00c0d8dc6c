// Package websocket is the transport of last resort: both lanes share one TCP
// connection, so a lost packet delays all that follows it. It gets through
// firewalls that block UDP, and runs in every browser.
//
// Under GOOS=js it has only Dialer, on the browser's own WebSocket. A browser
// cannot check a pin there, so with a pinned invite it connects without
// encryption; give the server a trusted certificate to get wss.
package websocket

import (
	"github.com/lockstep/lockstep/internal/lanes"
	"github.com/lockstep/lockstep/transport"
)

// path is the same for every match. The target travels inside the connection,
// which keeps tickets out of the logs of proxies.
const path = "/lockstep"

// Dialer connects to the server that invite names.
func Dialer(invite string) transport.DialCloser {
	return &lanes.Dialer{Invite: invite, Connect: connect}
}
