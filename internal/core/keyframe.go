package core

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Saved says where a state that [Game.Upgrade] receives has come from.
type Saved struct {
	// Version and Content are the [Game]'s in the build that saved it.
	Version string
	Content uint64

	// Setup has the match's seed and settings.
	Setup Setup
}

// load decodes the state of a keyframe that another build may have made.
func (m *machine) load(k *Keyframe) (s State, unplaced []string, err error) {
	s, m.running = m.states.New(), "StateLoaded"
	defer m.guard(0, &err)
	sameType := bytes.Equal(k.Schema, m.states.Schema())
	version, content := ledger.MadeBy(m.log, k.Ledger)
	if sameType {
		err = m.states.DecodeWithin(m.memoryLimit(), k.State, s)
	} else {
		unplaced, err = m.states.MigrateWithin(m.memoryLimit(), k.Schema, k.State, s)
	}
	switch {
	case err != nil:
		return nil, nil, err
	case sameType && version == m.game.Version && content == m.game.Content:
		return s, nil, nil
	case m.game.Upgrade == nil:
		added, err := m.states.AddedByGame(k.Schema)
		for _, path := range added {
			unplaced = append(unplaced, strings.ReplaceAll(path, "[*]", "[]")+": is new, and starts as zero; Game.Upgrade can set it")
		}
		if content != m.game.Content {
			unplaced = append(unplaced, "the game's Content: has changed, and the state is as it was; Game.Upgrade can bring it up to date")
		}
		return s, unplaced, err
	}
	m.running = "Upgrade"
	if err := m.game.Upgrade(s, Saved{version, content, m.setup}); err != nil {
		return nil, nil, fmt.Errorf("upgrading the saved state: %w", err)
	}
	return s, unplaced, nil
}

// checkSave refuses a keyframe that is incomplete, or whose state is not the one that was saved.
func (m *machine) checkSave(k *Keyframe) error {
	if len(k.Ledger) == 0 || len(k.Schema) == 0 {
		return errors.New("the saved game lacks its Ledger or its Schema")
	}
	if k.Hash == 0 || !bytes.Equal(k.Schema, m.states.Schema()) {
		return nil
	}
	s, err := m.Decode(k.State)
	if err == nil && Hash(m.Hash(s)) != k.Hash {
		err = errors.New("its state does not match its hash")
	}
	if err != nil {
		return fmt.Errorf("the saved game is damaged: %w", err)
	}
	return nil
}

// keyframe encodes a state with the ledger that goes with it.
func (m *machine) keyframe(s State, l *ledger.Ledger) *Keyframe {
	return &Keyframe{
		Index: int(l.Index), Tick: Tick(l.Tick), Hash: Hash(m.states.Hash(s)), Ledger: l.EncodeAs(m.identity),
		Schema: m.states.Schema(), State: m.states.Append(make([]byte, 0, m.states.Size(s)), s),
	}
}
