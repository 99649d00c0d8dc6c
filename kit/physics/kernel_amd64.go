//go:build !purego

package physics

import "github.com/lockstep/lockstep/kit/internal/simd"

//go:generate go run -C internal/gen . -out ../../kernel_amd64.s

func sweep(p pass, batches []batch, bodies []solverBody) {
	switch {
	case !simd.HasAVX2(): //lockstep:allow both paths give the same bits
		sweepPortable(p, batches, bodies)
	case len(batches) == 0:
	case p == derive:
		deriveAVX2(&batches[0], len(batches))
	case p == warmStart:
		warmStartAVX2(&batches[0], len(batches), &bodies[0])
	case p == push:
		pushAVX2(&batches[0], len(batches), &bodies[0])
	default:
		relaxAVX2(&batches[0], len(batches), &bodies[0])
	}
}

// The kernels need count > 0, and trust the batches' body indexes.

//go:noescape
func deriveAVX2(batches *batch, count int)

//go:noescape
func warmStartAVX2(batches *batch, count int, bodies *solverBody)

//go:noescape
func pushAVX2(batches *batch, count int, bodies *solverBody)

//go:noescape
func relaxAVX2(batches *batch, count int, bodies *solverBody)
