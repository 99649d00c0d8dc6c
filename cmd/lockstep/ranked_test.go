//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/relay"
)

func TestABookedMatchFromTheCommandLine(t *testing.T) {
	m := newMachine(t)
	write := func(name, text string) string {
		path := filepath.Join(m.folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	oldKey, newKey, hookKey := strings.Repeat("old", 11), strings.Repeat("new", 11), strings.Repeat("hook", 8)
	ended := make(chan relay.Report, 8)
	backend := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if event, err := (relay.Webhook{Keys: []string{hookKey}}).Read(r); err != nil {
			t.Error(err)
		} else if event.Type != relay.MatchStarted {
			ended <- event.Data
		}
	}))
	defer backend.Close()
	keys := write("ticket.key", oldKey)
	node := startRelayProcess(t, "--ticket-key-file", keys, "--record-dir", m.folder, "--event-dir", m.folder,
		"--webhook", backend.URL, "--webhook-key-file", write("webhook.key", hookKey))
	join := func(player, seat string) *process {
		_, ticket, log := runLockstep(m.ctx, "ticket", "--ticket-key-file", keys, "--room", "m", "--player", player, "--seat", seat,
			"--team", seat, "--match", `{"game": "duel", "players": 2, "ticks": 30}`)
		return m.start("join --game duel --room m --seed 1 "+node.url, "--ticket", strings.TrimSpace(ticket)+log)
	}
	join("ada", "1")
	nettest.Await(t, "the first player", func() bool { return node.matches() == 1 })
	write("ticket.key", newKey+"\r\n"+oldKey+"\r\n")
	nettest.Await(t, "the new key", func() bool { return strings.Contains(node.log(), "the keys have changed") })
	join("bo", "0")

	var report relay.Report
	select {
	case report = <-ended:
	case <-m.ctx.Done():
		t.Fatal("the backend heard no end")
	}
	if string(report.Result) != `{"winner":-1,"wins":[0,0]}` || report.Ticks != 30 || report.Seed == 1 || report.Players[1].Player != "ada" {
		t.Fatalf("the backend got %+v", report)
	}
	var judged relay.Report
	nettest.Await(t, "the recording", func() bool {
		_, out, _ := runLockstep(m.ctx, "replay", "judge", "--json", filepath.Join(m.folder, report.Recordings[0]))
		return json.Unmarshal([]byte(out), &judged) == nil
	})
	if judged.FinalHash != report.FinalHash || judged.Players[1].Player != "ada" || judged.Players[1].Team != 1 {
		t.Errorf("the judge gave %+v", judged)
	}
}

func TestACommentInAKeyFileIsNoKey(t *testing.T) {
	key := strings.Repeat("k", 32)
	for _, text := range []string{"# this is the key of the live relay\n" + key, key + "\n-----BEGIN OPENSSH PRIVATE KEY-----"} {
		if keys, err := parseKeys("file", []byte(text)); err == nil {
			t.Errorf("it took %q", keys)
		}
	}
}
