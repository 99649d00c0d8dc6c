//go:build !js

package auto_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/quic"
)

func TestAStateFolderKeepsTheInvite(t *testing.T) {
	for name, listen := range map[string]func(string) (transport.Listener, error){
		"auto": func(folder string) (transport.Listener, error) {
			return auto.Listen("", auto.Options{StateDir: folder})
		},
		"quic": func(folder string) (transport.Listener, error) {
			return quic.Listen("", quic.Options{StateDir: folder})
		},
	} {
		invite := func(folder string) string {
			listener := nettest.Must(listen(folder))
			defer listener.Close()
			return listener.Address()
		}
		folder := filepath.Join(t.TempDir(), "new", "state")
		if first, again := invite(folder), invite(folder); first != again || first == invite(t.TempDir()) {
			t.Errorf("%s: %s, then %s", name, first, again)
		}
		file := filepath.Join(folder, "listener.json")
		if mode := nettest.Must(os.Stat(file)).Mode(); mode&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s: others may read the key: %v", name, mode)
		}
		if err := os.Truncate(file, 100); err != nil {
			t.Fatal(err)
		}
		if _, err := listen(folder); err == nil || !strings.Contains(err.Error(), file+" is damaged") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
