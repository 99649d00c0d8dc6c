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
	"math"
	"sync"
	"time"
)

const (
	// Browsers accept a pinned certificate only if it is valid for no longer.
	longestPinnedLife = 14 * 24 * time.Hour

	// The day before now is for clocks that are behind.
	validBefore = 24 * time.Hour
	validAfter  = 12 * 24 * time.Hour

	reloadInterval = time.Second
)

// Browsers says whether a listener's certificate has to suit them.
type Browsers uint8

const (
	NoBrowsers       Browsers = iota // they have no way to connect
	BrowsersPossible                 // they can, but no option shows that any will
	BrowsersExpected                 // the listener has a site, or names origins
)

// A Certificate identifies a server. It is safe for concurrent use.
type Certificate struct {
	certFile, keyFile string
	browsers          Browsers

	mu       sync.Mutex
	current  *tls.Certificate
	pin      []byte
	loadedAt time.Time
	failing  bool
	unfit    bool // for browsers, and the log has said so

	// retired holds the pinned certificates that were in use before, by pinProtocol.
	retired map[string]*tls.Certificate

	// made, if set, is given each new self-signed certificate before it is used.
	made func(*tls.Certificate) error
}

// SelfSigned makes a certificate that clients trust by its pin in the invite.
// Browsers accept one for 12 days, so another then takes its place. Native
// clients, which say which pin they hold, are still shown the earlier ones.
func SelfSigned() (*Certificate, error) {
	pair, err := signOwn()
	if err != nil {
		return nil, err
	}
	return &Certificate{current: pair, pin: pinOf(pair.Leaf), retired: map[string]*tls.Certificate{}}, nil
}

func signOwn() (*tls.Certificate, error) {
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
	leaf, err := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}

// loadCertificate reads a PEM certificate chain and its key. New connections
// see a renewal of the files within a second. While the files are unreadable or
// do not match, as in the middle of a renewal, the last good pair is used.
//
// A certificate that signed itself is pinned in invites. After a renewal, a
// native client with an earlier invite is still shown the certificate that it
// expects, so that it can return to its match. Any other certificate must be
// trusted by the clients' systems.
func loadCertificate(certFile, keyFile string, browsers Browsers) (*Certificate, error) {
	if certFile == "" || keyFile == "" {
		return nil, errors.New("a certificate's file and its key's file go together")
	}
	c := &Certificate{certFile: certFile, keyFile: keyFile, browsers: browsers, retired: map[string]*tls.Certificate{}}
	if err := c.load(); err != nil {
		return nil, fmt.Errorf("certificate %s with key %s: %w", certFile, keyFile, err)
	}
	return c, nil
}

func (c *Certificate) load() error {
	c.loadedAt = time.Now()
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return err
	}
	pin := pinOf(pair.Leaf)
	var unfit error
	if pin != nil && c.browsers != NoBrowsers {
		unfit = checkForBrowsers(pair.Leaf, c.loadedAt)
	}
	if unfit != nil && c.browsers == BrowsersExpected {
		return fmt.Errorf("%w; use a certificate from an authority, or give none and have one made", unfit)
	}
	if unfit != nil && !c.unfit {
		slog.Warn("this certificate serves native clients only", "file", c.certFile, "reason", unfit)
	}
	if c.pin != nil {
		c.retired[pinProtocol(c.pin)] = c.current
	}
	c.current, c.pin, c.unfit = &pair, pin, unfit != nil
	return nil
}

// checkForBrowsers applies WebTransport's rules for a pinned certificate.
func checkForBrowsers(leaf *x509.Certificate, now time.Time) error {
	const rule = "browsers accept a self-signed certificate only "
	key, isECDSA := leaf.PublicKey.(*ecdsa.PublicKey)
	switch life := leaf.NotAfter.Sub(leaf.NotBefore); {
	case life > longestPinnedLife:
		return fmt.Errorf(rule+"if it is valid for at most 14 days, and this one is for %.0f", math.Ceil(life.Hours()/24))
	case !isECDSA || key.Curve != elliptic.P256():
		return errors.New(rule + "if its key is ECDSA P-256")
	case now.Before(leaf.NotBefore) || now.After(leaf.NotAfter):
		return fmt.Errorf(rule+"while it is valid, and this one is from %s to %s", leaf.NotBefore.Format(time.RFC3339), leaf.NotAfter.Format(time.RFC3339))
	}
	return nil
}

func pinOf(leaf *x509.Certificate) []byte {
	if leaf == nil || leaf.CheckSignature(leaf.SignatureAlgorithm, leaf.RawTBSCertificate, leaf.Signature) != nil {
		return nil
	}
	pin := sha256.Sum256(leaf.Raw)
	return pin[:]
}

// pinProtocol is an application protocol that a client offers only to say which
// certificate it expects. No server selects it.
func pinProtocol(pin []byte) string { return fmt.Sprintf("lockstep-pin/%.8x", pin) }

// Pin is the SHA-256 of the certificate in use if that signed itself, or else nil.
func (c *Certificate) Pin() []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refresh()
	return c.pin
}

// Get returns the certificate for a client. It fits tls.Config.GetCertificate.
func (c *Certificate) Get(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refresh()
	if hello != nil {
		for _, protocol := range hello.SupportedProtos {
			if pair := c.retired[protocol]; pair != nil {
				return pair, nil
			}
		}
	}
	return c.current, nil
}

func (c *Certificate) refresh() {
	var err error
	switch {
	case c.certFile == "" && time.Now().After(c.current.Leaf.NotAfter):
		err = c.replaceOwn()
	case c.certFile != "" && time.Since(c.loadedAt) >= reloadInterval:
		err = c.load()
	default:
		return
	}
	if err != nil && !c.failing {
		slog.Warn("keeping the last good certificate", "file", c.certFile, "error", err)
	}
	c.failing = err != nil
}

func (c *Certificate) replaceOwn() error {
	pair, err := signOwn()
	if err == nil && c.made != nil {
		err = c.made(pair)
	}
	if err == nil {
		c.use(pair)
	}
	return err
}

// use makes a self-signed pair the current one.
func (c *Certificate) use(pair *tls.Certificate) {
	if c.current != nil {
		c.retired[pinProtocol(c.pin)] = c.current
	}
	c.current, c.pin = pair, pinOf(pair.Leaf)
}
