package link

import (
	"encoding/hex"
	"os"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

func TestTheProtocolPageShowsTheBytesThatAreSent(t *testing.T) {
	page, err := os.ReadFile("../../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	setup := ledgertest.Setup(ledger.Server, false)
	n := new(Network)
	l := n.NewLink(nil)
	l.pingedAt = 0

	var out wire.Outbox
	var chunk []byte
	out.Add(wire.Urgent, protocol.Marshal(protocol.KindChat, protocol.Chat{Seat: 2, Text: "hi"}))
	out.Flush(func(p []byte) int { chunk = append(chunk, p...); return len(p) }, 100, 0)

	var entries framelog.Log
	for i, input := range []byte{5, 5, 9} {
		entries.Put(ledger.Index(101+i), &ledger.Frame{Seats: 1, Inputs: []byte{input, 0, 0}})
	}
	w := l.Begin(Header{RouteUp, 1, true, 100}, ledger.New(setup), nil)
	protocol.Digest{}.Write(w, 100)
	(&EntryFeed{Acked: 101}).Write(w, n, EntryRun{Setup: setup, Entries: &entries, Head: 100, Timed: true})

	frame := ledger.Frame{Seats: 7, Inputs: []byte{0, 9, 0}, Commands: []ledger.Command{{Header: ledger.Header{Member: 1, Seat: 1, Number: 4}}}}
	frame.Commands[0].Share([]byte{0xaa})

	for name, bytes := range map[string][]byte{"chunk": chunk, "datagram": w.Finish(), "frame": new(ledger.Coder).Encode(setup, &frame)} {
		if want := "`" + hex.EncodeToString(bytes) + "`"; !strings.Contains(string(page), want) {
			t.Errorf("the page does not show the %s as %s", name, want)
		}
	}
}
