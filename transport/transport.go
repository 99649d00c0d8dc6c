package transport

const (
	// MaxDatagramBytes is the largest datagram that the engine sends, and the
	// least that a transport must carry.
	MaxDatagramBytes = 1100

	// MaxReasonBytes is the longest reason for closing that a transport must
	// carry whole. It may shorten a longer one.
	MaxReasonBytes = 1024
)

// A Conn is one connection with two lanes: datagrams, which may be lost,
// repeated or reordered but never altered, and a reliable byte stream.
//
// No method blocks, keeps the slice that it is given, or allocates in steady
// use. One goroutine at a time calls them. A Conn is usable as soon as it is
// dialled: stream bytes wait for the handshake, and datagrams may be dropped.
type Conn interface {
	// SendDatagram queues p, which has 1 to MaxDatagramBytes bytes. When the
	// queue is full the oldest is dropped.
	SendDatagram(p []byte)

	// ReceiveDatagram moves the next datagram into p, which holds at least
	// MaxDatagramBytes, and returns its length, or 0 if none is waiting.
	ReceiveDatagram(p []byte) int

	// WriteStream queues as much of p as its bounded buffer takes, and
	// returns how much that was. Datagrams go ahead of stream bytes.
	WriteStream(p []byte) int

	// ReadStream moves waiting stream bytes into p and returns their count.
	// Those that do not fit wait for the next call.
	ReadStream(p []byte) int

	// Err is nil while the connection is opening or open, and also for as
	// long as stream bytes that arrived before its end are unread. After the
	// other side's Close it is a *ClosedError, and after our own it is not nil.
	Err() error

	// Notify sets a function to call, from any goroutine, when there may be
	// something new to read, room to write, or an error. It replaces any
	// earlier one. The function must not block, or call the Conn.
	Notify(wake func())

	// Info describes the other side.
	Info() Info

	// Close ends the connection. Stream bytes already queued are still
	// delivered if the network allows it within a few seconds. The reason,
	// which may be empty, reaches the other side. Later calls do nothing.
	Close(reason string)
}

// Info describes the other side of a Conn.
type Info struct {
	// Remote is its network address or user id, for logs and per-address
	// limits. It is not empty on an accepted Conn.
	Remote string

	// Target is what the dialler asked for, on an accepted Conn: the path and
	// query of its invite, which name the game, the room and any ticket, but
	// not the secret. Only package relay needs it.
	Target string

	// Player is whom the other side's ticket names, on a Conn that was accepted
	// by way of a relay that has checked it. A match gives a player one seat,
	// and keeps out one that it has kicked.
	Player string
	// Seat and Team are set if that ticket gives them. A Seat of -1 is a spectator's.
	Seat, Team *int
	// Renewed says that the ticket is enough for its player to return to a seat,
	// without the seat's token.
	Renewed bool
}

// A Dialer opens connections. A peer calls it, and its Conns, only from the
// game's own goroutine; packages lobby and webrtc call them from others.
type Dialer interface {
	// Dial returns at once; a failure shows in the Conn's Err. The empty
	// address means the one that the Dialer was made for. Any other is what
	// another peer's Listener gave as its Address, and is not to be trusted:
	// the library's dialers refuse one that is link-local or the like, and
	// loopback unless they were made for a loopback address themselves.
	Dial(address string) Conn
}

// A DialCloser is a Dialer whose connections finish closing in the background.
type DialCloser interface {
	Dialer
	// Close waits a moment for connections that were closed before it to
	// deliver their last bytes. Call it before the process exits, or the other
	// side may never hear the goodbye.
	Close() error
}

// PlayerOf returns whom the ticket of a listener's own peer names, which the
// listener tells by a method Player() string. It is to a host what Info.Player
// is to its guests.
func PlayerOf(l Listener) string {
	if ticketed, ok := l.(interface{ Player() string }); ok {
		return ticketed.Player()
	}
	return ""
}

// A Listener accepts connections. No method blocks for the network.
type Listener interface {
	// Accept returns the next new connection, or nil if none is waiting.
	Accept() Conn

	// Address is what another peer passes to Dial to reach this Listener,
	// with whatever it needs to authenticate it. It is at most 512 bytes,
	// and any goroutine may ask for it.
	Address() string

	// Notify sets a function to call, from any goroutine, when a connection
	// may be waiting. It must not block.
	Notify(wake func())

	// Close stops accepting. Connections that were closed before it still
	// deliver their last bytes; Close may wait a moment for that.
	Close() error
}
