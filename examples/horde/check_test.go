package horde

import (
	"testing"

	"github.com/lockstep/lockstep/locksteptest"
)

func TestTheGameIsDeterministicAndNoPlayerCanPanicIt(t *testing.T) {
	locksteptest.Check(t, Game, locksteptest.CheckOptions{Match: new(matchOf(3, "agents=300", "prefill=true")), Ticks: 120})
}
