package enginetest

import (
	"encoding/binary"
	"errors"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// counter is a machine whose state is one number.
type counter struct{}

func (counter) Bind(*ledger.Setup) error { return nil }

func (counter) New() (engine.State, error) { return new(uint64), nil }

func (counter) Blank() engine.State { return new(uint64) }

func (counter) Copy(dst, src engine.State) { *dst.(*uint64) = *src.(*uint64) }

func (counter) Size(engine.State) int { return 8 }

func (counter) Fields() []string { return nil }

func (counter) Schema() []byte { return nil }

func (counter) Hash(s engine.State) uint64 { return *s.(*uint64) }

func (counter) Encode(_ []byte, s engine.State) []byte {
	return binary.LittleEndian.AppendUint64(nil, *s.(*uint64))
}

func (counter) Guess([]byte) {}

func (counter) Reloaded() {}

func (counter) Direct(engine.State, uint32, *engine.Orders) error { return nil }

func (counter) Compare(engine.State, engine.State) engine.Difference { return engine.Difference{} }

func (counter) HashFields(s engine.State, f []uint64) (uint64, []uint64) { return *s.(*uint64), f }

func (counter) Sample(_ int, tick uint32, input []byte, _ *engine.Orders) error {
	input[0] = byte(tick / 4)
	return nil
}

func (counter) Step(s engine.State, t *ledger.Turn, effects []model.Effect) ([]model.Effect, error) {
	*s.(*uint64) = xxh3.HashSeed(t.Inputs, *s.(*uint64))
	for i := range t.Run {
		t.Settle(&t.Run[i], ledger.Ran)
	}
	return effects, nil
}

func (c counter) Rerun(s engine.State, t *ledger.Turn) error {
	_, err := c.Step(s, t, nil)
	return err
}

func (counter) Decode(data []byte) (engine.State, error) {
	if len(data) != 8 {
		return nil, errors.New("not a counter")
	}
	n := binary.LittleEndian.Uint64(data)
	return &n, nil
}

func (counter) Setup() model.Setup { return model.Setup{} }

func (counter) Result(engine.State, uint32) (string, error) { return "", nil }
