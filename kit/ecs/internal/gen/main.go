// Command gen writes the AVX2 twin of listPortable in kit/ecs/list.go. Run it
// with go generate in kit/ecs.
//
// It is a module of its own, so that games do not depend on avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("listAVX2", build.NOSPLIT, "func(to *int32, words []uint64, first int32, positions *[256][8]uint8) int")
	to, positions := build.Load(build.Param("to"), build.GP64()), build.Load(build.Param("positions"), build.GP64())
	words, left := build.Load(build.Param("words").Base(), build.GP64()), build.Load(build.Param("words").Len(), build.GP64())
	first := splat(build.Load(build.Param("first"), build.GP32()))
	eight, sixtyFour := constant(8), constant(64)
	count := build.GP64()
	build.XORQ(count, count)

	build.Label("word")
	build.DECQ(left)
	build.JL(operand.LabelRef("done"))
	word := build.GP64()
	build.MOVQ(operand.Mem{Base: words}, word)
	build.ADDQ(operand.Imm(8), words)
	build.TESTQ(word, word)
	build.JNE(operand.LabelRef("bytes"))
	build.VPADDD(sixtyFour, first, first)
	build.JMP(operand.LabelRef("word"))

	// Each byte writes eight rows, and the next overwrites those that were not set.
	build.Label("bytes")
	for range 8 {
		value, rows := build.GP64(), build.YMM()
		build.MOVBQZX(word.As8(), value)
		build.SHRQ(operand.Imm(8), word)
		build.VPMOVZXBD(operand.Mem{Base: positions, Index: value, Scale: 8}, rows)
		build.VPADDD(first, rows, rows)
		build.VMOVDQU(rows, operand.Mem{Base: to, Index: count, Scale: 4})
		build.POPCNTQ(value, value)
		build.ADDQ(value, count)
		build.VPADDD(eight, first, first)
	}
	build.JMP(operand.LabelRef("word"))

	build.Label("done")
	build.Store(count, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

func splat(value reg.Register) reg.VecVirtual {
	v := build.YMM()
	build.VMOVD(value, v.AsX())
	build.VPBROADCASTD(v.AsX(), v)
	return v
}

func constant(value uint32) reg.VecVirtual {
	r := build.GP32()
	build.MOVL(operand.U32(value), r)
	return splat(r)
}
