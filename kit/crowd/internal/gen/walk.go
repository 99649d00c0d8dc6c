package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// follow treats the two parts of eight velocities as sixteen 16-bit lanes.
func follow() {
	build.TEXT("followAVX2", build.NOSPLIT, `func(x, y, velocities, speeds *byte, count int,
		directions *byte, cells uint32, headingX, headingY *byte, width, cellShift uint32, agility int32)`)
	xs, ys, velocities, speeds := argument("x"), argument("y"), argument("velocities"), argument("speeds")
	directions := newByteTable("directions")
	headingX, headingY := build.YMM(), build.YMM()
	build.VBROADCASTI128(operand.Mem{Base: argument("headingX")}, headingX)
	build.VBROADCASTI128(operand.Mem{Base: argument("headingY")}, headingY)
	width, shift, agility := splat("width"), splat("cellShift"), inBothHalves(splat("agility"))

	eachVector(func(row reg.Register) {
		column := apply(build.VPSRLVD, load(at(xs, row, 4)), shift)
		line := apply(build.VPSRLVD, load(at(ys, row, 4)), shift)
		cell := apply(build.VPADDD, apply(build.VPMULLD, line, width), column)
		code := apply3(build.VPAND, directions.lookUp(cell), constant(15))

		build.Comment("Put each heading in the high byte of its half; a control byte of 0x80 gives zero.")
		pickX := apply3(build.VPOR, apply(build.VPSLLD, code, operand.Imm(8)), constant(0x80800080))
		pickY := apply3(build.VPOR, apply(build.VPSLLD, code, operand.Imm(24)), constant(0x00808080))
		heading := apply3(build.VPOR, apply(build.VPSHUFB, headingX, pickX), apply(build.VPSHUFB, headingY, pickY))

		speed := build.YMM()
		build.VPMOVZXWD(at(speeds, row, 2), speed)
		wanted := apply(build.VPMULHRSW, heading, inBothHalves(speed))
		velocity := load(at(velocities, row, 4))
		turn := apply(build.VPMULHRSW, apply(build.VPSUBW, wanted, velocity), agility)
		build.VMOVDQU(apply(build.VPADDW, velocity, turn), at(velocities, row, 4))
	})
	build.RET()
}

func inBothHalves(v reg.VecVirtual) reg.VecVirtual {
	return apply3(build.VPOR, v, apply(build.VPSLLD, v, operand.Imm(16)))
}

func move() {
	build.TEXT("moveAVX2", 0, `func(ids, x, y, velocities, speeds, pushes, next *byte, count int,
		costs *byte, cells, width, height, cellShift, stride uint32, lastX, lastY, tick, stiffness int32)`)
	ids, xs, ys, velocities := argument("ids"), argument("x"), argument("y"), argument("velocities")
	speeds, pushes, next := argument("speeds"), argument("pushes"), argument("next")
	walls := walls{newByteTable("costs"), splat("width"), splat("height"), splat("cellShift")}
	squares := newSquares()
	tick, stiffness := spilled(splat("tick")), spilled(splat("stiffness"))

	eachVector(func(row reg.Register) {
		pushX, pushY, pressure := loadPushes(pushes)
		build.ADDQ(operand.U32(16*lanes), pushes)
		velocity := load(at(velocities, row, 4))
		vx := apply(build.VPSRAD, apply(build.VPSLLD, velocity, operand.Imm(16)), operand.Imm(16))
		vy := apply(build.VPSRAD, velocity, operand.Imm(16))
		speed := build.YMM()
		build.VPMOVSXWD(at(speeds, row, 2), speed)

		build.Comment("A thrown agent has full freedom.")
		pace := apply(build.VPADDD, absolute(vx), absolute(vy))
		thrown := apply(build.VPCMPGTD, pace, apply(build.VPADDD, speed, speed))
		freedom := apply(build.VPSUBD, load(constant(jammed)), pressure)
		freedom = apply(build.VPMAXSD, freedom, apply3(build.VPAND, thrown, constant(fullWeight)))
		freedom = apply(build.VPMINSD, freedom, constant(fullWeight))
		time := apply(build.VPSRAD, apply(build.VPMULLD, freedom, tick), operand.Imm(12))

		step := func(velocity, push reg.VecVirtual) reg.VecVirtual {
			pushed := apply(build.VPMULLD, apply(build.VPSRAD, push, operand.Imm(9)), stiffness)
			sum := apply(build.VPADDD, apply(build.VPMULLD, velocity, time), pushed)
			sum = apply(build.VPSRAD, apply(build.VPADDD, sum, constant(128)), operand.Imm(8))
			return apply(build.VPMAXSD, apply(build.VPMINSD, sum, constant(maxStep)), constant(-maxStep))
		}
		dx, dy := step(vx, pushX), step(vy, pushY)

		x, y := load(at(xs, row, 4)), load(at(ys, row, 4))
		build.VPADDD(apply3(build.VPAND, dx, walls.isOpen(lookAhead(x, dx), y)), x, x)
		build.VPADDD(apply3(build.VPAND, dy, walls.isOpen(x, lookAhead(y, dy))), y, y)
		build.VMOVDQU(x, at(xs, row, 4))
		build.VMOVDQU(y, at(ys, row, 4))

		removed := apply(build.VPCMPEQD, load(at(ids, row, 4)), constant(0))
		build.VMOVDQU(apply3(build.VPOR, squares.at(x, y), removed), at(next, row, 4))
	})
	build.RET()
}

// loadPushes transposes eight pushes of four words each.
func loadPushes(pushes reg.Register) (x, y, pressure reg.VecVirtual) {
	var pairs [4]reg.VecVirtual
	for i := range pairs {
		pairs[i] = build.YMM()
		build.VMOVDQU(operand.Mem{Base: pushes, Disp: 16 * i}, pairs[i].AsX())
		build.VINSERTI128(operand.Imm(1), operand.Mem{Base: pushes, Disp: 16 * (i + 4)}, pairs[i], pairs[i])
	}
	first, second := apply(build.VPUNPCKLDQ, pairs[0], pairs[1]), apply(build.VPUNPCKLDQ, pairs[2], pairs[3])
	x, y = apply(build.VPUNPCKLQDQ, first, second), apply(build.VPUNPCKHQDQ, first, second)
	first, second = apply(build.VPUNPCKHDQ, pairs[0], pairs[1]), apply(build.VPUNPCKHDQ, pairs[2], pairs[3])
	return x, y, apply(build.VPADDD, apply(build.VPUNPCKLQDQ, first, second), apply(build.VPUNPCKHQDQ, first, second))
}

func absolute(v reg.VecVirtual) reg.VecVirtual {
	result := build.YMM()
	build.VPABSD(v, result)
	return result
}

func lookAhead(position, step reg.VecVirtual) reg.VecVirtual {
	backward := apply3(build.VPAND, apply(build.VPSRAD, step, operand.Imm(31)), constant(2*bodyRadius))
	edge := apply(build.VPADDD, position, constant(bodyRadius))
	return apply(build.VPSUBD, apply(build.VPADDD, edge, step), backward)
}

type walls struct {
	costs                byteTable
	width, height, shift reg.VecVirtual
}

// isOpen returns a mask. A shifted coordinate is never negative, so the signed
// comparisons serve as unsigned ones.
func (w walls) isOpen(x, y reg.VecVirtual) reg.VecVirtual {
	column, line := apply(build.VPSRLVD, x, w.shift), apply(build.VPSRLVD, y, w.shift)
	inside := apply3(build.VPAND, apply(build.VPCMPGTD, w.width, column), apply(build.VPCMPGTD, w.height, line))
	cost := w.costs.lookUp(apply(build.VPADDD, apply(build.VPMULLD, line, w.width), column))
	passable := apply(build.VPCMPGTD, apply3(build.VPAND, cost, constant(255)), constant(0))
	return apply3(build.VPAND, inside, passable)
}
