package duel

import (
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/view"
)

// A bout is an offline match that has reached its first fight.
type bout struct {
	*lockstep.Simulation[World, Input]
	t       *testing.T
	effects []string
}

// endless is Duel for tests that need more than one set.
func endless() lockstep.Game[World, Input] {
	game := Game
	game.Over = nil
	return game
}

func newBout(t *testing.T, players int) *bout {
	t.Helper()
	return newBoutOf(t, endless(), players)
}

func newBoutOf(t *testing.T, game lockstep.Game[World, Input], players int) *bout {
	t.Helper()
	setup, err := lockstep.NewSetup(game, lockstep.Match{Players: players, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	simulation, err := lockstep.NewSimulation(game, setup)
	if err != nil {
		t.Fatal(err)
	}
	b := &bout{Simulation: simulation, t: t}
	b.play(readyTicks + 1)
	return b
}

// faceToFace returns a bout with two fighters within a jab of each other.
func faceToFace(t *testing.T) (b *bout, left, right *Fighter) {
	b = newBout(t, 2)
	left, right = &b.State().Fighters[0], &b.State().Fighters[1]
	left.Pos.X, right.Pos.X = -60*cm, 60*cm
	return b, left, right
}

func (b *bout) play(ticks int, inputs ...Input) {
	for seat, input := range inputs {
		b.SetInput(lockstep.Seat(seat), input)
	}
	for range ticks {
		if _, err := b.Advance(); err != nil {
			b.t.Fatal(err)
		}
		for _, effect := range b.Summary().Effects {
			b.effects = append(b.effects, effect.Kind)
		}
	}
}

func (b *bout) expect(left, right int16, effects ...string) {
	b.t.Helper()
	if f := b.State().Fighters; f[0].Health != left || f[1].Health != right || !slices.Equal(b.effects, effects) {
		b.t.Errorf("health %d and %d with effects %v; want %d and %d with %v", f[0].Health, f[1].Health, b.effects, left, right, effects)
	}
}

func TestAHeldButtonJabsOnceAndHitsOnce(t *testing.T) {
	b, _, _ := faceToFace(t)
	b.play(60, Input{Buttons: Attack})
	b.expect(100, 94, EffectHit)
}

func TestBlowsOnTheSameTickBothLand(t *testing.T) {
	b, _, _ := faceToFace(t)
	b.play(30, Input{Buttons: Attack}, Input{Buttons: Attack})
	b.expect(94, 94, EffectHit, EffectHit)
}

func TestABlockStopsDamageUntilTheGuardBreaks(t *testing.T) {
	b, _, right := faceToFace(t)
	right.Guard = 20
	b.play(10, Input{Buttons: Attack}, Input{Buttons: Block})
	b.expect(100, 100, EffectBlock)
	if right.Action != Stunned {
		t.Errorf("the action is %d after the guard broke", right.Action)
	}
}

func TestAShotCrossesTheStage(t *testing.T) {
	b := newBout(t, 2)
	b.play(60, Input{Buttons: Fire})
	b.expect(100, 92, EffectHit)
}

func TestAJumpReachesALedgeAndDownDropsFromIt(t *testing.T) {
	b, left, _ := faceToFace(t)
	left.Pos.X = -500 * cm
	b.play(60, Input{Buttons: Jump})
	if left.Pos.Y != ledges[0].top {
		t.Errorf("the jump ends at height %v", left.Pos.Y)
	}
	b.play(60, Input{Y: -128})
	if left.Pos.Y != 0 {
		t.Errorf("the drop ends at height %v", left.Pos.Y)
	}
}

func TestAKnockoutWinsTheRoundAndTheNextStartsFresh(t *testing.T) {
	b, left, right := faceToFace(t)
	right.Health = 1
	b.play(10+overTicks, Input{Buttons: Attack})
	b.expect(100, 100, EffectHit, EffectKnockout)
	if left.Wins != 1 || right.Wins != 0 || b.State().Round != 2 {
		t.Errorf("wins %d and %d in round %d", left.Wins, right.Wins, b.State().Round)
	}
}

func TestTheMatchEndsWithTheWinnerOfTheFirstSetOnShow(t *testing.T) {
	b := newBoutOf(t, Game, 2)
	b.SetPilot(bot)
	for !b.Ended() && b.Tick() < 5*(readyTicks+fightTicks+overTicks) {
		b.play(1)
	}
	var scene view.Scene
	b.Draw(0, &scene)
	w := b.State()
	if !b.Ended() || w.Fighters[w.Winner].Wins != winsForSet || !strings.HasSuffix(scene.HUD.Banner, "takes the set") {
		t.Errorf("on tick %d of round %d, ended is %v and the banner %q", b.Tick(), w.Round, b.Ended(), scene.HUD.Banner)
	}
	t.Logf("the bots took %d ticks", b.Tick())
}

func TestADecayingStickComesToRestAndKeepsItsButtons(t *testing.T) {
	in := DecayingStick(Input{Buttons: Block, X: 80, Y: -128})
	if want := (Input{Block, 70, -112}); in != want {
		t.Errorf("the first guess is %v, want %v", in, want)
	}
	for range 30 {
		in = DecayingStick(in)
	}
	if in != (Input{Buttons: Block}) {
		t.Errorf("the last guess is %v", in)
	}
}

func TestBotsChangeTheirInputAboutSixTimesASecond(t *testing.T) {
	b, changes := newBout(t, 2), 0
	b.SetPilot(func(p *lockstep.Pilot[World, Input]) {
		before := p.Input
		bot(p)
		if p.Seat == 0 && p.Input != before {
			changes++
		}
	})
	b.play(120 * ticksPerSecond)
	if rate := float64(changes) / 120; rate < 5 || rate > 7 {
		t.Errorf("%.1f changes a second", rate)
	}
}

func TestKeysBecomeAnInput(t *testing.T) {
	var device view.Device
	var pilot lockstep.Pilot[World, Input]
	for _, key := range []view.Key{"KeyW", "KeyA", "KeyJ"} {
		device.Press(key)
	}
	controls(&pilot, &device)
	if pilot.Input != (Input{Attack, -80, 80}) {
		t.Errorf("got %v", pilot.Input)
	}
}

func TestEveryMovingShapeHasItsOwnID(t *testing.T) {
	b := newBout(t, 4)
	b.SetPilot(bot)
	for range 300 {
		var scene view.Scene
		b.play(7)
		b.Draw(0, &scene)
		seen := map[uint64]bool{}
		for _, shape := range scene.Shapes {
			if shape.ID != 0 && seen[shape.ID] {
				t.Fatalf("tick %d draws id %x twice", b.Tick(), shape.ID)
			}
			seen[shape.ID] = true
		}
		if len(scene.HUD.Scores) != 4 {
			t.Fatalf("tick %d shows %d scores", b.Tick(), len(scene.HUD.Scores))
		}
	}
}

func TestGoldenThreeMinutesOfFourBots(t *testing.T) {
	b := newBout(t, 4)
	b.SetPilot(bot)
	b.play(180 * ticksPerSecond)
	if got, want := b.Hash().String(), "15864ae96eec56c6"; got != want {
		t.Errorf("the hash is %s, want %s; stats %v", got, want, b.State().stats())
	}
}
