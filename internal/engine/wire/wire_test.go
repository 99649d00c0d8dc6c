package wire

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"strings"
	"testing"
)

func noise(n int) []byte {
	p := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(p)
	return p
}

func TestFieldsReadBackAsWritten(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	values := make([]uint32, 5000)
	var w Writer
	for i := range values {
		values[i] = dice.Uint32() >> dice.UintN(33)
		if i%100 == 0 {
			values[i] = 1<<32 - 1
		}
		w.Count(values[i])
		w.Signed(int32(values[i]))
		w.Bits(values[i], uint(i%33))
		w.Blob(noise(i % 7))
	}
	r := NewReader(w.Finish())
	for i, want := range values {
		count, signed, bits := r.Count(1<<32-1), r.Signed(), r.Bits(uint(i%33))
		blob := make([]byte, r.BlobLen(6))
		r.Fill(blob)
		if count != want || signed != int32(want) || uint64(bits) != uint64(want)&(1<<(i%33)-1) || !bytes.Equal(blob, noise(i%7)) {
			t.Fatalf("value %d, %d, came back as %d, %d, %d, %x", i, want, count, signed, bits, blob)
		}
	}
	if r.Failed() || r.Remaining() != 0 || r.Bits(8) != 0 || !r.Failed() {
		t.Error("the reader does not end where the writer did")
	}
}

func TestExpandFindsTheNearestNumber(t *testing.T) {
	for _, near := range []uint32{3000, 4095, 4096, 1 << 30} {
		for want := near - 2048; want < near+2048; want++ {
			if got := Expand(want&0xfff, 12, near); got != want {
				t.Fatalf("near %d, %d became %d", near, want, got)
			}
		}
	}
}

func TestPackChoosesTheSmallestForm(t *testing.T) {
	base := noise(100_000)
	changed := bytes.Clone(base)
	changed[500]++
	for _, c := range []struct {
		data, base []byte
		most       int
	}{{nil, nil, 2}, {base, nil, 100_004}, {make([]byte, 100_000), nil, 100}, {changed, base, 1000}} {
		packed := Pack(c.data, c.base)
		if got, err := Unpack(packed, c.base, len(c.data)); err != nil || !bytes.Equal(got, c.data) || len(packed) > c.most {
			t.Errorf("%d bytes packed to %d: %v", len(c.data), len(packed), err)
		}
	}
}

func TestAGentlePackRestsAndUnpacksAlike(t *testing.T) {
	base := append(noise(1<<20), make([]byte, 1<<20)...)
	data := append(bytes.Clone(base), 1, 2, 3)
	for _, c := range []struct {
		base []byte
		most int
	}{{nil, 1<<20 + 1000}, {base, 1 << 19}} {
		rests := 0
		packed := PackGently(data, c.base, func() { rests++ })
		if got, err := Unpack(packed, c.base, len(data)); err != nil || !bytes.Equal(got, data) || len(packed) > c.most || rests < 4 {
			t.Errorf("packed to %d bytes with %d rests: %v", len(packed), rests, err)
		}
	}
}

func TestUnpackRefusesWhatIsLargerThanItsLimitOrItsWord(t *testing.T) {
	packed := Pack(make([]byte, 8<<20), nil)
	if _, err := Unpack(packed, nil, 1<<20); err == nil || !strings.Contains(err.Error(), "the limit is") {
		t.Errorf("past the limit: %v", err)
	}
	_, width := binary.Uvarint(packed[1:])
	if _, err := Unpack(append(packHeader(methodZstd, 1000), packed[1+width:]...), nil, 1<<20); err == nil {
		t.Error("it inflated past the declared size")
	}
}

func chunks(o *Outbox) (stream []byte) {
	o.Flush(func(p []byte) int { stream = append(stream, p...); return len(p) }, 1<<30, 1<<30)
	return stream
}

func TestAnUrgentMessageOvertakesABulkOne(t *testing.T) {
	var out Outbox
	var in Inbox
	big := noise(100_000)
	out.Add(Bulk, Message{1, big})
	out.Flush(func(p []byte) int { in.Feed(p[:100]); return 100 }, 1, 1<<20)
	out.Add(Urgent, Message{2, nil})
	in.Feed(chunks(&out))
	anySize := func(byte) int { return 1 << 20 }
	first, _, _ := in.Next(anySize)
	second, _, err := in.Next(anySize)
	if first.Kind != 2 || !bytes.Equal(second.Body, big) || err != nil || out.Waiting() != 0 {
		t.Errorf("kinds %d then %d: %v", first.Kind, second.Kind, err)
	}
}

func TestAnyChangedStreamByteIsNoticed(t *testing.T) {
	var out Outbox
	out.Add(Urgent, Message{1, noise(50)})
	stream := chunks(&out)
	for i := range stream {
		var in Inbox
		changed := bytes.Clone(stream)
		changed[i] ^= 0x10
		in.Feed(changed)
		if _, ok, _ := in.Next(func(byte) int { return 100 }); ok {
			t.Errorf("a change to byte %d passed", i)
		}
	}
}

func FuzzInbox(f *testing.F) {
	var out Outbox
	out.Add(Bulk, Message{1, noise(20)})
	out.Add(Urgent, Message{2, nil})
	f.Add(chunks(&out))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var in Inbox
		in.Feed(stream)
		for {
			m, ok, _ := in.Next(func(byte) int { return 64 })
			if !ok {
				return
			}
			if len(m.Body) > 64 {
				t.Fatalf("a message of %d bytes passed a limit of 64", len(m.Body))
			}
		}
	})
}

func FuzzUnpack(f *testing.F) {
	f.Add(Pack(make([]byte, 1000), nil))
	f.Add(Pack(noise(300), noise(300)))
	f.Fuzz(func(t *testing.T, packed []byte) {
		if data, err := Unpack(packed, noise(300), 4096); err == nil && len(data) > 4096 {
			t.Fatalf("%d bytes passed a limit of 4096", len(data))
		}
	})
}

// FuzzReader holds the Reader to a plain one that takes a bit at a time.
func FuzzReader(f *testing.F) {
	f.Add(noise(3), []byte{1, 40, 7, 32})
	f.Add(append(make([]byte, 4), noise(30)...), []byte{40, 13, 33, 40, 32, 32, 32, 32, 40})
	f.Fuzz(func(t *testing.T, data, fields []byte) {
		r, at, failed := NewReader(data), 0, false
		plain := func(n int) (v uint64) {
			for i := range n {
				failed = failed || at == 8*len(data)
				if !failed {
					v |= uint64(data[at/8]>>(at%8)&1) << i
					at++
				}
			}
			return v
		}
		for _, field := range fields {
			var got uint32
			var want uint64
			switch n := int(field % 48); {
			case n <= 32:
				got, want = r.Bits(uint(n)), plain(n)
			case n < 40:
				want = plain(1)
				if r.Flag() {
					got = 1
				}
			default:
				k := 0
				for ; k <= 32 && plain(1) == 0; k++ {
				}
				got, want = r.Count(1<<32-1), 1<<k|plain(k)-1
				failed = failed || want >= 1<<32
			}
			if failed {
				want = 0
			}
			if uint64(got) != want || r.Failed() != failed {
				t.Fatalf("read %d and failed %t before bit %d, want %d and %t", got, r.Failed(), at, want, failed)
			}
		}
	})
}
