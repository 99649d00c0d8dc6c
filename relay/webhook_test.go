//go:build !js

package relay_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/transport"
)

const webhookSecret = "twenty-four bytes or more"

var webhookKey = "whsec_" + base64.StdEncoding.EncodeToString([]byte(webhookSecret))

// signature follows the words of the Standard Webhooks specification.
func signature(id, timestamp, body string) string {
	mac := hmac.New(sha256.New, []byte(webhookSecret))
	mac.Write([]byte(id + "." + timestamp + "." + body))
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

func TestAWebhookIsSignedAndRead(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		want := signature("evt_1", r.Header.Get("webhook-timestamp"), string(nettest.Must(io.ReadAll(r.Body))))
		if r.Header.Get("webhook-id") != "evt_1" || !strings.HasSuffix(r.Header.Get("webhook-signature"), " "+want) {
			t.Errorf("the headers are %v", r.Header)
		}
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/", http.StatusFound)
		}
	}))
	defer server.Close()
	hook := relay.Webhook{URL: server.URL, Keys: []string{"the key that is on its way out", webhookKey}}
	if err := hook.Post(t.Context(), relay.Event{ID: "evt_1"}); err != nil {
		t.Error(err)
	}
	hook.URL += "/moved"
	wantText(t, hook.Post(t.Context(), relay.Event{ID: "evt_1"}), "status 302")

	read := func(age time.Duration, signed, sent string) (relay.Event, error) {
		request, timestamp := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(sent)), fmt.Sprint(time.Now().Add(-age).Unix())
		request.Header = http.Header{"Webhook-Id": {"a"}, "Webhook-Timestamp": {timestamp}, "Webhook-Signature": {signature("a", timestamp, signed)}}
		return hook.Read(request)
	}
	const body = `{"type": "match.ended", "data": {"result": null}}`
	if event, err := read(0, body, body); err != nil || event.Type != relay.MatchEnded || event.Data.Result != nil {
		t.Errorf("got %+v, %v", event, err)
	}
	_, err := read(0, body, body+" ")
	wantText(t, err, "not signed")
	_, err = read(time.Hour, body, body)
	wantText(t, err, "five minutes")
	wantText(t, relay.Webhook{URL: server.URL, Keys: []string{"whsec_c2hvcnQ="}}.Check(), "at least 24 bytes")
}

func TestDelivery(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"ASlowBackendDelaysNoMatchAndFillsNoMemory":        testASlowBackend,
		"EventsWaitOnDiskForTheNextStart":                  testEventsWaitOnDisk,
		"AMatchStartsThoughItsNodeWentWhileSeatingAPlayer": testANodeGoesBeforeTheFirstVoter,
		"AMatchThatMovesHasOneEnd":                         testAMatchThatMoves,
	})
}

func testASlowBackend(t *testing.T) {
	const limit = 2
	b, awake := new(backend), make(chan struct{})
	f, _ := startRanked(t, relay.Options{Limits: relay.Limits{Events: limit}, OnEvent: func(ctx context.Context, e relay.Event) error {
		select {
		case <-awake:
			return b.hear(ctx, e)
		case <-ctx.Done():
			return ctx.Err()
		}
	}})
	game, match := ranked(10), booking()
	for _, room := range []string{"one", "two"} {
		finishInSync(t, f.seat(room, 0, match, game), f.seat(room, 1, match, game))
	}
	f.seat("three", 0, match, game).wantEnd(t, lockstep.ErrRefused, "2 results wait")
	casual := func(seat lockstep.Seat) *player {
		return run(t, f.joinWith(ticketTo("casual", seat, nil), game, lockstep.Options{Create: true}))
	}
	finishInSync(t, casual(0), casual(1))
	f.awaitMetric(`events_total{outcome="dropped"} 2`)
	f.awaitMetric(fmt.Sprint("events_waiting ", 2*limit))

	close(awake)
	f.awaitMetric("events_waiting 0")
	if len(b.of("one")) != 2 || len(b.of("two")) != 2 {
		t.Errorf("the backend got %+v", b.events)
	}
	f.seat("three", 0, match, game).awaitSeat(t)
}

func testEventsWaitOnDisk(t *testing.T) {
	var tries atomic.Int32
	dir, game, match := t.TempDir(), ranked(10), booking()
	f, _ := startRanked(t, relay.Options{EventDir: dir, OnEvent: func(context.Context, relay.Event) error {
		if tries.Add(1) == 1 {
			panic("the backend's code has a fault")
		}
		return errors.New("the backend is down")
	}})
	hash := finishInSync(t, f.seat("m", 0, match, game), f.seat("m", 1, match, game))
	nettest.Await(t, "more tries", func() bool { return tries.Load() > 3 })
	f.Close()

	next, b := startRanked(t, relay.Options{EventDir: dir})
	next.awaitMetric(`events_total{outcome="delivered"} 2`)
	for _, e := range b.of("m") {
		if e.Type != relay.MatchStarted && e.Data.FinalHash != hash.String() {
			t.Errorf("the backend got %+v", e)
		}
	}
	next.seat("m", 0, match, game).wantEnd(t, lockstep.ErrRefused, "is over")
}

func testAMatchThatMoves(t *testing.T) {
	nodes, b := startRankedCluster(t, natstest.Start(t).URL(), 2)
	match := booking()
	ann, bo := nodes[0].seat("m", 0, match, endless), nodes[1].seat("m", 1, match, endless)
	playOn(t, ann, bo)
	owner, other := ownerFirst(t, nodes)
	if err := errors.Join(owner.Drain(t.Context()), owner.Close(), owner.options.Cluster.Close()); err != nil {
		t.Fatal(err)
	}
	other.awaitMetric(`matches_total{event="resumed"} 1`)
	bo.awaitEvent(t, lockstep.EventHost)
	playOn(t, ann, bo)
	bo.with(func(peer *tallyPeer) { peer.Close() })
	b.await(t, "m", relay.PlayerLeft)
	if err := other.End(t.Context(), "m"); err != nil {
		t.Fatal(err)
	}
	hash := finishInSync(t, ann)
	got, err := relay.Verify(t.Context(), endless, other.options.RecordDir, b.await(t, "m", relay.MatchEnded))
	if err != nil || got.FinalHash != hash.String() || len(got.Recordings) != 2 || got.Players[1].Left != "quit" {
		t.Errorf("the verifier gave %+v, %v", got, err)
	}
	ids := map[string]bool{}
	for _, e := range b.of("m") {
		ids[e.ID] = true
	}
	if len(ids) != 3 {
		t.Errorf("the events are %+v", b.of("m"))
	}
}

// A frameless dialer's connections get no datagrams, and so no frames, until it is mended.
type frameless struct {
	transport.Dialer
	mended atomic.Bool
}

type framelessConn struct{ transport.Conn }

func (d *frameless) Dial(address string) transport.Conn {
	if d.mended.Load() {
		return d.Dialer.Dial(address)
	}
	return framelessConn{d.Dialer.Dial(address)}
}

func (framelessConn) ReceiveDatagram([]byte) int { return 0 }

func testANodeGoesBeforeTheFirstVoter(t *testing.T) {
	nodes, b := startRankedCluster(t, natstest.Start(t).URL(), 2)
	game, match, link := ranked(10), booking(), &frameless{Dialer: nodes[0].dialer}
	first := *nodes[0]
	first.dialer = link
	ann := first.seat("m", 0, match, game)
	ann.awaitEvent(t, lockstep.EventConnected)
	owner, other := ownerFirst(t, nodes)
	if err := errors.Join(owner.Close(), owner.options.Cluster.Close()); err != nil {
		t.Fatal(err)
	}
	link.mended.Store(true)
	other.awaitMetric(`matches_total{event="resumed"} 1`)
	finishInSync(t, ann, other.seat("m", 1, match, game))
	if got := b.await(t, "m", relay.MatchEnded); got.Source != relay.FromPlayers {
		t.Errorf("the backend got %+v", got)
	}
}
