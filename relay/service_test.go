//go:build !js

package relay_test

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/transport/quic"
)

var shortMatch = lockstep.Options{Match: lockstep.Match{Players: 2, Ticks: 30}}

func TestRecordingRerunsToThePlayersHash(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "made", "on demand")
	f := start(t, relay.Options{RecordDir: dir})
	// One player has a plain dialer, which is enough on a single relay.
	plain := shortMatch
	plain.Create = true
	want := finishInSync(t, f.play("cup", "", shortMatch), play(t, quic.Dialer(f.invite("CUP", "").String()), plain))
	f.awaitMetric("rooms 0")
	f.awaitMetric(`matches_total{event="ended"} 1`)

	files := nettest.Must(filepath.Glob(filepath.Join(dir, "*")))
	if len(files) != 1 {
		t.Fatalf("the folder has %v", files)
	}
	file := nettest.Must(replay.Open(files[0]))
	defer file.Close()
	rerun := nettest.Must(replay.NewPlayer(tally.Game, file))
	if err := rerun.Seek(30); err != nil || rerun.Simulation().Hash() != want {
		t.Errorf("the recording gives %v, %v; the players had %v", rerun.Simulation().Hash(), err, want)
	}
}

func TestDrainLetsAMatchFinishAndTakesNoNewRoom(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	idle := f.create(lobby.Rules{}, "Cy")
	ann := f.play("last", "", shortMatch)
	f.awaitMetric(`matches_total{event="opened"} 1`)
	if status := f.get("/healthz").Code; status != http.StatusOK {
		t.Errorf("healthz is %d", status)
	}

	hurried, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if err := f.Drain(hurried); !errors.Is(err, context.DeadlineExceeded) || f.get("/healthz").Code != http.StatusServiceUnavailable {
		t.Errorf("with a match open, Drain gave %v and healthz %d", err, f.get("/healthz").Code)
	}
	wantText(t, f.lobbyError(idle), "shutting down")
	wantText(t, nettest.Refusal(t, f.dial(f.invite("new", ""))), "takes no new rooms")
	finishInSync(t, ann, f.play("last", "", shortMatch))
	if err := f.Drain(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestCloseTellsThePlayersWhy(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	ann := f.play("cut", "", lockstep.Options{})
	playOn(t, ann)
	f.Close()
	_, err := ann.end(t)
	wantText(t, err, "shutting down")
}

func TestTicketNeedOnlyLastUntilThePlayerIsIn(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{TicketKey: key})
	to, expires := f.invite("long", "Ann"), time.Now().Add(8*time.Second)
	to.Ticket = nettest.Must(relay.Ticket{Room: "long", Player: "Ann", Expires: expires}.Sign(key))
	dialer := &spy{Dialer: lobby.Dialer(f.dialer, to.String())}
	ann := play(t, dialer, lockstep.Options{Create: true})
	playOn(t, ann)
	time.Sleep(time.Until(expires))
	wantText(t, nettest.Refusal(t, f.dial(to)), "expired")
	ann.with(func(*tallyPeer) { dialer.conn.Close("") })
	playOn(t, ann, ann, ann)
}

func TestEmbeddedServerSimulatesAndItsPanicStaysInItsRoom(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{NewMatch: func(info relay.MatchInfo) (relay.Match, error) {
		switch info.Room {
		case "broken":
			panic("a bug of the embedder's")
		case "barred":
			return nil, errors.New("not today")
		}
		return relay.Serve(tally.Game, info, shortMatch)
	}})
	ann := f.play("good", "", lockstep.Options{})
	wantText(t, nettest.Refusal(t, f.dial(f.invite("broken", ""))), "the room has failed")
	wantText(t, nettest.Refusal(t, f.dial(f.invite("barred", ""))), "not today")
	finishInSync(t, ann, f.play("good", "", lockstep.Options{}))
	ann.with(func(peer *tallyPeer) {
		if got := peer.Setup().Match().Topology; got != lockstep.TopologyServer {
			t.Errorf("the topology is %v", got)
		}
	})
}

func TestBadOptionsAreNamed(t *testing.T) {
	listener := nettest.Must(quic.Listen("", quic.Options{}))
	defer listener.Close()
	for want, options := range map[string]relay.Options{
		"at least 32":       {TicketKey: []byte{}},
		"negative":          {Limits: relay.Limits{Rooms: -1}},
		"memory for a room": {Limits: relay.Limits{RoomBytes: 1}},
		"stun:HOST:PORT":    {ICEServers: []relay.ICEServer{{URL: "stun://localhost:1"}}},
		"?transport=tcp":    {ICEServers: []relay.ICEServer{{URL: "turn:localhost:1?transport=tls", Secret: "s"}}},
		"stun:localhost:1?": {ICEServers: []relay.ICEServer{{URL: "stun:localhost:1?transport=udp"}}},
		"1 to 65535":        {ICEServers: []relay.ICEServer{{URL: "stun:[::1]:70000"}}},
		"needs the secret":  {ICEServers: []relay.ICEServer{{URL: "turn:localhost:1"}}},
		"cannot record":     {RecordDir: "service_test.go"},
	} {
		_, err := relay.New(listener, options)
		wantText(t, err, want)
	}
}
