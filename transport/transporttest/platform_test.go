package transporttest_test

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/transporttest"
)

// A Platform joins sockets in memory.
type Platform struct {
	conns   []*Conn
	waiting []transport.Conn
	wake    func()
	flaw    func(*Conn) transport.Conn
}

type socket struct {
	far   *socket
	queue [][]byte
	err   error
}

func (s *socket) Send(message []byte, _ bool) {
	s.far.queue = append(s.far.queue, slices.Clone(message))
}
func (s *socket) Close()       { s.far.err = errors.New("hung up") }
func (s *socket) Err() error   { return s.err }
func (s *socket) User() string { return "user 7" }

func (s *socket) Receive() (message []byte) {
	if len(s.queue) > 0 {
		message, s.queue = s.queue[0], s.queue[1:]
	}
	return message
}

func (p *Platform) adopt(s *socket) transport.Conn {
	c := NewConn(s)
	p.conns = append(p.conns, c)
	if p.flaw != nil {
		return p.flaw(c)
	}
	return c
}

func (p *Platform) Dial(address string) transport.Conn {
	near := &socket{far: new(socket)}
	near.far.far = near
	if address != "" && address != p.Address() {
		near.err = &transport.RefusedError{Cause: errors.New("there is no such user")}
	} else {
		p.waiting = append(p.waiting, p.adopt(near.far))
		if p.wake != nil {
			p.wake()
		}
	}
	return p.adopt(near)
}

func (p *Platform) Accept() (conn transport.Conn) {
	if len(p.waiting) > 0 {
		conn, p.waiting = p.waiting[0], p.waiting[1:]
	}
	return conn
}

func (p *Platform) Address() string    { return "user 1" }
func (p *Platform) Notify(wake func()) { p.wake = wake }
func (p *Platform) Close() error       { return nil }

func (p *Platform) Pump() {
	for _, c := range p.conns {
		c.Pump()
	}
}

func TestConformance(t *testing.T) {
	transporttest.Run(t, func(*testing.T) transporttest.Pair {
		platform := new(Platform)
		return transporttest.Pair{Listener: platform, Dialer: platform, Pump: platform.Pump}
	})
}

// These are the mistakes that a platform of messages invites.
type (
	dropsRestOfMessage struct{ *Conn }
	shortensReason     struct{ *Conn }
	endsEarly          struct{ *Conn }
	neverWakes         struct{ *Conn }
	stallsDatagrams    struct{ *Conn }
	shortensDatagrams  struct{ *Conn }
)

func (c dropsRestOfMessage) ReadStream(p []byte) int {
	all := make([]byte, len(c.stream))
	return copy(p, all[:c.Conn.ReadStream(all)])
}

func (c shortensReason) Close(reason string) { c.Conn.Close(reason[:min(len(reason), 128)]) }
func (c endsEarly) Err() error               { return c.err }
func (neverWakes) Notify(func())             {}

func (c stallsDatagrams) ReceiveDatagram(p []byte) int {
	if len(c.stream) > windowBytes/2 {
		return 0
	}
	return c.Conn.ReceiveDatagram(p)
}

func (c shortensDatagrams) SendDatagram(p []byte) { c.Conn.SendDatagram(p[:min(len(p), 1024)]) }

func TestEachMistakeFailsItsCheck(t *testing.T) {
	for check, flaw := range map[string]func(*Conn) transport.Conn{
		"StreamCanBeReadAByteAtATime":             func(c *Conn) transport.Conn { return dropsRestOfMessage{c} },
		"LongestReasonArrivesWhole":               func(c *Conn) transport.Conn { return shortensReason{c} },
		"CloseDeliversQueuedBytesThenTheReason":   func(c *Conn) transport.Conn { return endsEarly{c} },
		"NotifyReportsEachKindOfNews":             func(c *Conn) transport.Conn { return neverWakes{c} },
		"NothingBlocksWhenTheOtherSideNeverReads": func(c *Conn) transport.Conn { return stallsDatagrams{c} },
		"DatagramsKeepTheirBytesAndBounds":        func(c *Conn) transport.Conn { return shortensDatagrams{c} },
	} {
		synctest.Test(t, func(t *testing.T) {
			failed := transporttest.Failures(t, func() transporttest.Pair {
				platform := &Platform{flaw: flaw}
				return transporttest.Pair{Listener: platform, Dialer: platform, Pump: platform.Pump}
			})
			if !slices.Contains(failed, check) {
				t.Errorf("%s passed; only %v failed", check, failed)
			}
		})
	}
}
