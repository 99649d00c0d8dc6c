package relay

import "github.com/lockstep/lockstep/transport"

// A matchListener is the transport.Listener through which a match gets its guests.
// Only the room's goroutine uses it. The room updates its match after every
// arrival, so there is nobody to notify.
type matchListener struct{ waiting []transport.Conn }

func (l *matchListener) add(g *guest) {
	var conn transport.Conn = g
	if g.runs != nil {
		conn = g.runs
	}
	g.label = newID()
	l.waiting = append(l.waiting, labelled{conn, g.label, g.player})
}

func (l *matchListener) Accept() (conn transport.Conn) {
	if len(l.waiting) > 0 {
		conn, l.waiting = l.waiting[0], l.waiting[1:]
	}
	return conn
}

func (*matchListener) Address() string { return "" }
func (*matchListener) Notify(func())   {}
func (*matchListener) Close() error    { return nil }

// A labelled connection gives its guest's label as its target, by which the guest
// list finds it. A client can make its real address and target equal on two connections.
type labelled struct {
	transport.Conn
	label, player string
}

func (l labelled) Info() transport.Info {
	return transport.Info{Remote: l.Conn.Info().Remote, Target: l.label, Player: l.player}
}
