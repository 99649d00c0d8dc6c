package core

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// Result returns the game's result as JSON, or nothing for a game that declares none.
func (m *machine) Result(s State, tick uint32) (_ string, err error) {
	if m.game.Result == nil {
		return "", nil
	}
	m.running = "Result"
	defer m.guard(tick, &err)
	text, err := codec.PlainJSON(m.game.Result(s))
	switch {
	case err != nil:
		return "", fmt.Errorf("the result of game %s: %w", m.game.Name, err)
	case len(text) > model.MaxResultBytes:
		return "", fmt.Errorf("the result of game %s has %d bytes as JSON; the limit is %d", m.game.Name, len(text), model.MaxResultBytes)
	}
	return text, nil
}

func (m *machine) resultBytes(s State, tick Tick) ([]byte, error) {
	if s == nil {
		return nil, errors.New("the peer has no state yet")
	}
	text, err := m.Result(s, uint32(tick))
	if text == "" {
		return nil, err
	}
	return []byte(text), nil
}

func (p *Peer) Result() ([]byte, error) {
	return p.controls.resultBytes(p.Confirmed(), p.ConfirmedTick())
}

func (s *Simulation) Result() ([]byte, error) { return s.controls.resultBytes(s.state, s.Tick()) }
