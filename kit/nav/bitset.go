package nav

// A bitset holds one bit per cell.
type bitset []uint64

func bitsetWords(bits int) int { return (bits + 63) / 64 }

func (b bitset) has(index int) bool { return b[uint(index)/64]>>(uint(index)%64)&1 != 0 }

func (b bitset) add(index int) { b[uint(index)/64] |= 1 << (uint(index) % 64) }

// cleared returns an empty set of the given size, in b's memory if that fits.
func (b bitset) cleared(bits int) bitset { return zeroed(b, bitsetWords(bits)) }

// zeroed returns length zero values, in the memory of old if that fits.
func zeroed[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length)
	}
	clear(old[:length])
	return old[:length]
}
