//go:build !js

package commands

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

func TestPeersThatStopOnOneTickWithTwoHashesAreNotConsistent(t *testing.T) {
	stopped := func(id string, corrupt bool) *session {
		peer, err := core.Host(tally.Game.Untyped(), nil, lockstep.Options{Virtual: true, Match: lockstep.Match{Players: 2}})
		if err != nil {
			t.Fatal(err)
		}
		for now := time.Unix(0, 0); peer.ConfirmedTick() < 20; now = now.Add(5 * time.Millisecond) {
			if corrupt && peer.ConfirmedTick() == 10 && peer.Corrupt(1) != "" {
				corrupt = false
			}
			peer.Update(now)
		}
		_ = peer.Close()
		return &session{game: peer.Game(), peer: peer, id: id, corrupted: true}
	}
	if r := reportOn(stopped("0", false), stopped("1", false)); !r.Consistent {
		t.Error(r)
	}
	if r := reportOn(stopped("0", false), stopped("1", true)); r.Consistent {
		t.Error(r)
	}
}
