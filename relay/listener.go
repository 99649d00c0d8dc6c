package relay

import "github.com/lockstep/lockstep/transport"

// A matchListener is the transport.Listener through which a match gets its guests.
// Only the room's goroutine uses it. The room updates its match after every
// arrival, so there is nobody to notify.
type matchListener struct {
	*reporter
	waiting []transport.Conn
	// hasLobby says that seats and teams are the lobby's, whatever the tickets say.
	hasLobby bool
}

func (l *matchListener) add(g *guest) {
	var conn transport.Conn = g
	if g.runs != nil {
		conn = g.runs
	}
	g.label = newID()
	info := transport.Info{Remote: g.Info().Remote, Target: g.label, Player: g.player, Renewed: l.renewed(g)}
	if !l.hasLobby {
		info.Seat, info.Team = g.seat, g.team
	}
	l.noteGuest(g)
	l.waiting = append(l.waiting, labelled{conn, info})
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
	info transport.Info
}

func (l labelled) Info() transport.Info { return l.info }
