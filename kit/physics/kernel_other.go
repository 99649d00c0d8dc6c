//go:build !amd64 || purego

package physics

func sweep(p pass, batches []batch, bodies []solverBody) { sweepPortable(p, batches, bodies) }
