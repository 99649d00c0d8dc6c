package endpoint

import (
	"bytes"
	"crypto/x509"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep/internal/nettest"
)

func leaf(c *Certificate) []byte { return nettest.Must(c.Get(nil)).Certificate[0] }

func TestRenewalIsUsedOnlyOnceBothFilesMatch(t *testing.T) {
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	synctest.Test(t, func(t *testing.T) {
		old, renewed := nettest.Must(SelfSigned()), nettest.Must(SelfSigned())
		nettest.WriteCertificate(t, old.current, certFile, keyFile)
		loaded := nettest.Must(loadCertificate(certFile, keyFile))
		if !bytes.Equal(loaded.Pin(), old.Pin()) {
			t.Error("a self-signed file is not pinned")
		}

		nettest.WriteCertificate(t, renewed.current, certFile, "")
		time.Sleep(time.Second)
		if !bytes.Equal(leaf(loaded), leaf(old)) {
			t.Error("half a renewal replaced the certificate")
		}
		nettest.WriteCertificate(t, renewed.current, "", keyFile)
		time.Sleep(time.Second)
		if !bytes.Equal(loaded.Pin(), renewed.Pin()) || !bytes.Equal(leaf(loaded), leaf(renewed)) {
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
