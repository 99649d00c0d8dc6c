//go:build !js

package web

import (
	"bytes"
	"context"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/lockstep/lockstep/internal/tools/web/page"
)

const (
	maxMessageBytes = 64 << 10

	// writeTimeout is how long a page may leave its socket full.
	writeTimeout = 30 * time.Second

	// farewellTimeout is how long a closing session waits for its last
	// messages to go out.
	farewellTimeout = time.Second
)

type seatKey struct{}

// AskedSeat returns the seat that a session's page asked for, with ?seat= in its link.
func AskedSeat(ctx context.Context) (seat int, asked bool) {
	seat, asked = ctx.Value(seatKey{}).(int)
	return seat, asked
}

// runSession upgrades a request and runs a session on it.
func (s *Server) runSession(ctx context.Context, w http.ResponseWriter, r *http.Request, session Session) {
	s.sessions.Add(1)
	defer s.sessions.Done()
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	default:
		http.Error(w, "Too many pages are open.", http.StatusServiceUnavailable)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	conn.SetReadLimit(maxMessageBytes)

	alive, kill := context.WithCancel(context.Background())
	link := &socket{conn: conn, incoming: make(chan []byte, 64), outgoing: make(chan message, 64)}
	var pumps sync.WaitGroup
	pumps.Go(func() { link.read(alive) })
	pumps.Go(func() {
		link.write(alive)
		kill()
	})
	// A session may be stuck sending to a page that has stopped reading.
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(farewellTimeout, kill) })
	defer stop()

	if seat, err := strconv.ParseUint(r.URL.Query().Get("seat"), 10, 8); err == nil {
		ctx = context.WithValue(ctx, seatKey{}, int(seat))
	}
	if err := session(ctx, link); err != nil {
		page.Fail(link, err)
	}
	close(link.outgoing)
	timer := time.AfterFunc(farewellTimeout, kill)
	defer timer.Stop()
	pumps.Wait()
}

// A socket is a page.Link over a WebSocket. Writing has a goroutine of its own,
// so that a large picture never holds up a tick.
type socket struct {
	conn     *websocket.Conn
	incoming chan []byte
	outgoing chan message
}

type message struct {
	kind websocket.MessageType
	data []byte
}

func (s *socket) Messages() <-chan []byte { return s.incoming }

func (s *socket) SendText(text []byte) {
	s.outgoing <- message{websocket.MessageText, bytes.Clone(text)}
}

func (s *socket) SendPicture(picture []byte) {
	s.outgoing <- message{websocket.MessageBinary, bytes.Clone(picture)}
}

func (s *socket) read(ctx context.Context) {
	defer close(s.incoming)
	for {
		_, data, err := s.conn.Read(ctx)
		if err != nil {
			return
		}
		select {
		case s.incoming <- data:
		case <-ctx.Done():
			return
		}
	}
}

// write sends until outgoing is closed. After a failure, which closes the
// connection, it only drains.
func (s *socket) write(ctx context.Context) {
	for m := range s.outgoing {
		timely, cancel := context.WithTimeout(ctx, writeTimeout)
		if s.conn.Write(timely, m.kind, m.data) != nil {
			s.conn.CloseNow() //nolint:errcheck // the connection is broken already
		}
		cancel()
	}
	s.conn.Close(websocket.StatusNormalClosure, "")
}
