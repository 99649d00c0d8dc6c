// Package relayrules turns a lobby's rules into a match, in the same way for a
// player and for a simulating server.
package relayrules

import (
	"cmp"
	"maps"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
)

// Apply returns match with a room's seats, as far as the game has them, and with
// those of its settings that the game declares. A file's content cannot come
// from a lobby, so those settings stay as they are.
func Apply(game *core.Game, match lockstep.Match, seats int, chosen map[string]string) lockstep.Match {
	settings := map[string]string{}
	maps.Copy(settings, match.Settings)
	for _, setting := range game.Settings {
		if value, ok := chosen[setting.Name]; ok && !setting.File {
			settings[setting.Name] = value
		}
	}
	match.Seats, match.Settings = min(seats, cmp.Or(game.MaxSeats, lockstep.MaxSeats)), settings
	return match
}
