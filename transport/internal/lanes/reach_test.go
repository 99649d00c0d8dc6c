package lanes

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/lockstep/lockstep/transport/invite"
)

// The dialer here has no network: all that is seen is whether it would have connected.
func TestAnotherPlayersAddressIsDialledOnlyIfItIsAllowed(t *testing.T) {
	errTried := errors.New("it would have connected")
	for host, want := range map[string][2]bool{
		"203.0.113.9": {true, true}, "10.1.2.3": {true, true}, "[2001:db8::1]": {true, true}, "peer.example": {true, true},

		"127.0.0.2": {false, true}, "[::1]": {false, true}, "[::ffff:127.0.0.1]": {false, true},
		"LocalHost.": {false, true}, "a.localhost": {false, true},

		"169.254.7.7": {}, "[fe80::1%eth0]": {}, "255.255.255.255": {}, "0.0.0.1": {}, "2130706433": {}, "0x7f.1": {}, "127.1": {},
	} {
		for i, origin := range []string{"203.0.113.1", "127.0.0.1"} {
			d := &Dialer{Invite: "lockstep://" + origin + ":1", Connect: func(context.Context, invite.Invite) (*Link, error) { return nil, errTried }}
			conn := d.Dial("lockstep://" + host + ":2")
			for conn.Err() == nil {
				time.Sleep(time.Millisecond)
			}
			if errors.Is(conn.Err(), errTried) != want[i] {
				t.Errorf("%s, in a match at %s: %v", host, origin, conn.Err())
			}
		}
	}
}
