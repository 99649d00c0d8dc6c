//go:build !js

package relay_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/cluster"
	"github.com/lockstep/lockstep/relay/lobby"
)

func (f *fixture) post(path string, ticket relay.Ticket, body string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)), httptest.NewRecorder()
	if ticket.Room != "" {
		request.Header.Set("Authorization", "Bearer "+nettest.Must(ticket.Sign(key)))
	}
	f.Handler().ServeHTTP(response, request)
	return response
}

func startRankedCluster(t *testing.T, url string, count int) (nodes []*fixture, b *backend) {
	b = new(backend)
	dir := t.TempDir()
	for range count {
		shared := nettest.Must(cluster.Connect(t.Context(), url, cluster.Options{}))
		t.Cleanup(func() { shared.Close() })
		nodes = append(nodes, start(t, relay.Options{Cluster: shared, TicketKey: key, OnEvent: b.hear, RecordDir: dir}))
	}
	return nodes, b
}

func TestTheBackendsOrders(t *testing.T) {
	alone := func(options relay.Options) func(*testing.T) {
		return func(t *testing.T) {
			f, b := startRanked(t, options)
			testOrders(t, b, f, func() *fixture { return f })
		}
	}
	together(t, map[string]func(*testing.T){
		"AtARelay":  alone(relay.Options{}),
		"OnAServer": alone(relay.Options{NewMatch: serveRanked(endless)}),
		"ByWayOfAnotherNode": func(t *testing.T) {
			nodes, b := startRankedCluster(t, natstest.Start(t).URL(), 2)
			testOrders(t, b, nodes[0], func() *fixture {
				_, other := ownerFirst(t, nodes)
				return other
			})
		},
		"CallingOff": func(t *testing.T) {
			f, b := startRanked(t, relay.Options{})
			match := booking()
			ann := f.seat("m", 0, match, endless).awaitSeat(t)
			if err := f.End(t.Context(), "m"); !errors.Is(err, relay.ErrNotNow) {
				t.Errorf("ending a match before its start gave %v", err)
			}
			playOn(t, ann, f.seat("m", 1, match, endless))
			if err := f.CallOff(t.Context(), "m", "maintenance"); err != nil {
				t.Fatal(err)
			}
			ann.wantEnd(t, lobby.ErrCalledOff, "maintenance")
			wantText(t, b.await(t, "m", relay.MatchCalledOff).Reason, "maintenance")
		},
	})
}

func testOrders(t *testing.T, b *backend, f *fixture, asked func() *fixture) {
	match := booking()
	match.Players = 3
	ann, bo, cy := f.seat("m", 0, match, endless), f.seat("m", 1, match, endless), f.seat("m", 2, match, endless)
	playOn(t, ann, bo, cy)
	node, soon := asked(), time.Now().Add(time.Minute)
	control := relay.Ticket{Room: "m", Control: true, Expires: soon}
	for _, c := range []struct {
		path   string
		ticket relay.Ticket
		body   string
		status int
		text   string
	}{
		{"m/end", relay.Ticket{}, "", 401, "control ticket"},
		{"m/end", ticketTo("m", 0, match), "", 401, "a player's"},
		{"m/end", relay.Ticket{Room: "n", Control: true, Expires: soon}, "", 401, "another room"},
		{"m/end", relay.Ticket{Room: "m", Control: true, Expires: time.Unix(9, 0)}, "", 401, "expired"},
		{"n/end", relay.Ticket{Room: "*", Control: true, Expires: soon}, "", 404, "no such room"},
		{"m/kick", control, `{"player": "di"}`, 400, "no such player"},
		{"m/kick", control, `{"playr": "cy"}`, 400, "playr"},
		{"m/command", control, `{"command": "note"}`, 400, "no server command"},
		{"m/command", control, `{"command": "wave", "value": {"tick": -1}}`, 400, "value.Tick"},
		{"m/command", control, `{"command": "wave", "value": {"tick": 7}}`, 204, ""},
		{"m/kick", control, `{"player": "cy"}`, 204, ""},
	} {
		if got := node.post("/rooms/"+c.path, c.ticket, c.body); got.Code != c.status || !strings.Contains(got.Body.String(), c.text) {
			t.Errorf("%s with %s gave %d %s", c.path, c.body, got.Code, got.Body)
		}
	}
	cy.wantEnd(t, lockstep.ErrRemoved, "kicked")
	f.seat("m", 2, match, endless).wantEnd(t, lockstep.ErrRemoved, "kicked")
	if err := node.End(t.Context(), "m"); err != nil {
		t.Fatal(err)
	}
	finishInSync(t, ann, bo)
	got := b.await(t, "m", relay.MatchEnded)
	if !strings.Contains(string(got.Result), `"waves":1`) || got.Players[2].Left != "kicked" {
		t.Errorf("the backend got %+v, with the result %s", got, got.Result)
	}
}
