package endpoint

import "testing"

func TestAddressesThatOneClientCanHoldCountAsOne(t *testing.T) {
	for remote, want := range map[string]string{
		"192.0.2.1:5":            "192.0.2.1",
		"[::ffff:192.0.2.1]:6":   "192.0.2.1",
		"[2001:db8:0:1:a::1]:7":  "2001:db8:0:1::/64",
		"[fe80::1%eth0]:7":       "fe80::/64",
		"a platform's user name": "a platform's user name",
	} {
		if got := ClientOf(remote); got != want {
			t.Errorf("%s counts as %s", remote, got)
		}
	}
}

func TestGateBoundsAllAddressesTogether(t *testing.T) {
	gate := newGate(1)
	gate.total = 2
	leave, _ := gate.Enter("a")
	if _, err := gate.Enter("b"); err != nil {
		t.Fatal(err)
	}
	if _, err := gate.Enter("c"); err == nil {
		t.Error("a third got in")
	}
	leave()
	leave()
	if gate.count != 1 || len(gate.byClient) != 1 {
		t.Errorf("after one left, the gate counts %d: %v", gate.count, gate.byClient)
	}
}
