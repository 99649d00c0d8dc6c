// Package relaywire is what a relay and its clients say around a match.
//
// The service parameter of an invite is KIND[:PASS[:ARGUMENT]]. The stream then
// carries messages: two bytes of length, little-endian, and KIND?QUERY in URL
// encoding. Unknown fields, and a client's unknown kinds, are ignored, so either
// side can grow. docs/relay-protocol.md lists them.
package relaywire

import (
	"encoding/binary"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/transport"
)

const (
	maxMessageBytes = 60 << 10
	maxUnsentBytes  = 128 << 10
	lengthBytes     = 2
)

// The errors of a Pipe.
var (
	ErrMalformed = errors.New("a message is malformed")
	ErrUnread    = errors.New("messages are not being read")
)

// A Message is a kind and its fields.
type Message struct {
	Kind string
	url.Values
}

// New makes a message from alternating keys and values.
func New(kind string, fields ...string) Message {
	m := Message{Kind: kind, Values: url.Values{}}
	for pair := range slices.Chunk(fields, 2) {
		m.Add(pair[0], pair[1])
	}
	return m
}

// Parse reverses String.
func Parse(text string) (Message, error) {
	kind, query, _ := strings.Cut(text, "?")
	values, err := url.ParseQuery(query)
	if err != nil || kind == "" {
		return Message{}, ErrMalformed
	}
	return Message{Kind: kind, Values: values}, nil
}

func (m Message) String() string { return m.Kind + "?" + m.Encode() }

// Int reads a number, which is 0 if it is absent or malformed.
func (m Message) Int(key string) int {
	n, err := strconv.ParseInt(m.Get(key), 10, 32)
	if err != nil {
		return 0
	}
	return int(n)
}

// Bool reads a flag.
func (m Message) Bool(key string) bool { return m.Get(key) == "true" }

// Nested reads the messages in a field, and skips any that is malformed.
func (m Message) Nested(key string) (nested []Message) {
	for _, text := range m.Values[key] {
		if inner, err := Parse(text); err == nil {
			nested = append(nested, inner)
		}
	}
	return nested
}

// A Pipe carries messages on a connection's stream. It never reads past a
// message's end, so the stream can go on to another use.
type Pipe struct {
	Conn transport.Conn

	partial, unsent []byte
	err             error
}

// Send queues m. Flush sends what did not fit at once.
func (p *Pipe) Send(m Message) {
	switch text := m.String(); {
	case len(text) > maxMessageBytes:
		p.err = ErrMalformed
	case len(p.unsent) > maxUnsentBytes:
		p.err = ErrUnread
	default:
		p.unsent = appendText(p.unsent, text)
		p.Flush()
	}
}

func appendText(to []byte, text string) []byte {
	return append(binary.LittleEndian.AppendUint16(to, uint16(len(text))), text...)
}

// Flush hands waiting bytes to the connection.
func (p *Pipe) Flush() {
	if len(p.unsent) > 0 {
		p.unsent = p.unsent[p.Conn.WriteStream(p.unsent):]
	}
}

// Receive returns the next message, if it has all arrived.
func (p *Pipe) Receive() (Message, bool) {
	if p.err != nil || !p.fill(lengthBytes) {
		return Message{}, false
	}
	size := int(binary.LittleEndian.Uint16(p.partial))
	if size > maxMessageBytes {
		p.err = ErrMalformed
	}
	if p.err != nil || !p.fill(lengthBytes+size) {
		return Message{}, false
	}
	var m Message
	m, p.err = Parse(string(p.partial[lengthBytes:]))
	p.partial = p.partial[:0]
	return m, p.err == nil
}

func (p *Pipe) fill(size int) bool {
	for have := len(p.partial); have < size; have = len(p.partial) {
		p.partial = slices.Grow(p.partial, size-have)
		n := p.Conn.ReadStream(p.partial[have:size])
		if n == 0 {
			return false
		}
		p.partial = p.partial[:have+n]
	}
	return true
}

// Err is the pipe's own error, or else the connection's.
func (p *Pipe) Err() error {
	if p.err != nil {
		return p.err
	}
	return p.Conn.Err()
}
