package relaywire

import (
	"encoding/binary"
	"math"

	"github.com/lockstep/lockstep/transport"
)

// After its Welcome, the relay's side of a Routed stream is a series of runs,
// so that it can still send messages during the match:
//
//	length (2 bytes, little-endian) | that many bytes of the match
//	0      (2 bytes)                | a message
//
// The client's side is the match's bytes alone.

// A RunWriter is the relay's end of a Routed connection.
type RunWriter struct {
	transport.Conn

	// unsent is a length or a message, owed is what is left of the run that
	// follows it, and next is a message that waits for the end of that run.
	unsent, next []byte
	owed         int
}

// Tell sends m between two runs, in place of any message that is still waiting.
func (w *RunWriter) Tell(m Message) {
	w.next = appendText(make([]byte, lengthBytes), m.String())
	w.Flush()
}

// Flush sends what of our own is waiting, and reports whether a run may go on.
func (w *RunWriter) Flush() bool {
	if w.owed == 0 && len(w.unsent) == 0 {
		w.unsent, w.next = append(w.unsent, w.next...), nil
	}
	if len(w.unsent) > 0 {
		w.unsent = append(w.unsent[:0], w.unsent[w.Conn.WriteStream(w.unsent):]...)
	}
	return len(w.unsent) == 0
}

// WriteStream implements transport.Conn.
func (w *RunWriter) WriteStream(p []byte) (taken int) {
	for w.Flush() && taken < len(p) {
		if w.owed == 0 {
			w.owed = min(len(p)-taken, math.MaxUint16)
			w.unsent = binary.LittleEndian.AppendUint16(w.unsent, uint16(w.owed))
			continue
		}
		n := w.Conn.WriteStream(p[taken:min(len(p), taken+w.owed)])
		if n == 0 {
			break
		}
		taken, w.owed = taken+n, w.owed-n
	}
	return taken
}

// ReadRuns returns the client's end of a Routed connection. Its ReadStream
// passes the relay's messages to handle.
func ReadRuns(conn transport.Conn, handle func(Message)) transport.Conn {
	return &runReader{Conn: conn, pipe: Pipe{Conn: conn}, handle: handle}
}

type runReader struct {
	transport.Conn
	pipe      Pipe
	handle    func(Message)
	owed      int
	inMessage bool
}

func (r *runReader) ReadStream(p []byte) (read int) {
	for read < len(p) {
		switch {
		case r.owed > 0:
			n := r.Conn.ReadStream(p[read:min(len(p), read+r.owed)])
			if n == 0 {
				return read
			}
			read, r.owed = read+n, r.owed-n
		case r.inMessage:
			m, ok := r.pipe.Receive()
			if !ok {
				return read
			}
			r.inMessage = false
			r.handle(m)
		case r.pipe.fill(lengthBytes):
			r.owed = int(binary.LittleEndian.Uint16(r.pipe.partial))
			r.pipe.partial, r.inMessage = r.pipe.partial[:0], r.owed == 0
		default:
			return read
		}
	}
	return read
}

func (r *runReader) Err() error { return r.pipe.Err() }
