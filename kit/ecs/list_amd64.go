//go:build !purego

package ecs

import "golang.org/x/sys/cpu"

//go:generate go -C internal/gen run . -out ../../list_amd64.s

//lockstep:allow the vector kernel and its portable twin give the same rows
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

//go:noescape
func listAVX2(to *int32, words []uint64, first int32, positions *[256][8]uint8) int

func list(to *rowList, words bitset, first Row) int {
	if !useAVX2 {
		return listPortable(to, words, first)
	}
	return listAVX2((*int32)(&to[0]), words, int32(first), &positions)
}
