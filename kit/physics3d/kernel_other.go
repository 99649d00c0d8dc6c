//go:build !amd64 || purego

package physics3d

func sweep(p pass, batches []batch, bodies []solverBody) { sweepPortable(p, batches, bodies) }
