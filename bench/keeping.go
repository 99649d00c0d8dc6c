package main

import (
	"errors"
	"path/filepath"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/internal/virtual"
)

func init() {
	register("keeping", "what a state folder adds to a server's tick of Horde at 10,000 agents", measureKeeping)
}

// A hordeServer is a dedicated server on a virtual network, and on the real disk and clock.
type hordeServer struct {
	*lockstep.Peer[horde.World, horde.Input]
	network *virtual.Network
}

// startHordeServer returns a server whose four players have gone silent, so that its bots play and nothing else runs.
func startHordeServer(agents int, stateDir string) (*hordeServer, error) {
	s := &hordeServer{network: virtual.New(1, virtual.Conditions{})}
	var err error
	s.Peer, err = lockstep.Serve(horde.Game, s.network.Host("server").Listen(), lockstep.Options{StateDir: stateDir, Match: lockstep.Match{
		Players: 4, Seed: 1, RejoinWindow: time.Hour, Settings: map[string]string{"agents": strconv.Itoa(agents), "prefill": "true"},
	}})
	if err != nil {
		return nil, err
	}
	players, err := lockstep.Join(horde.Game, s.network.Host("players").Dialer("server"), lockstep.Options{Virtual: true, Seats: []lockstep.Seat{0, 1, 2, 3}})
	for err == nil && s.Tick() == 0 && !players.Done() {
		s.tick()
		players.Update(time.Unix(0, 0).Add(s.network.Now()))
	}
	return s, errors.Join(err, players.Err())
}

// tick gives the server one tick's time, and returns how long it was in Update.
func (s *hordeServer) tick() time.Duration {
	s.network.AdvanceTo(s.network.Now() + time.Second/time.Duration(horde.Game.TickRate))
	began := time.Now()
	s.Update(time.Unix(0, 0).Add(s.network.Now()))
	took := time.Since(began)
	for range s.Events() {
	}
	return took
}

// play runs ticks in real time, so that the disk is synced as often as in a match. It returns the
// nanoseconds for each: of the processor on all threads, and in Update.
func (s *hordeServer) play(ticks int) (processor, inUpdate float64) {
	clock := time.NewTicker(time.Second / time.Duration(horde.Game.TickRate))
	defer clock.Stop()
	var busy time.Duration
	processor = processorTime(func() {
		for range ticks {
			busy += s.tick()
			<-clock.C
		}
	})
	return processor / float64(ticks), float64(busy) / float64(ticks)
}

func measureKeeping(r *run) error {
	agents, rounds, ticks := pick(r, 10_000, 200), pick(r, 20, 1), pick(r, 2*horde.Game.TickRate, 8) // a round has one keyframe
	var servers [2]*hordeServer
	for i, stateDir := range []string{"", filepath.Join(r.scratch, "state")} {
		var err error
		servers[i], err = startHordeServer(agents, stateDir)
		if err != nil {
			return err
		}
		defer servers[i].Close()
		servers[i].play(ticks)
	}
	var processor, inUpdate [2][]float64
	for round := range 2 * rounds {
		i := (round + round/2) % 2 // each goes first in every other pair
		all, own := servers[i].play(ticks)
		processor[i], inUpdate[i] = append(processor[i], all), append(inUpdate[i], own)
	}
	plain, kept := servers[0], servers[1]
	if plain.Stats().Hash != kept.Stats().Hash || !r.brief && kept.Stats().DurableTick+30 < kept.Tick() {
		return errors.New("the two servers did not play the same match, or the disk did not keep up")
	}
	what := "Horde, " + grouped(agents) + ", a server's tick with a state folder: "
	r.add(row{work: what + "processor", ours: mean(processor[1]), unit: "ns", peer: "without", theirs: mean(processor[0]), atMost: 1.05})
	r.add(row{work: what + "in Update", ours: mean(inUpdate[1]), unit: "ns", peer: "without", theirs: mean(inUpdate[0]), atMost: 1.05})
	return nil
}
