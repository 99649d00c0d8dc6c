package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// emit writes an instruction into a fresh register. The operands are in Go's order.
func emit(instruction any, operands ...Op) VecVirtual {
	result := YMM()
	switch write := instruction.(type) {
	case func(...Op):
		write(append(operands, result)...)
	case func(Op, Op, Op):
		write(operands[0], operands[1], result)
	case func(Op, Op):
		write(operands[0], result)
	default:
		panic(fmt.Sprintf("%T is not an instruction", instruction))
	}
	return result
}

func unary(instruction any, v Op) VecVirtual { return emit(instruction, v) }

// binary takes its operands in reading order.
func binary(instruction any, left VecVirtual, right Op) VecVirtual {
	return emit(instruction, right, left)
}

func load(from Mem) VecVirtual          { return unary(VMOVDQU, from) }
func add(a VecVirtual, b Op) VecVirtual { return binary(VPADDD, a, b) }
func sub(a VecVirtual, b Op) VecVirtual { return binary(VPSUBD, a, b) }
func mul(a VecVirtual, b Op) VecVirtual { return binary(VPMULDQ, a, b) }

// seconds reads the second numbers of a column that has just been written, which
// a load from four bytes on would have to wait for.
func seconds(column Mem) VecVirtual { return emit(VPSHUFD, U8(0xf5), column) }

// join makes cells of two low halves.
func join(first, second VecVirtual) VecVirtual {
	both := binary(VPSLLQ, second, U8(32))
	VPBLENDD(U8(0x55), first, both, both)
	return both
}

// product returns the dot product of three columns and a vector, not yet shifted.
func product(columns Mem, coordinate func(axis int) VecVirtual) VecVirtual {
	sum := mul(coordinate(0), columns)
	for axis := 1; axis < 3; axis++ {
		sum = binary(VPADDQ, sum, mul(coordinate(axis), columns.Offset(axis*column)))
	}
	return sum
}

// shiftRight is logical, which leaves the low half right for up to 32 bits.
func shiftRight(v VecVirtual, bits int) VecVirtual { return binary(VPSRLQ, v, U8(bits)) }

func clamp(v VecVirtual, low, high Op) VecVirtual {
	return binary(VPMINSD, binary(VPMAXSD, v, low), high)
}

func saturated(product VecVirtual, half Op, bits int) VecVirtual {
	bound := int32(1) << (bits + 29 - 32)
	return shiftRight(clamp(binary(VPADDQ, product, half), halves(math.MinInt32, -bound), halves(math.MaxInt32, bound-1)), bits)
}

// biased is 2⁵² + 2³¹ as a double. Its low half, less 2³¹, counts in ones.
func biased() Mem { return halves(math.MinInt32, 0x43300000) }

func toDouble(v VecVirtual) VecVirtual {
	return binary(VSUBPD, binary(VPXOR, binary(VPAND, v, halves(-1, 0)), biased()), biased())
}

// fromDouble rounds toward zero.
func fromDouble(v VecVirtual) VecVirtual {
	VROUNDPD(U8(3|8), v, v)
	return binary(VPXOR, binary(VADDPD, v, biased()), biased())
}

var constants = map[[2]int32]Mem{}

// halves returns a constant with the given low and high half in every lane.
func halves(low, high int32) Mem {
	key := [2]int32{low, high}
	if _, known := constants[key]; !known {
		constants[key] = GLOBL(fmt.Sprintf("lanes%08x%08x", uint32(high), uint32(low)), RODATA|NOPTR)
		for lane := range 4 {
			DATA(8*lane, U64(uint64(uint32(high))<<32|uint64(uint32(low))))
		}
	}
	return constants[key]
}
