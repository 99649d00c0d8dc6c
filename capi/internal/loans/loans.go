// Package loans keeps memory alive while the host program holds pointers to it, which the collector cannot see.
package loans

import "unsafe"

// Loans holds what one handle has lent. The zero value is ready to use.
type Loans struct {
	brief   []unsafe.Pointer
	lasting map[unsafe.Pointer]struct{} // a set, as a host may read one value over and over
	expired []unsafe.Pointer
}

// Brief lends target until the host's next call.
func (l *Loans) Brief(target unsafe.Pointer) { l.brief = append(l.brief, target) }

// Lasting lends target until the next call that may change the states.
func (l *Loans) Lasting(target unsafe.Pointer) {
	if l.lasting == nil {
		l.lasting = map[unsafe.Pointer]struct{}{}
	}
	l.lasting[target] = struct{}{}
}

// NextCall ends the loans that a call ends. The call's own arguments may point into those, as when an
// event's path is passed to ls_get, so they stay alive until the call after it.
func (l *Loans) NextCall(changesStates bool) {
	clear(l.expired)
	l.expired, l.brief = l.brief, l.expired[:0]
	if changesStates && len(l.lasting) > 0 {
		for target := range l.lasting {
			l.expired = append(l.expired, target)
		}
		clear(l.lasting)
	}
}
