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
	room := roomInfo{Secret: "secret"}
	pass := room.pass(identity{id: "ID", player: "Ann"})
	f.Add(ticket)
	f.Add(pass)
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := verifyTicket(text, [][]byte{key}, defaultAudience, now); err == nil && got != want || err != nil && text == ticket {
			t.Fatalf("%q gave the ticket %+v, %v", text, got, err)
		}
		if _, err := room.verifyPass(text); (err == nil) != (text == pass) {
			t.Fatalf("%q as a pass gave %v", text, err)
		}
	})
}
