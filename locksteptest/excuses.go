package locksteptest

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// explainsRefusal reports whether something that happened lately accounts for the
// reason that a refusal gives.
func (m *Match[S, I]) explainsRefusal(p *process[S, I], event lockstep.Event) bool {
	now := m.Now()
	because := func(reasons ...ledger.Refusal) bool {
		return slices.ContainsFunc(reasons, func(r ledger.Refusal) bool { return strings.HasSuffix(event.Err.Error(), r.String()) })
	}
	// In a barrier, ticks stand still for everyone while one player is late.
	heldUp := m.disturbed(p, now) || m.rules.Mode == lockstep.ModeBarrier && slices.ContainsFunc(m.processes[:m.rules.Seats], func(q *process[S, I]) bool {
		return q.trouble.since(now, anySpell)
	})
	switch {
	case slices.Contains(p.orders, event.Command):
		return true // a fault asked for it, whether the match allows it or not
	case because(ledger.MatchEnded):
		// Nobody can foresee an end by the game's Over.
		return heldUp || m.ending || m.game.Over != nil && m.game.Over(p.peer.Confirmed())
	case because(ledger.QueueFull, ledger.ShareFull):
		return heldUp || p.peer.Phase() == lockstep.PhasePaused || p.unpausedAt > now-recoveryTime
	case because(ledger.OutOfSync):
		return p.trouble.since(now, func(s spell) bool { return s.cause == causeWrong }) || p.quarantinedAt > now-recoveryTime && len(p.trouble.corruptions) > 0
	case because(ledger.ServerOnly, ledger.AlreadyDirected):
		return p.authorityAt > now-recoveryTime || m.disturbed(p, now)
	case because(ledger.NotItsSeat):
		// A bot's last commands are refused when its player returns.
		return event.Seat != lockstep.NoSeat && !slices.Contains(p.peer.Seats(), event.Seat)
	case because(ledger.SenderLeft):
		return p.trouble.votedOn || m.disturbed(p, now)
	}
	return false
}

// explainsDesync reports whether a fault had corrupted the seat's state on that tick.
func (m *Match[S, I]) explainsDesync(seat int, tick lockstep.Tick) bool {
	return slices.ContainsFunc(m.processes, func(p *process[S, I]) bool {
		return int(p.seat) == seat && slices.ContainsFunc(p.trouble.corruptions, func(c corruption) bool { return c.from <= tick && tick <= c.to })
	})
}

// voteMemory is how long a vote stays open.
const voteMemory = 30 * time.Second

func isVote(s spell) bool { return strings.HasPrefix(s.cause, "votekick") }

// endMargin is how long before the end a peer must be back, to be sure to finish.
const endMargin = 5 * time.Second

func (m *Match[S, I]) explainsDeparture(p *process[S, I], d departure) bool {
	lost, removed, refused := errors.Is(d.err, lockstep.ErrLost), errors.Is(d.err, lockstep.ErrRemoved), errors.Is(d.err, lockstep.ErrRefused)
	patience := m.rules.RejoinWindow
	if !d.admitted {
		patience = min(patience, 30*time.Second)
	}
	// What silences a sequencer silences its peers.
	felt := trouble{spells: slices.Clone(p.trouble.spells)}
	for _, q := range m.processes {
		for _, s := range q.trouble.spells {
			if q != p && q.trouble.hostedAt >= s.from && s.shared && s.cause != causeDown {
				felt.spells = append(felt.spells, s)
			}
		}
	}
	slices.SortStableFunc(felt.spells, func(a, b spell) int { return cmp.Compare(a.from, b.from) })
	// A peer that was out of touch hears of its kick late, or only gives up.
	kickedBy := d.at - voteMemory - felt.silence(0, d.at)
	if lost {
		kickedBy -= patience
	}
	switch {
	case !lost && !removed && !refused:
		return false
	case p.trouble.since(kickedBy, isVote) && (removed || refused || felt.since(0, func(s spell) bool { return !isVote(s) && s.from < d.at })):
		return true
	case refused && strings.Contains(d.err.Error(), "the match's state takes"):
		return m.scenario.MaxStateBytes != 0 && !d.hadState
	case felt.since(d.at-patience, func(s spell) bool { return s.starving && s.from < d.at }) || felt.silence(d.at-patience, d.at) >= patience*3/4:
		return true
	case lost && !d.admitted && len(p.hosts) == 0 && !m.answers(p.invite):
		return true // the only host that it knew of went before admitting it
	case m.log.ended != 0:
		return d.at >= m.log.ended-endMargin && (d.started+endMargin > m.log.ended || felt.since(m.log.ended-endMargin+recoveryTime, func(s spell) bool { return s.cause != causeDown && !isVote(s) && s.from < d.at }))
	}
	// Nobody reached the end, which is a problem of its own.
	return len(m.injected) > 0
}

// answers reports whether the process that listened at an address has stayed in the match.
func (m *Match[S, I]) answers(address string) bool {
	return slices.ContainsFunc(m.processes, func(p *process[S, I]) bool { return p.address == address && p.left == "" })
}

// checkIsolation applies where a peer has no reason of its own to stall: its link is
// steady, and no fault has lately disturbed it.
func (m *Match[S, I]) checkIsolation(p *process[S, I], stall time.Duration) {
	link, from, before := m.scenario.Link, p.sampledAt, p.stalled
	p.sampledAt, p.stalled = m.Now(), stall
	steady := link.Loss == 0 && link.Reorder == 0 && link.Jitter == 0 && link.BytesPerSecond == 0
	// A window shorter than the round trip, and an automatic buffer, stall by themselves.
	window := time.Duration(p.options.Predict) * time.Second / time.Duration(m.game.TickRate)
	prone := p.options.Predict > 0 && window < 2*link.RTT || p.options.Buffer == lockstep.Auto || p.options.Buffer == 0 && m.rules.Buffer == lockstep.Auto
	if stall > before && m.rules.Mode == lockstep.ModePaced && steady && !prone && !m.disturbed(p, from) && !m.retimed(from) {
		m.fail(checkIsolation, "peer %s stalled for %v at %v, although no fault had lately touched it or the sequencer", p.id, stall-before, m.Elapsed().Round(time.Millisecond))
	}
}

// retimed reports whether ticks go by at another pace than the one that the windows were chosen for, or lately did.
func (m *Match[S, I]) retimed(from time.Duration) bool {
	return m.retimedAt != 0 && m.retimedAt >= from-recoveryTime
}
