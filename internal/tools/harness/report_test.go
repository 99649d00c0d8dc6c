package harness

import (
	"strings"
	"testing"
	"time"
)

func TestALongHistoryStaysBoundedAndEven(t *testing.T) {
	var h history
	for h.due() < 10*time.Hour {
		h.add([]sample{{RTT: h.due()}})
	}
	if len(h.rows) > maxSamples || len(h.rows) < maxSamples/2 {
		t.Errorf("%d rows", len(h.rows))
	}
	for i, row := range h.rows {
		if want := time.Duration(i) * h.interval(); row[0].RTT != want {
			t.Fatalf("row %d is from %v, want %v", i, row[0].RTT, want)
		}
	}
}

func TestTheTextEscapesAPeersWordsAndNeverRoundsUpToAllAgreeing(t *testing.T) {
	r := Report{Peers: []PeerReport{{ID: "1", Left: "\x1b[2J"}}, TicksChecked: 1_000_000, TicksAgreed: 999_999}
	if text := r.String(); !strings.Contains(text, `left: \x1b[2J`) || !strings.Contains(text, "99.99% of") {
		t.Error(text)
	}
}
