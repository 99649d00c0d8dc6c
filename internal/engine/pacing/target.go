package pacing

import "time"

// Auto, as a delay or a buffer, follows the link.
const Auto = -1

// Limits of a Config.
const (
	MaxPredictTicks = 60
	MaxDelayTicks   = 60
)

// A Route is what a member knows of the way to its sequencer, in frames, and what its player has chosen.
type Route struct {
	Now         time.Duration
	RTT, Jitter Position
	Hosted      bool     // the sequencer is in the same process
	Window      Position // how far it may guess
	Delay       int      // in ticks, or Auto
}

func (p *Clock) coverLateness(r *Route) {
	p.Cushion = p.lateness + Frame/4
	if r.Hosted {
		p.Cushion = 0
	}
}

// AimBehind returns the target of a member that shows only sealed frames. It stays a
// buffer behind the sequencer, or further if frames have been coming later than that.
func (p *Clock) AimBehind(r *Route, buffer Position) Position {
	p.coverLateness(r)
	if buffer > 0 {
		p.Cushion = max(p.Cushion, buffer-r.RTT/2)
	}
	return p.Arrival - p.Cushion
}

// AimAhead returns the target of a member that predicts in a paced match. Its entry must
// reach the sequencer before its frame is sealed, even if one packet is lost.
func (p *Clock) AimAhead(r *Route) Position {
	p.coverLateness(r)
	need := r.RTT + r.Jitter + Frame*5/4
	if r.Hosted {
		need = Frame
	}
	p.settleDelay(r, need-max(r.Window-p.Cushion, 0))
	return p.Arrival + need - Position(p.Delay)*Frame
}

// DelayForBarrier settles the input delay from the worst round trip among the players.
// Entries go from peer to peer if direct is set, and otherwise through the sequencer.
func (p *Clock) DelayForBarrier(r *Route, worstRTT, period time.Duration, direct bool) {
	p.coverLateness(r)
	p.WorstRTT = worstRTT
	if r.Delay != Auto {
		p.Delay = r.Delay
		return
	}
	way := Span(worstRTT, period) / 2
	if !direct {
		// Its own entry, too, has to go there and come back in a frame.
		way = max(way, r.RTT/2+r.Jitter) + r.RTT/2 + r.Jitter
	}
	if worstRTT > 0 || r.RTT > 0 {
		way += Frame // for one lost packet
	}
	p.settleDelay(r, way-r.Window*3/4)
}

// settleDelay follows a need for input delay up at once, and down slowly.
func (p *Clock) settleDelay(r *Route, need Position) {
	if want := min(max(need.Ceil(), r.Delay), MaxDelayTicks); want >= p.Delay {
		p.Delay, p.delayUntil = want, r.Now+2*time.Second
	} else if r.Now >= p.delayUntil {
		p.Delay, p.delayUntil = (p.Delay+want)/2, r.Now+time.Second/2
	}
}
