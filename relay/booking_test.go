//go:build !js

package relay_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
)

func serveRanked(game tallyGame) func(relay.MatchInfo) (relay.Match, error) {
	return func(info relay.MatchInfo) (relay.Match, error) { return relay.Serve(game, info, lockstep.Options{}) }
}

func TestBookedMatches(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"TheBookingDecidesAtARelay":     func(t *testing.T) { testTheBookingDecides(t, nil, relay.FromPlayers) },
		"TheBookingDecidesOnAServer":    func(t *testing.T) { testTheBookingDecides(t, serveRanked(ranked(30)), relay.FromServer) },
		"AServerEndsItWhenAllHaveLeft":  testAServerEndsItWhenAllHaveLeft,
		"ANoShowCallsItOff":             testANoShowCallsItOff,
		"ANoShowIsReplacedByABot":       testANoShowIsReplacedByABot,
		"AnAccountReturnsToItsSeat":     func(t *testing.T) { testAnAccountReturns(t, booking()) },
		"AnAccountReturnsIfUnbookedToo": func(t *testing.T) { testAnAccountReturns(t, nil) },
		"AFileIsFixedByItsHash":         testAFileIsFixedByItsHash,
		"ADirectorNeedsLeave":           testADirectorNeedsLeave,
	})
}

func testTheBookingDecides(t *testing.T, newMatch func(relay.MatchInfo) (relay.Match, error), source relay.Source) {
	f, b := startRanked(t, relay.Options{NewMatch: newMatch})
	game, match := ranked(30), booking()
	match.Teams, match.Settings = []int{3, 5}, map[string]string{"ballast": "8"}

	stale := game
	stale.Version = "0"
	f.seat("m", 1, match, stale).wantEnd(t, lockstep.ErrIncompatible, `the match has "1", not "0"`)
	wishes := lockstep.Options{Create: true, Name: "ann", Match: lockstep.Match{Seed: 7, Players: 1, HostPowers: true, Settings: map[string]string{"ballast": "80"}}}
	bo := run(t, f.joinWith(ticketTo("m", 1, match), game, wishes)).awaitSeat(t)
	ann := f.seat("m", 0, match, game)
	hash := finishInSync(t, ann, bo)

	var result []byte
	ann.with(func(peer *tallyPeer) {
		result = nettest.Must(peer.Result())
		if s := peer.Setup(); s.Seed != 42 || s.Int("ballast") != 8 || s.Match().HostPowers || s.Team(1) != 5 {
			t.Errorf("the match is %+v", s.Match())
		}
		if p := peer.Players()[1]; p.Account != "bo" || p.Name != "ann" || p.Team != 5 {
			t.Errorf("seat 1 is %+v", p)
		}
	})
	got := b.await(t, "m", relay.MatchEnded)
	want := relay.Report{
		Room: "m", Booked: true, Game: "tally", Version: "1", Seed: 42, Ticks: 30, FinalHash: hash.String(), Result: result, Source: source,
		Players: []relay.PlayerReport{{Seat: 0, Team: 3, Player: "ann"}, {Seat: 1, Team: 5, Player: "bo"}}, Recordings: got.Recordings,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the backend got\n%+v, not\n%+v", got, want)
	}
	if events := b.of("m"); len(events) != 2 || events[0].Type != relay.MatchStarted {
		t.Errorf("the events are %+v", events)
	}
	f.awaitMetric("rooms 0")
	f.seat("m", 0, match, game).wantEnd(t, lobby.ErrOver, "is over")
	if newMatch == nil {
		f.Close()
		want.Source = relay.FromVerifier
		if verified, err := relay.Verify(t.Context(), game, f.options.RecordDir, got); err != nil || !reflect.DeepEqual(verified, want) {
			t.Errorf("the verifier gave %+v, %v", verified, err)
		}
	}
}

func testAServerEndsItWhenAllHaveLeft(t *testing.T) {
	f, b := startRanked(t, relay.Options{NewMatch: serveRanked(endless)})
	match := booking()
	for _, p := range []*player{f.seat("m", 1, match, endless), f.seat("m", 0, match, endless)} {
		playOn(t, p)
		playOn(t, p)
		p.with(func(peer *tallyPeer) { peer.Close() })
		b.await(t, "m", relay.PlayerLeft)
	}
	got := b.await(t, "m", relay.MatchEnded)
	if got.Source != relay.FromServer || !got.Unfinished || got.Players[0].LeftTick <= got.Players[1].LeftTick {
		t.Errorf("the backend got %+v", got)
	}
}

func testANoShowCallsItOff(t *testing.T) {
	f, b := startRanked(t, relay.Options{})
	match := booking()
	match.Players, match.StartBy = 3, time.Now().Add(6*time.Second)
	stale := endless
	stale.Version = "0"
	f.seat("m", 2, match, stale)
	f.seat("m", 0, match, endless).wantEnd(t, lobby.ErrCalledOff, "seat 1, seat 2")
	want := []relay.PlayerReport{{Seat: 0, Team: -1, Player: "ann"}, {Seat: 1, Team: -1, Left: "no_show"}, {Seat: 2, Team: -1, Player: "cy", Left: "not_ready"}}
	if got := b.await(t, "m", relay.MatchCalledOff); !reflect.DeepEqual(got.Players, want) || got.Result != nil {
		t.Errorf("the backend got %+v", got)
	}
	f.awaitMetric("rooms 0")
	f.seat("m", 1, match, endless).wantEnd(t, lobby.ErrOver, "is over")
	f.seat("unused", 1, match, endless).wantEnd(t, lobby.ErrOver, "deadline has passed")
}

func testANoShowIsReplacedByABot(t *testing.T) {
	f, b := startRanked(t, relay.Options{})
	game, match := ranked(30), booking()
	game.StandIn = func(p *lockstep.Pilot[tally.World, tally.Input]) { p.Input.Value++ }
	match.Players, match.Bots, match.StartBy = 3, true, time.Now().Add(5*time.Second)
	ann := f.seat("m", 0, match, game)
	finishInSync(t, ann, f.seat("m", 2, match, game))
	ann.with(func(peer *tallyPeer) {
		if status := peer.Players()[1].Status; status != lockstep.StatusBot {
			t.Errorf("seat 1 is %v", status)
		}
	})
	if got := b.await(t, "m", relay.MatchEnded); got.Players[1].Left != "no_show" || got.Source != relay.FromPlayers {
		t.Errorf("the backend got %+v", got)
	}
}

func testAnAccountReturns(t *testing.T, match *relay.Booking) {
	f, b := startRanked(t, relay.Options{})
	first, options := ticketTo("m", 1, match), lockstep.Options{Create: true}
	ann, bo := run(t, f.joinWith(ticketTo("m", 0, match), endless, options)), run(t, f.joinWith(first, endless, options))
	playOn(t, ann, bo)
	fresh := first
	fresh.Expires = first.Expires.Add(time.Minute)
	run(t, f.joinWith(fresh, endless, options)).wantEnd(t, lockstep.ErrRefused, "still playing")

	bo.mu.Lock() // Its process hangs.
	if match == nil {
		run(t, f.joinWith(first, endless, options)).wantEnd(t, lockstep.ErrRefused, "a later ticket")
	}
	back := run(t, f.joinWith(fresh, endless, options)).awaitSeat(t)
	playOn(t, back, ann)
	bo.mu.Unlock()
	bo.wantEnd(t, lockstep.ErrRemoved, "")
	back.with(func(peer *tallyPeer) {
		if !slices.Equal(peer.Seats(), []lockstep.Seat{1}) || peer.Players()[1].Account != "bo" {
			t.Errorf("it has seats %v of %+v", peer.Seats(), peer.Players())
		}
		peer.Close()
	})
	if left := b.await(t, "m", relay.PlayerLeft); *left.Seat != 1 || left.Players[1].Left != "quit" || len(b.of("m")) != 2 {
		t.Errorf("the backend got %+v", b.of("m"))
	}
	if match != nil {
		run(t, f.joinWith(fresh, endless, options)).wantEnd(t, lockstep.ErrRefused, "given up")
	}
}

func testAFileIsFixedByItsHash(t *testing.T) {
	f, _ := startRanked(t, relay.Options{})
	game, match, level := endless, booking(), []byte("the booked level")
	game.Settings = []lockstep.Setting{lockstep.FileSetting("level", "")}
	match.Settings = map[string]string{"level": fmt.Sprintf("%x", sha256.Sum256(level))}
	bringing := func(content []byte) *player {
		return run(t, f.joinWith(ticketTo("m", 0, match), game, lockstep.Options{Match: lockstep.Match{Files: map[string][]byte{"level": content}}}))
	}
	bringing([]byte("another level")).wantEnd(t, lockstep.ErrIncompatible, "SHA-256")
	ann := bringing(level).awaitSeat(t)
	bo := f.seat("m", 1, match, game)
	playOn(t, ann, bo)
	bo.with(func(peer *tallyPeer) {
		if got := peer.Setup().File("level"); !bytes.Equal(got, level) {
			t.Errorf("the level is %q", got)
		}
	})
}

func testADirectorNeedsLeave(t *testing.T) {
	f, _ := startRanked(t, relay.Options{})
	match := booking()
	f.seat("barred", 0, match, tally.Game).wantEnd(t, lockstep.ErrIncompatible, "player_authority")
	match.PlayerAuthority = true
	f.seat("allowed", 1, match, tally.Game)
	f.seat("allowed", 0, match, tally.Game).await(t, "a wave", func(peer *tallyPeer) bool { return peer.Tick() > 0 && peer.Confirmed().Waves > 0 })
}

func TestEachBadTicketHasItsOwnRefusal(t *testing.T) {
	t.Parallel()
	f, _ := startRanked(t, relay.Options{})
	const match = `{"game": "tally", "version": "1", "players": 2, "seed": "42", "ticks": 600, "settings": {}}`
	refusal := func(signer []byte, changes string) error {
		claims := jwt.MapClaims{"room": "m", "sub": "ann", "exp": time.Now().Unix() + 600, "seat": 1, "team": 1, "match": json.RawMessage(match)}
		if err := json.Unmarshal([]byte(changes), &claims); err != nil {
			t.Fatal(err)
		}
		to := f.base
		to.Room, to.Ticket = "m", nettest.Must(jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(signer))
		p := run(t, nettest.Must(lockstep.Join(endless, lobby.Dialer(f.dialer, to.String()), lockstep.Options{})))
		var err error
		p.await(t, "a seat or a refusal", func(peer *tallyPeer) bool {
			err = peer.Err()
			return peer.Done() || len(peer.Seats()) > 0
		})
		return err
	}
	if err := refusal(key, `{}`); err != nil {
		t.Fatal(err)
	}
	kinds := []error{lobby.ErrTicketForged, lobby.ErrTicketExpired, lobby.ErrTicketMismatch}
	for _, c := range []struct {
		signer        []byte
		changes, text string
		kind          error
	}{
		{[]byte("another key of thirty-two bytes or more"), `{}`, "not signed with this relay's key", lobby.ErrTicketForged},
		{key, `{"exp": 1000}`, "has expired", lobby.ErrTicketExpired},
		{key, `{"room": "n"}`, "another room", lobby.ErrTicketMismatch},
		{key, `{"match": {"game": "tally", "players": 2, "seed": "43"}}`, "does not book the same match", lobby.ErrTicketMismatch},
		{key, `{"match": null}`, "does not book the same match", lobby.ErrTicketMismatch},
		{key, `{"room": "*", "match": null}`, "does not book the same match", lobby.ErrTicketMismatch},
		{key, `{"control": true}`, "admits no player", lobby.ErrTicketMismatch},
		{key, `{"seat": 2}`, "its seat is 2", nil},
		{key, `{"room": "*"}`, "must name its room", nil},
		{key, `{"match": {"game": "tally", "sed": 1}}`, `there is no claim "sed"`, nil},
		{key, `{"match": {"game": "tally", "start_by": 1798599970000}}`, "milliseconds", nil},
		{key, `{"match": {"game": "tally", "players": 2, "teams": [0, 0]}}`, "seat 1 in team 0", nil},
	} {
		err := refusal(c.signer, c.changes)
		wantRefusal(t, err, lobby.ErrTicket, c.text)
		for _, kind := range kinds {
			if errors.Is(err, kind) != errors.Is(c.kind, kind) {
				t.Errorf("with %s, whether %q is %q is wrong", c.changes, err, kind)
			}
		}
	}
	wantText(t, refusal(key, `{"sub": "bo"}`), "seat 1 is taken")
	wantText(t, refusal(key, `{"sub": "bo", "seat": -1}`), "for a spectator")
	respelled := `{"sub": "bo", "seat": "0", "match": {"ticks": 600, "seed": 42, "players": 2, "version": 1, "game": "tally"}}`
	if err := refusal(key, respelled); err != nil {
		t.Errorf("the same match in other words was refused: %v", err)
	}
}

func TestKeysChangeWhileMatchesGoOn(t *testing.T) {
	t.Parallel()
	f, _ := startRanked(t, relay.Options{})
	match, next := booking(), []byte("the next key, of thirty-two bytes or more")
	ann := f.seat("m", 0, match, endless).awaitSeat(t)
	if err := f.SetTicketKeys(next, key); err != nil {
		t.Fatal(err)
	}
	f.seat("n", 0, match, endless).awaitSeat(t)
	if err := f.SetTicketKeys(next); err != nil || f.SetTicketKeys() == nil || f.SetTicketKeys(next[:9]) == nil {
		t.Fatal("good keys must be taken, and none or short ones refused", err)
	}
	f.seat("m", 1, match, endless).wantEnd(t, lobby.ErrTicketForged, "")
	to := f.base
	to.Room, to.Ticket = "m", nettest.Must(ticketTo("m", 1, match).Sign(next))
	playOn(t, ann, run(t, nettest.Must(lockstep.Join(endless, lobby.Dialer(f.dialer, to.String()), lockstep.Options{}))))
}

func FuzzBooking(f *testing.F) {
	f.Add(`{"game":"duel","version":1,"content":"ff","players":2,"seed":"42","teams":[0,-1],"settings":{"a":true},"start_by":5,"no_show":"bot"}`)
	f.Fuzz(func(t *testing.T, claim string) {
		var first, second relay.Booking
		if first.UnmarshalJSON([]byte(claim)) != nil {
			return
		}
		written := nettest.Must(json.Marshal(first))
		if err := json.Unmarshal(written, &second); err != nil || !bytes.Equal(nettest.Must(json.Marshal(second)), written) {
			t.Fatalf("%s came back as %+v, %v", written, second, err)
		}
	})
}
