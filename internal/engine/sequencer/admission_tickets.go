package sequencer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/transport"
)

// reclaimPatience is how long a player with a fresh ticket waits for its earlier process to fall silent.
const reclaimPatience = 3 * protocol.SilenceLimit

var (
	errWatchOnly = errors.New("the ticket is for a spectator")
	errGaveUp    = errors.New("a seat that was given up in a booked match cannot be taken again")
)

// wantedSeats returns the seats that c asks for, or the one that its ticket gives it.
func wantedSeats(c *client) ([]int8, error) {
	wanted, given := c.hello.Seats, c.Conn.Info().Seat
	switch {
	case given == nil || len(wanted) != 1:
		return wanted, nil
	case *given < 0:
		return nil, errWatchOnly
	case wanted[0] != protocol.AnySeat && int(wanted[0]) != *given:
		return nil, fmt.Errorf("the ticket is for seat %d, not %d", *given, wanted[0])
	}
	return []int8{int8(min(*given, ledger.MaxSeats))}, nil
}

// reclaimed returns the member whose seat a new process may take without its token, or
// Nobody. That needs a fresh ticket for the same player.
func (a *admissions) reclaimed(c *client) ledger.MemberID {
	if c.Local || c.hello.Incarnation != 0 || len(c.hello.Seats) != 1 || !c.Conn.Info().Renewed {
		return ledger.Nobody
	}
	key := personOf(c, a.node).key
	for id := range a.log.head.Members {
		if m := &a.log.head.Members[id]; m.In() && m.PlayerKey == key && a.clients.peers[id].goodbye == "" {
			return ledger.MemberID(id)
		}
	}
	return ledger.Nobody
}

// considerReclaim is consider for a client that has come for the seat of member id.
func (a *admissions) considerReclaim(c *client, id ledger.MemberID) bool {
	var err error
	switch {
	case a.clients.hears(id) && a.node.Now-c.greetedAt < reclaimPatience:
		return false
	case a.clients.hears(id):
		err = errors.New("the ticket's player already has a seat, and is still playing in it")
	case a.node.Admit != nil:
		err = a.node.Admit(c.Conn.Info(), a.log.head.Members[id].Seats)
	}
	if err != nil {
		a.clients.refuse(c, protocol.CauseOf(err), err.Error())
	}
	return err == nil
}

// returnsAfterLeaving reports whether c would undo a leaving in a booked match, where the game
// would take it for a new player.
func returnsAfterLeaving(head *ledger.Ledger, c *client, seats ledger.SeatSet) bool {
	former := slices.Index(head.Accounts, c.Conn.Info().Player)
	return head.Setup.Booking != nil && seats != 0 && (head.Vacated&seats != 0 || head.Vacated.Has(former))
}

// identification returns the control that says whose ticket a member came with, if any.
func identification(c *client, id ledger.MemberID, n *node.Env) []ledger.Control {
	account := accountOf(c, n)
	if account == "" {
		return nil
	}
	control := ledger.Control{Kind: ledger.Identify, Member: id, Text: protocol.Clip(account)}
	if team := c.Conn.Info().Team; team != nil {
		control.Value = uint32(*team + 1)
	}
	return []ledger.Control{control}
}

func accountOf(c *client, n *node.Env) string {
	if c.Local {
		return transport.PlayerOf(n.Listener)
	}
	return c.Conn.Info().Player
}
