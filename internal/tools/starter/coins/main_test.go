package main

import (
	"testing"

	"github.com/lockstep/lockstep/locksteptest"
)

func TestTheGameIsDeterministic(t *testing.T) {
	locksteptest.Check(t, Game, locksteptest.CheckOptions{})
}
