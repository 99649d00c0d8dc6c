package relay

import (
	"testing"
	"time"
)

func FuzzTicketAndPass(f *testing.F) {
	key, now := []byte("a key of thirty-two bytes or more"), time.Unix(1e9, 0)
	want := Ticket{Room: "DEN", Player: "Ann", Expires: now.Add(time.Hour)}
	ticket, err := want.Sign(key)
	if err != nil {
		f.Fatal(err)
	}
	room := entry{Secret: "secret"}
	pass := room.pass(identity{id: "ID", player: "Ann"})
	f.Add(ticket)
	f.Add(pass)
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := verifyTicket(text, key, now); err == nil && got != want || err != nil && text == ticket {
			t.Fatalf("%q gave the ticket %+v, %v", text, got, err)
		}
		if _, err := room.verifyPass(text); (err == nil) != (text == pass) {
			t.Fatalf("%q as a pass gave %v", text, err)
		}
	})
}

func TestAddressesThatOneClientCanHoldCountAsOne(t *testing.T) {
	for remote, want := range map[string]string{
		"192.0.2.1:5":            "192.0.2.1",
		"[::ffff:192.0.2.1]:6":   "192.0.2.1",
		"[2001:db8:0:1:a::1]:7":  "2001:db8:0:1::/64",
		"[fe80::1%eth0]:7":       "fe80::/64",
		"a platform's user name": "a platform's user name",
	} {
		if got := addressOf(remote); got != want {
			t.Errorf("%s counts as %s", remote, got)
		}
	}
}
