package lanes

import (
	"errors"
	"sync"
	"time"

	"github.com/lockstep/lockstep/transport"
)

const maxWaitingConns = 1024

// A Listener implements transport.Listener over the links given to Serve.
type Listener struct {
	// Invite gives the result of Address.
	Invite func() string

	// Secret, if not nil, is asked of every caller.
	Secret *Secret

	// OpenTimeout bounds the wait for a link's first frame.
	OpenTimeout time.Duration

	// Stop stops new links from arriving.
	Stop func() error

	// Release, if not nil, frees what open connections need, such as a shared
	// socket. It is called after Stop, once they have all ended.
	Release func()

	conns group

	mu      sync.Mutex
	waiting []*Conn
	wake    func()
	closed  bool
}

// Serve takes over a link that has just opened, and returns when it ends.
func (l *Listener) Serve(link *Link) {
	c := newConn(transport.Info{Remote: link.Remote})
	l.conns.add(c)
	l.conns.abortAtEnd(c, link)

	timeout := time.AfterFunc(l.OpenTimeout, c.end)
	kind, target, err := (&frameReader{from: link.Stream}).next()
	timeout.Stop()
	if err != nil || kind != openFrame {
		c.fail(errProtocol)
		return
	}
	defer c.run(link)
	asked, invited := l.Secret.check(string(target))
	if !invited {
		c.Close(ErrUninvited.Reason())
		return
	}
	c.info.Target = asked
	if link.Opened != nil {
		link.Opened()
	}
	if err := l.offer(c); err != nil {
		c.Close(err.Error())
	}
}

// DropSecret is for an owner that admits callers by means of its own. It takes
// the secret out of the Address too.
func (l *Listener) DropSecret() { l.Secret.drop() }

var (
	errListenerClosed = errors.New("the server is no longer listening")
	errBacklog        = errors.New("the server has too many connections waiting")
)

func (l *Listener) offer(c *Conn) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return errListenerClosed
	}
	if len(l.waiting) >= maxWaitingConns {
		return errBacklog
	}
	l.waiting = append(l.waiting, c)
	if l.wake != nil {
		go l.wake()
	}
	return nil
}

// Accept implements transport.Listener.
func (l *Listener) Accept() transport.Conn {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == 0 {
		return nil
	}
	c := l.waiting[0]
	l.waiting[0], l.waiting = nil, l.waiting[1:]
	return c
}

// Address implements transport.Listener.
func (l *Listener) Address() string { return l.Invite() }

// Notify implements transport.Listener.
func (l *Listener) Notify(wake func()) {
	l.mu.Lock()
	l.wake = wake
	l.mu.Unlock()
	if wake != nil {
		wake()
	}
}

// Close implements transport.Listener.
func (l *Listener) Close() error {
	l.mu.Lock()
	waiting, again := l.waiting, l.closed
	l.waiting, l.closed = nil, true
	l.mu.Unlock()
	if again {
		return nil
	}
	for _, c := range waiting {
		c.Close(errListenerClosed.Error())
	}
	err := l.Stop()
	open := l.conns.awaitClosing()
	release := func() {
		for _, c := range open {
			<-c.released
		}
		l.Release()
	}
	switch {
	case l.Release == nil:
	case len(open) == 0:
		release()
	default:
		go release()
	}
	return err
}
