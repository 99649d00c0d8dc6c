package taps

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
)

func byteQueue(kind codec.ScalarKind) *Queue { return NewQueue([]codec.Scalar{{Kind: kind, Bytes: 1}}) }

func take(q *Queue) byte {
	var input [1]byte
	q.Take(input[:])
	return input[0]
}

func TestWhatSamplesBetweenTwoTicksBecome(t *testing.T) {
	const left = 0xff
	for name, c := range map[string]struct {
		kind           codec.ScalarKind
		held           byte
		samples, ticks []byte
	}{
		"a tap":                       {codec.Bool, 0, []byte{1, 0}, []byte{1, 0}},
		"a double tap":                {codec.Bool, 0, []byte{1, 0, 1, 0}, []byte{1, 0, 1, 0}},
		"a short release":             {codec.Bool, 1, []byte{0, 1}, []byte{0, 1}},
		"a moving aim":                {codec.Signed, 4, []byte{5, 6, 7, 8}, []byte{8}},
		"an aim through zero":         {codec.Signed, 1, []byte{0, left}, []byte{left}},
		"a flick":                     {codec.Signed, 0, []byte{30, 80, 40, 0}, []byte{80, 0}},
		"left, then right":            {codec.Signed, 0, []byte{left, 1}, []byte{left, 1}},
		"two buttons pressed":         {codec.Unsigned, 0, []byte{1, 3}, []byte{3}},
		"one pressed, one released":   {codec.Unsigned, 2, []byte{3, 1}, []byte{1}},
		"a tap as another is pressed": {codec.Unsigned, 0, []byte{1, 3, 2}, []byte{3, 2}},
		"a roll to another button":    {codec.Unsigned, 0, []byte{1, 2}, []byte{1, 2}},
		"a double tap beside a hold":  {codec.Unsigned, 8, []byte{9, 8, 9, 8}, []byte{9, 8, 9, 8}},
	} {
		q := byteQueue(c.kind)
		q.Push([]byte{c.held}, 0)
		take(q)
		for _, sample := range c.samples {
			q.Push([]byte{sample}, 100)
		}
		want := append(c.ticks, c.samples[len(c.samples)-1])
		var got []byte
		for range want {
			got = append(got, take(q))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

// Four fingers tap about twice a second each, at 30 ticks and 240 samples a second.
func TestEveryPressOfASetOfButtonsIsPlayed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	q := byteQueue(codec.Unsigned)
	var held, was byte
	var made, played, next [4]int
	for sample := range 200_000 {
		for bit := range next {
			if sample < next[bit] || sample > 199_000 {
				continue
			}
			held ^= 1 << bit
			next[bit] = sample + 30 + random.IntN(180)
			if held>>bit&1 == 1 {
				made[bit]++
				next[bit] = sample + 1 + random.IntN(12)
			}
		}
		q.Push([]byte{held}, int64(sample/8))
		if sample%8 == 7 {
			input := take(q)
			for bit := range played {
				played[bit] += int(input &^ was >> bit & 1)
			}
			was = input
		}
	}
	if made != played {
		t.Errorf("made %v presses, and played %v", made, played)
	}
}

func TestAShakingStickIsNotPlayedLate(t *testing.T) {
	for _, kind := range []codec.ScalarKind{codec.Signed, codec.Unsigned} {
		random := rand.New(rand.NewPCG(1, 2))
		q := byteQueue(kind)
		late := 0
		for tick := range int64(1000) {
			var latest byte
			for range 4 {
				latest = byte(62 + random.IntN(5))
				q.Push([]byte{latest}, tick)
			}
			if take(q) != latest {
				late++
			}
		}
		if late > 10 {
			t.Errorf("kind %d was late on %d ticks of 1,000", kind, late)
		}
	}
}

func FuzzAQueueOfAnySchemaEndsOnTheLatestInput(f *testing.F) {
	f.Add("{A bool;B [2]u8;C form1 {X i16;};D f32;E [99999999]{};}", uint8(9), []byte("some inputs, nine bytes at a time"))
	f.Add("[]u8", uint8(1), []byte{1})
	f.Fuzz(func(t *testing.T, schema string, size uint8, samples []byte) {
		layout, err := codec.Scalars([]byte(schema), int(size))
		if err != nil || size == 0 {
			return
		}
		q, latest, got := NewQueue(layout), make([]byte, size), make([]byte, size)
		for now := int64(0); len(samples) >= int(size); now++ {
			latest, samples = samples[:size], samples[size:]
			q.Push(latest, now/3)
		}
		for range maxWaiting {
			q.Take(got)
		}
		if !slices.Equal(got, latest) {
			t.Errorf("it ends on %v, not %v", got, latest)
		}
	})
}
