//go:build !js

package relay_test

import (
	"context"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	natsgo "github.com/nats-io/nats.go"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/cluster"
	"github.com/lockstep/lockstep/relay/lobby"
)

func (f *fixture) awaitHealth(status int, text string) {
	f.Helper()
	nettest.Await(f, "/healthz to say "+text, func() bool {
		response := f.get("/healthz")
		return response.Code == status && strings.Contains(response.Body.String(), text)
	})
	if code := f.get("/livez").Code; code != http.StatusOK {
		f.Errorf("/livez is %d", code)
	}
}

// A countingDialer is a way to NATS that counts its connections, and can put
// words in the server's mouth.
type countingDialer struct {
	dials  atomic.Int32
	inject atomic.Pointer[string]
}

type injectedConn struct {
	net.Conn
	dialer *countingDialer
}

func (d *countingDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.Dial(network, address)
	if err != nil {
		return nil, err
	}
	d.dials.Add(1)
	return injectedConn{conn, d}, nil
}

func (c injectedConn) Read(p []byte) (int, error) {
	if words := c.dialer.inject.Swap(nil); words != nil {
		return copy(p, *words), nil
	}
	return c.Conn.Read(p)
}

func TestNodeReturnsToANATSThatRefusedItsPassword(t *testing.T) {
	t.Parallel()
	nats, dialer := natstest.Start(t, func(o *server.Options) { o.Username, o.Password = "relay", "right" }), new(countingDialer)
	f := startNode(t, nats.URL(), natsgo.UserInfo("relay", "right"), natsgo.SetCustomDialer(dialer))
	f.awaitHealth(http.StatusOK, "ok")

	nats.Stop()
	f.awaitHealth(http.StatusServiceUnavailable, "NATS is unreachable")
	nats.SetPassword("wrong")
	nats.Restart()
	nettest.Await(t, "several refusals", func() bool { return dialer.dials.Load() > 5 })
	f.awaitHealth(http.StatusServiceUnavailable, "refused this relay's credentials")
	f.awaitMetric("directory_up 0")

	nats.Stop()
	nats.SetPassword("right")
	nats.Restart()
	f.awaitHealth(http.StatusOK, "ok")
	f.awaitMetric("directory_up 1")
	f.create(lobby.Rules{}, "Ann")
}

func TestNodeReturnsAfterAnErrorThatClosesTheNATSClient(t *testing.T) {
	t.Parallel()
	nats, dialer := natstest.Start(t), new(countingDialer)
	f := startNode(t, nats.URL(), natsgo.SetCustomDialer(dialer))
	dialer.inject.Store(new("-ERR 'Slow Consumer'\r\n"))
	nettest.Await(t, "a new connection", func() bool { return dialer.dials.Load() > 1 })
	f.awaitHealth(http.StatusOK, "ok")
	startNode(t, nats.URL()).awaitMetric("nodes 2")
	f.awaitMetric("nodes 2")
	f.create(lobby.Rules{}, "Ann")
}

func TestHealthFailsWhileNATSIsUpWithoutJetStream(t *testing.T) {
	t.Parallel()
	nats := natstest.Start(t)
	f := startNode(t, nats.URL())
	if err := nats.Running().DisableJetStream(); err != nil {
		t.Fatal(err)
	}
	f.awaitHealth(http.StatusServiceUnavailable, "no room can be created")
}

func TestClusterStartsOnAnAccountThatRequiresAStreamSize(t *testing.T) {
	t.Parallel()
	for name, limits := range map[string]server.JetStreamAccountLimits{
		"any size":       {MaxStore: -1, StoreMaxStreamBytes: -1},
		"small streams":  {MaxStore: -1, StoreMaxStreamBytes: 10 << 20},
		"little storage": {MaxStore: 5 << 20, StoreMaxStreamBytes: -1},
	} {
		t.Run(name, func(t *testing.T) {
			nats := natstest.Start(t)
			limits.MaxBytesRequired, limits.MaxStreams, limits.MaxConsumers = true, -1, -1
			if err := nats.Running().GlobalAccount().UpdateJetStreamLimits(map[string]server.JetStreamAccountLimits{"": limits}); err != nil {
				t.Fatal(err)
			}
			startNode(t, nats.URL()).create(lobby.Rules{}, "Ann")
		})
	}
}

func TestWaitingForNATSEndsAtOnceOnWhatWaitingCannotCure(t *testing.T) {
	t.Parallel()
	guarded := natstest.Start(t, func(o *server.Options) { o.Username, o.Password = "relay", "right" })
	plain := natstest.Start(t, func(o *server.Options) { o.JetStream = false })
	for url, want := range map[string]string{
		guarded.URL(): "Authorization", plain.URL(): "is JetStream enabled", "nats://me:pw@[": "malformed", "nats://127.0.0.1:99999": "invalid port",
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		_, err := cluster.Connect(ctx, url, cluster.Options{Wait: true})
		wantText(t, err, want)
		if ctx.Err() != nil {
			t.Errorf("it waited on %v", err)
		}
		cancel()
	}
}

func TestEveryCounterBeginsAtZero(t *testing.T) {
	t.Parallel()
	metrics := start(t, relay.Options{}).get("/metrics").Body.String()
	series := []string{
		`matches_total{event="opened"}`, `matches_total{event="resumed"}`, `matches_total{event="ended"}`, `matches_total{event="failed"}`,
		`room_moves_total{cause="drained"}`, `room_moves_total{cause="lease_expired"}`, `room_moves_total{cause="lease_lost"}`,
		`refusals_total{kind="ticket"}`,
	}
	refusal := regexp.MustCompile(`\brefuse\("(\w+)"`)
	for _, file := range nettest.Must(filepath.Glob("*.go")) {
		for _, call := range refusal.FindAllSubmatch(nettest.Must(os.ReadFile(file)), -1) {
			series = append(series, `refusals_total{kind="`+string(call[1])+`"}`)
		}
	}
	for _, name := range series {
		if !strings.Contains(metrics, "\nlockstep_relay_"+name+" 0\n") {
			t.Errorf("%s is absent, or is not 0; a new kind of refusal belongs in refusalKinds", name)
		}
	}
}
