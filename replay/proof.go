package replay

import (
	"fmt"

	"github.com/lockstep/lockstep"
)

// A Shortfall is one reason why a recording is not verified.
type Shortfall struct {
	Kind ShortfallKind `json:"kind"`
	Text string        `json:"text"`
}

// A ShortfallKind names what a verification lacks.
type ShortfallKind string

const (
	// MissingBuild is for a match of another version, content or types than the game at hand has.
	MissingBuild ShortfallKind = "build"
	// MissingStart is for a re-run that began at a keyframe or a saved game, and not at New.
	MissingStart ShortfallKind = "start"
	// MissingFrames is for a gap in the log.
	MissingFrames ShortfallKind = "frames"
	// MissingHashes is for a last tick that no agreed hash covers.
	MissingHashes ShortfallKind = "hashes"
	// MissingEnd is for a file that stops before its match does.
	MissingEnd ShortfallKind = "end"
	// MissingAgreement is for a match that was disputed, or that forked.
	MissingAgreement ShortfallKind = "agreement"
	// MissingSameResult is for a re-run that differs from the recording.
	MissingSameResult ShortfallKind = "result"
)

func (v *verifier) lacks(kind ShortfallKind, format string, args ...any) {
	v.Missing = append(v.Missing, Shortfall{kind, fmt.Sprintf(format, args...)})
}

// checkBuild holds the game to what peers must share to play together. The kit's revision is
// left to the hashes, since most games' results outlast it.
func (v *verifier) checkBuild() {
	for _, mismatch := range v.player.sim.Mismatches() {
		v.lacks(MissingBuild, "%s", mismatch)
	}
	if v.StateChanged {
		v.lacks(MissingBuild, "its hashes mean nothing to this build, so only the keyframes' common fields can be compared%s", v.kitNote())
	}
}

func (v *verifier) kitNote() string {
	if file := v.player.file; file.otherKit() {
		return "; the file was " + file.kitClause()
	}
	return ""
}

func (v *verifier) checkStart() {
	switch p := v.player; {
	case p.sim.Index() > 0:
		v.lacks(MissingStart, "the file starts from a keyframe of tick %d, which no frames lead to", p.sim.Tick())
	case len(p.file.log.SavedLedger) > 0:
		v.lacks(MissingStart, "the match starts from a saved game of tick %d, and not from the game's New", p.sim.Tick())
	default:
		return
	}
	v.Trusted++
}

// crossed notes a gap that began after tick before.
func (v *verifier) crossed(before lockstep.Tick) {
	const maxListed = 10
	v.Trusted++
	if v.Trusted <= maxListed {
		v.lacks(MissingFrames, "the frames from tick %d to the keyframe of tick %d are missing", before, v.player.sim.Tick())
	}
}

// conclude adds what shows only when the re-run has stopped.
func (v *verifier) conclude() {
	v.Disputed = v.player.file.info.Disputed || v.Final.Disputed()
	if v.Disputed {
		v.lacks(MissingAgreement, "the match is disputed: play went on from a state that no majority held")
	}
	if v.forked {
		v.lacks(MissingAgreement, "the match forked: one player went on without the others")
	}
	switch d := v.Divergence; {
	case d == nil:
		v.checkHashes()
		v.checkEnd()
	case d.OtherKit:
		v.lacks(MissingBuild, "the re-run differs from tick %d%s", d.Tick, v.kitNote())
	default:
		v.lacks(MissingSameResult, "the re-run differs from the recording on tick %d", d.Tick)
	}
	v.Verified = len(v.Missing) == 0
}

func (v *verifier) checkHashes() {
	switch last := v.Final.Tick(); {
	case v.StateChanged:
	case v.Hashes == 0:
		v.lacks(MissingHashes, "the file holds no hashes that the players agreed")
	case v.AgreedTick < last:
		v.lacks(MissingHashes, "no agreed hash covers the end: the last is of tick %d, and the log goes on to tick %d", v.AgreedTick, last)
	}
}

func (v *verifier) checkEnd() {
	file, last := v.player.file, v.Final.Tick()
	// In format 1, Over ended a networked match, by its authority's command, but not a captured one.
	endsByOver := v.player.game.Over != nil && (file.log.EndsWhenOver || file.log.Match != 0)
	hasEnd := file.log.Ticks > 0 || endsByOver
	switch {
	case file.info.Incomplete != nil:
		v.lacks(MissingEnd, "the log stops on tick %d: %v", last, file.info.Incomplete)
	case len(file.runs) > 0 && int(file.runs[len(file.runs)-1].Index) > v.Final.Index():
		v.lacks(MissingFrames, "frames after tick %d are missing, and no keyframe leads on to the later ones", last)
	case hasEnd && !v.Final.Ended():
		v.lacks(MissingEnd, "the log stops on tick %d, before the match's end", last)
	}
}
