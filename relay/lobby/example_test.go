//go:build !js

package lobby_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport/quic"
)

type World struct{ Sum int }

type Input struct{ Add int8 }

var game = lockstep.Game[World, Input]{
	Name: "sums", Version: "1", TickRate: 30,
	Settings: []lockstep.Setting{lockstep.IntSetting("goal", 10, 1, 100, "the sum to reach")},
	New:      func(lockstep.Setup) (*World, error) { return new(World), nil },
	Step:     func(w *World, _ *lockstep.Frame[Input]) { w.Sum++ },
}

// startRelay stands for a relay on the internet.
func startRelay() (service *relay.Service, address string) {
	listener, err := quic.Listen("", quic.Options{Game: game.Name})
	if err == nil {
		service, err = relay.New(listener, relay.Options{})
	}
	if err != nil {
		log.Fatal(err)
	}
	return service, listener.Address()
}

// From an empty relay to a match.
func Example() {
	service, address := startRelay()
	defer service.Close()

	rules := lobby.Rules{Seats: 2, Settings: map[string]string{"goal": "5", "region": "eu"}}
	client := lobby.Create(quic.Dialer(address), address, rules, lobby.Options{Name: "Ada"})
	defer client.Leave()
	client.Start() // A real host shows Room().Code to friends first, and waits for them.

	s := &screen{client: client}
	for s.peer == nil || s.peer.Tick() == 0 {
		if err := s.update(time.Now()); err != nil {
			log.Fatal(err)
		}
		time.Sleep(time.Millisecond)
	}
	defer s.peer.Close()
	fmt.Println("Ada plays in seats", s.peer.Seats(), "for a goal of", s.peer.Setup().Int("goal"))
	// Output: Ada plays in seats [0] for a goal of 5
}

// A screen shows a room, or its match.
type screen struct {
	client *lobby.Client
	round  int
	peer   *lockstep.Peer[World, Input]
	notice string
}

// update runs on every rendered frame.
func (s *screen) update(now time.Time) (err error) {
	room := s.client.Room()
	if s.peer != nil && (room.Phase == lobby.PhaseGathering || room.Round != s.round) {
		s.peer.Close()
		s.peer = nil
	}
	if room.Phase == lobby.PhasePlaying && room.Round != s.round {
		s.round = room.Round
		s.peer, err = lobby.Play(game, s.client, game.Defaults)
		if err != nil {
			s.notice = err.Error() // The others read it in room.Problem.
		}
	}
	if s.peer != nil {
		s.peer.Update(now)
		if err := s.peer.Err(); err != nil && !errors.Is(err, lobby.ErrRematch) {
			s.notice = err.Error()
		}
	}
	for event := range s.client.Events() {
		if event.Kind == lobby.EventDenied {
			s.notice = event.Err.Error()
		}
	}
	return s.client.Err()
}
