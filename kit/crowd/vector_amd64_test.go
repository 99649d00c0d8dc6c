//go:build !purego

package crowd

import (
	"reflect"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

func TestVectorAndPortableKernelsGiveTheSameBits(t *testing.T) {
	if !useAVX2 {
		t.Skip("this CPU has no AVX2")
	}
	defer func() { useAVX2 = true }()
	for seed := range uint64(60) {
		// The scenes run from one cell to sparse ones, and from a rush to a crush.
		side, cellSize, rate := 1+int(seed*7%23), 1<<(seed%4), []int{1, 7, 30, 60, 240}[seed%5]
		var results [2]form[marks]
		for i := range results {
			useAVX2 = i == 0
			s := newScene(seed, side, cellSize, side*side/8, 9+int(seed*37%700))
			s.churn(8)
			if seed%3 == 0 {
				s.damage()
			}
			s.Zombies.SetSpeed(1, 100*fixed.One)
			for range 4 {
				s.Zombies.Follow(&s.Field, rate)
				s.Zombies.Step(&s.Grid, rate)
			}
			results[i] = s.Zombies.form
		}
		if !reflect.DeepEqual(results[0], results[1]) {
			t.Errorf("seed %d: the two differ", seed)
		}
	}
}

// damage writes values that no method would, as a desync might.
func (s *scene) damage() {
	f := &s.Zombies.form
	for range 4 {
		row, bits := s.Dice.IntN(len(f.ID)), s.Dice.Uint64()
		f.X[row] = fixed.Num32(bits)
		f.Y[(row+1)%len(f.ID)] = fixed.Num32(bits >> 32)
		f.Speed[row], f.Velocity[row] = int16(bits>>8), velocity{int16(bits >> 20), int16(bits >> 40)}
	}
	f.Area.Width += int32(s.Dice.IntN(3))
	f.Area.CellShift ^= uint8(s.Dice.IntN(2) << 7)
	f.Sorted += s.Dice.IntN(5) - 2
	s.Zombies.StateRestored()
}
