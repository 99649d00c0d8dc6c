package lanes

import (
	"context"
	"io"
)

// Messages is a blocking channel of whole messages.
type Messages interface {
	// Send does not keep p.
	Send(p []byte) error

	// Receive's result is valid until the next call.
	Receive() ([]byte, error)
}

// StreamOf makes a Link's stream of reliable, ordered messages.
func StreamOf(messages Messages) io.ReadWriter { return &messageStream{messages: messages} }

type messageStream struct {
	messages Messages
	unread   []byte
}

func (s *messageStream) Read(p []byte) (n int, err error) {
	for len(s.unread) == 0 {
		s.unread, err = s.messages.Receive()
		if err != nil {
			return 0, err
		}
	}
	n = copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *messageStream) Write(p []byte) (int, error) {
	if err := s.messages.Send(p); err != nil {
		return 0, err
	}
	return len(p), nil
}

// DatagramsOf makes a Link's datagram lane of messages that may be lost.
func DatagramsOf(messages Messages) Datagrams { return messageDatagrams{messages} }

type messageDatagrams struct{ Messages }

func (d messageDatagrams) SendDatagram(p []byte) error { return d.Send(p) }

func (d messageDatagrams) ReceiveDatagram(context.Context) ([]byte, error) { return d.Receive() }
