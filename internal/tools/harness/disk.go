package harness

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/core/journal"
	"github.com/lockstep/lockstep/internal/virtual"
)

// A simulated disk answers within quickCall, but one call in twenty takes up to slowCall.
const quickCall, slowCall = 2 * time.Millisecond, 200 * time.Millisecond

// A disk is where a simulated server keeps its match. Its calls take time, so a crash can come in the middle of them.
type disk struct {
	files journal.Memory
	now   func() time.Duration
	dice  virtual.Dice
	calls []diskCall
}

type diskCall struct {
	due time.Duration
	run func()
}

func newDisk(now func() time.Duration, dice virtual.Dice) *disk { return &disk{now: now, dice: dice} }

func (d *disk) keeping(fail failFunc) core.Keeping {
	k := core.Keeping{Disk: &d.files}
	k.Abandoned = func(err error) { fail(checkSurvival, "the server stopped keeping its match: %v", err) }
	k.Background = func(work func()) {
		longest := quickCall
		if d.dice.Below(20) == 0 {
			longest = slowCall
		}
		d.calls = append(d.calls, diskCall{d.now() + time.Duration(d.dice.Below(int64(longest))), work})
	}
	return k
}

// due returns when the next call ends. d may be nil.
func (d *disk) due() time.Duration {
	due := never
	for i := 0; d != nil && i < len(d.calls); i++ {
		due = min(due, d.calls[i].due)
	}
	return due
}

// work ends the calls that are due. d may be nil.
func (d *disk) work() {
	if d == nil {
		return
	}
	for i := 0; i < len(d.calls); i++ { // one call may start another
		if d.calls[i].due <= d.now() {
			d.calls[i].run()
		}
	}
	d.calls = slices.DeleteFunc(d.calls, func(c diskCall) bool { return c.due <= d.now() })
}

// crash drops the calls that are under way. What was not synced is kept, as when only the
// process dies, or else cut short or partly zeroed, as when the machine loses power.
func (d *disk) crash() {
	d.calls = nil
	d.files.Crash(func(tail []byte) []byte {
		at := d.dice.Below(int64(len(tail)))
		switch d.dice.Below(3) {
		case 0:
			return tail[:at]
		case 1:
			clear(tail[at : at+1+d.dice.Below(int64(len(tail))-at)])
		}
		return tail
	})
}
