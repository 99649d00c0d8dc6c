//go:build !js

package quic_test

import (
	"net"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/transport/transporttest"
)

func TestConformance(t *testing.T) {
	transporttest.Run(t, func(t *testing.T) transporttest.Pair {
		listener, err := quic.Listen("127.0.0.1:0", quic.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return transporttest.Pair{Listener: listener, Dialer: quic.Dialer(listener.Address())}
	})
}

func TestConformanceOverIPv6(t *testing.T) {
	probe, err := net.ListenPacket("udp", "[::1]:0")
	if err != nil {
		t.Skip("this machine has no IPv6 loopback")
	}
	probe.Close()
	transporttest.Run(t, func(t *testing.T) transporttest.Pair {
		listener, err := quic.Listen("[::1]:0", quic.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return transporttest.Pair{Listener: listener, Dialer: quic.Dialer(listener.Address())}
	})
}

func TestPeerOfALoopbackServerStaysOnLoopback(t *testing.T) {
	listener, err := quic.ListenPeer("lockstep://127.0.0.1:7777/duel", quic.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if got := listener.Address(); !strings.HasPrefix(got, "lockstep://127.0.0.1:") {
		t.Fatalf("its address is %s", got)
	}
}
