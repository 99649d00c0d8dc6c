package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheBindingsDescribeTheKitAsItIs(t *testing.T) {
	const root = "../../../.."
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(root, "bindings", name)); string(got) != want {
			t.Errorf("bindings/%s is out of date; run go generate ./capi/...", name)
		}
	}
}
