// Package packetnet holds every packet of some hundreds of torture seeds to its recorded digest.
package packetnet

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/cryptotest"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/locksteptest"
)

var (
	record = flag.Bool("record", false, "write the digests")
	seeds  = flag.Int("seeds", 400, "how many seeds to play")
)

func TestEveryPacketIsAsRecorded(t *testing.T) {
	recorded, _ := os.ReadFile("digests.txt")
	want := strings.Split(string(recorded), "\n")
	var got []string
	for seed := 1; seed <= *seeds; seed++ {
		cryptotest.SetGlobalRandom(t, uint64(seed))
		virtual.Digest = xxh3.New()
		summary, err := locksteptest.Torture(context.Background(), tally.Game, locksteptest.TortureOptions{Runs: 1, Seed: uint64(seed), Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		line := fmt.Sprintf("%d %016x %016x", seed, virtual.Digest.Sum64(), xxh3.HashString(summary.String()))
		got = append(got, line)
		if !*record && line != want[seed-1] {
			t.Errorf("got %s, want %s %v", line, want[seed-1], summary.Failed)
		}
	}
	if *record {
		if err := os.WriteFile("digests.txt", []byte(strings.Join(got, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
