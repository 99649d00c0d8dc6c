// Package simd says which vector instructions the kit's fast paths may use.
// Each of those has a portable twin that gives the same bits, so no result
// depends on the answer. GODEBUG=cpu.avx2=off selects the twins.
package simd

import "golang.org/x/sys/cpu"

// HasAVX2 reports whether the CPU has AVX2, and POPCNT with it.
func HasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT }
