package sequencer

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

var (
	errPowers       = errors.New("the match gives one player powers over the others; to play in it, set Match.HostPowers")
	errSeveralSeats = errors.New("a ticket is for one seat")
	errSecondSeat   = errors.New("the ticket's player already has a seat; returning to it needs its token, or a later ticket")
)

// A person is who is behind a connection, whatever its token. Its keys are of one match, since
// every peer sees them in the roster.
type person struct {
	key      ledger.Key // of its ticket's player, or else of its client
	client   ledger.Key
	ticketed bool
}

func personOf(c *client, n *node.Env) person {
	match := binary.LittleEndian.AppendUint64(nil, n.Match.Match)
	p := person{client: protocol.KeyOf("lockstep player by client", append(match, c.clientKey[:]...))}
	p.key = p.client
	if player := accountOf(c, n); player != "" {
		p.key, p.ticketed = protocol.KeyOf("lockstep player by ticket", append(match, player...)), true
	}
	return p
}

// mayEnter returns why a newcomer may not have seats, which for a spectator are none.
func (a *admissions) mayEnter(c *client, seats ledger.SeatSet) error {
	p := personOf(c, a.node)
	// A player who came without a ticket does not shed its kick by getting one.
	if a.log.head.Departure(p.key).Kicked || a.log.head.Departure(p.client).Kicked {
		return protocol.ErrKicked
	}
	// Whoever came first made the setup, and must not grant itself powers that the others never chose.
	if setup := a.log.head.Setup; setup.Topology == ledger.Relay && setup.HostPowers && seats != 0 && !c.hello.AcceptsPowers {
		return errPowers
	}
	if returnsAfterLeaving(a.log.head, c, seats) {
		return errGaveUp
	}
	if p.ticketed && seats.Len() > 1 {
		return errSeveralSeats
	}
	for id := range a.log.head.Members {
		m := &a.log.head.Members[id]
		if p.ticketed && seats != 0 && m.In() && m.PlayerKey == p.key && a.clients.peers[id].goodbye == "" {
			return errSecondSeat
		}
	}
	if a.node.Admit != nil {
		return a.node.Admit(c.Conn.Info(), seats)
	}
	return nil
}

// admissionControls returns the controls that carry out admit for a player. A seat stays with the person who
// took it, and one who left and returns has no more pause time than before.
func admissionControls(head *ledger.Ledger, player ledger.Key, admit ledger.Control) []ledger.Control {
	if m := head.Member(admit.Member); m.In() {
		admit.Profile.PlayerKey = m.PlayerKey
		return []ledger.Control{admit}
	}
	admit.Profile.PlayerKey = player
	controls := []ledger.Control{admit}
	if used := time.Duration(head.Departure(admit.Profile.PlayerKey).PausedNanos); used > 0 {
		roundedUp := (used + time.Millisecond - 1).Milliseconds()
		controls = append(controls, ledger.Control{Kind: ledger.SetPauseUsed, Member: admit.Member, Value: uint32(roundedUp)})
	}
	return controls
}
