package endpoint

import (
	"bytes"
	"crypto/tls"
	"os"
	"path/filepath"
	"testing"
)

func keptCertificate(folder string) (*Certificate, error) {
	k, err := loadKept(folder)
	if err != nil {
		return nil, err
	}
	return k.certificate()
}

func TestAnInviteFromBeforeARenewalOutlastsARestart(t *testing.T) {
	folder := t.TempDir()
	before, err := keptCertificate(folder)
	if err != nil {
		t.Fatal(err)
	}
	first := before.Pin()
	if err := before.replaceOwn(); err != nil {
		t.Fatal(err)
	}
	after, err := keptCertificate(folder)
	if err != nil {
		t.Fatal(err)
	}
	shown, _ := after.Get(&tls.ClientHelloInfo{SupportedProtos: []string{pinProtocol(first)}})
	if !bytes.Equal(pinOf(shown.Leaf), first) || !bytes.Equal(after.Pin(), before.Pin()) || bytes.Equal(after.Pin(), first) {
		t.Error("the certificates were not both kept")
	}
}

func FuzzKeptListener(f *testing.F) {
	folder := f.TempDir()
	path := filepath.Join(folder, "listener.json")
	if _, err := keptCertificate(folder); err != nil {
		f.Fatal(err)
	}
	valid, _ := os.ReadFile(path)
	f.Add(valid)
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if c, err := keptCertificate(folder); err == nil && c.Pin() == nil {
			t.Error("it has no pin")
		}
	})
}
