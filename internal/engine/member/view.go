package member

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// Status returns what the node's own sequencer needs to know of the member.
func (m *Member) Status() node.MemberStatus {
	s := node.MemberStatus{ID: m.session.id, Key: m.session.key, Incarnation: m.session.incarnation, Final: m.result.final}
	if m.log.head != nil {
		s.Roster, s.Playhead = m.log.head.Roster, m.mesh.playhead()
	}
	if m.confirmed.state != nil {
		s.Confirmed = m.confirmed.Index
	}
	return s
}

// ID returns the member's place in the roster, or Nobody.
func (m *Member) ID() ledger.MemberID { return m.session.id }

// Head returns the ledger as of the latest frame held, or nil.
func (m *Member) Head() *ledger.Ledger { return m.log.head }

// Credentials returns the keys by which the member is known.
func (m *Member) Credentials() protocol.Credentials { return m.session.signer.Credentials() }

// HeldSeats returns the seats that the member was admitted to.
func (m *Member) HeldSeats() ledger.SeatSet { return m.session.seats }

// Confirmed returns the state computed from sealed frames only, or nil.
func (m *Member) Confirmed() (node.State, *ledger.Ledger) {
	return m.confirmed.state, m.confirmed.Ledger
}

// Shown returns the state to present, or nil.
func (m *Member) Shown() (node.State, *ledger.Ledger) { return m.timeline.shown() }

// Previous returns the state a tick before Shown if that is kept, or else Shown.
func (m *Member) Previous() node.State {
	if m.timeline.hasPrevious {
		return m.timeline.previous
	}
	state, _ := m.Shown()
	return state
}

// Alpha returns how far real time is between Previous and Shown.
func (m *Member) Alpha() float64 {
	state, l := m.Shown()
	if state == nil || !l.Running() {
		return 1
	}
	return float64(min(max(m.clock.Position-pacing.PositionOf(l.Index), 0), pacing.Frame)) / float64(pacing.Frame)
}

// Phase returns what a member that has a log is doing.
func (m *Member) Phase() model.Phase {
	switch {
	case m.result.final:
		return model.PhaseEnded
	case m.search.announced:
		return model.PhaseReconnecting
	case !m.log.head.Started:
		return model.PhaseGathering
	case !m.clock.CaughtUp():
		return model.PhaseLoading
	case m.confirmed.Paused:
		return model.PhasePaused
	}
	return model.PhasePlaying
}

// Report fills in the figures of a member that has a log.
func (m *Member) Report(s *model.Stats) {
	m.session.upstream.Report(s)
	m.playback.report(s)
	s.InputDelayP50, s.InputDelayP99 = m.inputs.delays.Percentile(50), m.inputs.delays.Percentile(99)
	s.CommandsWaiting = len(m.outbox.queue)
	if m.log.Has(m.log.durable) {
		s.DurableTick = model.Tick(m.log.At(m.log.durable).Tick)
	}
	if m.confirmed.state != nil {
		_, shown := m.timeline.shown()
		s.FramesWaiting = int(ledger.Back(m.log.head.Index, m.confirmed.Index))
		s.PredictedTicks = int(shown.Index - m.confirmed.Index)
		s.Hash = model.Hash(m.confirmed.hashes.Hash)
	}
	if m.hosting.Status().State == election.Vacant {
		s.WaitingFor = model.SeatsOf(m.playback.awaited())
	}
}

// Chat sends text to every peer.
func (m *Member) Chat(text string) error { return m.chat(protocol.KindChat, text) }

// TeamChat sends text to the peers of this one's team.
func (m *Member) TeamChat(text string) error { return m.chat(protocol.KindTeamChat, text) }

func (m *Member) chat(kind byte, text string) error {
	n := m.node
	switch {
	case len(text) > ledger.MaxTextBytes:
		return errors.New("a chat message has at most 512 bytes")
	case !m.session.open():
		return fmt.Errorf("the peer is not connected; %w", protocol.ErrBusy)
	case m.session.upstream.Out.Waiting() > n.MaxLogBytes:
		return protocol.ErrCrowded
	case !protocol.SpendChat(&m.chatAt, n.Now, protocol.ChatBurst):
		return fmt.Errorf("chat allows %d messages at once, and then two per second; %w", protocol.ChatBurst, protocol.ErrBusy)
	}
	m.session.upstream.Send(protocol.Marshal(kind, protocol.Chat{Text: text}))
	return nil
}

// Send queues a command.
func (m *Member) Send(o protocol.Order) (id model.CommandID, err error) {
	orders := m.outbox.open(m.result.final)
	id, err = orders.Add(o)
	m.outbox.take(orders)
	return id, err
}

// Pending reports whether a command of that seat and kind may be on its way: for
// the authority to the confirmed state, and otherwise to the one shown.
func (m *Member) Pending(seat int, kind uint8) bool {
	_, l := m.timeline.shown()
	if seat == ledger.NoSeat {
		l = m.confirmed.Ledger
		if l.Index < m.log.authorityMoved {
			return true // an earlier authority's commands are still to come
		}
	}
	return l.Scheduled(seat, kind) || slices.ContainsFunc(m.outbox.queue, func(c outgoing) bool { return c.Is(seat, kind) && c.serial >= l.Next[m.session.id] })
}

// PendingCommands yields the member's commands that the state shown does not include.
func (m *Member) PendingCommands() iter.Seq[*ledger.Command] {
	return func(yield func(*ledger.Command) bool) {
		if m.confirmed.state == nil || m.session.id == ledger.Nobody {
			return
		}
		_, shown := m.timeline.shown()
		for i := 0; i < len(m.outbox.queue); i++ {
			c := &m.outbox.queue[i]
			if (c.serial >= shown.Next[m.session.id] || queued(shown, m.session.id, m.session.incarnation, c.serial)) && !yield(&c.Command) {
				return
			}
		}
	}
}

// PendingInputs yields a seat's inputs for the frames after the one shown.
func (m *Member) PendingInputs(seat int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if m.confirmed.state == nil || !m.session.seats.Has(seat) {
			return
		}
		_, shown := m.timeline.shown()
		source, i := &m.inputs.entries, shown.Index+1
		if !m.session.timed() {
			source, i = &m.inputs.samples, ledger.Back(i, m.inputs.lag)
		}
		for i = max(i, source.First); source.Has(i) && yield(m.node.Match.Input(source.At(i).Inputs, seat)); {
			i++
		}
	}
}
