package scenarios

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
)

// A pushing match scores each seat's inputs and orders.
type pushing struct {
	Score, Orders, Joins, Leaves [4]int
	Status                       [4]lockstep.Status
}

type pusher = lockstep.Pilot[pushing, int8]

var pushGame = lockstep.Game[pushing, int8]{
	Name: "push", TickRate: 30, MaxSeats: 4,
	New: func(lockstep.Setup) (*pushing, error) { return new(pushing), nil },
	Step: func(w *pushing, f *lockstep.Frame[int8]) {
		for i, push := range f.Inputs {
			seat := lockstep.Seat(i)
			w.Score[i], w.Status[i] = w.Score[i]+int(push), f.Status(seat)
			if f.Joined(seat) {
				w.Joins[i]++
			}
			if f.Left(seat) {
				w.Leaves[i]++
			}
		}
	},
	Commands: []lockstep.Command[pushing, int8]{
		lockstep.PlayerCommand("order", func(w *pushing, _ *lockstep.Frame[int8], seat lockstep.Seat, d decree) error {
			w.Orders[seat] += int(d.Number)
			return nil
		}),
	},
}

func push(p *pusher) {
	p.Input = 1
	if p.Tick%10 == 0 {
		_ = p.Send(decree{1})
	}
}

func sabotage(p *pusher) {
	p.Input = -100
	_ = p.Ensure(decree{-100})
}

func TestAnOpponentDoesNotSteerAnAbsentPlayer(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		if topology == lockstep.TopologyServer {
			return
		}
		for _, standIn := range []func(*pusher){nil, push} {
			game := pushGame
			game.Bot, game.StandIn = sabotage, standIn
			v := begin(t, game, scenario(mode, topology, 3, 8, "1s,2,crash"))
			v.await("the absence", 5*time.Second, func() bool { return v.Peer("1").Confirmed().Status[2] == lockstep.StatusAbsent })
			id, err := v.Peer("0").Send(2, decree{-100})
			if err != nil || !errors.Is(v.outcome("0", id).Err, lockstep.ErrCommandRefused) {
				t.Errorf("the opponent's command for the seat was not refused: %v", err)
			}
			v.finish()
			w := v.Peer("1").Confirmed()
			if played := standIn != nil; w.Score[2] < 0 || w.Orders[2] < 0 || played != (w.Score[2] > 100) || played != (w.Orders[2] > 10) {
				t.Errorf("with a stand-in %t, the absent seat scored %d and ordered %d", played, w.Score[2], w.Orders[2])
			}
		}
	})
}

func TestATeammateRunsTheBotAndNoOpponentDoes(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		if topology == lockstep.TopologyServer {
			return
		}
		// Seat 0, the authority, is the opponent of seats 1 and 3. A bot pushes by the number of the seat whose peer runs it.
		game, s := pushGame, scenario(mode, topology, 3, 6)
		s.Options.Match.Seats, s.Options.Match.Teams, s.Options.Match.FillSeats = 4, []int{0, 1, 0, 1}, true
		var latest lockstep.Seat
		game.Bot = func(p *pusher) { p.Input = int8(latest) }
		v := stage(t, game, s)
		v.SetPilot(func(p *pusher) { latest = p.Seat })
		v.finish()
		if score := v.Peer("2").Confirmed().Score[3]; score < 150 || score > 180 {
			t.Errorf("seat 3 scored %d in 180 ticks", score)
		}
	})
}

func TestBotsFillSeatsThatNobodyTookOrThatWereGivenUp(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		for _, shared := range []bool{false, true} {
			game, s := pushGame, scenario(mode, topology, 3, 10, "1s,1,quit")
			game.Bot, s.Options.Predict = push, 8
			if shared {
				game.Bot, game.StandIn = sabotage, push
			}
			s.Options.Match.Seats, s.Options.Match.FillSeats, s.Options.Match.HostPowers = 4, true, !shared && topology != lockstep.TopologyServer
			v := begin(t, game, s)
			v.finish()
			w := v.Peer("0").Confirmed()
			if w.Score[0] != 0 || w.Score[1] < 240 || w.Score[3] < 280 || w.Orders[1] < 20 || w.Orders[3] < 25 || w.Joins != [4]int{1, 1, 1, 1} || w.Leaves != [4]int{} {
				t.Errorf("shared %t: %+v", shared, *w)
			}
			if empty, left := v.became("0", 3, lockstep.StatusBot), v.became("0", 1, lockstep.StatusBot); empty > 1 || left < 30 {
				t.Errorf("bots came on ticks %d and %d", empty, left)
			}
		}
	})
}

func TestALateJoinerTakesOverFromTheBot(t *testing.T) {
	game := pushGame
	game.StandIn = push
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		s := scenario(mode, topology, 2, 10, "3s,2,join")
		s.Options.Match.FillSeats = true
		v := begin(t, game, s)
		v.finish()
		w, came := v.Peer("2").Confirmed(), int(v.became("0", 2, lockstep.StatusPresent))
		if w.Score[2] != came-2 || w.Joins[2] != 1 || w.Status[2] != lockstep.StatusPresent {
			t.Errorf("the player came on tick %d: %+v", came, *w)
		}
	})
}

func TestBotsFillSeatsOfflineAndInASimulation(t *testing.T) {
	game, match := pushGame, lockstep.Match{Players: 1, Seats: 2, FillSeats: true, Ticks: 60}
	game.Bot = push
	w := emptyWorld[pushing, int8](t)
	p := w.add(lockstep.Host(game, nil, lockstep.Options{Virtual: true, Match: match}))
	w.run(3 * time.Second)

	match.Topology = lockstep.TopologyServer
	setup, err := lockstep.NewSetup(game, match)
	if err != nil {
		t.Fatal(err)
	}
	sim, err := lockstep.NewSimulation(game, setup)
	for err == nil && !sim.Ended() {
		_, err = sim.Advance()
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, got := range []*pushing{p.Confirmed(), sim.State()} {
		if got.Score[0] != 0 || got.Score[1] < 55 || got.Orders[1] < 5 {
			t.Errorf("%+v", *got)
		}
	}
}

func TestSeatsAreNotFilledWithBotsThatNobodyMayRun(t *testing.T) {
	withBot := pushGame
	withBot.Bot = push
	for want, c := range map[string]struct {
		game  lockstep.Game[pushing, int8]
		match lockstep.Match
	}{
		"has no Bot":        {pushGame, lockstep.Match{FillSeats: true}},
		"NoBots":            {withBot, lockstep.Match{FillSeats: true, NoBots: true}},
		"or teams":          {withBot, lockstep.Match{FillSeats: true, Topology: lockstep.TopologyMesh, Players: 3, Teams: []int{0, 0, 1}}},
		"an opponent would": {withBot, lockstep.Match{FillSeats: true, Topology: lockstep.TopologyRelay}},
	} {
		if _, err := lockstep.NewSetup(c.game, c.match); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
