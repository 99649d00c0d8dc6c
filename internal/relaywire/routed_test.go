package relaywire

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// A stingy stream takes a few bytes at a time, and often none.
type stingy struct {
	trickle
	dice *rand.Rand
}

func (c *stingy) WriteStream(p []byte) int {
	return c.trickle.WriteStream(p[:min(len(p), c.dice.IntN(4))])
}

func TestMessagesPassBetweenRunsWithoutHarmingTheMatchsBytes(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	sent := make([]byte, 20_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
	conn := &stingy{dice: dice}
	var heard []int
	writer, reader := &RunWriter{Conn: conn}, ReadRuns(conn, func(m Message) { heard = append(heard, m.Int("n")) })
	got, told := make([]byte, len(sent)), 0
	for written, read, step := 0, 0, 0; read < len(sent) || !slices.Contains(heard, told); step++ {
		if step > 1_000_000 {
			t.Fatalf("stuck after %d bytes, with the messages %v of %d", read, heard, told)
		}
		if written < len(sent) && dice.IntN(50) == 0 {
			told++
			writer.Tell(New(Nodes, "n", strconv.Itoa(told)))
		}
		written += writer.WriteStream(sent[written:min(len(sent), written+dice.IntN(40))])
		piece := make([]byte, 1+dice.IntN(40))
		read += copy(got[read:], piece[:reader.ReadStream(piece)])
	}
	if !bytes.Equal(got, sent) || !slices.IsSorted(heard) || len(heard) < 10 {
		t.Errorf("the bytes differ, or the messages were %v", heard)
	}
}

func FuzzRuns(f *testing.F) {
	f.Add([]byte("\x02\x00ab\x00\x00\x1b\x00nodes?node=lockstep://far:1\x01\x00c"))
	f.Fuzz(func(t *testing.T, data []byte) {
		router := NewRouter(nil, "lockstep://near:1/game/room", "")
		reader := ReadRuns(&trickle{Buffer: *bytes.NewBuffer(data)}, router.Hear)
		if n := reader.ReadStream(make([]byte, len(data))); n > max(len(data)-lengthBytes, 0) {
			t.Fatalf("%d bytes gave %d", len(data), n)
		}
		if to := router.Invite(Match); to.Address != "near:1" || to.Room != "room" || len(router.nodes) > maxNodes+2 {
			t.Fatalf("the router leads to %v, and knows %d nodes", to, len(router.nodes))
		}
	})
}
