//go:build !js

package quiclink

import (
	"context"
	"net"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/testutils/simnet"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/invite"
)

// A wire is a simulated network, in virtual time, that can be cut.
type wire struct {
	simnet.PerfectRouter
	cut     atomic.Bool
	packets atomic.Int64
}

func (w *wire) SendPacket(p simnet.Packet) error {
	if w.cut.Load() {
		return nil
	}
	w.packets.Add(1)
	return w.PerfectRouter.SendPacket(p)
}

// simulate runs real QUIC, with our settings, over a wire of 100 ms round trip.
func simulate(t *testing.T, story func(t *testing.T, w *wire, client, server transport.Conn)) {
	synctest.Test(t, func(t *testing.T) {
		w := &wire{}
		network := &simnet.Simnet{Router: w}
		link := simnet.NodeBiDiLinkSettings{Latency: 50 * time.Millisecond}
		clientSocket := network.NewEndpoint(&net.UDPAddr{IP: net.IPv4(127, 0, 0, 2), Port: 1}, link)
		serverSocket := network.NewEndpoint(&net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1}, link)
		defer network.Close()

		server := nettest.Must(endpoint.NewServer("", endpoint.Options{}))
		listener := nettest.Must(server.Listener(serverSocket.LocalAddr()))
		incoming := nettest.Must(quic.Listen(serverSocket, server.TLS(protocol), Config()))
		defer incoming.Close()
		go func() { serve(nettest.Must(incoming.Accept(context.Background())), listener, nil) }()
		dialer := &lanes.Dialer{Invite: listener.Address(), Connect: func(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
			conn := nettest.Must(quic.Dial(ctx, clientSocket, serverSocket.LocalAddr(), endpoint.ClientTLS(to, protocol), Config()))
			return newLink(conn, nettest.Must(conn.OpenStream())), nil
		}}
		client := dialer.Dial("")
		story(t, w, client, nettest.Accept(t, listener))
		client.Close("")
		time.Sleep(10 * time.Second)
	})
}

// play sends a datagram each way at 60 Hz, the two sides out of phase.
func play(duration time.Duration, datagram []byte, ends ...transport.Conn) {
	for range int(duration.Seconds() * 60) {
		for _, conn := range ends {
			conn.SendDatagram(datagram)
			time.Sleep(time.Second / 120)
		}
	}
}

func TestConnectionOutlivesAnOutageThatFillsTheDatagramQueue(t *testing.T) {
	for _, outage := range []time.Duration{10 * time.Second, 30 * time.Second} {
		simulate(t, func(t *testing.T, w *wire, client, server transport.Conn) {
			w.cut.Store(true)
			began := time.Now()
			play(outage, make([]byte, 500), client, server)
			if took := time.Since(began); took > outage {
				t.Errorf("sending blocked: %v of play took %v", outage, took)
			}
			client.SendDatagram([]byte("newest"))
			w.cut.Store(false)

			stale, scratch := 0, make([]byte, transport.MaxDatagramBytes)
			nettest.Await(t, "the newest datagram", func() bool {
				n := server.ReceiveDatagram(scratch)
				if n == 500 {
					stale++
				}
				return string(scratch[:n]) == "newest"
			})
			t.Logf("traffic resumed %v after a %v outage", time.Since(began)-outage, outage)
			if stale > 100 || client.Err() != nil || server.Err() != nil {
				t.Errorf("%d stale datagrams; errors %v and %v", stale, client.Err(), server.Err())
			}
		})
	}
}

func TestSteadyPlayNeedsNoAcknowledgementPackets(t *testing.T) {
	simulate(t, func(t *testing.T, w *wire, client, server transport.Conn) {
		play(time.Second, make([]byte, 15), client, server)
		w.packets.Store(0)
		play(10*time.Second, make([]byte, 15), client, server)
		if got := w.packets.Load(); got > 1200*1.02 {
			t.Errorf("1,200 datagrams took %d packets", got)
		}
	})
}
