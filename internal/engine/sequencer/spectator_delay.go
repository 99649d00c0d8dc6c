package sequencer

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A delayed spectator is told at once who is in the match and where its log has got to. All that
// says what the players did reaches it only when its frame is older than the delay.

// maxWithheld bounds the reports of desyncs that wait for one spectator.
const maxWithheld = 32

// A spectatorDelay holds back from spectators all that is newer than the match's delay.
type spectatorDelay struct {
	node *node.Env
	log  *sealedLog

	line pacing.DelayLine
}

// withheld is what waits for a delayed spectator.
type withheld struct {
	delayed  bool
	ledger   *ledger.Ledger // as of its welcome
	messages []withheldMessage
}

type withheldMessage struct {
	wire.Message
	index ledger.Index
}

// released returns the latest frame of which c may know.
func (d *spectatorDelay) released(c *client) ledger.Index {
	if !c.withheld.delayed {
		return d.log.head.Index
	}
	return d.line.Released(d.node.Now - d.log.head.Setup.SpectatorDelay)
}

// welcomeLedger returns the ledger for c's welcome. A delayed spectator gets it veiled, that is,
// without the inputs and commands.
func (d *spectatorDelay) welcomeLedger(c *client) []byte {
	c.withheld.delayed = c.id == ledger.Nobody && d.log.head.Setup.SpectatorDelay > 0
	if !c.withheld.delayed {
		return d.log.head.Encode()
	}
	c.withheld.ledger = d.log.head.Clone()
	veiled := d.log.head.Clone()
	clear(veiled.Inputs)
	clear(veiled.Next)
	veiled.Queue, veiled.Prompt, veiled.Ordinal = nil, 0, 0
	return veiled.Encode()
}

// sendLive sends a message that quotes a live state. For a delayed spectator it waits until the present frame is released.
func (d *spectatorDelay) sendLive(c *client, m wire.Message) {
	switch w := &c.withheld; {
	case !w.delayed:
		c.Send(m)
	case len(w.messages) < maxWithheld:
		w.messages = append(w.messages, withheldMessage{m, d.log.head.Index})
	}
}

// sendReleased sends c what has waited for long enough. It must precede any later frames.
func (d *spectatorDelay) sendReleased(c *client) {
	w, released := &c.withheld, d.released(c)
	if w.ledger != nil && c.acked < w.ledger.Index {
		w.ledger = nil // its own log leads there
	}
	if w.ledger != nil && w.ledger.Index <= released {
		c.Send(wire.Message{Kind: protocol.KindUnveil, Body: w.ledger.Encode()})
		w.ledger = nil
	}
	for len(w.messages) > 0 && w.messages[0].index <= released {
		c.Send(w.messages[0].Message)
		w.messages = slices.Delete(w.messages, 0, 1)
	}
}
