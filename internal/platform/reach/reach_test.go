package reach_test

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/platform/reach"
)

func TestOnlyAddressesThatMayHoldAPlayerAreAllowed(t *testing.T) {
	for _, c := range []struct {
		addresses           string
		remote, sameMachine bool
	}{
		{"203.0.113.9 192.168.1.20 10.0.0.2 100.64.0.1 2001:db8::1 fd12::1 ::ffff:10.0.0.2 64:ff9b::203.0.113.9", true, true},
		{"127.0.0.1 127.8.9.1 ::1 ::ffff:127.0.0.1", false, true},
		{"0.0.0.0 0.1.2.3 :: 169.254.7.7 ::ffff:169.254.7.7 fe80::1 fe80::1%eth0 fec0::1 fec0::1%eth0 224.0.0.1 ff02::1", false, false},
		{"255.255.255.255 240.0.0.1 192.0.0.8 ::127.0.0.1 64:ff9b::127.0.0.1 64:ff9b::169.254.7.7 fd00:ec2::7", false, false},
	} {
		for text := range strings.FieldsSeq(c.addresses) {
			ip := netip.MustParseAddr(text)
			if remote, same := reach.Allowed(ip, false), reach.Allowed(ip, true); remote != c.remote || same != c.sameMachine {
				t.Errorf("%s: allowed is %v, and %v in a match on this machine", text, remote, same)
			}
		}
	}
	if reach.Allowed(netip.Addr{}, true) {
		t.Error("the zero address is allowed")
	}
}

func TestAddressesThatOneClientCanHoldCountAsOne(t *testing.T) {
	for remote, want := range map[string]string{
		"192.0.2.1:5":            "192.0.2.1",
		"[::ffff:192.0.2.1]:6":   "192.0.2.1",
		"[2001:db8:0:1:a::1]:7":  "2001:db8:0:1::/64",
		"[fe80::1%eth0]:7":       "fe80::/64",
		"a platform's user name": "a platform's user name",
	} {
		if got := reach.ClientOf(remote); got != want {
			t.Errorf("%s counts as %s", remote, got)
		}
	}
}
