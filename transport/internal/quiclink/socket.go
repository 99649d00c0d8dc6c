package quiclink

import (
	"errors"
	"net"
	"os"
	"syscall"
	"time"

	"golang.org/x/net/ipv4"
)

// retryPause keeps a socket that fails on every read from spinning.
const retryPause = time.Millisecond

// A socket hides passing errors from quic-go, which would otherwise end every
// connection on it: Windows reports one peer's ICMP reply as a failed read, and
// every system fails writes while a network is down.
type socket struct {
	*net.UDPConn
	readFrom  func([]byte) (int, net.Addr, error)
	readBatch func([]ipv4.Message, int) (int, error)
}

func newSocket(conn *net.UDPConn) *socket {
	return &socket{UDPConn: conn, readFrom: conn.ReadFrom, readBatch: ipv4.NewPacketConn(conn).ReadBatch}
}

func (s *socket) ReadFrom(p []byte) (int, net.Addr, error) {
	for failures := 0; ; failures++ {
		if n, from, err := s.readFrom(p); !retryRead(err, failures) {
			return n, from, err
		}
	}
}

func (s *socket) ReadBatch(messages []ipv4.Message, flags int) (int, error) {
	for failures := 0; ; failures++ {
		if n, err := s.readBatch(messages, flags); !retryRead(err, failures) {
			return n, err
		}
	}
}

func retryRead(err error, failures int) bool {
	if err == nil || errors.Is(err, net.ErrClosed) || errors.Is(err, os.ErrDeadlineExceeded) {
		return false
	}
	if failures > 100 {
		time.Sleep(retryPause)
	}
	return true
}

func (s *socket) WriteTo(p []byte, to net.Addr) (int, error) {
	_, err := s.UDPConn.WriteTo(p, to)
	return len(p), lastingWriteError(err)
}

func (s *socket) WriteMsgUDP(p, oob []byte, to *net.UDPAddr) (int, int, error) {
	_, _, err := s.UDPConn.WriteMsgUDP(p, oob, to)
	return len(p), len(oob), lastingWriteError(err)
}

// lastingWriteError keeps the errors that quic-go acts on, by sending smaller
// packets or turning off segmentation offload. Any other counts as a loss.
func lastingWriteError(err error) error {
	if err == nil {
		return nil
	}
	const windowsMessageSize = syscall.Errno(10040)
	for _, lasting := range []error{net.ErrClosed, syscall.EMSGSIZE, windowsMessageSize, syscall.EIO, syscall.EINVAL} {
		if errors.Is(err, lasting) {
			return err
		}
	}
	return nil
}
