package lockstep

import (
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// A Setup is the start of a match's log, as a game's New receives it. Make one
// with [NewSetup]; changing its fields has no effect.
// Text, Int, Bool and File read its settings.
type Setup = model.Setup

// NewSetup checks a match against a game, and fills in the library's defaults.
// For the game's as well, pass its Defaults.Match or use [Options.WithDefaults].
func NewSetup[S, I any](game Game[S, I], match Match) (Setup, error) {
	return core.NewSetup(game.Untyped(), match)
}

// MaxFileBytes is the largest file that a setting can hold.
const MaxFileBytes = model.MaxFileBytes

// A Setting is a choice that a game offers to the creator of a match. New reads
// its value from the [Setup].
type Setting = model.Setting

// IntSetting is a whole number from low to high.
func IntSetting(name string, byDefault, low, high int, help string) Setting {
	return model.IntSetting(name, byDefault, low, high, help)
}

// BoolSetting is true or false.
func BoolSetting(name string, byDefault bool, help string) Setting {
	return model.BoolSetting(name, byDefault, help)
}

// ChoiceSetting is one of choices, and by default the first.
func ChoiceSetting(name string, choices []string, help string) Setting {
	return model.ChoiceSetting(name, choices, help)
}

// FileSetting is a file, or by default none. The creator of the match gives
// its content in [Match.Files], which then travels in the setup and is stored in replays.
func FileSetting(name, help string) Setting {
	return model.FileSetting(name, help)
}
