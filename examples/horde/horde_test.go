package horde

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// A match is an offline game that fails its test on any error.
type match struct {
	*lockstep.Simulation[World, Input]
	t testing.TB
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// matchOf takes settings as KEY=VALUE.
func matchOf(players int, settings ...string) lockstep.Match {
	m := lockstep.Match{Players: players, Seed: 1, Settings: map[string]string{}}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		m.Settings[key] = value
	}
	return m
}

func start(t testing.TB, game lockstep.Game[World, Input], m lockstep.Match) match {
	return match{must(lockstep.NewSimulation(game, must(lockstep.NewSetup(game, m)))), t}
}

func withBots(t testing.TB, players int, settings ...string) match {
	m := start(t, Game, matchOf(players, settings...))
	m.SetPilot(Game.Bot)
	return m
}

// alone is one player in the keep, past the shield, with no zombies and no director.
func alone(t *testing.T, tickRate int) match {
	game := Game
	game.Director = nil
	m := start(t, game, matchOf(1, "agents=1000"))
	m.run(1)
	m.order(lockstep.SetTickRate{Rate: tickRate})
	m.wait(shieldTime + time.Second)
	return m
}

func (m match) run(ticks int) {
	m.t.Helper()
	for end := m.Tick() + lockstep.Tick(ticks); m.Tick() < end; {
		if _, err := m.Advance(); err != nil {
			m.t.Fatal(err)
		}
	}
}

func (m match) wait(d time.Duration) {
	m.t.Helper()
	for end := m.State().Clock + d - time.Millisecond; m.State().Clock < end; {
		m.run(1)
	}
}

// send runs a command, and returns why it was refused.
func (m match) send(seat lockstep.Seat, command any) error {
	m.t.Helper()
	if err := m.Send(seat, command); err != nil {
		return err
	}
	m.run(1)
	return errors.Join(m.Summary().Refusals...)
}

// order runs a command of the first player's, which must be accepted.
func (m match) order(command any) {
	m.t.Helper()
	if err := m.send(0, command); err != nil {
		m.t.Fatal(err)
	}
}

func (m match) player() *Player { return &m.State().Players[0] }

// addNear adds a zombie some units east of the player.
func (m match) addNear(kind Kind, east fixed.Num) {
	m.State().addZombie(kind, m.player().Body.Position.Add(fixed.Vec2{X: east}))
}

func TestGoldenHorde(t *testing.T) {
	m := withBots(t, 4, "agents=1500")
	m.run(600)
	if got, want := m.Hash().String(), "79bc76e880b447ae"; got != want {
		t.Errorf("hash %s, want %s", got, want)
	}
}

func TestWavesComeEveryFifthTickAndReachTheCapInFifteenSeconds(t *testing.T) {
	for _, agents := range []string{"7", "1000", "12345"} {
		m := start(t, Game, matchOf(1, "agents="+agents))
		w := m.State()
		var arrivals []lockstep.Tick
		for w.Zombies.Alive() < w.Cap && m.Tick() < 900 {
			w.Players[0].Shield = time.Hour
			before := w.Zombies.Alive()
			m.run(1)
			if w.Zombies.Alive() > before {
				arrivals = append(arrivals, m.Tick())
			}
		}
		// A wave prompted by tick 130 enters frame 131, and is deferred by two more.
		for _, tick := range arrivals {
			if arrivals[0] != 133 || tick%waveTicks != 3 {
				t.Fatalf("%s: waves arrive at %v", agents, arrivals)
			}
		}
		if seconds := float64(m.Tick()-firstWaveTick) / 30; seconds < 12.5 || seconds > 15.5 || w.Zombies.Alive() != w.Cap {
			t.Errorf("%s: %d alive after %.1f s", agents, w.Zombies.Alive(), seconds)
		}
	}
}

func TestWaveNeverExceedsTheCapAndOnlyTheAuthoritySendsIt(t *testing.T) {
	m := start(t, Game, matchOf(1, "agents=500", "prefill=true"))
	if alive := Game.Stats(m.State())["agents"]; alive != 500 {
		t.Errorf("%v alive at the start", alive)
	}
	m.run(1)
	wave := Wave{[kindCount]uint8{255, 255, 255, 255}}
	if err := m.send(lockstep.NoSeat, wave); err != nil || m.State().Zombies.Alive() != 500 {
		t.Errorf("%d alive, error %v", m.State().Zombies.Alive(), err)
	}
	if m.send(0, wave) == nil {
		t.Error("a player sent a wave")
	}
}

func TestAuraTooSoonIsRejectedAndTheRateCannotBeBeaten(t *testing.T) {
	m := alone(t, 30)
	if err := m.send(0, Aura{elementCount}); err == nil {
		t.Error("an unknown element was accepted")
	}
	accepted := 0
	for tick := range 15 * 30 {
		err := m.send(0, Aura{Fire})
		if tick == 1 && (err == nil || !strings.Contains(err.Error(), "too soon")) {
			t.Errorf("an aura one tick after another gave %v", err)
		}
		if err == nil {
			accepted++
		}
	}
	if accepted < 20 || accepted > 21 {
		t.Errorf("%d auras in 15 s", accepted)
	}
}

func TestBotsCastOnTimeAndSteerAboutSixTimesASecond(t *testing.T) {
	m := withBots(t, 2, "agents=1000")
	var auras, changes int
	var last Input
	for range 60 * 30 {
		m.run(1)
		summary := m.Summary()
		if len(summary.Refusals) > 0 {
			t.Fatal(summary.Refusals)
		}
		for _, order := range summary.Commands {
			if order.Seat == 0 {
				auras++
			}
		}
		if summary.Inputs[0] != last {
			changes, last = changes+1, summary.Inputs[0]
		}
	}
	if auras < 79 || auras > 81 || changes < 250 || changes > 360 || m.player().Kills < 100 {
		t.Errorf("in a minute: %d auras, %d changes of input, %d kills", auras, changes, m.player().Kills)
	}
}

func TestADashIsAsLongAtEveryTickRate(t *testing.T) {
	for rate := Game.MinTickRate; rate <= Game.MaxTickRate; rate++ {
		var body Body
		var way fixed.Vec2
		body.Facing = 1
		for tick := range rate {
			way = way.Add(perTick(body.steer(Input{Dash: tick == 0}, rate), rate))
		}
		if got := way.Len().Float(); got < 6.599 || got > 6.601 {
			t.Errorf("at %d Hz a dash is %.3f, want 6.6", rate, got)
		}
	}
}

func TestSpeedsAndDurationsSurviveAChangeOfTickRate(t *testing.T) {
	for _, rate := range []int{30, 20, 60} {
		near := func(what string, got, want, slack float64) {
			t.Helper()
			if got < want-slack || got > want+slack {
				t.Errorf("%d Hz: %s is %.3f, want %.3f", rate, what, got, want)
			}
		}
		m := alone(t, rate)
		w, p, tick := m.State(), m.player(), m.Tick()
		travel := func(input Input, d time.Duration) float64 {
			from := p.Body.Position
			m.SetInput(0, input)
			m.wait(d)
			m.SetInput(0, Input{})
			return p.Body.Position.Dist(from).Float()
		}
		near("a second's run", travel(Input{Heading: 17}, time.Second), 7, 0.01)
		near("the ticks in a second", float64(m.Tick()-tick), float64(rate), 0)
		near("a dash", travel(Input{Heading: 1, Dash: true}, dashTime), 6.6, 0.01)

		p.Body.Position = w.Start
		m.addNear(Brute, 18*fixed.One)
		m.wait(time.Second)
		from := w.Zombies.Position(0)
		m.wait(2 * time.Second)
		near("a zombie's speed", w.Zombies.Position(0).Dist(from).Float()/2, w.naturalSpeed(0).Float(), 0.05)

		m.wait(2 * time.Second)
		p.Shield = time.Hour
		m.order(Aura{Fire})
		m.wait(4 * time.Second)
		near("the damage of fire", float64(200-w.Zombies.Columns().Health[0]), 18+12*burnDamage, 0)

		p.Shield, p.Health = 0, fullHealth
		began := w.Clock
		for p.alive() {
			m.run(1)
		}
		near("the time to be eaten", (w.Clock - began).Seconds(), 100.0/40, 0.1)
		for began = w.Clock; !p.alive(); {
			m.run(1)
		}
		near("the time to respawn", (w.Clock - began).Seconds(), respawnTime.Seconds(), 0.06)
		if p.Deaths != 1 || p.Health != fullHealth || w.Zombies.Alive() != 0 {
			t.Errorf("%d Hz: back with %v health after %d deaths, beside %d zombies", rate, p.Health, p.Deaths, w.Zombies.Alive())
		}
	}
}

func TestFrostSlowsForATimeAndReachesOnlyItsRadius(t *testing.T) {
	m := alone(t, 30)
	z := &m.State().Zombies
	m.addNear(Brute, 5*fixed.One)
	m.addNear(Brute, -7*fixed.One)
	m.order(Aura{Frost})
	share := func(id uint32) float64 {
		for row := range z.Len() {
			if uint32(z.ID(row)) == id {
				return z.Speed(row).Float() / m.State().naturalSpeed(row).Float()
			}
		}
		return -1
	}
	m.wait(2 * time.Second)
	if share(1) > 0.41 || share(1) < 0.39 || share(2) < 0.99 {
		t.Errorf("they walk at %.2f and %.2f of their speed", share(1), share(2))
	}
	m.wait(time.Second / 2)
	if share(1) < 0.99 {
		t.Errorf("it still walks at %.2f of its speed", share(1))
	}
}

func TestBloatersExplodeInAChainThatScores(t *testing.T) {
	m := alone(t, 30)
	w := m.State()
	for _, east := range []int{3, 5, 7} {
		m.addNear(Bloater, fixed.FromInt(east))
		w.Zombies.SetSpeed(w.Zombies.Len()-1, 0)
	}
	m.order(Aura{Shock})
	if m.player().Kills != 1 {
		t.Fatalf("the aura killed %d", m.player().Kills)
	}
	m.wait(3 * fuseTime)
	if p := m.player(); p.Kills != 3 || p.Score != 9 || p.Health > fullHealth-5*fixed.One {
		t.Errorf("%d kills, score %d, health %v", p.Kills, p.Score, p.Health)
	}
}

func TestPickupsHealAndBlast(t *testing.T) {
	m := alone(t, 30)
	w, p := m.State(), m.player()
	m.addNear(Brute, 8*fixed.One)
	p.Health = 10 * fixed.One
	far := p.Body.Position.Add(fixed.V2(0, 5))
	w.Pickups = []Pickup{{p.Body.Position, false, time.Second}, {p.Body.Position, true, time.Second}, {far, false, time.Second}}
	m.run(1)
	if p.Health.Int() != 43 || p.Kills != 1 || w.Pickups[0].Position != far {
		t.Errorf("health %v, %d kills, left %v", p.Health, p.Kills, w.Pickups)
	}
}

func TestDirectorWorksTheGatesAndZombiesFindTheOpenOnes(t *testing.T) {
	m := start(t, Game, matchOf(1, "agents=1"))
	w := m.State()
	shut := func() (pattern [4]bool) {
		for i, gate := range w.Gates {
			pattern[i] = w.isShut(gate)
		}
		return pattern
	}
	m.wait(gateTime - time.Second)
	if shut() != [4]bool{} {
		t.Fatalf("shut at first: %v", shut())
	}
	m.player().Body.Position, m.player().Shield = w.gateCenter(w.Gates[0]), time.Hour
	id := w.Zombies.ID(w.Zombies.Add(w.Zombies.Center(w.Gates[2].From), 0))
	m.wait(3 * time.Second)
	if shut() != [4]bool{true, false, true, false} {
		t.Fatalf("shut in the second turn: %v", shut())
	}
	at := m.player().Body.Position
	if _, lives := w.Zombies.Find(id); !w.inSight(at, w.Start) || lives {
		t.Errorf("the player under a gate is at %v; the zombie under another lives: %v", at, lives)
	}
	m.wait(time.Second)
	outside := w.Zombies.Cell(w.gateCenter(w.Gates[0])).Step(nav.South)
	if path, ok := w.Field.AppendPath(nil, outside); !ok || len(path) < 12 {
		t.Errorf("the way in from behind a shut gate is %v", path)
	}
	m.wait(gateTime)
	if shut() != [4]bool{false, true, false, true} {
		t.Errorf("shut in the third turn: %v", shut())
	}
}

func TestWildInputsKeepPlayersOutOfWalls(t *testing.T) {
	m := start(t, Game, matchOf(16, "agents=200", "prefill=true"))
	w := m.State()
	for tick := range 1200 {
		for seat := range w.Players {
			m.SetInput(lockstep.Seat(seat), Input{Heading: uint8((tick/25 + seat) * 37 % 40 * (1 + seat%2*6)), Dash: true})
		}
		m.run(1)
		for seat, p := range w.Players {
			if !w.passable(p.Body.Position) {
				t.Fatalf("tick %d: seat %d is in a wall at %v", tick, seat, p.Body.Position)
			}
		}
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector allocates")
	}
	m := withBots(t, 4, "agents=2000", "prefill=true")
	m.run(500) // past the first change of the gates, which sizes some buffers
	if allocations := testing.AllocsPerRun(1, func() {
		for range 150 {
			m.run(1)
			m.Hash()
		}
	}); allocations != 0 {
		t.Errorf("%v allocations in 150 ticks", allocations)
	}
}

func BenchmarkTick(b *testing.B) {
	m := withBots(b, 4, "agents=30000", "prefill=true")
	m.run(300)
	for b.Loop() {
		m.run(1)
		m.Hash()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*m.State().Cap), "ns/agent")
}
