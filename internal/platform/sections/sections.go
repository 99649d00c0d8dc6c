// Package sections joins the code that names its sections to the profiler that times them, so that
// neither imports the other. Package profile is its public side.
package sections

import (
	"sync/atomic"
	"time"
)

// A Timer times the sections of every goroutine.
type Timer interface {
	Begin(name string) Section

	// BeginFunc names the section after a function.
	BeginFunc(function any) Section
}

// A Section is one that has begun. The zero value is one that nobody times.
type Section struct {
	Node  interface{ End(began time.Duration) }
	Began time.Duration
}

var timer atomic.Pointer[Timer]

// SetTimer installs the process's timer, or with nil removes it.
func SetTimer(t Timer) {
	if t == nil {
		timer.Store(nil)
	} else {
		timer.Store(&t)
	}
}

// Begin starts a section inside the calling goroutine's present one.
//
//lockstep:allow no time ever reaches the caller
func Begin(name string) Section {
	if t := timer.Load(); t != nil {
		return (*t).Begin(name)
	}
	return Section{}
}

// BeginFunc is Begin, with the name of a function if name is empty.
//
//lockstep:allow no time ever reaches the caller
func BeginFunc(name string, function any) Section {
	t := timer.Load()
	switch {
	case t == nil:
		return Section{}
	case name == "":
		return (*t).BeginFunc(function)
	}
	return (*t).Begin(name)
}

// End ends the section.
//
//lockstep:allow no time ever reaches the caller
func (s Section) End() {
	if s.Node != nil {
		s.Node.End(s.Began)
	}
}
