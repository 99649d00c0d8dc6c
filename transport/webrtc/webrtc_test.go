//go:build !js

package webrtc_test

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/transport/transporttest"
	"github.com/lockstep/lockstep/transport/webrtc"
)

// startRelay returns a relay and the invite to a room on it.
func startRelay(t *testing.T, address string, options relay.Options) (*relay.Service, string) {
	listener := nettest.Must(quic.Listen(address, quic.Options{Game: "tally"}))
	service := nettest.Must(relay.New(listener, options))
	t.Cleanup(func() { service.Close() })
	to := nettest.Must(invite.Parse(listener.Address()))
	to.Room = "mesh"
	return service, to.String()
}

func join(t *testing.T, room string, options webrtc.Options) *webrtc.Node {
	options.Loopback = true
	node := nettest.Must(webrtc.Join(t.Context(), quic.Dialer(room), room, options))
	t.Cleanup(func() { node.Close() })
	return node
}

func TestConformance(t *testing.T) {
	t.Parallel()
	transporttest.Run(t, func(t *testing.T) transporttest.Pair {
		_, room := startRelay(t, "", relay.Options{Limits: relay.Limits{PacketsPerSecond: 1 << 20}})
		return transporttest.Pair{Listener: join(t, room, webrtc.Options{}), Dialer: join(t, room, webrtc.Options{})}
	})
}

// volley sends a full-sized datagram each way, and counts those that have come.
func volley(ends ...transport.Conn) (received int) {
	datagram := make([]byte, transport.MaxDatagramBytes)
	for _, conn := range ends {
		conn.SendDatagram(datagram)
		for conn.ReceiveDatagram(datagram) == len(datagram) {
			received++
		}
	}
	return received
}

type pair struct {
	first, second  *webrtc.Node
	caller, callee transport.Conn
}

func connect(t *testing.T, room string, first, second webrtc.Options) pair {
	p := pair{first: join(t, room, first), second: join(t, room, second)}
	if !p.first.Hosts() || p.second.Hosts() {
		t.Error("the host is not the first to come, and it alone")
	}
	p.caller = p.second.Dial(p.first.Address())
	t.Cleanup(func() { p.caller.Close("") })
	p.callee = nettest.Accept(t, p.first)
	return p
}

func (p pair) direct() bool {
	volley(p.caller, p.callee)
	first, _ := p.first.Paths()
	second, _ := p.second.Paths()
	return first+second == 2
}

func TestACalleeIsToldWhomTheCallersTicketNames(t *testing.T) {
	t.Parallel()
	key := []byte("a key of thirty-two bytes or more")
	_, room := startRelay(t, "", relay.Options{TicketKey: key})
	enter := func(player string) *webrtc.Node {
		to := nettest.Must(invite.Parse(room))
		to.Ticket = nettest.Must(relay.Ticket{Room: to.Room, Player: player, Expires: time.Now().Add(time.Hour)}.Sign(key))
		return join(t, to.String(), webrtc.Options{RelayOnly: true})
	}
	ann, bo := enter("Ann"), enter("Bo")
	defer bo.Dial(ann.Address()).Close("")
	if player := nettest.Accept(t, ann).Info().Player; player != "Bo" {
		t.Errorf("the caller is %q", player)
	}
}

func TestDirectPathIsTakenUnlessSomeoneForbidsIt(t *testing.T) {
	t.Parallel()
	room := func(relayOnly bool) string {
		_, room := startRelay(t, "", relay.Options{RelayOnly: relayOnly})
		return room
	}
	hidden, open := webrtc.Options{RelayOnly: true}, webrtc.Options{}
	forbidden := []pair{connect(t, room(true), open, open), connect(t, room(false), hidden, open), connect(t, room(false), open, hidden)}
	allowed := connect(t, room(false), open, open)
	nettest.Await(t, "a direct path", allowed.direct)

	for i, p := range forbidden {
		received := 0
		nettest.Await(t, "datagrams by the relay", func() bool {
			received += volley(p.caller, p.callee)
			if p.direct() {
				t.Fatalf("pair %d went direct", i)
			}
			return received > 40
		})
	}
}
