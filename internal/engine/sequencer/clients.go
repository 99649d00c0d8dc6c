package sequencer

import (
	"errors"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// clients are a sequencer's connections, and what it knows of each member across them.
type clients struct {
	node *node.Env

	all      []*client
	byMember [ledger.MaxSeats + 1]*client
	peers    [ledger.MaxSeats + 1]peerRecord
	// local is the connection of the node's own member, and own what that last said of itself.
	local *client
	own   node.MemberStatus
}

func (t *clients) add(l *link.Link, h protocol.Hello, proved protocol.Credentials) *client {
	c := &client{Link: l, hello: h, key: proved.Seat, clientKey: proved.Client, stage: greeted, greetedAt: t.node.Now, peer: new(peerRecord), id: ledger.Nobody}
	c.hasSetup, c.askedAt, c.chatAt = h.Match != 0 || l.Local, pacing.Never, pacing.Never
	t.all = append(t.all, c)
	if l.Local {
		t.local = c
	}
	if len(t.all) > protocol.MaxCallers+max(t.node.MaxSpectators, 0)+ledger.MaxSeats {
		// Dropping the oldest lets a returning player through a crowd that never leaves.
		if i := slices.IndexFunc(t.all, func(c *client) bool { return c.stage == greeted && !c.Local }); i >= 0 {
			t.drop(t.all[i], "too many connections are waiting")
		}
	}
	return c
}

// sweep drops the connections that have failed or fallen silent.
func (t *clients) sweep() {
	for _, c := range t.all {
		switch err := c.Err(); {
		case c.Conn == nil:
		case c.Fault != nil:
			t.refuse(c, protocol.CauseRefused, err.Error())
		case err != nil:
			if c.stage >= welcomed && errors.Is(err, protocol.ErrDeparted) {
				c.peer.goodbye = err.Error()
			}
			t.drop(c, "")
		case !c.Local && c.stage == greeted && t.node.Now-max(c.greetedAt, c.Streamed) > 2*linkTimeout:
			t.drop(c, "it could not be admitted in time")
		case !c.Local && (c.Silence() > linkTimeout || c.Out.Waiting() > 2*(t.node.MaxStateBytes/2+t.node.MaxLogBytes/2)):
			t.drop(c, "it stopped reading")
		}
	}
	t.all = slices.DeleteFunc(t.all, func(c *client) bool { return c.Conn == nil })
}

func (t *clients) hears(id ledger.MemberID) bool {
	return t.node.Now-t.peers[id].heard < protocol.SilenceLimit
}

func (t *clients) followedBy(id ledger.MemberID) bool {
	return t.node.Now-t.peers[id].follows < protocol.SilenceLimit
}

// broadcast sends a message to each chosen peer that is admitted, and is not too far behind to matter.
func (t *clients) broadcast(m wire.Message, chosen func(*client) bool) {
	for _, c := range t.all {
		if c.stage >= welcomed && c.Conn != nil && c.Silence() < linkTimeout/2 && chosen(c) {
			c.Send(m)
		}
	}
}

func (t *clients) refuse(c *client, cause byte, reason string) {
	c.Send(protocol.RefusalOf(cause, reason))
	t.drop(c, reason)
}

func (t *clients) drop(c *client, reason string) {
	c.Close(protocol.Clip(reason))
	c.stage, c.transfer, c.receiving, c.past = dropped, nil, nil, nil
	if c.id != ledger.Nobody && t.byMember[c.id] == c {
		t.byMember[c.id] = nil
	}
}

// endSessions has every client admitted again, in a new epoch.
func (t *clients) endSessions() {
	for _, c := range t.all {
		if c.stage >= welcomed {
			c.stage, c.greetedAt = greeted, t.node.Now
			if c.id != ledger.Nobody {
				t.byMember[c.id] = nil
			}
		}
	}
}

// dropAll closes every connection.
func (t *clients) dropAll(reason string) {
	for _, c := range t.all {
		t.drop(c, reason)
	}
	t.all = nil
}

// startRecord forgets all that is known of the last process in a member's place.
func (t *clients) startRecord(id ledger.MemberID) { t.peers[id] = peerRecord{heard: t.node.Now} }

// bind makes c the connection of a member.
func (t *clients) bind(c *client, id ledger.MemberID) { t.byMember[id], c.peer = c, &t.peers[id] }

// hosts returns the addresses of the other players who could host.
func (t *clients) hosts() []string {
	if t.own.Roster == nil {
		return nil
	}
	return ledger.HostsOf(t.node.Match, t.own.Roster, t.own.ID)
}

// restarted reports whether a new process is waiting to resume a member's seats.
func (t *clients) restarted(m *ledger.Member) bool {
	return slices.ContainsFunc(t.all, func(c *client) bool {
		return c.stage == greeted && c.hello.Match == 0 && c.key == m.SeatKey && c.hello.Process != m.Process
	})
}
