// Package lanes turns a blocking link into a polled transport.Conn. Every real
// transport is a Link; the buffers, flow control and closing are here.
//
// A link's reliable stream carries frames:
//
//	kind (1 byte) | length (2 bytes, little-endian, at most 4,096) | payload
//
//	1 open      the dialler's first frame: its target
//	2 data      stream bytes
//	3 datagram  one datagram, where the link has no lane for them
//	4 credit    no payload: the sender may send 32 KB more data
//	5 close     the last frame: the reason
//
// Each side starts with 256 KB of credit. Since data never exceeds its credit,
// the receiver always has room and never stops reading, so datagrams and the
// reason for closing get through even when the stream is left unread. It also
// bounds a browser's WebSocket, which has no back-pressure of its own.
package lanes

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

type frameKind byte

const (
	openFrame frameKind = iota + 1
	dataFrame
	datagramFrame
	creditFrame
	closeFrame
)

const (
	headerBytes     = 3
	maxPayloadBytes = 4096
	creditBytes     = 32 << 10

	// WindowBytes is the most that a Conn holds of unread stream data.
	WindowBytes = 8 * creditBytes
)

var errProtocol = errors.New("the other side does not speak this transport's protocol")

func appendFrame(to []byte, kind frameKind, payload []byte) []byte {
	to = binary.LittleEndian.AppendUint16(append(to, byte(kind)), uint16(len(payload)))
	return append(to, payload...)
}

type frameReader struct {
	from    io.Reader
	header  [headerBytes]byte
	payload []byte
}

// next returns a payload that is valid until the next call.
func (r *frameReader) next() (frameKind, []byte, error) {
	if _, err := io.ReadFull(r.from, r.header[:]); err != nil {
		return 0, nil, err
	}
	kind, size := frameKind(r.header[0]), int(binary.LittleEndian.Uint16(r.header[1:]))
	if kind < openFrame || kind > closeFrame || size > maxPayloadBytes {
		return 0, nil, errProtocol
	}
	r.payload = slices.Grow(r.payload[:0], size)[:size]
	_, err := io.ReadFull(r.from, r.payload)
	return kind, r.payload, err
}
