package link

import (
	"cmp"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	firstWindowBytes, minWindowBytes, maxWindowBytes = 8 << 10, 2 << 10, 16 << 20

	// A keyframe makes a player's inputs wait for queueTarget and a quarter of the round trip.
	queueTarget = 25 * time.Millisecond
)

// A throttle limits how much of a keyframe a player has on its way. The transport would send
// until packets are lost, which fills the queue of a home uplink, and inputs wait in that
// queue too. So the throttle hands it only a little more than the link has been seen to
// carry in one round trip.
type throttle struct {
	window      uint64
	sent, taken uint64
	flights     []flight
	fastest     time.Duration // receipt so far

	// A round ends when something that was sent after it began has arrived.
	round  flight
	from   uint64    // what had been taken when it began
	rates  [4]uint64 // of the latest rounds, in bytes per second
	rounds int
}

type flight struct {
	upTo uint64
	at   time.Duration
}

// allowance returns how many more bulk bytes may be sent now.
func (t *throttle) allowance() int {
	window := cmp.Or(t.window, firstWindowBytes)
	return int(window - min(t.sent-t.taken, window))
}

// note is told the bulk bytes sent so far.
func (t *throttle) note(now time.Duration, sent uint64) {
	if sent == t.sent {
		return
	}
	if t.window == 0 {
		*t = throttle{window: firstWindowBytes, taken: t.taken, fastest: time.Hour, round: flight{t.sent, now}, from: t.taken}
	}
	t.sent, t.flights = sent, append(t.flights, flight{sent, now})
}

// read takes in a receipt, which may itself have lain unread for a while.
func (t *throttle) read(r protocol.Receipt, now, unread time.Duration) {
	i := slices.IndexFunc(t.flights, func(f flight) bool { return f.upTo >= r.Bytes })
	if i < 0 || r.Bytes <= t.taken {
		return
	}
	took := now - t.flights[i].at
	t.taken, t.flights = r.Bytes, slices.Delete(t.flights, 0, i+int(wire.Bit(t.flights[i].upTo == r.Bytes)))
	t.fastest = min(t.fastest, took)
	if t.taken > t.round.upTo && now-t.round.at >= queueTarget {
		t.endRound(now, took, (unread+min(max(r.Unread, 0), took))/2)
	}
}

func (t *throttle) endRound(now, took, unread time.Duration) {
	t.rates[t.rounds%len(t.rates)] = (t.taken - t.from) * 1000 / uint64((now - t.round.at).Milliseconds())
	t.rounds++
	t.round, t.from = flight{t.sent, now}, t.taken
	if t.rounds == 1 {
		return // it ended with the first receipt, which says little of the rate
	}
	covered := t.fastest*5/4 + unread + queueTarget
	window := slices.Max(t.rates[:]) * uint64(covered.Milliseconds()) / 1000
	if window < minWindowBytes {
		t.fastest = took // the delay is not of its making
	}
	t.window = min(max(window, minWindowBytes), maxWindowBytes)
}
