//go:build !js

package relay_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
)

const rankedTicks = 90

// A cheat is a modified client in a match of two, and what the verifier is to find.
type cheat struct {
	change func(*tallyGame)
	// then acts on the peer once the match is under way, and reports whether it is to hang.
	then                func(*tallyPeer) (hang bool)
	diverged, cutsShort bool
	left                string
}

func ticksOf(w *tally.World) uint64 { return w.Seats[len(w.Seats)-1].Sum }

func straying(from uint64) func(*tallyGame) {
	return func(g *tallyGame) {
		step := g.Step
		g.Step = func(w *tally.World, f *lockstep.Frame[tally.Input]) {
			step(w, f)
			if ticksOf(w) >= from {
				w.Sum = 1 << 60
			}
		}
	}
}

func TestAModifiedClientGainsNothing(t *testing.T) {
	tests := map[string]func(*testing.T){}
	for name, c := range map[string]cheat{
		"ChangesTheRules":     {change: straying(5), diverged: true, cutsShort: true},
		"ChangesTheLastTick":  {change: straying(rankedTicks), diverged: true},
		"ReportsAFalseResult": {change: func(g *tallyGame) { g.Result = func(*tally.World) any { return "I won" } }, diverged: true},
		"EndsEarly":           {change: func(g *tallyGame) { g.Over = func(w *tally.World) bool { return ticksOf(w) == 20 } }, diverged: true, cutsShort: true},
		"NeverEnds":           {change: func(g *tallyGame) { g.Over = nil }, diverged: true},
		"Quits":               {then: func(p *tallyPeer) bool { return p.Close() != nil }, left: "quit"},
		"PullsTheCable":       {then: func(*tallyPeer) bool { return true }, left: "absent"},
	} {
		for seat := range lockstep.Seat(2) {
			tests[fmt.Sprint(name, "InSeat", seat)] = func(t *testing.T) { c.test(t, seat) }
		}
	}
	tests["UsesTheAuthority"] = testTheFirstPlayerHasNoAuthority
	tests["ForgesTheSetup"] = testAForgedSetupIsNotPlayed
	tests["IsLeftAlone"] = testALoneWitnessIsNotBelieved
	together(t, tests)
}

func (c cheat) test(t *testing.T, seat lockstep.Seat) {
	f, b := startRanked(t, relay.Options{})
	game, match := ranked(rankedTicks), booking()
	changed := game
	if c.change != nil {
		c.change(&changed)
	}
	// The cheat comes first, so it makes the setup and is the authority.
	cheater := f.seat("m", seat, match, changed).awaitSeat(t)
	honest := f.seat("m", 1-seat, match, game)
	if c.then != nil {
		cheater.await(t, "play", func(peer *tallyPeer) bool { return peer.Tick() > 5 })
		cheater.mu.Lock()
		if c.then(cheater.peer) {
			defer cheater.mu.Unlock()
		} else {
			cheater.mu.Unlock()
		}
	}
	hash, err := honest.end(t)
	if err != nil {
		t.Fatal(err)
	}
	told := b.await(t, "m", relay.MatchEnded)
	if told.Result != nil || told.Source != "" || told.FinalHash != "" {
		t.Fatalf("the relay took one player's word: %+v", told)
	}

	got, err := relay.Verify(t.Context(), game, f.options.RecordDir, told)
	if err != nil {
		t.Fatal(err)
	}
	honest.with(func(peer *tallyPeer) {
		if want := nettest.Must(peer.Result()); !bytes.Equal(got.Result, want) || got.FinalHash != hash.String() {
			t.Errorf("the verifier's result is %s, and the honest player's %s", got.Result, want)
		}
	})
	bad, good := got.Players[seat], got.Players[1-seat]
	if bad.Diverged != c.diverged || bad.Left != c.left || good.Diverged || good.Left != "" {
		t.Errorf("the cheat is %+v, and the honest player %+v", bad, good)
	}
	if got.Unfinished != (got.Ticks < rankedTicks) || got.Unfinished && !c.cutsShort {
		t.Errorf("after %d ticks, Unfinished is %t", got.Ticks, got.Unfinished)
	}
}

func testTheFirstPlayerHasNoAuthority(t *testing.T) {
	f, _ := startRanked(t, relay.Options{})
	match := booking()
	match.Players = 3
	first := f.seat("m", 0, match, endless).awaitSeat(t)
	playOn(t, first, f.seat("m", 1, match, endless), f.seat("m", 2, match, endless))
	for _, c := range []struct {
		seat    lockstep.Seat
		command any
		text    string
	}{
		{lockstep.NoSeat, tally.Wave{}, "only the backend"},
		{lockstep.NoSeat, lockstep.EndMatch{}, "only the backend"},
		{0, lockstep.VoteKick{Seat: 1}, "own team"},
	} {
		first.with(func(peer *tallyPeer) { nettest.Must(peer.Send(c.seat, c.command)) })
		wantText(t, first.awaitEvent(t, lockstep.EventCommandRefused).Err, c.text)
	}
}

func testAForgedSetupIsNotPlayed(t *testing.T) {
	f, b := startRanked(t, relay.Options{})
	match, changed := booking(), endless
	match.StartBy = time.Now().Add(8 * time.Second)
	changed.Defaults.Match.Settings = map[string]string{"ballast": "1000"}
	f.seat("m", 0, match, changed).awaitSeat(t)
	f.seat("m", 1, match, endless).wantEnd(t, lockstep.ErrIncompatible, "not the one that was booked")
	if got := b.await(t, "m", relay.MatchCalledOff); got.Players[1].Player != "bo" || got.Players[1].Left != "not_ready" {
		t.Errorf("the backend got %+v", got)
	}
}

func testALoneWitnessIsNotBelieved(t *testing.T) {
	f, b := startRanked(t, relay.Options{})
	game, match := ranked(rankedTicks), booking()
	changed := game
	straying(rankedTicks - 1)(&changed)
	f.seat("m", 0, match, changed)
	honest := f.seat("m", 1, match, game)
	honest.await(t, "play", func(peer *tallyPeer) bool { return peer.Tick() > 5 && peer.Close() == nil })
	told := b.await(t, "m", relay.MatchEnded)
	got, err := relay.Verify(t.Context(), game, f.options.RecordDir, told)
	if told.Result != nil || err != nil || !got.Players[0].Diverged || bytes.Equal(got.Result, told.Players[0].Claim) {
		t.Errorf("the relay said %+v, and the verifier %+v, %v", told, got, err)
	}
}
