package locksteptest

import (
	"reflect"

	"github.com/lockstep/lockstep/internal/tools/harness"
)

// Inputs are recorded controls, to be played in place of bots. A player holds
// each input until their next row, and the recording repeats when it ends.
type Inputs[I any] struct{ inputs *harness.Inputs }

// ParseInputs reads a table with the columns tick, player and one for each
// field of I, such as "buttons" or "aim.x". If I is not a struct, its column is
// "input". Ticks and players count from 0.
//
// The table is CSV as spreadsheets save it: separated by commas, semicolons or
// tabs, with columns in any order and case, and with any rows above the header.
// Other columns are ignored. An error names the line.
func ParseInputs[I any](file []byte) (*Inputs[I], error) {
	inputs, err := harness.ParseInputs(reflect.TypeFor[I](), file)
	if err != nil {
		return nil, err
	}
	return &Inputs[I]{inputs}, nil
}

// Players returns the number of seats that the recording plays.
func (r *Inputs[I]) Players() int { return r.inputs.Players() }

// At returns a player's controls at a tick.
func (r *Inputs[I]) At(player, tick int) (input I) {
	r.inputs.Get(player, tick, &input)
	return input
}
