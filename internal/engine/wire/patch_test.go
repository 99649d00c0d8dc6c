package wire

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func seededBytes(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func packedSize(t *testing.T, data, base []byte) int {
	t.Helper()
	packed := Pack(data, base)
	if back, err := Unpack(packed, base, len(data)); err != nil || !bytes.Equal(back, data) {
		t.Fatalf("%d bytes did not come back: %v", len(data), err)
	}
	return len(packed)
}

func TestADeltaCostsWhatChangedAtAnySize(t *testing.T) {
	for _, size := range []int{1 << 12, 1 << 20, 8 << 20, 64 << 20} {
		base, half := seededBytes(1, size), size/2+5
		changed := slices.Clone(base)
		changed[half]++
		for name, data := range map[string][]byte{
			"one byte changed":  changed,
			"one byte inserted": slices.Concat(base[:7], []byte{9}, base[7:]),
			"one byte removed":  slices.Concat(base[:half], base[half+1:]),
			"halves exchanged":  slices.Concat(base[half:], base[:half]),
		} {
			if got := packedSize(t, data, base); got > 40 {
				t.Errorf("%s in %d bytes takes %d", name, size, got)
			}
		}
	}
}

func TestADeltaFindsTheOldDataAfterMuchThatIsNew(t *testing.T) {
	base, fresh := seededBytes(1, 1<<20), seededBytes(2, 300_001)
	if got := packedSize(t, slices.Concat(base[:1000], fresh, base[5000:]), base); got > len(fresh)+100 {
		t.Errorf("%d new bytes take %d", len(fresh), got)
	}
}

func TestADeltaOfOneFieldInEachRowCostsLittleMoreThanThatField(t *testing.T) {
	const rows, rowBytes, fieldBytes = 20_000, 48, 4
	base, fields := seededBytes(1, rows*rowBytes), seededBytes(2, rows*fieldBytes)
	data := slices.Clone(base)
	for row := range rows {
		copy(data[row*rowBytes+8:], fields[row*fieldBytes:][:fieldBytes])
	}
	if got := packedSize(t, data, base); got > 2*len(fields) {
		t.Errorf("%d changed bytes take %d", len(fields), got)
	}
}

func TestPatchesRestoreRandomEdits(t *testing.T) {
	for seed := range uint64(300) {
		dice := rand.New(rand.NewPCG(seed, 0))
		base := seededBytes(byte(seed), 200+dice.IntN(5000))
		clear(base[:dice.IntN(len(base))])
		var data []byte
		for range dice.IntN(12) {
			from := dice.IntN(len(base))
			data = slices.Concat(data, base[from:][:dice.IntN(len(base)-from+1)], seededBytes(3, dice.IntN(20)))
		}
		if back, ok := applyPatch(makePatch(data, base, func() {}), base, len(data)); !ok || !bytes.Equal(back, data) {
			t.Fatalf("seed %d did not come back", seed)
		}
	}
}

func FuzzApplyPatch(f *testing.F) {
	base := seededBytes(1, 300)
	f.Add(makePatch(slices.Concat(base[100:], []byte("new"), base[:100]), base, func() {}), uint16(303))
	f.Add([]byte{0, 1, 0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1}, uint16(1))
	f.Fuzz(func(t *testing.T, patch []byte, size uint16) {
		if data, ok := applyPatch(patch, base, int(size)); ok && len(data) != int(size) {
			t.Errorf("got %d bytes for a size of %d", len(data), size)
		}
	})
}
