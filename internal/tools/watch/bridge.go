//go:build !js

package watch

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/coder/websocket"

	"github.com/lockstep/lockstep/internal/tools/web/page"
)

// What a page may ask of the parent.
const (
	actionReplay  = "replay"
	actionRepeat  = "repeat"
	actionRestart = "restart"
)

// The phases of a status.
const (
	phasePlaying   = "playing"
	phaseReplaying = "replaying"
	phaseEnded     = "ended"
	phaseStopped   = "stopped"
)

// A status is what the play page's bar shows. Its twin is in develop/watch.js.
type status struct {
	Phase             string
	Building          bool
	Build, Tick       int // the build that runs, and the tick at which it took over
	TookSeconds       float64
	Notes             []string
	BuildError, Crash *problem

	Replays       int
	ReplaySeconds float64
	CanRepeat     bool
}

type problem struct{ Title, Text string }

// A Bridge joins each open page to whichever child runs at the time.
type Bridge struct {
	actions chan string

	mu      sync.Mutex
	url     string // of the child's pages
	shown   status
	changed chan struct{} // closed when either of those changes
	seats   map[int]bool  // that pages hold
}

func newBridge() *Bridge {
	return &Bridge{actions: make(chan string, 1), changed: make(chan struct{}), seats: map[int]bool{}}
}

func (b *Bridge) point(url string) { b.change(func() { b.url = url }) }
func (b *Bridge) show(v status)    { b.change(func() { b.shown = v }) }

func (b *Bridge) change(apply func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	apply()
	close(b.changed)
	b.changed = make(chan struct{})
}

func (b *Bridge) now() (url string, shown status, changed <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.url, b.shown, b.changed
}

func (b *Bridge) heldSeats() []int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Collect(maps.Keys(b.seats))
}

// Play serves the play page. It keeps its seat from build to build.
func (b *Bridge) Play(ctx context.Context, link page.Link) error {
	b.mu.Lock()
	seat := 0
	for b.seats[seat] {
		seat++
	}
	b.seats[seat] = true
	b.mu.Unlock()
	defer func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.seats, seat)
	}()
	b.join(ctx, link, fmt.Sprint("link/play?seat=", seat), &playMemory{link: link, actions: b.actions})
	return nil
}

// Inspect serves the inspector.
func (b *Bridge) Inspect(ctx context.Context, link page.Link) error {
	b.join(ctx, link, "link/inspect", new(requestMemory))
	return nil
}

// join passes messages both ways until the page goes, a child turns it away, or ctx ends.
func (b *Bridge) join(ctx context.Context, link page.Link, path string, kept memory) {
	child := &childLink{}
	defer func() { child.close() }()
	for {
		url, shown, changed := b.now()
		if url != child.url {
			child.close()
			child = dialChild(ctx, url, path)
			for _, text := range kept.forNewChild() {
				child.send(ctx, text)
			}
		}
		kept.show(shown)
		if !pass(ctx, link, child, kept, changed) {
			return
		}
	}
}

// pass reports whether it stopped for a change.
func pass(ctx context.Context, link page.Link, child *childLink, kept memory, changed <-chan struct{}) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-changed:
			return true
		case text, open := <-link.Messages():
			if !open {
				return false
			}
			kept.fromPage(text)
			child.send(ctx, text)
		case m := <-child.messages:
			if m.kind == websocket.MessageBinary {
				link.SendPicture(m.data)
				continue
			}
			kept.answered()
			link.SendText(m.data)
			if bytes.HasPrefix(m.data, []byte(`{"Error":`)) {
				return false
			}
		}
	}
}

// A childLink is one page's connection to a child. Once that has gone it is silent, and drops what it is sent.
type childLink struct {
	url      string
	conn     *websocket.Conn
	messages chan message
	stop     func()
}

type message struct {
	kind websocket.MessageType
	data []byte
}

func dialChild(ctx context.Context, url, path string) *childLink {
	conn, _, err := websocket.Dial(ctx, url+path, nil)
	if err != nil {
		return &childLink{url: url}
	}
	conn.SetReadLimit(-1)
	ctx, stop := context.WithCancel(ctx)
	c := &childLink{url, conn, make(chan message), stop}
	go func() {
		for {
			kind, data, err := conn.Read(ctx)
			if err != nil {
				return
			}
			select {
			case c.messages <- message{kind, data}:
			case <-ctx.Done():
			}
		}
	}()
	return c
}

func (c *childLink) send(ctx context.Context, text []byte) {
	if c.conn != nil {
		// A child that hangs stops reading, and must not hold up the page.
		timely, cancel := context.WithTimeout(ctx, exitLimit)
		defer cancel()
		_ = c.conn.Write(timely, websocket.MessageText, text)
	}
}

func (c *childLink) close() {
	if c.conn != nil {
		c.stop()
		_ = c.conn.CloseNow()
	}
}
