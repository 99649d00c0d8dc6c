package relaywire

import (
	"context"
	"errors"
	"time"

	"github.com/lockstep/lockstep/transport"
)

const (
	// rejoinTime matches the time for which a relay keeps a silent guest's place.
	rejoinTime = time.Minute

	reconnectPause = 200 * time.Millisecond
	queuedMessages = 64
)

var errSilent = errors.New("the relay has stopped answering")

// A Session is a lasting exchange of messages with a room, which reconnects
// when the connection drops or the room moves.
type Session struct {
	Router *Router

	// OnDrop, if set before Run, is called whenever a connection has ended.
	OnDrop func()
	// Held, if set before Run, keeps what is sent waiting for as long as it reports true.
	Held func() bool

	kind   string
	handle func(*Pipe, Message)
	outbox chan Message
}

// NewSession returns a session for one kind of service. Run passes each message
// to handle, starting with each connection's Welcome.
func NewSession(router *Router, kind string, handle func(*Pipe, Message)) *Session {
	return &Session{Router: router, kind: kind, handle: handle, outbox: make(chan Message, queuedMessages)}
}

// Aim has the next Run go to another room, as a newcomer.
func (s *Session) Aim(kind, room string) {
	s.kind = kind
	s.Router.mu.Lock()
	defer s.Router.mu.Unlock()
	s.Router.room.Room, s.Router.pass = room, ""
	for i := range s.Router.nodes {
		s.Router.nodes[i].Room = room
	}
}

// Send queues m. A message that is in flight when the connection drops is lost.
func (s *Session) Send(m Message) error {
	if len(m.String()) > maxMessageBytes {
		return &transport.RefusedError{Code: "request", Cause: errors.New("the request is too long")}
	}
	select {
	case s.outbox <- m:
		return nil
	default:
		return errors.New("too many requests are waiting")
	}
}

// Run returns when ctx ends, which gives up the place in the room, or when the
// room refuses us or cannot be found.
func (s *Session) Run(ctx context.Context) error {
	for giveUp := time.Now(); ; {
		pipe, welcome, err := s.Router.Open(ctx, s.kind, "")
		if err == nil {
			s.handle(pipe, welcome)
			err = s.converse(ctx, pipe)
			s.Router.Follow(err)
			if s.OnDrop != nil {
				s.OnDrop()
			}
			giveUp = time.Now().Add(rejoinTime)
		}
		if _, refused := errors.AsType[*transport.RefusedError](err); refused || ctx.Err() != nil || time.Now().After(giveUp) {
			return err
		}
		time.Sleep(reconnectPause)
	}
}

func (s *Session) converse(ctx context.Context, pipe *Pipe) error {
	defer pipe.Conn.Close("")
	wake := make(chan struct{}, 1)
	pipe.Conn.Notify(Waker(wake))
	silence := time.NewTimer(Silence)
	defer silence.Stop()
	for {
		for m, ok := pipe.Receive(); ok; m, ok = pipe.Receive() {
			silence.Reset(Silence)
			switch m.Kind {
			case Ping:
				pipe.Send(m)
			case Nodes:
				s.Router.Hear(m)
			default:
				s.handle(pipe, m)
			}
		}
		pipe.Flush()
		if pipe.Err() != nil {
			return pipe.Err()
		}
		outbox := s.outbox
		if s.Held != nil && s.Held() {
			outbox = nil
		}
		select {
		case <-wake:
		case m := <-outbox:
			pipe.Send(m)
		case <-silence.C:
			return errSilent
		case <-ctx.Done():
			for len(s.outbox) > 0 {
				pipe.Send(<-s.outbox)
			}
			pipe.Conn.Close(Leaving)
			return ctx.Err()
		}
	}
}
