package endpoint

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

const (
	// Browsers accept a pinned certificate only if it is valid for under 14
	// days in all. The day before now is for clocks that are behind.
	validBefore = 24 * time.Hour
	validAfter  = 12 * 24 * time.Hour

	reloadInterval = time.Second
)

// A Certificate identifies a server. It is safe for concurrent use.
type Certificate struct {
	certFile, keyFile string

	mu       sync.Mutex
	current  *tls.Certificate
	pin      []byte
	loadedAt time.Time
	failing  bool
}

// SelfSigned makes a certificate that clients trust by its pin in the invite.
// Native clients accept it for ever, and browsers for 12 days.
func SelfSigned() (*Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("making a key: %w", err)
	}
	now := time.Now()
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "lockstep"},
		NotBefore:   now.Add(-validBefore),
		NotAfter:    now.Add(validAfter),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	pin := sha256.Sum256(der)
	return &Certificate{pin: pin[:], current: &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}}, nil
}

// loadCertificate reads a PEM certificate chain and its key. New connections
// see a renewal of the files within a second. While the files are unreadable or
// do not match, as in the middle of a renewal, the last good pair is used.
//
// A certificate that signed itself is pinned in invites, so renewing it voids
// them. Any other must be trusted by the clients' systems.
func loadCertificate(certFile, keyFile string) (*Certificate, error) {
	if certFile == "" || keyFile == "" {
		return nil, errors.New("a certificate's file and its key's file go together")
	}
	pair, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("certificate %s with key %s: %w", certFile, keyFile, err)
	}
	return &Certificate{certFile: certFile, keyFile: keyFile, current: &pair, pin: pinOf(pair.Leaf), loadedAt: time.Now()}, nil
}

func pinOf(leaf *x509.Certificate) []byte {
	if leaf == nil || leaf.CheckSignature(leaf.SignatureAlgorithm, leaf.RawTBSCertificate, leaf.Signature) != nil {
		return nil
	}
	pin := sha256.Sum256(leaf.Raw)
	return pin[:]
}

// Pin is the SHA-256 of the certificate in use if that signed itself, or else nil.
func (c *Certificate) Pin() []byte {
	_, pin := c.inUse()
	return pin
}

// Get returns the certificate in use. It fits tls.Config.GetCertificate.
func (c *Certificate) Get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	pair, _ := c.inUse()
	return pair, nil
}

func (c *Certificate) inUse() (*tls.Certificate, []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.certFile != "" && time.Since(c.loadedAt) >= reloadInterval {
		c.loadedAt = time.Now()
		pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
		if err == nil {
			c.current, c.pin = &pair, pinOf(pair.Leaf)
		} else if !c.failing {
			slog.Warn("keeping the last good certificate", "file", c.certFile, "error", err)
		}
		c.failing = err != nil
	}
	return c.current, c.pin
}
