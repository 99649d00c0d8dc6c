package relay

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/relay/internal/directory"
)

func TestPlacedRoomIsForgottenUnlessItsNodeOpensIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := Limits{Rooms: 9, RoomsPerAddress: 2, Handshake: time.Second}
		s := &Service{node: node{limits: limits, life: t.Context(), directory: new(directory.Memory), quotas: quotas{limits: limits, addresses: map[string]*usage{}}}}
		place := func(code string) error { return s.placeElsewhere(code, entry{roomInfo: roomInfo{Creator: "a"}}, 0) }
		if place("USED") != nil || place("UNUSED") != nil || place("THIRD") == nil {
			t.Fatal("the limit is not two rooms")
		}
		if s.quotas.openRoom("a", false) == nil || s.quotas.openRoom("a", true) != nil {
			t.Error("past the limit, a new room must be refused and a moved one taken in")
		}
		opened, revision, _ := s.load("USED")
		nettest.Must(s.store("USED", opened.encode(), revision))

		s.workers.Wait()
		for code, kept := range map[string]bool{"USED": true, "UNUSED": false} {
			if _, revision, _ := s.load(code); (revision != 0) != kept {
				t.Errorf("room %s is at revision %d", code, revision)
			}
		}
		if err := place("THIRD"); err != nil {
			t.Error(err)
		}
	})
}
