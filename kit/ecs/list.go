package ecs

import (
	"math"
	"math/bits"
)

// positions lists the set bits of each byte.
var positions = func() (table [256][8]uint8) {
	for value := range table {
		for n, rest := 0, uint8(value); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[value][n] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return table
}()

// listPortable writes the rows of at most windowWords words, which start at the
// row first, and returns how many there are. It may write beyond them.
func listPortable(to *rowList, words bitset, first Row) (count int) {
	for i, word := range words {
		row := first + Row(i*wordBits)
		if word == math.MaxUint64 {
			for end := count + wordBits; count < end; count, row = count+8, row+8 {
				r := to[count : count+8]
				r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7] = row, row+1, row+2, row+3, row+4, row+5, row+6, row+7
			}
			continue
		}
		for ; word != 0; word, row = word>>8, row+8 {
			r, p := to[count:count+8], &positions[uint8(word)]
			r[0], r[1], r[2], r[3] = row+Row(p[0]), row+Row(p[1]), row+Row(p[2]), row+Row(p[3])
			r[4], r[5], r[6], r[7] = row+Row(p[4]), row+Row(p[5]), row+Row(p[6]), row+Row(p[7])
			count += bits.OnesCount8(uint8(word))
		}
	}
	return count
}
