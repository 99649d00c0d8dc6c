//go:build !linux && !darwin

package main

// processorTime returns the nanoseconds that a function takes by the clock, for want of a finer measure.
func processorTime(function func()) float64 { return float64(repeat(function, 1)) }
