//go:build !js

package clientid

import (
	"os"
	"path/filepath"
	"testing"
)

func useCache(t *testing.T, folder string) {
	underTest = false
	t.Cleanup(func() { underTest = testing.Testing() })
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, folder)
	}
}

func TestEachUserKeepsOneSecretAcrossRestarts(t *testing.T) {
	useCache(t, t.TempDir())
	first := lasting()
	if again := lasting(); first == "" || again != first {
		t.Errorf("it was %q, and then %q", first, again)
	}
	useCache(t, t.TempDir())
	if lasting() == first {
		t.Error("another user has the same")
	}
}

func TestThereIsASecretWhereNothingCanBeStored(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{file, ""} {
		useCache(t, folder)
		if lasting() == "" {
			t.Errorf("with the cache at %q there is none", folder)
		}
	}
}

func TestATestLeavesNothingInTheCache(t *testing.T) {
	folder, byDefault := t.TempDir(), underTest
	useCache(t, folder)
	underTest = byDefault
	lasting()
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("it left %v: %v", left, err)
	}
}
