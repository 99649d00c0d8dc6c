//go:build !js

package relay_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
)

func TestAServedMatchGetsItsRoomsNameAsGivenAndAFreshSeed(t *testing.T) {
	t.Parallel()
	type opened struct {
		room string
		seed uint64
	}
	matches, seeds := make(chan opened, 1), map[uint64]bool{0: true}
	f := start(t, relay.Options{TicketKey: key, NewMatch: func(info relay.MatchInfo) (relay.Match, error) {
		peer, err := relay.Serve(tally.Game, info, lockstep.Options{})
		matches <- opened{info.Room, peer.Setup().Seed}
		return peer, err
	}})
	for _, name := range []string{"m-7f3a", "Mixed_Case"} {
		typed := f.invite(name, "ann")
		typed.Room = strings.ToUpper(name) // the ticket's spelling counts
		ann := play(t, lobby.Dialer(f.dialer, typed.String()), lockstep.Options{})
		playOn(t, ann, f.play(name, "bo", lockstep.Options{}))
		got := <-matches
		if got.room != name || seeds[got.seed] {
			t.Errorf("room %s was served as %+v, after the seeds %v", name, got, seeds)
		}
		seeds[got.seed] = true
	}
}

func TestARecordingHasItsRoomsNameAsGiven(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{RecordDir: t.TempDir()})
	playOn(t, f.play("m-7f3a", "", lockstep.Options{}))
	nettest.Await(t, "the recording", func() bool {
		files := nettest.Must(os.ReadDir(f.options.RecordDir))
		return len(files) == 1 && strings.Contains(files[0].Name(), "-m-7f3a-")
	})
}

func TestANameTypedInEitherCaseFindsItsRoomOnAnyNode(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	nodes := startCluster(t, url, url)
	first := nodes[0]
	first.entered(lobby.Create(first.dialer, first.invite("Friday", "").String(), lobby.Rules{}, lobby.Options{Name: "Ann"}))
	for i, typed := range []string{"friday", "FRIDAY"} {
		if guest := nodes[i].join(typed, lobby.Options{Name: typed}); guest.Room().Code != "Friday" {
			t.Errorf("%s led to room %q: %v", typed, guest.Room().Code, guest.Err())
		}
	}
}

func TestATicketDoesNotOpenTheRoomOfATicketThatDiffersInCase(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{TicketKey: key})
	ann := f.play("aB3", "ann", lockstep.Options{Match: lockstep.Match{Seats: 2}})
	playOn(t, ann)
	wantText(t, nettest.Refusal(t, f.dial(f.invite("Ab3", "eve"))), "differs only in case")

	typed := f.invite("AB3", "bo")
	typed.Ticket = nettest.Must(relay.Ticket{Room: relay.AnyRoom, Player: "bo", Expires: time.Now().Add(time.Hour)}.Sign(key))
	bo := play(t, lobby.Dialer(f.dialer, typed.String()), lockstep.Options{})
	playOn(t, bo, ann)
}
