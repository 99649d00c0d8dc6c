//go:build linux || darwin

package main

import "golang.org/x/sys/unix"

// processorTime returns the nanoseconds of processor time that a function takes.
func processorTime(function func()) float64 {
	var before, after unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &before)
	function()
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &after)
	return float64(after.Nano() - before.Nano())
}
