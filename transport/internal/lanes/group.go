package lanes

import (
	"context"
	"sync"
	"time"
)

// closeWait is how long a Dialer or Listener waits for goodbyes to be heard.
const closeWait = time.Second

// A group is the connections of one Dialer or Listener that still hold a link.
type group struct {
	mu    sync.Mutex
	conns map[*Conn]struct{}
}

func (g *group) add(c *Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.conns == nil {
		g.conns = map[*Conn]struct{}{}
	}
	g.conns[c] = struct{}{}
}

func (g *group) release(c *Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.conns, c)
	close(c.released)
}

// abortAtEnd ties the link to the life of c.
func (g *group) abortAtEnd(c *Conn, link *Link) {
	context.AfterFunc(c.life, func() {
		link.Abort()
		g.release(c)
	})
}

func (g *group) members() []*Conn {
	g.mu.Lock()
	defer g.mu.Unlock()
	conns := make([]*Conn, 0, len(g.conns))
	for c := range g.conns {
		conns = append(conns, c)
	}
	return conns
}

// awaitClosing waits for the members that have ended to let go of their links,
// and gives up on those that take too long. It returns the other members.
func (g *group) awaitClosing() (open []*Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), closeWait)
	defer cancel()
	for _, c := range g.members() {
		if !c.ended() {
			open = append(open, c)
			continue
		}
		select {
		case <-c.released:
		case <-ctx.Done():
			c.end()
		}
	}
	return open
}
