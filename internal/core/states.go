package core

import (
	"runtime/debug"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine"
)

// A stateCodec is the part of a machine that handles states without running the game.
type stateCodec struct {
	states *codec.Plan
	fields []string
}

func (m *stateCodec) Compare(mine, reference engine.State) engine.Difference {
	// A value's String method may choke on a wrong value. The desync then goes without a path.
	defer func() { _ = recover() }()
	if d := m.states.Diff(mine, reference, 1); len(d) > 0 {
		return engine.Difference{Path: d[0].Path, Mine: d[0].A, Reference: d[0].B}
	}
	return engine.Difference{}
}

// Decode runs the game's own validation on another peer's bytes, and on a
// goroutine where a panic would end the process.
func (m *stateCodec) Decode(data []byte) (_ engine.State, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &PanicError{In: "StateLoaded", Value: value, Stack: debug.Stack()}
		}
	}()
	s := m.states.New()
	return s, m.states.Decode(data, s)
}

func (m *stateCodec) Encode(dst []byte, s State) []byte { return m.states.Append(dst, s) }
func (m *stateCodec) Hash(s State) uint64               { return m.states.Hash(s) }
func (m *stateCodec) Blank() State                      { return m.states.New() }
func (m *stateCodec) Size(s State) int                  { return m.states.Size(s) }
func (m *stateCodec) Fields() []string                  { return m.fields }
func (m *stateCodec) Schema() []byte                    { return m.states.Schema() }
