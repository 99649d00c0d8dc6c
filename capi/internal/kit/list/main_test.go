package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheTableListsTheKitAsItIs(t *testing.T) {
	want, err := generate("../../../..")
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile("../table.go"); !bytes.Equal(got, want) {
		t.Error("table.go is out of date; run go generate ./capi/...")
	}
}
