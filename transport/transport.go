package transport

// MaxDatagramBytes is the largest datagram that the engine sends, and the
// least that a transport must carry.
const MaxDatagramBytes = 1100

// A Conn is one connection with two lanes: datagrams, which may be lost,
// repeated or reordered but never altered, and a reliable byte stream.
//
// No method blocks, keeps the slice that it is given, or allocates in steady
// use. One goroutine at a time calls them. A Conn is usable as soon as it is
// dialled: stream bytes wait for the handshake, and datagrams may be dropped.
type Conn interface {
	// SendDatagram queues p. When the queue is full the oldest is dropped.
	SendDatagram(p []byte)

	// ReceiveDatagram moves the next datagram into p, which holds at least
	// MaxDatagramBytes, and returns its length, or 0 if none is waiting.
	ReceiveDatagram(p []byte) int

	// WriteStream queues as much of p as its bounded buffer takes, and
	// returns how much that was. Datagrams go ahead of stream bytes.
	WriteStream(p []byte) int

	// ReadStream moves waiting stream bytes into p and returns their count.
	ReadStream(p []byte) int

	// Err is nil while the connection is opening or open, and also for as
	// long as stream bytes that arrived before its end are unread. After the
	// other side's Close it is a *ClosedError.
	Err() error

	// Notify sets a function to call, from any goroutine, when there may be
	// something new to read, room to write, or an error. It must not block.
	Notify(wake func())

	// Info describes the other side.
	Info() Info

	// Close ends the connection. Stream bytes already queued are still
	// delivered if the network allows it within a few seconds. The reason,
	// which may be empty, reaches the other side.
	Close(reason string)
}

// Info describes the other side of a Conn.
type Info struct {
	// Remote is its network address, for logs and per-address limits.
	Remote string

	// Target is what the dialler asked for, on an accepted Conn: the path and
	// query of its invite, which name the game, the room and any ticket.
	Target string
}

// A Dialer opens connections.
type Dialer interface {
	// Dial returns at once; a failure shows in the Conn's Err. The empty
	// address means the one that the Dialer was made for. Any other is what
	// another peer's Listener gave as its Address, and is not to be trusted.
	Dial(address string) Conn
}

// A Listener accepts connections. No method blocks for the network.
type Listener interface {
	// Accept returns the next new connection, or nil if none is waiting.
	Accept() Conn

	// Address is what another peer passes to Dial to reach this Listener,
	// with whatever it needs to authenticate it. It is at most 512 bytes.
	Address() string

	// Notify sets a function to call, from any goroutine, when a connection
	// may be waiting. It must not block.
	Notify(wake func())

	// Close stops accepting. Connections that were closed before it still
	// deliver their last bytes; Close may wait a moment for that.
	Close() error
}

// A ClosedError says that the other side closed the connection.
type ClosedError struct {
	// Reason is the other side's text, and is not to be trusted.
	Reason string
}

func (e *ClosedError) Error() string {
	if e.Reason == "" {
		return "closed by the other side"
	}
	return "closed by the other side: " + e.Reason
}

// A RefusedError says that dialling again will not help: the invite is
// malformed, the certificate is wrong, or the service turned the caller away.
// The engine retries after any other error.
type RefusedError struct {
	Cause error
}

func (e *RefusedError) Error() string { return e.Cause.Error() }

func (e *RefusedError) Unwrap() error { return e.Cause }
