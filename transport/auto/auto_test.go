//go:build !js

package auto_test

import (
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/wslink"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/transport/transporttest"
	"github.com/lockstep/lockstep/transport/websocket"
	"github.com/lockstep/lockstep/transport/webtransport"
)

var dialers = map[string]func(string) transport.DialCloser{
	"auto": auto.Dialer, "quic": quic.Dialer, "webtransport": webtransport.Dialer, "websocket": websocket.Dialer,
}

func listen(t *testing.T, options auto.Options) (transport.Listener, invite.Invite) {
	listener := nettest.Must(auto.Listen("", options))
	t.Cleanup(func() { listener.Close() })
	return listener, nettest.Must(invite.Parse(listener.Address()))
}

func TestOneListenerConformsForEveryDialer(t *testing.T) {
	for name, dialer := range dialers {
		t.Run(name, func(t *testing.T) {
			transporttest.Run(t, func(t *testing.T) transporttest.Pair {
				listener, to := listen(t, auto.Options{})
				return transporttest.Pair{Listener: listener, Dialer: dialer(to.String())}
			})
		})
	}
}

func TestTargetReachesTheServerAndRefusalIsFinal(t *testing.T) {
	listener, to := listen(t, auto.Options{Game: "space race"})
	to.Room, to.Ticket = "R1", "a.b.c"
	for name, dialer := range dialers {
		dialled := dialer(to.String()).Dial("")
		accepted := nettest.Accept(t, listener)
		if got := accepted.Info().Target; got != "/space%20race/R1?ticket=a.b.c" {
			t.Errorf("%s: target %q", name, got)
		}
		accepted.Close("refused: the room is full")
		if got := nettest.Refusal(t, dialled); got != "the room is full" {
			t.Errorf("%s: refusal %q", name, got)
		}
	}
}

func TestWrongOrMissingPinIsRefusedByName(t *testing.T) {
	_, to := listen(t, auto.Options{})
	for name, dialer := range dialers {
		for want, pin := range map[string][]byte{"does not match": make([]byte, 32), "no pin": nil} {
			to.Pin = pin
			if got := nettest.Refusal(t, dialer(to.String()).Dial("")); !strings.Contains(got, want) {
				t.Errorf("%s: refusal %q does not say %q", name, got, want)
			}
		}
	}
}

func TestFallsBackToWebSocketWhereUDPIsSwallowed(t *testing.T) {
	var listener transport.Listener
	nettest.Await(t, "a port that is free for both", func() bool {
		listener = nettest.Must(wslink.Listen(nettest.Must(endpoint.NewServer("", endpoint.Options{})), nil))
		t.Cleanup(func() { listener.Close() })
		sink, err := net.ListenPacket("udp", nettest.Must(invite.Parse(listener.Address())).Address)
		if err == nil {
			t.Cleanup(func() { sink.Close() })
		}
		return err == nil
	})
	dialled := auto.Dialer(listener.Address()).Dial("")
	defer dialled.Close("")
	dialled.WriteStream([]byte("queued before either way opened"))
	nettest.Expect(t, nettest.Accept(t, listener), "queued before either way opened")
}

func TestSiteSharesThePortAndForeignPagesAreTurnedAway(t *testing.T) {
	_, to := listen(t, auto.Options{
		Origins: []string{"https://play.example"},
		Site:    http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "page") }),
	})
	response := nettest.Must(http.Get("http://" + to.Address + "/"))
	defer response.Body.Close()
	if body := nettest.Must(io.ReadAll(response.Body)); string(body) != "page" {
		t.Errorf("the site gave %q", body)
	}
	for origin, allowed := range map[string]bool{
		"http://localhost:8080": true, "http://[::1]": true, "https://play.example": true,
		"https://other.example": false, "http://localhost.other.example": false, "null": false,
	} {
		request := nettest.Must(http.NewRequest(http.MethodGet, "http://"+to.Address+"/lockstep", nil))
		request.Header.Set("Origin", origin)
		request.Host = "other.example"
		response := nettest.Must(http.DefaultClient.Do(request))
		response.Body.Close()
		if (response.StatusCode != http.StatusForbidden) != allowed {
			t.Errorf("origin %s: status %d", origin, response.StatusCode)
		}
	}
}

func TestPortIsFreeAgainAfterClose(t *testing.T) {
	listener, to := listen(t, auto.Options{})
	if _, err := auto.Listen(to.Address, auto.Options{}); !errors.As(err, new(*net.OpError)) {
		t.Fatalf("listening twice gave %v", err)
	}
	listener.Close()
	nettest.Must(auto.Listen(to.Address, auto.Options{})).Close()
}

func TestBothLanesCrossAPathWhoseMTUIs1280(t *testing.T) {
	const largestPayload = 1280 - 40 - 8 // under IPv6
	for _, name := range []string{"quic", "webtransport"} {
		t.Run(name, func(t *testing.T) {
			listener, to := listen(t, auto.Options{})
			to.Address = nettest.ForwardUDP(t, "127.0.0.1:0", to.Address, func(packet []byte) bool { return len(packet) <= largestPayload })
			dialled := dialers[name](to.String()).Dial("")
			defer dialled.Close("")
			accepted := nettest.Accept(t, listener)
			bulk, datagram := strings.Repeat("x", 20_000), make([]byte, transport.MaxDatagramBytes)
			for from, to := range map[transport.Conn]transport.Conn{dialled: accepted, accepted: dialled} {
				from.WriteStream([]byte(bulk))
				nettest.Expect(t, to, bulk)
				nettest.Await(t, "a full datagram", func() bool {
					from.SendDatagram(datagram)
					return to.ReceiveDatagram(datagram) == len(datagram)
				})
			}
		})
	}
}
