package link

import (
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

// What one link may cost in one update.
const (
	maxDatagramsPerUpdate   = 512
	maxStreamBytesPerUpdate = 1 << 20
	maxMessagesPerUpdate    = 256
)

var errClosedHere = errors.New("closed")

// A Link is a connection with the framing and measurements that every use shares.
type Link struct {
	net   *Network
	Conn  transport.Conn // nil for a mesh peer that is reached only through others
	Local bool
	Inbox wire.Inbox
	Out   wire.Outbox

	// Limit gives the largest message of a kind that is expected now.
	Limit func(kind byte) int
	Fault error

	Opened      time.Duration
	Heard       time.Duration // anything, by any route
	HeardDirect time.Duration // a datagram, on conn
	Streamed    time.Duration // stream bytes
	SentAt      time.Duration
	deaf        bool // the other side does not hear this one directly

	Pings
	throttle  throttle
	throttled bool   // a player's keyframe is waiting to be sent
	receipted uint64 // bulk bytes

	budgetAt                   uint64
	datagrams, messages, bytes int
}

// Attach gives the link a connection, in place of one that has been closed.
func (l *Link) Attach(conn transport.Conn) {
	l.Conn, l.Fault = conn, nil
	_, l.Local = conn.(*pipe)
	if conn != nil && l.net.Notify != nil {
		conn.Notify(l.net.Notify)
	}
	l.Inbox.Trusted = l.Local
}

// Silence returns for how long nothing has been heard.
func (l *Link) Silence() time.Duration { return l.net.Now - max(l.Heard, l.Opened) }

// Err returns why the link is of no more use, or nil.
func (l *Link) Err() error {
	if l.Fault == nil && l.Conn != nil {
		return l.Conn.Err()
	}
	return l.Fault
}

// Fail marks the other side as breaking the protocol. Its owner drops the link.
func (l *Link) Fail(why string) {
	if l.Fault == nil {
		l.Fault = errors.New(why)
	}
}

func (l *Link) renewBudget() {
	if l.budgetAt != l.net.Updates {
		l.budgetAt, l.datagrams, l.messages, l.bytes = l.net.Updates, 0, 0, 0
	}
}

// NextDatagram returns a datagram that is valid until the next read on any link.
func (l *Link) NextDatagram() []byte {
	l.renewBudget()
	if l.Conn == nil || l.Fault != nil || l.datagrams == maxDatagramsPerUpdate {
		return nil
	}
	n := l.net
	size := l.Conn.ReceiveDatagram(n.buffer[:])
	if size == 0 {
		return nil
	}
	l.datagrams++
	l.Heard, l.HeardDirect = n.Now, n.Now
	if !l.Local {
		n.traffic.BytesReceived += int64(size)
		n.traffic.PacketsReceived++
	}
	return n.buffer[:size]
}

// NextMessage returns the next whole message on the stream, within this update's budget.
func (l *Link) NextMessage() (wire.Message, bool) {
	n := l.net
	for l.renewBudget(); l.Conn != nil && l.Fault == nil; {
		if l.messages == maxMessagesPerUpdate || l.bytes >= maxStreamBytesPerUpdate {
			n.Busy = true
			break
		}
		if l.Inbox.Ready() {
			m, ok, err := l.Inbox.Next(l.Limit)
			l.Fault, l.messages = err, l.messages+int(wire.Bit(ok))
			if ok && m.Kind == protocol.KindReceipt {
				Handle(l, m, func(r protocol.Receipt) { l.throttle.read(r, n.Now, n.Elapsed) })
				continue
			}
			if ok {
				return m, true
			}
		}
		size := l.Conn.ReadStream(n.buffer[:])
		if size == 0 {
			break
		}
		l.Inbox.Feed(n.buffer[:size])
		l.bytes += size
		l.Heard, l.Streamed = n.Now, n.Now
		if !l.Local {
			n.traffic.BytesReceived += int64(size)
		}
	}
	return wire.Message{}, false
}

// SendDatagram sends p at once, if there is a connection.
func (l *Link) SendDatagram(p []byte) {
	if l.Conn == nil {
		return
	}
	l.Conn.SendDatagram(p)
	if !l.Local {
		l.net.traffic.BytesSent += int64(len(p))
		l.net.traffic.PacketsSent++
	}
}

// Flush hands the transport as much of the stream as it and the throttle take.
func (l *Link) Flush() {
	if l.Conn == nil {
		return
	}
	if taken := l.Inbox.Bulk(); taken > l.receipted && !l.Local && !l.Out.Blocked() {
		l.receipted = taken
		l.Send(protocol.Marshal(protocol.KindReceipt, protocol.Receipt{Bytes: taken, Unread: l.net.Elapsed}))
	}
	if l.Out.Waiting() == 0 {
		return
	}
	bulk := maxStreamBytesPerUpdate
	if l.throttled {
		bulk = l.throttle.allowance()
	}
	n := l.Out.Flush(l.Conn.WriteStream, maxStreamBytesPerUpdate, bulk)
	if sent, more := l.Out.Bulk(); l.throttled {
		l.throttle.note(l.net.Now, sent)
		l.throttled = more
	}
	if l.Local || n >= maxStreamBytesPerUpdate {
		l.net.Busy = true
	}
	if !l.Local {
		l.net.traffic.BytesSent += int64(n)
	}
}

// Send queues a message ahead of any bulk.
func (l *Link) Send(m wire.Message) { l.Out.Add(wire.Urgent, m) }

// SendState queues a keyframe after the frames that lead from it. A player's upload
// is throttled, so that its inputs do not wait behind it.
func (l *Link) SendState(frames []framelog.Segment, head wire.Message, packed []byte, fromPlayer bool) {
	if fromPlayer && !l.Local && !l.throttled {
		sent, _ := l.Out.Bulk()
		l.throttled, l.throttle = true, throttle{sent: sent, taken: sent}
	}
	for _, s := range frames {
		l.Out.Add(wire.Bulk, s.Message)
	}
	l.Out.Add(wire.Bulk, head)
	l.Out.Add(wire.Bulk, wire.Message{Kind: protocol.KindPayload, Body: packed})
}

// Close sends what the transport takes at once, and ends the connection.
func (l *Link) Close(reason string) {
	if l.Conn != nil {
		l.Flush()
		l.Conn.Close(reason)
	}
	l.Conn, l.Fault, l.Inbox, l.Out = nil, errClosedHere, wire.Inbox{}, wire.Outbox{}
	l.throttle, l.receipted = throttle{}, 0
}

// Handle decodes m and passes it to act. A message that does not decode fails the link.
func Handle[T any](l *Link, m wire.Message, act func(T)) {
	var body T
	if l.decode(m, &body) {
		act(body)
	}
}

func (l *Link) decode(m wire.Message, body any) bool {
	err := codec.Unmarshal(m.Body, body)
	if err != nil {
		l.Fail(fmt.Sprintf("a message of kind %d is malformed", m.Kind))
	}
	return err == nil
}
