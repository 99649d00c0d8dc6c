package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// separate takes one agent at a time. Its neighbours in one line of squares are
// a run of rows, so one load fetches a whole window of them.
func separate() {
	// Loading from n lanes before the middle gives n lanes of reach, then zeros:
	// the rows past the run have no reach, and so no weight.
	var limits [window]uint32
	for i := range window / 2 {
		limits[i] = reach<<16 | reach
	}
	table := words("limits", limits[:]...)
	ones := constant(0x00010001)

	build.TEXT("separateAVX2", build.NOSPLIT, "func(squares, starts, nearX, nearY, pushes *byte, first, end, stride int)")
	squares, nearX, nearY, pushes := argument("squares"), argument("nearX"), argument("nearY"), argument("pushes")
	row, own, stride := argument("first"), argument("starts"), argument("stride")
	end, _ := build.Param("end").Resolve()
	above, below, middle := build.GP64(), build.GP64(), build.GP64()
	build.LEAQ(at(own, stride, 4), below)
	build.NEGQ(stride)
	build.LEAQ(at(own, stride, 4), above)
	build.LEAQ(table.Offset(2*window), middle)
	square, from, shortfall := build.GP64(), build.GP64(), build.GP64()
	lines := []reg.Register{above, own, below}

	build.Label("loop")
	build.MOVL(at(squares, row, 4), square.As32())
	ownX, ownY := build.YMM(), build.YMM()
	build.VPBROADCASTW(at(nearX, row, 2), ownX)
	build.VPBROADCASTW(at(nearY, row, 2), ownY)
	var sumX, sumY, sum reg.VecVirtual
	for i, starts := range lines {
		build.MOVL(at(starts, square, 4).Offset(-4), from.As32())
		build.MOVL(at(starts, square, 4).Offset(8), shortfall.As32())
		build.NEGQ(shortfall)
		build.ADDQ(from, shortfall)
		build.CMPQ(shortfall, operand.I8(-window))
		build.JLT(operand.LabelRef(fmt.Sprint("crowded", i)))
		build.Label(fmt.Sprint("weigh", i))

		dx, dy := apply(build.VPSUBW, ownX, at(nearX, from, 2)), apply(build.VPSUBW, ownY, at(nearY, from, 2))
		squared := apply(build.VPADDW, apply(build.VPMULHW, dx, dx), apply(build.VPMULHW, dy, dy))
		weight := apply(build.VPSUBUSW, load(at(middle, shortfall, 2)), squared)
		build.VPSLLW(operand.Imm(5), weight, weight)
		build.VPMULHW(weight, weight, weight)
		build.VPMULHW(weight, weight, weight)
		x, y := apply(build.VPMADDWD, dx, weight), apply(build.VPMADDWD, dy, weight)
		if i == 0 {
			sumX, sumY, sum = x, y, weight
			continue
		}
		build.VPADDD(x, sumX, sumX)
		build.VPADDD(y, sumY, sumY)
		build.VPADDW(weight, sum, sum)
	}

	build.Comment("Fold the three sums into x, y and two parts of the pressure.")
	build.VPMADDWD(ones, sum, sum)
	both := apply(build.VPADDD, apply(build.VPUNPCKLDQ, sumX, sumY), apply(build.VPUNPCKHDQ, sumX, sumY))
	all := apply(build.VPADDD, apply(build.VPUNPCKLQDQ, both, sum), apply(build.VPUNPCKHQDQ, both, sum))
	upper := build.XMM()
	build.VEXTRACTI128(operand.Imm(1), all, upper)
	build.VPADDD(all.AsX(), upper, upper)
	build.VMOVDQU(upper, operand.Mem{Base: pushes})
	build.ADDQ(operand.Imm(16), pushes)
	build.INCQ(row)
	build.CMPQ(row, end.Addr)
	build.JLT(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()

	for i, starts := range lines {
		build.Label(fmt.Sprint("crowded", i))
		centred := build.GP32()
		build.MOVL(at(starts, square, 4), centred)
		build.SUBL(at(own, square, 4), centred)
		build.LEAL(at(row, centred.As64(), 1).Offset(-window/2), centred)
		build.MOVL(at(starts, square, 4).Offset(8), shortfall.As32())
		build.SUBL(operand.Imm(window), shortfall.As32())
		build.CMPL(centred, shortfall.As32())
		build.CMOVLGT(shortfall.As32(), centred)
		build.CMPL(centred, from.As32())
		build.CMOVLGT(centred, from.As32())
		build.MOVQ(operand.I32(-window), shortfall)
		build.JMP(operand.LabelRef(fmt.Sprint("weigh", i)))
	}
}
