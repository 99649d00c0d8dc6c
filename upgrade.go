package lockstep

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/internal/ledger"
)

// load decodes a state that may have been saved by another build.
func (m *machine[S, I]) load(schema, data []byte) (s *S, unplaced []string, err error) {
	s, m.running = new(S), "StateLoaded"
	defer m.guard(0, &err)
	if len(schema) == 0 || bytes.Equal(schema, m.states.Schema()) {
		return s, nil, m.states.Decode(data, s)
	}
	if unplaced, err = m.states.Migrate(schema, data, s); err != nil {
		return nil, nil, err
	}
	if m.game.Upgrade == nil {
		added, err := m.states.Added(schema)
		for _, path := range added {
			unplaced = append(unplaced, strings.ReplaceAll(path, "[*]", "[]")+": is new, and starts as zero; Game.Upgrade can set it")
		}
		return s, unplaced, err
	}
	m.running = "Upgrade"
	if err := m.game.Upgrade(s); err != nil {
		return nil, nil, fmt.Errorf("upgrading the saved state: %w", err)
	}
	return s, unplaced, nil
}

// unplacedCommands names the scheduled commands that this build cannot run.
func (m *machine[S, I]) unplacedCommands(l *ledger.Ledger) (unplaced []string) {
	for i := range l.Queue {
		kind := l.Queue[i].Kind
		line := "command " + m.kinds[kind].Name + ": is scheduled, but no longer in the game in that form"
		if m.commands[kind] == nil && !slices.Contains(unplaced, line) {
			unplaced = append(unplaced, line)
		}
	}
	return unplaced
}
