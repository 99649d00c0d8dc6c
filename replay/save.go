package replay

import (
	"io"
	"maps"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Save writes a saved game: a file that holds a match's setup and one keyframe, without the
// players' addresses and keys.
func Save(w io.Writer, setup lockstep.Setup, keyframe *lockstep.Keyframe) error {
	log, err := logOf(setup)
	if err != nil {
		return err
	}
	if err := writeOpening(w, log); err != nil {
		return err
	}
	body, err := beginKeyframe(w, keyframe)
	if err != nil {
		return err
	}
	if err := writePadded(w, chunkKeyframe, spanOf(keyframe), body); err != nil {
		return err
	}
	return writeChunk(w, chunkEnd, span{}, nil)
}

// Resume returns a match that starts from one tick of a file, with the same settings and no set end.
// A saved game's tick is its [Info.LastTick].
//
// If the game has changed since, its state, input and commands are matched by name, and unplaced is
// as for [lockstep.Simulation.Load]. It also holds the [Player.Drift] of that tick, if there is any.
func Resume(game lockstep.AnyGame, file *File, tick lockstep.Tick) (match lockstep.Match, unplaced []string, err error) {
	p, err := file.PlayAt(game, tick)
	if err != nil {
		return match, nil, err
	}
	if drift := p.Drift(); drift != nil {
		p.unplaced = append(p.unplaced, drift.Error())
	}
	match = file.info.Setup.Match()
	match.From, match.Ticks = p.sim.Keyframe(), 0
	match.From.Ledger, err = ledger.PublicLedger(match.From.Ledger)
	if err != nil {
		return lockstep.Match{}, nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(match.Settings)) {
		if !slices.ContainsFunc(p.game.Settings, func(s lockstep.Setting) bool { return s.Name == name }) {
			delete(match.Settings, name)
			delete(match.Files, name)
			p.unplaced = append(p.unplaced, "setting "+name+": is no longer in the game")
		}
	}
	return match, p.unplaced, nil
}
