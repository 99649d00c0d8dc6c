package lockstep_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
)

type shopV1 struct{ Cash int32 }

type shopV2 struct {
	Money int64 `lockstep:"was=Cash"`
	Stock map[string]int32
}

func (w *shopV2) upgrade(saved lockstep.Saved) error {
	if saved.Version == "1" {
		w.Money *= 100 // it is in cents now
		w.Stock = map[string]int32{"shell": 3}
	}
	return nil
}

type (
	inputV1 struct{ Work uint8 }
	inputV2 struct {
		Rest bool
		Work uint16
	}
	bonus struct{ Amount int32 }
	fine  struct{ Amount int32 }
	theft struct{}
)

var shopGameV1 = lockstep.Game[shopV1, inputV1]{
	Name: "shop", Version: "1", TickRate: 10,
	New:  func(lockstep.Setup) (*shopV1, error) { return new(shopV1), nil },
	Step: func(w *shopV1, f *lockstep.Frame[inputV1]) { w.Cash += int32(f.Inputs[0].Work) },
	Commands: []lockstep.Command[shopV1, inputV1]{
		lockstep.ServerCommand("bonus", func(*shopV1, *lockstep.Frame[inputV1], lockstep.Seat, bonus) error { return nil }),
		lockstep.ServerCommand("theft", func(*shopV1, *lockstep.Frame[inputV1], lockstep.Seat, theft) error { return nil }),
	},
	Director: func(d *lockstep.Director[shopV1]) {
		if d.Tick == 1 {
			_ = d.SendAfter(time.Second, bonus{1000})
			_ = d.SendAfter(time.Second, theft{})
		}
	},
}

// shopGameV2 has another state, another input, and a new command in the place of an old one.
var shopGameV2 = lockstep.Game[shopV2, inputV2]{
	Name: "shop", Version: "2", TickRate: 10, Upgrade: (*shopV2).upgrade,
	New:  func(lockstep.Setup) (*shopV2, error) { return new(shopV2), nil },
	Step: func(w *shopV2, f *lockstep.Frame[inputV2]) { w.Money += int64(f.Inputs[0].Work) },
	Commands: []lockstep.Command[shopV2, inputV2]{
		lockstep.ServerCommand("fine", func(w *shopV2, _ *lockstep.Frame[inputV2], _ lockstep.Seat, c fine) error {
			w.Money -= int64(c.Amount)
			return nil
		}),
		lockstep.ServerCommand("bonus", func(w *shopV2, _ *lockstep.Frame[inputV2], _ lockstep.Seat, c bonus) error {
			w.Money += int64(c.Amount)
			return nil
		}),
	},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// oldShop plays five ticks of the first version, which earn 35.
func oldShop() (sim *lockstep.Simulation[shopV1, inputV1], frames [][]byte) {
	sim = must(lockstep.NewSimulation(shopGameV1, must(lockstep.NewSetup(shopGameV1, lockstep.Match{}))))
	sim.SetInput(0, inputV1{7})
	for sim.Tick() < 5 {
		frames = append(frames, slices.Clone(must(sim.Advance())))
	}
	return sim, frames
}

func TestASaveOutlivesChangesToTheStateTheInputAndTheCommands(t *testing.T) {
	old, _ := oldShop()
	sim := must(lockstep.NewSimulation(shopGameV2, must(lockstep.NewSetup(shopGameV2, lockstep.Match{From: old.Keyframe()}))))
	for sim.Tick() < 20 {
		must(sim.Advance())
	}
	if w := sim.State(); w.Money != 4500 || w.Stock["shell"] != 3 {
		t.Errorf("%+v", w)
	}
}

func TestLoadingSaysWhatFoundNoPlaceAndNoValue(t *testing.T) {
	old, _ := oldShop()
	game := shopGameV2
	const command = "command theft: is scheduled, but no longer in the game in that form"
	if got := must(must(lockstep.NewSimulation(game, old.Setup())).Load(old.Keyframe())); !slices.Equal(got, []string{command}) {
		t.Errorf("with an Upgrade: %q", got)
	}
	game.Upgrade = nil
	want := []string{"Stock: is new, and starts as zero; Game.Upgrade can set it", command}
	if got := must(must(lockstep.NewSimulation(game, old.Setup())).Load(old.Keyframe())); !slices.Equal(got, want) {
		t.Errorf("with none: %q", got)
	}
}

func TestAnUpgradeThatFailsLeavesTheSimulationAsItWas(t *testing.T) {
	old, _ := oldShop()
	for want, upgrade := range map[string]func(*shopV2, lockstep.Saved) error{
		"too old":          func(*shopV2, lockstep.Saved) error { return errors.New("too old") },
		"Upgrade panicked": func(w *shopV2, _ lockstep.Saved) error { w.Stock["shell"]++; return nil },
	} {
		game := shopGameV2
		game.Upgrade = upgrade
		sim := must(lockstep.NewSimulation(game, old.Setup()))
		if _, err := sim.Load(old.Keyframe()); err == nil || !strings.Contains(err.Error(), want) || sim.Tick() != 0 || sim.State().Money != 0 {
			t.Errorf("want %q, got %v on tick %d", want, err, sim.Tick())
		}
	}
}

func TestAnOldLogRunsWithItsInputMatchedByName(t *testing.T) {
	old, frames := oldShop()
	sim := must(lockstep.NewSimulation(shopGameV2, old.Setup()))
	for _, frame := range frames {
		must(0, sim.Apply(frame))
	}
	if sim.State().Money != 35 {
		t.Errorf("%+v", sim.State())
	}
	if _, err := sim.Advance(); err == nil {
		t.Error("it added a frame of the new input to a log of the old")
	}
}

func resume[S, I any](game lockstep.Game[S, I], k *lockstep.Keyframe) *lockstep.Simulation[S, I] {
	return must(lockstep.NewSimulation(game, must(lockstep.NewSetup(game, lockstep.Match{From: k}))))
}

func TestAStateIsUpgradedOnceForEachNewVersion(t *testing.T) {
	old, _ := oldShop()
	sim := must(lockstep.NewSimulation(shopGameV2, old.Setup()))
	must(sim.Load(old.Keyframe()))
	if w := resume(shopGameV2, sim.Keyframe()).State(); w.Money != 3500 {
		t.Errorf("saved again by the same version: %+v", w)
	}
	next, from := shopGameV2, ""
	next.Version, next.Upgrade = "3", func(_ *shopV2, saved lockstep.Saved) error { from = saved.Version; return nil }
	resume(next, sim.Keyframe())
	if from != "2" {
		t.Errorf("a version with the same types upgraded from %q", from)
	}
}

func TestASaveGoesOnAtTheGamesNewTickRate(t *testing.T) {
	old, _ := oldShop()
	game, rate := shopGameV2, 0
	game.TickRate, game.Step = 60, func(_ *shopV2, f *lockstep.Frame[inputV2]) { rate = f.TickRate }
	must(resume(game, old.Keyframe()).Advance())
	if rate != 60 {
		t.Errorf("it runs at %d Hz", rate)
	}
}

func TestASavedServerCommandNeverReachesAPlayersHandler(t *testing.T) {
	old, _ := oldShop()
	game := shopGameV2
	game.Commands = []lockstep.Command[shopV2, inputV2]{
		lockstep.PlayerCommand("bonus", func(_ *shopV2, _ *lockstep.Frame[inputV2], seat lockstep.Seat, _ bonus) error {
			t.Errorf("it ran for seat %d", seat)
			return nil
		}),
	}
	for sim := resume(game, old.Keyframe()); sim.Tick() < 20; {
		must(sim.Advance())
	}
}

func TestASaveThatIsDamagedOrOfAnotherGameIsRefused(t *testing.T) {
	old, _ := oldShop()
	for want, spoil := range map[string]func(*lockstep.Game[shopV1, inputV1], *lockstep.Keyframe){
		`of the game "shop", not "farm"`: func(g *lockstep.Game[shopV1, inputV1], _ *lockstep.Keyframe) { g.Name = "farm" },
		"does not match its hash":        func(_ *lockstep.Game[shopV1, inputV1], k *lockstep.Keyframe) { k.State[0]++ },
		"lacks its Ledger":               func(_ *lockstep.Game[shopV1, inputV1], k *lockstep.Keyframe) { k.Ledger = nil },
		"or its Schema":                  func(_ *lockstep.Game[shopV1, inputV1], k *lockstep.Keyframe) { k.Schema = nil },
	} {
		game, k := shopGameV1, old.Keyframe()
		spoil(&game, k)
		if _, err := lockstep.NewSetup(game, lockstep.Match{From: k}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestTwoFieldsCannotHaveOneFormerName(t *testing.T) {
	type split struct {
		Purse int `lockstep:"was=Gold"`
		Bank  int `lockstep:"was=Gold"`
	}
	game := lockstep.Game[split, bool]{
		Name: "split", TickRate: 1, New: func(lockstep.Setup) (*split, error) { return new(split), nil }, Step: func(*split, *lockstep.Frame[bool]) {},
	}
	if _, err := lockstep.NewSetup(game, lockstep.Match{}); err == nil || !strings.Contains(err.Error(), "Bank is the second") {
		t.Error(err)
	}
}
