//go:build !js

package commands

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/platform/atomicfile"
)

func TestASeatInUseIsLeftAloneAndAnAbandonedOneIsResumed(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	take := func(invite, token string) *keptSeat {
		t.Helper()
		k, err := cachedSeat(&Env{Stderr: io.Discard}, invite)
		if err != nil || k.Token != token {
			t.Fatalf("got %+v, %v; want token %q", k, err, token)
		}
		t.Cleanup(func() { k.Close() })
		return k
	}
	first, second := take("match", ""), take("match", "")
	if err := errors.Join(atomicfile.Replace(second.path, []byte(`{"token":"second"}`)), first.Close(), second.Close()); err != nil {
		t.Fatal(err)
	}
	take("another match", "")
	take("match", "second")
	take("match", "")
}

func TestAFileThatIsNotATokenIsNotOverwritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes.json")
	if err := os.WriteFile(path, []byte(`{"notes": 1}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := openSeat(nil, path); err == nil || !strings.Contains(err.Error(), "not a seat's token file") {
		t.Errorf("got %v", err)
	}
}
