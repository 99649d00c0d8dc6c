package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// squares numbers positions by the arguments lastX, lastY and stride.
type squares struct{ lastX, lastY, stride, border operand.Mem }

func newSquares() squares {
	stride := splat("stride")
	return squares{
		spilled(splat("lastX")), spilled(splat("lastY")),
		spilled(stride), spilled(apply(build.VPADDD, stride, constant(1))),
	}
}

func (s squares) at(x, y reg.VecVirtual) reg.VecVirtual {
	column := apply(build.VPSRLD, apply(build.VPMINUD, x, s.lastX), operand.Imm(16))
	line := apply(build.VPSRLD, apply(build.VPMINUD, y, s.lastY), operand.Imm(16))
	return apply(build.VPADDD, apply(build.VPMULLD, line, s.stride), apply(build.VPADDD, column, s.border))
}

func locate() {
	build.TEXT("locateAVX2", build.NOSPLIT, "func(x, y, squares, nearX, nearY *byte, count int, first, stride uint32, lastX, lastY int32)")
	xs, ys, out, nearX, nearY := argument("x"), argument("y"), argument("squares"), argument("nearX"), argument("nearY")
	squares := newSquares()
	rows := apply(build.VPADDD, splat("first"), words("iota", 0, 1, 2, 3, 4, 5, 6, 7))

	eachVector(func(row reg.Register) {
		x, y := load(at(xs, row, 4)), load(at(ys, row, 4))
		build.VMOVDQU(squares.at(x, y), at(out, row, 4))
		near := func(position reg.VecVirtual, rowBits int64, shift uint64) reg.VecVirtual {
			nudge := apply(build.VPSLLD, apply3(build.VPAND, rows, constant(rowBits)), operand.Imm(shift))
			sum := apply(build.VPADDD, apply(build.VPSRAD, position, operand.Imm(16-nearBits)), nudge)
			return apply3(build.VPAND, sum, constant(0xffff))
		}
		packed := apply(build.VPACKUSDW, near(x, 3, 3), near(y, 12, 1))
		build.VPERMQ(operand.Imm(0b11_01_10_00), packed, packed)
		build.VMOVDQU(packed.AsX(), at(nearX, row, 2))
		build.VEXTRACTI128(operand.Imm(1), packed, at(nearY, row, 2))
		build.VPADDD(constant(lanes), rows, rows)
	})
	build.RET()
}

func sumCounts() {
	build.TEXT("sumCountsAVX2", build.NOSPLIT, "func(counts *byte, count int, total uint32) uint32")
	counts, total, lastLane := argument("counts"), splat("total"), load(constant(lanes-1))
	result := build.GP32()

	eachVector(func(row reg.Register) {
		own := load(at(counts, row, 4))
		sum := apply(build.VPADDD, own, apply3(build.VPSLLDQ, own, operand.Imm(4)))
		build.VPADDD(apply3(build.VPSLLDQ, sum, operand.Imm(8)), sum, sum)
		build.Comment("Carry the lower half's sum into the upper half.")
		carry := apply(build.VPSHUFD, sum, operand.Imm(0xff))
		build.VPERM2I128(operand.Imm(0x08), carry, carry, carry)
		build.VPADDD(carry, sum, sum)
		build.VMOVDQU(apply(build.VPADDD, apply(build.VPSUBD, sum, own), total), at(counts, row, 4))
		build.VPADDD(apply(build.VPERMD, lastLane, sum), total, total)
		build.VMOVD(total.AsX(), result)
	})
	build.Store(result, build.ReturnIndex(0))
	build.RET()
}

// gather is unrolled scalar code, which is as quick as VPGATHERDD and never
// reads past a narrow column.
func gather(size uint8) {
	build.TEXT(fmt.Sprint("gather", size), build.NOSPLIT, "func(dst, src, order *byte, count int)")
	dst, src, order := argument("dst"), argument("src"), argument("order")
	eachVector(func(row reg.Register) {
		for lane := range lanes {
			value := build.GP64()
			build.MOVL(at(order, row, 4).Offset(4*lane), value.As32())
			from, to := at(src, value, size), at(dst, row, size).Offset(int(size)*lane)
			switch size {
			case 1:
				build.MOVBLZX(from, value.As32())
				build.MOVB(value.As8(), to)
			case 2:
				build.MOVWLZX(from, value.As32())
				build.MOVW(value.As16(), to)
			case 4:
				build.MOVL(from, value.As32())
				build.MOVL(value.As32(), to)
			}
		}
	})
	build.RET()
}
