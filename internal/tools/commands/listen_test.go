//go:build !js

package commands

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport/invite"
)

func TestServesInviteHoldsASecretUnlessItIsOpen(t *testing.T) {
	secretOf := func(flags listenFlags) string {
		listener := nettest.Must(flags.listen("tally"))
		defer listener.Close()
		return nettest.Must(invite.Parse(listener.Address())).Secret
	}
	const kept = "0123456789abcdef"
	file := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(file, []byte("\ufeff"+kept+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	fresh, open, read := secretOf(listenFlags{}), secretOf(listenFlags{Open: true}), secretOf(listenFlags{SecretFile: file})
	if len(fresh) < 26 || open != "" || read != kept {
		t.Errorf("the secret is %q by default, %q if open, and %q from a file", fresh, open, read)
	}
	if _, err := (&listenFlags{SecretFile: os.DevNull}).listen("tally"); err == nil || !strings.Contains(err.Error(), "is empty") {
		t.Errorf("an empty file gave %v", err)
	}
}
