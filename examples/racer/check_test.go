package racer

import (
	"testing"

	"github.com/lockstep/lockstep/locksteptest"
)

func TestTheGameIsDeterministicAndNoPlayerCanPanicIt(t *testing.T) {
	locksteptest.Check(t, Game, locksteptest.CheckOptions{Ticks: 5 * tickRate})
}
