package endpoint

import (
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"sync"

	"github.com/lockstep/lockstep/internal/platform/atomicfile"
)

// keptCertificates bounds the self-signed ones that a folder keeps for earlier invites: about a year's.
const keptCertificates = 32

// A keptListener is what a listener has chosen for itself, and must choose alike after a restart
// for its invite to stay the same. It is safe for concurrent use.
type keptListener struct {
	Port   string
	Secret string

	// Certificates are in the order in which they were made.
	Certificates []keptPair

	path string
	mu   sync.Mutex
}

type keptPair struct{ Certificate, Key []byte } // DER, and PKCS #8

func loadKept(folder string) (*keptListener, error) {
	if err := atomicfile.MakeFolder(folder); err != nil {
		return nil, err
	}
	k := &keptListener{path: filepath.Join(folder, "listener.json")}
	data, err := os.ReadFile(k.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		k.Secret = rand.Text()
		return k, nil
	case err != nil:
		return nil, err
	case json.Unmarshal(data, k) != nil || !validSecret.MatchString(k.Secret):
		return nil, fmt.Errorf("%s is damaged; without it the invite would change", k.path)
	}
	return k, nil
}

// address returns the address to bind in place of one that leaves the port open.
func (k *keptListener) address(asked string) string {
	if host, port, _ := net.SplitHostPort(asked); isFreePort(port) && k.Port != "" {
		return net.JoinHostPort(host, k.Port)
	}
	return asked
}

func isFreePort(port string) bool { return port == "" || port == "0" }

// certificate returns the self-signed certificate, which has each of its successors kept too.
func (k *keptListener) certificate() (*Certificate, error) {
	c := &Certificate{retired: map[string]*tls.Certificate{}}
	for _, kept := range k.Certificates {
		leaf, certErr := x509.ParseCertificate(kept.Certificate)
		key, keyErr := x509.ParsePKCS8PrivateKey(kept.Key)
		if certErr != nil || keyErr != nil || pinOf(leaf) == nil {
			return nil, fmt.Errorf("a certificate in %s is damaged", k.path)
		}
		c.use(&tls.Certificate{Certificate: [][]byte{kept.Certificate}, PrivateKey: key, Leaf: leaf})
	}
	c.made = func(pair *tls.Certificate) error {
		key, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
		if err != nil {
			return err
		}
		return k.change(func() {
			k.Certificates = append(k.Certificates[max(0, len(k.Certificates)+1-keptCertificates):], keptPair{pair.Certificate[0], key})
		})
	}
	if c.current != nil {
		return c, nil
	}
	return c, c.replaceOwn()
}

func (k *keptListener) change(edit func()) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	edit()
	data, err := json.MarshalIndent(k, "", "\t")
	if err != nil {
		return err
	}
	return atomicfile.Commit(k.path, data)
}
