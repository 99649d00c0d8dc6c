//go:build !js

package quiclink

import (
	"net"
	"os"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/net/ipv4"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/lanes"
)

func TestReadingGoesOnAfterPassingErrors(t *testing.T) {
	udp := newSocket(nettest.Must(net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})))
	var reads atomic.Int32
	reset := &net.OpError{Op: "read", Err: os.NewSyscallError("recvfrom", syscall.ECONNRESET)}
	readFrom, readBatch := udp.readFrom, udp.readBatch
	udp.readFrom = func(p []byte) (int, net.Addr, error) {
		if reads.Add(1)%2 == 1 {
			return 0, nil, reset
		}
		return readFrom(p)
	}
	udp.readBatch = func(messages []ipv4.Message, flags int) (int, error) {
		if reads.Add(1)%2 == 1 {
			return 0, reset
		}
		return readBatch(messages, flags)
	}
	listener := nettest.Must(listenOn(udp, nettest.Must(endpoint.NewServer("", endpoint.Options{})), nil))
	t.Cleanup(func() { listener.Close() })

	for range 2 {
		conn := (&lanes.Dialer{Invite: listener.Address(), Connect: Connect}).Dial("")
		conn.WriteStream([]byte("hello"))
		nettest.Expect(t, nettest.Accept(t, listener), "hello")
	}
	if reads.Load() < 4 {
		t.Fatalf("only %d reads went through the failing socket", reads.Load())
	}
}

func TestNetworkThatIsDownCountsAsLoss(t *testing.T) {
	for errno, lasting := range map[syscall.Errno]bool{
		syscall.ENETUNREACH: false, syscall.EPERM: false, syscall.ENOBUFS: false, syscall.EMSGSIZE: true,
	} {
		if got := lastingWriteError(&net.OpError{Err: os.NewSyscallError("sendmsg", errno)}); (got != nil) != lasting {
			t.Errorf("%v became %v", errno, got)
		}
	}
}
