package core

import (
	"cmp"
	"maps"

	"github.com/lockstep/lockstep/internal/engine/model"
)

// RoomMatch returns match with a room's seats, as far as the game has them, and with
// those of its settings that the game declares. A file's content cannot come
// from a lobby, so those settings stay as they are. A player and a simulating
// server must both come to the same match.
func (g *Game) RoomMatch(match Match, seats int, chosen map[string]string) Match {
	settings := map[string]string{}
	maps.Copy(settings, match.Settings)
	for _, setting := range g.Settings {
		if value, ok := chosen[setting.Name]; ok && !setting.File {
			settings[setting.Name] = value
		}
	}
	match.Seats, match.Settings = min(seats, cmp.Or(g.MaxSeats, model.MaxSeats)), settings
	return match
}
