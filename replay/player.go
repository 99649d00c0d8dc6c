package replay

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
)

// An AnyPlayer is a [Player] for a game of any type.
type AnyPlayer struct {
	game     *core.Game
	file     *File
	frames   frameCache
	sim      *core.Simulation
	unplaced []string

	// astray says that sim has left the log: for a guess, or by failing halfway through a frame.
	astray bool

	// drifted says that sim, in a file of another kit revision, may not hold the recorded state.
	drifted bool

	// recent is a keyframe of our own making, shortly before the latest seek, so that stepping
	// backwards does not re-run from the file's keyframe each time.
	recent        *lockstep.Keyframe
	recentDrifted bool
}

// recentTicks is how far before the target of a backward seek a Player keeps a keyframe.
const recentTicks = 32

// Play is [NewPlayer] for a game of any type.
func (f *File) Play(game lockstep.AnyGame) (*AnyPlayer, error) {
	p, err := playerAtStart(game.Untyped(), f)
	if c, ok := f.keyframeAfter(0); ok && err != nil && f.otherKit() && p.load(c) == nil {
		return p, nil
	}
	return p, err
}

// playerAtStart is for a re-run, which may skip nothing.
func playerAtStart(game *core.Game, file *File) (*AnyPlayer, error) {
	file = fitTo(game, file)
	p := &AnyPlayer{game: game, file: file, frames: frameCache{file: file}}
	return p, p.rewind()
}

// PlayAt is [NewPlayerAt] for a game of any type.
func (f *File) PlayAt(game lockstep.AnyGame, tick lockstep.Tick) (*AnyPlayer, error) {
	file := fitTo(game.Untyped(), f)
	p := &AnyPlayer{game: game.Untyped(), file: file, frames: frameCache{file: file}, astray: true}
	return p, p.Seek(tick)
}

func (p *AnyPlayer) rewind() error {
	if c, ok := p.file.keyframeAfter(0); ok && (len(p.file.runs) == 0 || p.file.runs[0].IndexBefore > 0) {
		return p.load(c)
	}
	sim, err := core.NewSimulation(p.game, p.file.info.Setup)
	if err != nil {
		return p.file.explainByKit(p.file.explain(err))
	}
	p.sim, p.astray, p.drifted = sim, false, false
	return nil
}

// Simulation returns the simulation at the present tick: its state, inputs, commands and scene.
// It is for reading, and valid until the player next moves.
func (p *AnyPlayer) Simulation() *core.Simulation { return p.sim }

// Unplaced lists the values of the latest keyframe loaded for which the game's state no longer has
// a place, each with the reason.
func (p *AnyPlayer) Unplaced() []string { return p.unplaced }

// Drift is nil unless the file is of another [lockstep.KitRevision] and the re-run since the latest
// keyframe has not given the recorded hashes. It then says that the state is not the recorded one.
func (p *AnyPlayer) Drift() error {
	if !p.drifted {
		return nil
	}
	return fmt.Errorf("tick %d was %s, so its state is re-run and may not be what was played; each keyframe's is", p.sim.Tick(), p.file.kitClause())
}

// AsRecorded reports whether the present state has the hash that the file holds for its tick. It is
// true where the file holds none that this build can compare.
func (p *AnyPlayer) AsRecorded() bool {
	if p.astray || p.file.log.State != p.sim.Plan().Fingerprint() || p.file.info.HashAlgorithm != codec.HashAlgorithm {
		return true
	}
	f, _ := p.frames.at(p.sim.Index())
	return f == nil || f.agrees(p.sim.Hash())
}

// Step plays the next tick, or crosses a gap. At the end of the file it returns [io.EOF]. In a file
// of another [lockstep.KitRevision], a re-run that has drifted takes up again from each keyframe.
func (p *AnyPlayer) Step() error {
	if p.astray {
		if err := p.Seek(min(p.sim.Tick(), p.file.info.LastTick)); err != nil {
			return err
		}
	}
	for before := p.sim.Tick(); p.sim.Tick() == before; {
		if err := p.play(); err != nil {
			return err
		}
	}
	return nil
}

// play is advance for someone who watches the recorded match, and not the re-run.
func (p *AnyPlayer) play() error {
	f, err := p.advance()
	if f == nil || !p.file.otherKit() {
		return err
	}
	_, crashed := errors.AsType[*lockstep.PanicError](err)
	if c, ok := p.file.keyframeAfter(f.index - 1); ok && crashed {
		return p.load(c)
	}
	if err != nil {
		return p.file.explainByKit(err)
	}
	if f.mask != 0 {
		p.drifted = !f.agrees(p.sim.Hash())
	} else if f.stepped && !p.file.info.Hashed {
		p.drifted = true
	}
	if c, ok := p.file.keyframeAt(f.index); ok && lockstep.Hash(c.Hash) != p.sim.Hash() {
		return p.load(c)
	}
	return nil
}

// advance runs the next frame and returns it. Where that is missing, it loads the next keyframe and
// returns nil.
func (p *AnyPlayer) advance() (*frame, error) {
	next, err := p.frames.at(p.sim.Index() + 1)
	if err != nil {
		return nil, err
	}
	if next == nil {
		if c, ok := p.file.keyframeAfter(p.sim.Index()); ok {
			return nil, p.load(c)
		}
		return nil, io.EOF
	}
	err = p.sim.Apply(next.data)
	if err == nil && p.sim.Tick() != next.tick && !p.endedBefore(next.tick) {
		err = fmt.Errorf("%w: frame %d leads to tick %d, not %d", ErrDamaged, next.index, p.sim.Tick(), next.tick)
	}
	p.astray = err != nil
	return next, p.file.explain(err)
}

// endedBefore reports whether the game was over before a tick. A relay counts on until it hears of that.
func (p *AnyPlayer) endedBefore(tick lockstep.Tick) bool {
	return p.file.log.EndsWhenOver && p.sim.Ended() && p.sim.Tick() < tick
}

func (p *AnyPlayer) load(c chunk) error {
	sim, unplaced, err := loadChunk(p.game, p.sim, p.file, c)
	p.astray = err != nil
	if err == nil {
		p.sim, p.unplaced, p.drifted = sim, unplaced, false
	}
	return err
}

// loadChunk loads a keyframe into sim, or into a new simulation if that is nil.
func loadChunk(game *core.Game, sim *core.Simulation, file *File, c chunk) (_ *core.Simulation, unplaced []string, err error) {
	k, err := file.keyframe(c)
	if err != nil {
		return nil, nil, err
	}
	return loadKeyframe(game, sim, file, c, k)
}

func loadKeyframe(game *core.Game, sim *core.Simulation, file *File, c chunk, k *lockstep.Keyframe) (_ *core.Simulation, unplaced []string, err error) {
	if sim == nil {
		sim, unplaced, err = core.LoadSimulation(game, file.info.Setup, k)
	} else {
		unplaced, err = sim.Load(k)
	}
	if err != nil {
		return nil, nil, file.explain(fmt.Errorf("the keyframe of tick %d does not load: %w", k.Tick, err))
	}
	if sim.Index() != k.Index || sim.Tick() != k.Tick {
		return nil, nil, c.damaged(errors.New("its keyframe is not of the tick that it declares"))
	}
	return sim, unplaced, nil
}

// Seek moves to a tick, forwards or backwards, by way of the nearest keyframe before it. A tick that
// has a keyframe shows the recorded state, and one that a relay counted after the game was over shows its last.
func (p *AnyPlayer) Seek(tick lockstep.Tick) error {
	info := &p.file.info
	if tick < info.FirstTick || tick > info.LastTick {
		return fmt.Errorf("tick %d is %w, which has ticks %d to %d", tick, ErrNotRecorded, info.FirstTick, info.LastTick)
	}
	if i := slices.IndexFunc(info.Gaps, func(g Gap) bool { return g.After < tick && tick < g.Resumes }); i >= 0 {
		return fmt.Errorf("tick %d is %w, which skips from tick %d to %d", tick, ErrNotRecorded, info.Gaps[i].After, info.Gaps[i].Resumes)
	}
	backward := p.sim != nil && tick < p.sim.Tick()
	if err := p.approach(tick); err != nil {
		return err
	}
	for p.sim.Tick() < tick && !p.endedBefore(tick) {
		if backward && p.sim.Tick()+recentTicks == tick {
			p.recent, p.recentDrifted = p.sim.Keyframe(), p.drifted
		}
		if err := p.play(); err != nil {
			return err
		}
	}
	if p.sim.Tick() > tick && p.file.otherKit() {
		return fmt.Errorf("tick %d was %s, in which the game fails before that tick; the next keyframe is of tick %d", tick, p.file.kitClause(), p.sim.Tick())
	}
	return nil
}

// approach moves to the latest state at or before tick that needs no frames run.
func (p *AnyPlayer) approach(tick lockstep.Tick) error {
	var nearest chunk
	for _, c := range p.file.keyframes {
		if lockstep.Tick(c.Tick) <= tick && (nearest.length == 0 || c.Tick > nearest.Tick) {
			nearest = c
		}
	}
	usable := func(index int, at lockstep.Tick) bool { return at <= tick && index >= int(nearest.Index) }
	switch {
	case !p.astray && usable(p.sim.Index(), p.sim.Tick()) && (nearest.length == 0 || p.sim.Index() > int(nearest.Index)):
		return nil
	case p.recent != nil && usable(p.recent.Index, p.recent.Tick) && p.recent.Tick < tick:
		_, err := p.sim.Load(p.recent)
		p.astray, p.drifted = err != nil, p.recentDrifted
		return err
	case nearest.length > 0:
		return p.load(nearest)
	}
	return p.rewind()
}
