package endpoint

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep/internal/nettest"
)

func leaf(c *Certificate) []byte { return nettest.Must(c.Get(nil)).Certificate[0] }

func writePEM(t *testing.T, file, kind string, der []byte) {
	if err := os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestRenewalIsUsedOnlyOnceBothFilesMatch(t *testing.T) {
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	synctest.Test(t, func(t *testing.T) {
		writeKey := func(c *Certificate) {
			writePEM(t, keyFile, "PRIVATE KEY", nettest.Must(x509.MarshalPKCS8PrivateKey(nettest.Must(c.Get(nil)).PrivateKey)))
		}
		old, renewed := nettest.Must(SelfSigned()), nettest.Must(SelfSigned())
		writePEM(t, certFile, "CERTIFICATE", leaf(old))
		writeKey(old)
		loaded := nettest.Must(loadCertificate(certFile, keyFile))
		if !bytes.Equal(loaded.Pin(), old.Pin()) {
			t.Error("a self-signed file is not pinned")
		}

		writePEM(t, certFile, "CERTIFICATE", leaf(renewed))
		time.Sleep(time.Second)
		if !bytes.Equal(leaf(loaded), leaf(old)) {
			t.Error("half a renewal replaced the certificate")
		}
		writeKey(renewed)
		time.Sleep(time.Second)
		if !bytes.Equal(leaf(loaded), leaf(renewed)) {
			t.Error("the renewal was not loaded")
		}
	})
}

func TestMissingCertificateFileIsNamed(t *testing.T) {
	if _, err := loadCertificate("absent.pem", "key.pem"); err == nil || !strings.Contains(err.Error(), "absent.pem") {
		t.Fatalf("got %v", err)
	}
}

func TestSelfSignedCertificateMeetsTheBrowsersRules(t *testing.T) {
	parsed := nettest.Must(x509.ParseCertificate(leaf(nettest.Must(SelfSigned()))))
	if life := parsed.NotAfter.Sub(parsed.NotBefore); life >= 14*24*time.Hour || parsed.PublicKeyAlgorithm != x509.ECDSA {
		t.Fatalf("%v key, valid for %v", parsed.PublicKeyAlgorithm, life)
	}
}
