// Package webtransport is the transport for browsers: QUIC's two lanes, by way
// of HTTP/3.
//
// Under GOOS=js it has only Dialer, on the browser's own WebTransport, which a
// page has only if it came from HTTPS or from loopback.
package webtransport

import (
	"github.com/lockstep/lockstep/internal/lanes"
	"github.com/lockstep/lockstep/transport"
)

const path = "/lockstep"

// Dialer connects to the server that invite names.
func Dialer(invite string) transport.DialCloser {
	return &lanes.Dialer{Invite: invite, Connect: connect}
}
