package atomicfile

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestKeptFileFollowsItsLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "invite")
	synctest.Test(t, func(t *testing.T) {
		var line atomic.Value
		line.Store("old")
		stop, err := Keep(path, func() string { return line.Load().(string) })
		if err != nil {
			t.Fatal(err)
		}
		defer stop()
		for _, want := range []string{"old\n", "new\n"} {
			if got, _ := os.ReadFile(path); string(got) != want {
				t.Errorf("the file has %q, want %q", got, want)
			}
			line.Store("new")
			time.Sleep(time.Second)
			synctest.Wait()
		}
	})
}
