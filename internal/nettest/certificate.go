package nettest

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"os"
	"testing"
)

// WriteCertificate saves a certificate, or its key, to each file that is named.
func WriteCertificate(t testing.TB, pair *tls.Certificate, certFile, keyFile string) {
	t.Helper()
	write := func(file, kind string, der []byte) {
		if file == "" {
			return
		}
		if err := os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(certFile, "CERTIFICATE", pair.Certificate[0])
	write(keyFile, "PRIVATE KEY", Must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey)))
}
