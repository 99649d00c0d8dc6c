//go:build js

package jslink

import (
	"context"
	"errors"
	"io"
	"sync"
	"syscall/js"
	"time"
)

const (
	// The reader takes each message as it comes, so the inbox fills only if
	// the other side ignores flow control.
	inboxMessages   = 1024
	maxMessageBytes = 64 << 10

	maxBufferedBytes = 32 << 10
	drainPoll        = 5 * time.Millisecond
)

// A Socket is a WebSocket or an RTCDataChannel, which share their interface.
type Socket struct {
	handlers       Handlers
	inbox          chan []byte
	opened, closed chan struct{}
	closeOnce      sync.Once
}

// NewSocket takes over an object that is still opening.
func NewSocket(object js.Value) *Socket {
	s := &Socket{
		handlers: Handlers{Target: object},
		inbox:    make(chan []byte, inboxMessages),
		opened:   make(chan struct{}),
		closed:   make(chan struct{}),
	}
	object.Set("binaryType", "arraybuffer")
	markOpen := sync.OnceFunc(func() { close(s.opened) })
	s.handlers.On("open", func(js.Value) { markOpen() })
	s.handlers.On("close", func(js.Value) { s.Close() })
	s.handlers.On("message", func(event js.Value) {
		data := event.Get("data")
		if data.Type() != js.TypeObject || data.Get("byteLength").Int() > maxMessageBytes || len(s.inbox) == inboxMessages {
			s.Close()
			return
		}
		s.inbox <- Copy(nil, uint8Array.New(data))
	})
	return s
}

// AwaitOpen waits until messages can be sent.
func (s *Socket) AwaitOpen(ctx context.Context) error {
	select {
	case <-s.opened:
		return nil
	case <-s.closed:
		return errors.New("the browser could not connect")
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Send sends one message, once the browser's buffer has room.
func (s *Socket) Send(p []byte) error {
	object := s.handlers.Target
	for {
		select {
		case <-s.closed:
			return io.ErrClosedPipe
		default:
		}
		if state := object.Get("readyState"); !state.Equal(js.ValueOf(1)) && !state.Equal(js.ValueOf("open")) {
			return io.ErrClosedPipe
		}
		if object.Get("bufferedAmount").Int() <= maxBufferedBytes {
			return Try(func() { object.Call("send", Bytes(p)) })
		}
		time.Sleep(drainPoll)
	}
}

// Receive returns the next message.
func (s *Socket) Receive() ([]byte, error) {
	message, ok := <-s.inbox
	if !ok {
		return nil, io.EOF
	}
	return message, nil
}

// Close ends the socket. Messages that have arrived can still be received.
func (s *Socket) Close() {
	s.closeOnce.Do(func() {
		s.handlers.Release()
		s.handlers.Target.Call("close")
		close(s.closed)
		close(s.inbox)
	})
}
