package endpoint

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport/invite"
)

func leaf(c *Certificate) []byte { return nettest.Must(c.Get(nil)).Certificate[0] }

func TestRenewalIsUsedOnlyOnceBothFilesMatch(t *testing.T) {
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	synctest.Test(t, func(t *testing.T) {
		old, renewed := nettest.Must(SelfSigned()), nettest.Must(SelfSigned())
		nettest.WriteCertificate(t, old.current, certFile, keyFile)
		loaded := nettest.Must(loadCertificate(certFile, keyFile, BrowsersExpected))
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
		returning := &tls.ClientHelloInfo{SupportedProtos: ClientTLS(invite.Invite{Pin: old.Pin()}, "any").NextProtos}
		if !bytes.Equal(nettest.Must(loaded.Get(returning)).Certificate[0], leaf(old)) {
			t.Error("a player with an earlier invite cannot return")
		}
	})
}

func TestMissingCertificateFileIsNamed(t *testing.T) {
	if _, err := loadCertificate("absent.pem", "key.pem", NoBrowsers); err == nil || !strings.Contains(err.Error(), "absent.pem") {
		t.Fatalf("got %v", err)
	}
}

func TestSelfSignedCertificateMeetsTheBrowsersRules(t *testing.T) {
	parsed := nettest.Must(x509.ParseCertificate(leaf(nettest.Must(SelfSigned()))))
	if life := parsed.NotAfter.Sub(parsed.NotBefore); life >= 14*24*time.Hour || parsed.PublicKeyAlgorithm != x509.ECDSA {
		t.Fatalf("%v key, valid for %v", parsed.PublicKeyAlgorithm, life)
	}
}

func TestOwnCertificateIsReplacedForBrowsersAndKeptForEarlierInvites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		own := nettest.Must(SelfSigned())
		var pins [][]byte
		for range 40 {
			if err := checkForBrowsers(nettest.Must(own.Get(&tls.ClientHelloInfo{})).Leaf, time.Now()); err != nil {
				t.Fatal(err)
			}
			pins = append(pins, own.Pin())
			time.Sleep(24 * time.Hour)
		}
		if !bytes.Equal(pins[0], pins[11]) {
			t.Error("the pin changed while browsers still accepted it")
		}
		for day, pin := range pins {
			client := ClientTLS(invite.Invite{Address: "server:1", Pin: pin}, "h3")
			shown := nettest.Must(own.Get(&tls.ClientHelloInfo{SupportedProtos: client.NextProtos}))
			if err := client.VerifyConnection(tls.ConnectionState{PeerCertificates: []*x509.Certificate{shown.Leaf}}); err != nil {
				t.Errorf("the invite of day %d: %v", day, err)
			}
		}
	})
}

func TestPinnedCertificateThatBrowsersRejectIsRefusedWhereTheyAreExpected(t *testing.T) {
	const day = 24 * time.Hour
	for want, c := range map[string]struct {
		curve    elliptic.Curve
		from, to time.Duration
	}{
		"at most 14 days, and this one is for 365": {elliptic.P256(), -day, 364 * day},
		"ECDSA P-256":       {elliptic.P521(), -day, day},
		"while it is valid": {elliptic.P256(), -3 * day, -day},
	} {
		key, now := nettest.Must(ecdsa.GenerateKey(c.curve, rand.Reader)), time.Now()
		template := &x509.Certificate{NotBefore: now.Add(c.from), NotAfter: now.Add(c.to)}
		der := nettest.Must(x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key))
		options := Options{CertFile: filepath.Join(t.TempDir(), "cert"), KeyFile: filepath.Join(t.TempDir(), "key")}
		nettest.WriteCertificate(t, &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, options.CertFile, options.KeyFile)
		if _, err := NewServer("", options); err != nil {
			t.Errorf("for native clients: %v", err)
		}
		options.Browsers = BrowsersExpected
		if _, err := NewServer("", options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to say %q", err, want)
		}
	}
}
