package marked

import "time"

// Marked is checked although no game calls it.
//
//lockstep:deterministic
func Marked() { time.Now() } // want `time.Now`

func Unmarked() { time.Now() }
