package rng

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math"
	"math/bits"
	"os"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

func published(t *testing.T, name string) []uint64 {
	data, err := os.ReadFile("../../../shared/data/vectors/" + name)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the reference vectors in ../shared are absent")
	} else if err != nil {
		t.Fatal(err)
	}
	var outputs []uint64
	for line := range strings.Lines(string(data)) {
		var index, output uint64
		if _, err := fmt.Sscan(line, &index, &output); err != nil {
			t.Fatal(err)
		}
		outputs = append(outputs, output)
	}
	if len(outputs) < 10 {
		t.Fatalf("%s holds only %d outputs", name, len(outputs))
	}
	return outputs
}

func TestGeneratorMatchesPublishedOutputs(t *testing.T) {
	s := Stream{[4]uint64{1, 2, 3, 4}}
	for i, want := range published(t, "xoshiro256starstar-state-1-2-3-4.txt") {
		if got := s.Uint64(); got != want {
			t.Errorf("output %d is %d, want %d", i, got, want)
		}
	}
}

func TestSeedingMatchesPublishedSplitMix64(t *testing.T) {
	for i, want := range published(t, "splitmix64-seed1477776061723855037.txt") {
		if got := New(1477776061723855037+uint64(i/4*4)*golden, "").state[i%4]; got != want {
			t.Errorf("output %d is %d, want %d", i, got, want)
		}
	}
}

func TestZeroStreamDraws(t *testing.T) {
	var zero Stream
	seeded := New(0, "")
	if got, want := zero.Uint64(), seeded.Uint64(); got != want || zero != seeded {
		t.Errorf("drew %d, want %d", got, want)
	}
}

func TestNeighbouringSeedsNamesTicksAndEntitiesAreUnrelated(t *testing.T) {
	seen := map[uint64]bool{}
	var previous uint64
	flips := 0
	note := func(s Stream) {
		draw := s.Uint64()
		if seen[draw] {
			t.Fatalf("two streams start with %#x", draw)
		}
		flips += bits.OnesCount64(draw ^ previous)
		seen[draw], previous = true, draw
	}
	for seed := range uint64(20) {
		for _, name := range []string{"", "\x00", "\x00\x00", "a", "b", "ab", "ba"} {
			note(New(seed, name))
			for i := range uint64(100) {
				note(NewKey(seed, name).At(i/10, i%10))
			}
		}
	}
	if mean := float64(flips) / float64(len(seen)); math.Abs(mean-32) > 0.15 {
		t.Errorf("successive streams differ in %.2f of 64 bits", mean)
	}
}

func TestDrawsFollowTheirDistributions(t *testing.T) {
	const draws = 60_000
	for name, test := range map[string]struct {
		shares []float64
		draw   func(*Stream) int
	}{
		"IntRange": {[]float64{1, 1, 1, 1, 1}, func(s *Stream) int { return s.IntRange(-2, 3) + 2 }},
		// Without rejection, scaling favours multiples of 3 and a remainder favours the first third.
		"Uint64N by remainder": {[]float64{1, 1, 1}, func(s *Stream) int { return int(s.Uint64N(3<<62) % 3) }},
		"Uint64N by third":     {[]float64{1, 1, 1}, func(s *Stream) int { return int(s.Uint64N(3<<62) >> 62) }},
		"NumRange":             {[]float64{1, 1}, func(s *Stream) int { return int(s.NumRange(fixed.Min, fixed.Max)>>63) + 1 }},
		"Weighted":             {[]float64{1, 0, 7, 0, 2}, func(s *Stream) int { return Weighted(s, []int8{10, 0, 70, -5, 20}) }},
		"Chance": {[]float64{3, 1}, func(s *Stream) int {
			if s.Chance(fixed.One / 4) {
				return 1
			}
			return 0
		}},
		"Direction": {[]float64{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, func(s *Stream) int {
			return s.Direction().Angle().Mod(fixed.TwoPi).Div(fixed.TwoPi / 12).Int()
		}},
		"InDisc": {[]float64{1, 3, 5}, func(s *Stream) int { return s.InDisc(3 * fixed.One).Len().Int() }},
		"Shuffle": {[]float64{0, 1, 1, 1, 0, 1, 1, 1}, func(s *Stream) int {
			items := []int{0, 1, 2}
			Shuffle(s, items)
			return items[0]*3 + items[1]
		}},
	} {
		s, counts, total := New(1, name), make([]float64, len(test.shares)), 0.0
		for range draws {
			counts[test.draw(&s)]++
		}
		for _, share := range test.shares {
			total += share
		}
		for i, share := range test.shares {
			if want := draws * share / total; math.Abs(counts[i]-want) > 4*math.Sqrt(want) {
				t.Errorf("%s gave %d in %v draws, want about %.0f", name, i, counts[i], want)
			}
		}
	}
}

func TestEmptyRangesHaveOneResultAndDrawNothing(t *testing.T) {
	s := New(1, "empty")
	before := s
	_, picked := Pick(&s, []int{})
	got := fmt.Sprint(s.IntN(0), s.IntN(-3), s.IntRange(5, 2), s.NumRange(fixed.One, fixed.One), picked,
		Weighted(&s, []int{0, -1}), Weighted(&s, []uint64{1 << 63, 1 << 63}))
	if want := "0 0 5 1 false -1 -1"; got != want || s != before {
		t.Errorf("got %s, want %s; the stream moved: %v", got, want, s != before)
	}
}

func TestGoldenDraws(t *testing.T) {
	hash := fnv.New64a()
	s, key := New(2026, "golden"), NewKey(2026, "golden")
	deck := []int{0, 1, 2, 3, 4, 5, 6, 7}
	for i := range uint64(1000) {
		Shuffle(&s, deck)
		card, _ := Pick(&s, deck)
		keyed := key.At(i, i<<32|7)
		_, _ = fmt.Fprintln(hash, deck, card, keyed.Uint64(), s.Uint64N(3<<62), s.IntRange(math.MinInt32, math.MaxInt32),
			s.Num(), s.Bool(), s.Chance(fixed.Half), s.Direction(), s.InDisc(fixed.Pi), Weighted(&s, deck))
	}
	if got, want := hash.Sum64(), uint64(0xe4714df9592f5820); got != want {
		t.Errorf("hash %#x, want %#x", got, want)
	}
}
