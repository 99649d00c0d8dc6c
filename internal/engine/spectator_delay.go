package engine

// A delayed spectator is told at once who is in the match and where its log has got to. All that
// says what the players did reaches it only when its frame is older than the delay.

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// maxWithheld bounds the reports of desyncs that wait for one spectator.
const maxWithheld = 32

// A delayLine finds the latest frame that is older than the spectator delay. It goes by the clock,
// since a player who lowers the tick rate or the speed would shorten a delay counted in frames.
type delayLine struct {
	seals   []sealTime
	next    int // the first of seals that is not released
	release ledger.Index
}

type sealTime struct {
	index ledger.Index
	at    time.Duration
}

// sealed takes note of the frame that led to head.
func (d *delayLine) sealed(head *ledger.Ledger, now time.Duration) {
	delay := head.Setup.SpectatorDelay
	if delay <= 0 {
		return
	}
	if d.seals == nil {
		// A successor takes the earlier frames to have come at least at the setup's rate.
		period := min(head.Period(), time.Second/time.Duration(head.Setup.TickRate))
		for i := back(head.Index, ledger.Index(delay/period)+1); i < head.Index; i++ {
			d.seals = append(d.seals, sealTime{i, now - time.Duration(head.Index-i)*period})
		}
	}
	for len(d.seals) > d.next && d.seals[len(d.seals)-1].index >= head.Index {
		d.seals = d.seals[:len(d.seals)-1] // an election withdrew it
	}
	d.release = min(d.release, back(head.Index, 1))
	d.released(now - delay)
	if d.next > len(d.seals)/2 {
		d.seals, d.next = slices.Delete(d.seals, 0, d.next), 0
	}
	d.seals = append(d.seals, sealTime{head.Index, now})
}

// released returns the latest frame that was sealed by a time, which never goes back.
func (d *delayLine) released(by time.Duration) ledger.Index {
	for ; d.next < len(d.seals) && d.seals[d.next].at <= by; d.next++ {
		d.release = d.seals[d.next].index
	}
	return d.release
}

// pending returns how many frames are not released.
func (d *delayLine) pending() int { return len(d.seals) - d.next }

// released returns the latest frame of which c may know.
func (s *sequencer) released(c *client) ledger.Index {
	if !c.withheld.delayed {
		return s.head.Index
	}
	return s.delay.released(s.node.now - s.head.Setup.SpectatorDelay)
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

// welcomeLedger returns the ledger for c's welcome. A delayed spectator gets it veiled, that is,
// without the inputs and commands.
func (s *sequencer) welcomeLedger(c *client) []byte {
	c.withheld.delayed = c.id == ledger.Nobody && s.head.Setup.SpectatorDelay > 0
	if !c.withheld.delayed {
		return s.head.Encode()
	}
	c.withheld.ledger = s.head.Clone()
	veiled := s.head.Clone()
	clear(veiled.Inputs)
	clear(veiled.Next)
	veiled.Queue, veiled.Prompt, veiled.Ordinal = nil, 0, 0
	return veiled.Encode()
}

// send holds back from a delayed spectator the report of a desync, which quotes a live state.
func (c *client) send(m wire.Message) {
	switch w := &c.withheld; {
	case !w.delayed || m.Kind != kindExplanation:
		c.link.send(m)
	case len(w.messages) < maxWithheld:
		w.messages = append(w.messages, withheldMessage{m, c.node.sequencer.head.Index})
	}
}

// sendReleased sends c what has waited for long enough. It must precede any later frames.
func (s *sequencer) sendReleased(c *client) {
	w, released := &c.withheld, s.released(c)
	if w.ledger != nil && c.acked < w.ledger.Index {
		w.ledger = nil // its own log leads there
	}
	if w.ledger != nil && w.ledger.Index <= released {
		c.link.send(wire.Message{Kind: kindUnveil, Body: w.ledger.Encode()})
		w.ledger = nil
	}
	for len(w.messages) > 0 && w.messages[0].index <= released {
		c.link.send(w.messages[0].Message)
		w.messages = slices.Delete(w.messages, 0, 1)
	}
}

// joinWelcomedLog is joinLog for a ledger that may be veiled. A log that had to start afresh from
// such a one takes no frames until it is unveiled.
func (m *member) joinWelcomedLog(theirs *ledger.Ledger, w welcome) error {
	if m.veiled {
		w.First = theirs.Index + 1 // the last session's ledger is not going to come
	}
	err := m.joinLog(theirs, w.First)
	startedAfresh := err == nil && m.head.Roster == theirs.Roster
	m.veiled = startedAfresh && w.Member == ledger.Nobody && theirs.Setup.SpectatorDelay > 0
	return err
}

func (m *member) unveil(l *link, data []byte) {
	if !m.veiled {
		return
	}
	whole, err := ledger.Decode(m.node.setup, data)
	if err != nil || whole.Index != m.head.Index {
		l.fail("the unveiled ledger is not that of the welcome")
		return
	}
	m.veiled = false
	if m.canRun() && m.confirmed.Index >= whole.Index {
		// Its keyframe has come first, and goes on from here.
		m.head = whole
		m.log.rebase(whole)
		return
	}
	if err := m.rebase(whole); err != nil {
		m.node.fail(err)
	}
}
