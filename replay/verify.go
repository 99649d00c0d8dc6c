package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// An AnyVerification is a [Verification] for a game of any type.
type AnyVerification struct {
	// Verified says that the whole log was re-run from the game's New, by the same game and content,
	// to hashes that the players agreed, up to its last tick. Only then is Final the match's result.
	Verified bool

	// Missing says why not. It is empty if Verified.
	Missing []Shortfall

	// Disputed says that play went on from a state that no majority held. Such a match is not Verified.
	Disputed bool

	// Final is the re-run where it stopped: at the end, or at the first tick that it found to differ.
	Final *core.Simulation

	// Hashes and Keyframes count those that the re-run was compared with.
	Hashes, Keyframes int

	// AgreedTick is the last tick whose recorded hash the re-run gave.
	AgreedTick lockstep.Tick

	// Trusted counts the states that no frames lead to, which the re-run had to take as given: a saved
	// game at the start, and keyframes. They are not among Keyframes.
	Trusted int

	// StateChanged says that the file's hashes mean nothing to this build, whose state has another
	// type. Only the keyframes were compared, in the fields that both types have.
	StateChanged bool

	// Divergence is nil if all that could be compared agreed. Side 0 is the recording, and side 1 the re-run.
	Divergence *AnyDivergence
}

// Verify is the function [Verify] for a game of any type.
func (f *File) Verify(ctx context.Context, game lockstep.AnyGame) (*AnyVerification, error) {
	p, err := playerAtStart(game.Untyped(), f)
	if err != nil {
		return nil, err
	}
	v := &verifier{player: p, plan: p.sim.Plan()}
	v.Final = p.sim
	v.StateChanged = f.log.State != v.plan.Fingerprint() || f.info.HashAlgorithm != codec.HashAlgorithm
	v.checkBuild()
	v.checkStart()
	if err := v.run(ctx); err != nil {
		return nil, err
	}
	v.conclude()
	return &v.AnyVerification, nil
}

func (v *verifier) run(ctx context.Context) error {
	p := v.player
	for given := p.sim.Index() > 0; v.Divergence == nil; {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := v.checkKeyframe(given); err != nil || v.Divergence != nil {
			return err
		}
		before := p.sim.Tick()
		f, err := p.advance()
		given = f == nil
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return p.file.explainByKit(err)
		case given:
			v.crossed(before)
		default:
			v.checkFrame(f)
		}
	}
	return v.nameFields(ctx)
}

func (v *verifier) checkFrame(f *frame) {
	p := v.player
	if log := p.file.log; log.AllowFork && ledger.DecodeFrame(log, f.data, &v.decoded) == nil {
		v.forked = v.forked || hasControl(v.decoded.Controls, ledger.Fork)
	}
	if f.mask == 0 || v.StateChanged {
		return
	}
	v.Hashes++
	if f.agrees(p.sim.Hash()) {
		v.AgreedTick = p.sim.Tick()
	} else {
		v.explainHash()
	}
}

// explainHash gives the verdict on the present tick, whose hash is not the recorded one.
func (v *verifier) explainHash() {
	ending, repaired := v.whetherByChance(), lockstep.Tick(0)
	if ending == "." && len(v.player.sim.Mismatches()) == 0 {
		repaired = v.findRepair()
	}
	if repaired == 0 {
		v.diverge("The log does not give the recorded hashes in this build" + ending)
		return
	}
	v.diverge(fmt.Sprintf("The peer that made the recording desynced on tick %d, and was repaired: from tick %d its hashes are "+
		"those of the log again. (A change to the game whose effect wears off would look the same.)", v.Final.Tick(), repaired))
	v.Divergence.Repaired = repaired
}

// findRepair runs on from the present tick, and returns the first from which the recorded hashes
// agree for a second, or to the end. It returns 0 if none comes within the time that a repair can take.
func (v *verifier) findRepair() (since lockstep.Tick) {
	const maxSeconds = 120
	file, bad := v.player.file, v.Final.Tick()
	if file.otherKit() || affordCopies(file, v.Final) != nil {
		return 0
	}
	p, err := file.Play(v.player.game)
	if err != nil {
		return 0
	}
	p.sim.CopyFrom(v.Final)
	for second := lockstep.Tick(file.log.TickRate); p.sim.Tick() < bad+maxSeconds*second; {
		switch f, err := p.advance(); {
		case errors.Is(err, io.EOF):
			return since
		case err != nil:
			return 0
		case f == nil || f.mask == 0:
		case !f.agrees(p.sim.Hash()):
			since = 0
		case since == 0:
			since = p.sim.Tick()
		case p.sim.Tick() >= since+second:
			return since
		}
	}
	return 0
}

type verifier struct {
	AnyVerification
	player  *AnyPlayer
	plan    *codec.Plan
	decoded ledger.Frame
	forked  bool
}

func (v *verifier) diverge(verdict string) {
	p := v.player
	if was, now := p.file.log, p.game; was.Version != now.Version {
		verdict += fmt.Sprintf(" It was recorded with version %q of the game, and this is %q.", was.Version, now.Version)
	} else if was.Content != now.Content {
		verdict += " It was recorded with other content."
	}
	v.Divergence = &AnyDivergence{
		Tick: p.sim.Tick(), Sides: [2]string{"the recording", "the re-run"}, Agrees: [2]bool{false, true}, Verdict: verdict,
	}
	if p.file.otherKit() {
		v.Divergence.blameKit(p.file)
	}
}

// whetherByChance ends the verdict on the present tick, whose hash is not the recorded one.
func (v *verifier) whetherByChance() string {
	if affordCopies(v.player.file, v.Final) != nil {
		return "."
	}
	if p, err := v.player.file.Play(v.player.game); err == nil && !p.file.otherKit() {
		if t, err := p.tally(v.Final.Tick(), v.Final.Tick()); err == nil && t.varied {
			return ": " + notDeterministic
		}
	}
	return "."
}

// differences compares keyframe k, of chunk c, with a simulation that has reached it.
func (v *verifier) differences(c chunk, k *lockstep.Keyframe, sim *core.Simulation) (_ *AnyDivergence, err error) {
	file := v.player.file
	recorded, unplaced, err := loadKeyframe(v.player.game, nil, file, c, k)
	if err != nil {
		return nil, err
	}
	d := &AnyDivergence{States: [2]*core.Simulation{recorded, sim}}
	d.compare()
	if !v.StateChanged {
		return d, nil
	}
	unknown, err := v.plan.Added(k.Schema)
	for _, line := range unplaced {
		path, _, _ := strings.Cut(line, ":")
		unknown = append(unknown, strings.ReplaceAll(path, "[]", "[*]"))
	}
	d.Groups = slices.DeleteFunc(d.Groups, func(g Group) bool {
		return slices.ContainsFunc(unknown, func(path string) bool {
			rest, ok := strings.CutPrefix(g.Pattern, path)
			return ok && (rest == "" || strings.ContainsAny(rest[:1], ".[ "))
		})
	})
	return d, err
}

// checkKeyframe compares the keyframe of the present frame, if there is one. Seeking trusts
// keyframes, so one that is not what its log gives would show another match. One that was
// given is where the re-run came from, so only its hash can be wrong.
func (v *verifier) checkKeyframe(given bool) error {
	sim := v.player.sim
	c, ok := v.player.file.keyframeAt(sim.Index())
	if !ok {
		return nil
	}
	if given {
		if !v.StateChanged && lockstep.Hash(c.Hash) != sim.Hash() {
			v.diverge("The recorded keyframe does not have its recorded hash.")
		}
		return nil
	}
	k, err := v.player.file.keyframe(c)
	if err != nil {
		return err
	}
	d, err := v.differences(c, k, sim)
	if err != nil {
		return err
	}
	v.Keyframes++
	switch {
	case v.StateChanged && len(d.Groups) > 0:
		v.diverge("The state's type has changed, so only keyframes were compared: the first difference may be on any tick since the one before.")
	case v.StateChanged:
		return nil
	case len(d.Groups) > 0 || lockstep.Hash(c.Hash) != sim.Hash() || !ledger.Matches(k.Ledger, sim.Keyframe().Ledger):
		v.diverge("The recorded keyframe is not what the log gives.")
	default:
		return nil
	}
	v.Divergence.States, v.Divergence.Snapshots, v.Divergence.Groups = d.States, d.Snapshots, d.Groups
	return nil
}

// nameFields runs on to the next keyframe, the only place where the recorded state is known.
func (v *verifier) nameFields(ctx context.Context) error {
	p := v.player
	c, ok := p.file.keyframeAfter(p.sim.Index() - 1)
	if !ok || affordCopies(p.file, p.sim) != nil {
		return nil
	}
	k, err := p.file.keyframe(c)
	if err != nil {
		return err
	}
	onward, _, err := loadKeyframe(p.game, nil, p.file, c, k)
	if err != nil {
		return err
	}
	v.Final, onward = onward, p.sim
	v.Final.CopyFrom(onward)
	for onward.Index() < int(c.Index) {
		if f, err := p.advance(); f == nil || err != nil || ctx.Err() != nil {
			return ctx.Err() // a gap, or a game that fails once it is off course, leaves the tick to report
		}
	}
	d, err := v.differences(c, k, onward)
	if err == nil {
		v.Divergence.States, v.Divergence.Snapshots, v.Divergence.Groups = d.States, d.Snapshots, d.Groups
	}
	return err
}
