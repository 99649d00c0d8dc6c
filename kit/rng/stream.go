package rng

import "math/bits"

// Stream is a sequence of random numbers from xoshiro256**. It is plain data:
// keep it in the game's state, and a rollback rewinds it. A copy repeats the
// draws of the original. The zero value is the same as New(0, "").
type Stream struct {
	state [4]uint64
}

// New returns the stream that a match's seed has under a name. Streams with
// different names are independent, so a new draw for "loot" doesn't move
// "weather". The empty name gives the generator's published seeding.
func New(seed uint64, name string) Stream { return seeded(absorb(seed, name)) }

// Uint64 returns the next 64 bits. Every other draw is built on it.
func (s *Stream) Uint64() uint64 {
	a, b, c, d := s.state[0], s.state[1], s.state[2], s.state[3]
	if a|b|c|d == 0 { // the generator's one fixed point
		*s = seeded(0)
		return s.Uint64()
	}
	c ^= a
	d ^= b
	s.state = [4]uint64{a ^ d, b ^ c, c ^ b<<17, bits.RotateLeft64(d, 45)}
	return bits.RotateLeft64(b*5, 7) * 9
}

// Key gives random numbers that depend on the tick and the entity alone, not
// on what was drawn before. Parallel code may share one Key.
type Key struct {
	hash uint64
}

// NewKey returns the key that a match's seed has under a name. It is
// independent of the stream with the same name.
func NewKey(seed uint64, name string) Key { return Key{mix(^absorb(seed, name))} }

// At returns a fresh stream for one entity on one tick. Draw from it as often
// as needed, and throw it away.
func (k Key) At(tick, entity uint64) Stream {
	return seeded(mix(mix(k.hash+tick*golden) + entity*golden))
}

// golden is SplitMix64's increment, 2⁶⁴ over the golden ratio.
const golden = 0x9e3779b97f4a7c15

// mix is SplitMix64's output function, a bijection in which every bit of the
// argument affects every bit of the result.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// absorb mixes before each byte as well as after the last, so that a change of
// seed can't cancel a change of name.
func absorb(seed uint64, name string) uint64 {
	if name == "" {
		return seed
	}
	for i := range len(name) {
		seed = mix(seed+golden) ^ uint64(name[i])
	}
	return mix(seed)
}

// seeded fills the state with the first four outputs of SplitMix64.
func seeded(seed uint64) Stream {
	var s Stream
	for i := range s.state {
		seed += golden
		s.state[i] = mix(seed)
	}
	return s
}
