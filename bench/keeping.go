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

// measureKeeping has two servers take turns, each at its real tick rate, so that the disk is used as in a match.
func measureKeeping(r *run) error {
	agents, ticks := pick(r, 10_000, 200), pick(r, 60*horde.Game.TickRate, 8)
	var servers [2]*hordeServer
	for i, stateDir := range []string{"", filepath.Join(r.scratch, "state")} {
		var err error
		servers[i], err = startHordeServer(agents, stateDir)
		if err != nil {
			return err
		}
		defer servers[i].Close()
	}
	turn := time.Second / time.Duration(2*horde.Game.TickRate)
	var inUpdate, processor [2][]float64
	for round := range 2 * ticks {
		i := round % 2
		processor[i] = append(processor[i], processorTime(func() {
			took := servers[i].tick()
			inUpdate[i] = append(inUpdate[i], float64(took))
			time.Sleep(turn - took)
		}))
	}
	plain, kept := servers[0], servers[1]
	if plain.Stats().Hash != kept.Stats().Hash || !r.brief && kept.Stats().DurableTick+60 < kept.Tick() {
		return errors.New("the two servers did not play the same match, or the disk did not keep up")
	}
	what := "Horde, " + grouped(agents) + ", with a state folder: "
	r.add(row{work: what + "mean tick", ours: mean(inUpdate[1]), unit: "ns", peer: "without", theirs: mean(inUpdate[0]), atMost: 1.05})
	r.add(row{work: what + "median tick", ours: percentile(inUpdate[1], 50), unit: "ns", peer: "without", theirs: percentile(inUpdate[0], 50), atMost: 1.05})
	r.add(row{work: what + "processor per tick, on all threads", ours: mean(processor[1]), unit: "ns", peer: "without", theirs: mean(processor[0])})
	return nil
}
