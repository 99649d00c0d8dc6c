package engine

import (
	"errors"
	"time"

	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

// What one link may cost in one update.
const (
	maxDatagramsPerUpdate   = 512
	maxStreamBytesPerUpdate = 1 << 20
	maxMessagesPerUpdate    = 256
)

// never is a time long before any other.
const never = -1000 * time.Hour

var errClosedHere = errors.New("closed")

// A link is a connection with the framing and measurements that every use shares.
type link struct {
	node  *Node
	conn  transport.Conn // nil for a mesh peer that is reached only through others
	local bool
	inbox wire.Inbox
	out   wire.Outbox

	// limit gives the largest message of a kind that is expected now.
	limit func(kind byte) int
	fault error

	opened      time.Duration
	heard       time.Duration // anything, by any route
	heardDirect time.Duration // a datagram, on conn
	streamed    time.Duration // stream bytes
	sentAt      time.Duration
	deaf        bool // the other side does not hear this one directly

	probe
	throttle  throttle
	throttled bool   // a player's keyframe is waiting to be sent
	receipted uint64 // bulk bytes

	budgetAt                   uint64
	datagrams, messages, bytes int
}

func (n *Node) newLink(conn transport.Conn) *link {
	l := &link{node: n, opened: n.now, heard: never, heardDirect: never, streamed: never, sentAt: never, limit: smallOnly}
	l.reset()
	l.attach(conn)
	return l
}

func (l *link) attach(conn transport.Conn) {
	l.conn, l.fault = conn, nil
	_, l.local = conn.(*pipe)
	if conn != nil && l.node.Wake != nil {
		conn.Notify(l.node.wake)
	}
	l.inbox.Trusted = l.local
}

func (l *link) silence() time.Duration { return l.node.now - max(l.heard, l.opened) }

func (l *link) err() error {
	if l.fault == nil && l.conn != nil {
		return l.conn.Err()
	}
	return l.fault
}

// fail marks the other side as breaking the protocol. Its owner drops the link.
func (l *link) fail(why string) {
	if l.fault == nil {
		l.fault = errors.New(why)
	}
}

func (l *link) renewBudget() {
	if l.budgetAt != l.node.updates {
		l.budgetAt, l.datagrams, l.messages, l.bytes = l.node.updates, 0, 0, 0
	}
}

// nextDatagram returns a datagram that is valid until the next read on any link.
func (l *link) nextDatagram() []byte {
	l.renewBudget()
	if l.conn == nil || l.fault != nil || l.datagrams == maxDatagramsPerUpdate {
		return nil
	}
	n := l.node
	size := l.conn.ReceiveDatagram(n.buffer[:])
	if size == 0 {
		return nil
	}
	l.datagrams++
	l.heard, l.heardDirect = n.now, n.now
	if !l.local {
		n.stats.BytesReceived += int64(size)
		n.stats.PacketsReceived++
	}
	return n.buffer[:size]
}

func (l *link) nextMessage() (wire.Message, bool) {
	n := l.node
	for l.renewBudget(); l.conn != nil && l.fault == nil; {
		if l.messages == maxMessagesPerUpdate || l.bytes >= maxStreamBytesPerUpdate {
			n.busy = true
			break
		}
		if l.inbox.Ready() {
			m, ok, err := l.inbox.Next(l.limit)
			l.fault, l.messages = err, l.messages+int(flag(ok))
			if ok && m.Kind == kindReceipt {
				handle(l, m, func(r receipt) { l.throttle.read(r, n.now, n.elapsed) })
				continue
			}
			if ok {
				return m, true
			}
		}
		size := l.conn.ReadStream(n.buffer[:])
		if size == 0 {
			break
		}
		l.inbox.Feed(n.buffer[:size])
		l.bytes += size
		l.heard, l.streamed = n.now, n.now
		if !l.local {
			n.stats.BytesReceived += int64(size)
		}
	}
	return wire.Message{}, false
}

func (l *link) sendDatagram(p []byte) {
	if l.conn == nil {
		return
	}
	l.conn.SendDatagram(p)
	if !l.local {
		l.node.stats.BytesSent += int64(len(p))
		l.node.stats.PacketsSent++
	}
}

func (l *link) send(m wire.Message) { l.out.Add(wire.Urgent, m) }

func (l *link) flush() {
	if l.conn == nil {
		return
	}
	if taken := l.inbox.Bulk(); taken > l.receipted && !l.local && !l.out.Blocked() {
		l.receipted = taken
		l.send(message(kindReceipt, receipt{taken, l.node.elapsed}))
	}
	if l.out.Waiting() == 0 {
		return
	}
	bulk := maxStreamBytesPerUpdate
	if l.throttled {
		bulk = l.throttle.allowance()
	}
	n := l.out.Flush(l.conn.WriteStream, maxStreamBytesPerUpdate, bulk)
	if sent, more := l.out.Bulk(); l.throttled {
		l.throttle.note(l.node.now, sent)
		l.throttled = more
	}
	if l.local || n >= maxStreamBytesPerUpdate {
		l.node.busy = true
	}
	if !l.local {
		l.node.stats.BytesSent += int64(n)
	}
}

// close sends what the transport takes at once, and ends the connection.
func (l *link) close(reason string) {
	if l.conn != nil {
		l.flush()
		l.conn.Close(reason)
	}
	l.conn, l.fault, l.inbox, l.out = nil, errClosedHere, wire.Inbox{}, wire.Outbox{}
	l.throttle, l.receipted = throttle{}, 0
}
