package view

import (
	"math"
	"time"
)

// A Playhead turns ticks that arrive unevenly into a moment that advances
// evenly, for [Motion.At]. It trails the newest tick by one tick, which
// interpolation needs, plus its delay. The zero Playhead has no delay.
type Playhead struct {
	// Delay is a fixed render delay.
	Delay time.Duration

	// FollowJitter adds as much delay as the ticks' lateness has recently
	// needed, up to MaxJitterDelay (zero means 250 ms).
	FollowJitter   bool
	MaxJitterDelay time.Duration

	rate    float64   // ticks per second; 0 until the first tick
	tick    int64     // the newest
	due     time.Time // when the newest tick would have come at the average lateness
	jitter  float64   // seconds: a peak of lateness that decays
	moment  float64
	shownAt time.Time
}

// Observe records that a tick became available at now, in a match that runs at
// ticksPerSecond. A tick that is not new is ignored.
func (p *Playhead) Observe(tick int64, ticksPerSecond int, now time.Time) {
	const (
		averaging   = 0.05 // of each tick's lateness moves the schedule
		jitterDecay = 0.25 // per second
		outage      = 1.0  // seconds; beyond it the schedule starts afresh
	)
	if ticksPerSecond <= 0 || p.rate != 0 && tick <= p.tick {
		return
	}
	first := p.rate == 0
	p.rate = float64(ticksPerSecond)
	span := float64(tick-p.tick) / p.rate
	late := now.Sub(p.due).Seconds() - span
	p.tick = tick
	if first || math.Abs(late) > outage {
		p.due = now
		p.moment, p.shownAt = p.target(now), now
		return
	}
	p.due = p.due.Add(seconds(span + late*averaging))
	p.jitter = max(late, p.jitter*math.Exp(-jitterDecay*span))
}

// Moment returns the moment to show at now, in ticks. It never runs backward
// or past the newest tick, and follows a change of delay by running at most a
// quarter faster or slower.
func (p *Playhead) Moment(now time.Time) float64 {
	const maxStretch = 0.25
	if p.rate == 0 {
		return 0
	}
	step := max(now.Sub(p.shownAt).Seconds(), 0) * p.rate
	gap := p.target(now) - (p.moment + step)
	step += max(-step*maxStretch, min(gap, step*maxStretch))
	p.moment, p.shownAt = min(p.moment+step, float64(p.tick)), now
	return p.moment
}

// CurrentDelay returns the fixed delay plus what the jitter adds.
func (p *Playhead) CurrentDelay() time.Duration {
	if !p.FollowJitter {
		return p.Delay
	}
	limit := p.MaxJitterDelay
	if limit <= 0 {
		limit = 250 * time.Millisecond
	}
	return p.Delay + min(seconds(p.jitter), limit)
}

func (p *Playhead) target(now time.Time) float64 {
	return float64(p.tick-1) + (now.Sub(p.due)-p.CurrentDelay()).Seconds()*p.rate
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
