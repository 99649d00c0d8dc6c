package ecs

import "math/bits"

const wordBits = 64

// bitset is a set of rows. Rows beyond its length are absent.
type bitset []uint64

func (b bitset) has(row Row) bool {
	word := uint(row) / wordBits
	return word < uint(len(b)) && b[word]>>(uint(row)%wordBits)&1 != 0
}

func (b bitset) add(row Row) { b[uint(row)/wordBits] |= 1 << (uint(row) % wordBits) }

func (b bitset) remove(row Row) {
	if word := uint(row) / wordBits; word < uint(len(b)) {
		b[word] &^= 1 << (uint(row) % wordBits)
	}
}

func (b bitset) intersect(other bitset) {
	shared := min(len(b), len(other))
	for i, word := range other[:shared] {
		b[i] &= word
	}
	clear(b[shared:])
}

func (b bitset) subtract(other bitset) {
	for i, word := range other[:min(len(b), len(other))] {
		b[i] &^= word
	}
}

func (b bitset) count() int {
	total := 0
	for _, word := range b {
		total += bits.OnesCount64(word)
	}
	return total
}

// lowestRow returns the first row in a word that is not zero.
func lowestRow(index int, word uint64) Row { return Row(index*wordBits + bits.TrailingZeros64(word)) }

// grown returns a copy of s with a greater length. It never reuses spare
// capacity, which differs between peers: whether a stale pointer still reaches
// the state must not.
func grown[S ~[]T, T any](s S, length int) S {
	longer := make(S, length)
	copy(longer, s)
	return longer
}
