package virtual

import (
	"math/bits"
	"time"
)

// Conditions describe one direction of a link. Package lag shows this type
// to users, and documents its fields.
type Conditions struct {
	RTT, Jitter        time.Duration
	Loss               float64
	BurstPackets       int
	Duplicate, Reorder float64
	BytesPerSecond     int
}

// certain is the probability 1, on the scale that dice use.
const certain = 1 << 32

// chance puts a probability on the dice's scale. Scaling by a power of two is
// exact, so every CPU gets the same integer.
func chance(probability float64) uint64 {
	if probability > 0 {
		return uint64(min(probability, 1) * certain)
	}
	return 0
}

// Dice is a SplitMix64 generator. Its value is its seed.
type Dice uint64

// Next returns 64 random bits.
func (d *Dice) Next() uint64 {
	*d += 0x9e3779b97f4a7c15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number from 0 up to, but not including, limit.
func (d *Dice) Below(limit int64) int64 {
	high, _ := bits.Mul64(d.Next(), uint64(limit))
	return int64(high)
}

func (d *Dice) hit(chance uint64) bool {
	return chance != 0 && d.Next()>>32 < chance
}

// A path carries packets from one host to another. Each has its own dice, so
// traffic on one does not change the luck of the rest.
type path struct {
	Conditions
	dice      Dice
	inBurst   bool
	cutUntil  time.Duration
	busyUntil time.Duration // when the rate limit lets the next packet start
}

// loses decides the fate of a packet sent at the given time. Bursts follow
// Gilbert's two-state model, with the overall share of losses kept at Loss.
func (p *path) loses(at time.Duration) bool {
	loss := chance(p.Loss)
	switch {
	case at < p.cutUntil || loss == certain:
		return true
	case p.BurstPackets <= 1 || loss == 0:
		return p.dice.hit(loss)
	}
	leave := certain / uint64(p.BurstPackets)
	enter := leave * loss / (certain - loss)
	if enter > certain {
		// So much loss makes longer bursts than were asked for.
		return p.dice.hit(loss)
	}
	if p.inBurst {
		p.inBurst = !p.dice.hit(leave)
	} else {
		p.inBurst = p.dice.hit(enter)
	}
	return p.inBurst
}

// delay draws one packet's time in flight.
func (p *path) delay() time.Duration {
	twice := p.RTT
	if p.Jitter > 0 {
		twice += time.Duration(p.dice.Below(2*int64(p.Jitter)+1)) - p.Jitter
	}
	return max(twice/2, 0)
}

// pass returns when a packet that reaches the rate limit at the given time has
// got through it.
func (p *path) pass(at time.Duration, bytes int) time.Duration {
	if p.BytesPerSecond <= 0 {
		return at
	}
	p.busyUntil = max(p.busyUntil, at) + time.Duration(bytes)*time.Second/time.Duration(p.BytesPerSecond)
	return p.busyUntil
}
