package pacing

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	// maxLateness is the longest gap in the frames that the buffer grows to
	// cover. A longer one is an outage, and says nothing about the next packet.
	maxLateness    = 400 * time.Millisecond
	latenessMemory = 20 * time.Second
	// freezeTime is the gap between two updates that counts as a stall by itself.
	freezeTime = 250 * time.Millisecond
	// gentle is the slowest speed at which a small lead is given back. Below
	// noticeable, the time lost counts as a stall.
	gentle     = Frame * 92 / 100
	noticeable = Frame * 90 / 100
)

// A SyncState is how a member's playback relates to the present.
type SyncState uint8

const (
	Joining SyncState = iota // it has never been with the present
	Level                    // it is with the present
	Behind                   // it has been, and is catching up again
)

// A Clock is a member's playback clock. Its position moves smoothly toward a
// target, and the simulation follows it at up to the fast-forward speed.
//
// Each update calls Expect, then Arrived for any new frames, then Advance and Hold.
type Clock struct {
	Sync     SyncState
	Period   time.Duration
	step     Position // of real time, in this update
	Position Position
	Target   Position
	drift    Position
	Speed    Position
	Offset   Position // from the target, ahead being positive

	// Arrival is where the newest frame would be by now if none were late, and
	// lateness how far behind that the frames have recently fallen.
	Arrival     Position
	lateness    Position
	maxLateness Position
	Fresh       bool // arrival awaits its first sample

	Delay      int // of inputs, in ticks
	delayUntil time.Duration
	WorstRTT   time.Duration // in a barrier
	Cushion    Position      // how far playback stays behind arrival

	Stalled    bool
	StalledFor time.Duration
}

// CaughtUp reports whether playback is with the present.
func (p *Clock) CaughtUp() bool { return p.Sync == Level }

// CatchUp notes that it has got there.
func (p *Clock) CatchUp() { p.Sync = Level }

// FallBehind notes that playback has lost touch with the present.
func (p *Clock) FallBehind() {
	if p.Sync == Level {
		p.Sync = Behind
	}
}

// Resume starts the estimates again, for a new session.
func (p *Clock) Resume(latest ledger.Index) {
	p.Arrival, p.Fresh = PositionOf(latest), true
	if p.Sync == Joining {
		p.lateness = Frame
	}
}

// Arrived takes note that the sequencer's head has moved.
func (p *Clock) Arrived(before, head ledger.Index) {
	late := p.Arrival - PositionOf(before+1)
	switch gap := PositionOf(head) - p.Arrival; {
	case p.Fresh || gap > 3*Frame || gap < -12*Frame:
		p.Arrival = PositionOf(head)
	case gap > 0:
		p.Arrival += gap / 4
	default:
		p.Arrival += gap / 16
	}
	if !p.Fresh && late > p.lateness && late < p.maxLateness {
		p.lateness = min(late, p.lateness+2*Frame) // it takes a pattern to grow much
	}
	p.Fresh = false
}

// Expect moves on the estimate that this update's frames are measured against.
func (p *Clock) Expect(period, elapsed time.Duration, latest ledger.Index) {
	if period != p.Period {
		p.Period, p.maxLateness = period, Span(maxLateness, period)
	}
	p.step = Span(min(elapsed, time.Minute), p.Period)
	p.Arrival = min(p.Arrival+p.step, PositionOf(latest)+2*p.maxLateness+4*Frame)
	p.lateness -= p.lateness * Position(min(elapsed, latenessMemory)) / Position(latenessMemory)
}

// SealsAt replaces the estimate, for a member that knows when its own node seals the next frame.
func (p *Clock) SealsAt(next ledger.Index, in, period time.Duration) {
	p.Arrival, p.lateness = PositionOf(next)-Span(in, period), 0
}

// A Steering is how a clock closes the distance to its target.
type Steering uint8

const (
	Coast       Steering = iota // there is no target yet
	WithBarrier                 // the other players steer toward this one too
	IntoBarrier                 // it is about to play in one, so it jumps only if it is far behind
	WithLog                     // it also jumps until it has caught up
)

// A Course is what a clock is to do in one update.
type Course struct {
	Period   time.Duration
	Target   Position
	Steering Steering
	Timed    bool     // being behind makes the member's inputs late
	Far      Position // the lag beyond which the clock jumps
	Slowest  int      // speed, in hundredths
	// The clock passes neither end, where frames and guesses run out, nor limit, unless that is 0.
	End   ledger.Index
	Limit Position
}

// Advance moves the clock on, and returns the real time that has passed, less any freeze.
func (p *Clock) Advance(c *Course) (step Position) {
	step = min(p.step, Span(freezeTime, c.Period))
	lead := p.Position + step - c.Target
	p.Target, p.Offset, p.Speed = c.Target, lead, Frame
	switch {
	case c.Steering == Coast:
		p.Offset = 0
	case c.Steering == WithBarrier:
		p.Speed = p.barrierSpeed(lead, step)
	case -lead > c.Far || c.Steering == WithLog && !p.CaughtUp():
		p.Position, p.Offset = c.Target-step, 0
	default:
		p.Speed = p.speedFor(lead, c)
	}
	reach := PositionOf(c.End+2) - 1
	if !p.Stalled {
		reach += step
	}
	if c.Limit != 0 {
		reach = min(reach, c.Limit)
	}
	p.Position = min(p.Position+step*p.Speed/Frame, max(reach, p.Position))
	return step
}

// barrierSpeed returns the speed at which to stay level with the other players.
// Both sides of a difference steer, and ticks stretch by a few percent.
func (p *Clock) barrierSpeed(lead, step Position) Position {
	lead -= min(max(lead, -Frame/4), Frame/4)
	if lead < -3*Frame {
		return min(Frame-lead/12, 2*Frame)
	}
	// A lead that persists is a difference between two clocks. Learning it lets
	// the lead return to nothing, so neither peer carries more of the rollbacks.
	if !p.Stalled && lead < 3*Frame {
		p.drift -= (lead + p.drift*3/2) * step / Frame / 1200
		p.drift = min(max(p.drift, -Frame/16), Frame/16)
	}
	return min(max(Frame+p.drift-lead/20, gentle), Frame*110/100)
}

// speedFor returns the playback speed that closes a lead.
func (p *Clock) speedFor(lead Position, c *Course) Position {
	horizon := max(Span(600*time.Millisecond, c.Period), 4*Frame)
	if c.Timed {
		horizon /= 2
	}
	speed := Frame - lead*Frame/horizon
	if lead < p.maxLateness {
		speed = max(speed, gentle)
	}
	return min(max(speed, Position(c.Slowest)*Frame/100), 2*Frame)
}

// JumpTo puts the clock of a server, which runs each frame as it comes, on frame i.
func (p *Clock) JumpTo(i ledger.Index) { p.Position, p.Speed, p.Offset = PositionOf(i), Frame, 0 }

// Hold stops the clock where the frames and guesses run out, which is after end. It
// returns how much of the elapsed time a player would feel as lost.
func (p *Clock) Hold(end ledger.Index, elapsed time.Duration) (lost time.Duration) {
	limit, wasStalled := PositionOf(end+1), p.Stalled
	p.Stalled = p.Position >= limit
	p.Position = min(p.Position, limit+Frame-1)
	p.StalledFor += elapsed
	if !p.Stalled {
		p.StalledFor = 0
	}
	switch {
	case wasStalled || elapsed > freezeTime:
		return elapsed
	case p.Speed < noticeable:
		return elapsed * time.Duration(Frame-p.Speed) / time.Duration(Frame)
	}
	return 0
}

// UntilNextFrame returns the real time in which the clock reaches the next frame.
func (p *Clock) UntilNextFrame(period time.Duration) time.Duration {
	return time.Duration(Frame-p.Position%Frame) * period / time.Duration(max(p.Speed, Frame))
}
