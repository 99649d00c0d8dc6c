package replay

import (
	"context"

	"github.com/lockstep/lockstep"
)

// A Player plays a file with a game's code.
type Player[S, I any] struct{ *AnyPlayer }

// NewPlayer returns a player at the file's first tick. If the file is of another [lockstep.KitRevision]
// and the game's New fails on it, the player is at the first keyframe, and a seek before that gives the cause.
func NewPlayer[S, I any](game lockstep.Game[S, I], file *File) (*Player[S, I], error) {
	p, err := file.Play(game)
	return &Player[S, I]{p}, err
}

// NewPlayerAt returns a player at a tick. It runs the game's New only if no keyframe comes before that.
func NewPlayerAt[S, I any](game lockstep.Game[S, I], file *File, tick lockstep.Tick) (*Player[S, I], error) {
	p, err := file.PlayAt(game, tick)
	return &Player[S, I]{p}, err
}

// Simulation returns the simulation at the present tick: its state, inputs, commands and scene.
// It is for reading, and valid until the player next moves.
func (p *Player[S, I]) Simulation() *lockstep.Simulation[S, I] {
	return (*lockstep.Simulation[S, I])(p.sim)
}

// A Verification is the outcome of re-running a recording. See [AnyVerification] for its fields.
type Verification[S, I any] struct {
	AnyVerification
	Final      *lockstep.Simulation[S, I]
	Divergence *Divergence[S, I]
}

// Verify re-runs a file's log and compares each hash and keyframe. It checks a claimed result, or
// finds the first tick of an old match that a patch changes. An error means that the file
// could not be run; without one, look at [AnyVerification.Verified].
func Verify[S, I any](ctx context.Context, game lockstep.Game[S, I], file *File) (*Verification[S, I], error) {
	v, err := file.Verify(ctx, game)
	if err != nil {
		return nil, err
	}
	return &Verification[S, I]{*v, (*lockstep.Simulation[S, I])(v.Final), typedDivergence[S, I](v.Divergence)}, nil
}

// A Divergence is where and how two runs of a match came apart. See [AnyDivergence] for its fields.
type Divergence[S, I any] struct {
	AnyDivergence
	States [2]*lockstep.Simulation[S, I]
}

func typedDivergence[S, I any](d *AnyDivergence) *Divergence[S, I] {
	if d == nil {
		return nil
	}
	typed := &Divergence[S, I]{AnyDivergence: *d}
	for side, sim := range d.States {
		typed.States[side] = (*lockstep.Simulation[S, I])(sim)
	}
	return typed
}

// Explain compares the two states in a desync report: side 0 is the peer that diverged, and side 1
// the reference. It re-runs the log to tell which of them this build agrees with: 200 times, or for
// about 3 s if that is less, since a result that depends on a map's order may agree by chance.
func Explain[S, I any](game lockstep.Game[S, I], report *File) (*Divergence[S, I], error) {
	d, err := report.Explain(game)
	return typedDivergence[S, I](d), err
}

// Diff finds the first tick on which two recordings differ. It returns nil if all the ticks that
// both hold agree, and an error if they have none in common.
func Diff[S, I any](game lockstep.Game[S, I], a, b *File) (*Divergence[S, I], error) {
	d, err := a.Diff(game, b)
	return typedDivergence[S, I](d), err
}
