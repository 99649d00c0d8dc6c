//go:build !js

package auto_test

import (
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/internal/quiclink"
	"github.com/lockstep/lockstep/transport/internal/wslink"
	"github.com/lockstep/lockstep/transport/internal/wtlink"
	"github.com/lockstep/lockstep/transport/invite"
)

func TestAPeersNameIsJudgedByWhatItResolvesTo(t *testing.T) {
	listener := nettest.Must(auto.Listen("", auto.Options{}))
	defer listener.Close()
	to := nettest.Must(invite.Parse(listener.Address()))
	for name, connect := range map[string]lanes.Connect{"QUIC": quiclink.Connect, "WebSocket": wslink.Connect, "WebTransport": wtlink.Connect} {
		for origin, allowed := range map[string]bool{"203.0.113.1": false, "127.0.0.1": true} {
			// The name passes, and then turns out to lead to this test's own listener.
			ctx := nettest.Must(reach.Limit(t.Context(), "peer.example", origin))
			link, err := connect(ctx, to)
			if err == nil {
				link.Abort()
			}
			if allowed != (err == nil) || err != nil && !strings.Contains(err.Error(), "another player") {
				t.Errorf("%s, in a match at %s: %v", name, origin, err)
			}
		}
	}
}
