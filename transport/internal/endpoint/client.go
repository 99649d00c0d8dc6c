package endpoint

import (
	"bytes"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
)

var errWrongPin = errors.New("the server's certificate does not match the invite's pin; if the server was restarted, get a new invite")

// ClientTLS trusts the invite's pin or, without one, the system's authorities.
func ClientTLS(to invite.Invite, protocol string) *tls.Config {
	config := &tls.Config{ServerName: to.Host(), NextProtos: []string{protocol}, MinVersion: tls.VersionTLS12}
	if len(to.Pin) > 0 {
		config.NextProtos = append(config.NextProtos, pinProtocol(to.Pin))
		config.InsecureSkipVerify = true
		config.VerifyConnection = func(state tls.ConnectionState) error {
			if hash := sha256.Sum256(state.PeerCertificates[0].Raw); !bytes.Equal(hash[:], to.Pin) {
				return errWrongPin
			}
			return nil
		}
	}
	return config
}

// DialError names the protocol in err, and makes a certificate failure a
// refusal.
func DialError(protocol string, err error) error {
	if errors.Is(err, errWrongPin) {
		return &transport.RefusedError{Cause: errWrongPin}
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &transport.RefusedError{Cause: fmt.Errorf("the invite has no pin after #, and the server's certificate is not trusted: %w", untrusted.Err)}
	}
	return fmt.Errorf("%s: %w", protocol, err)
}
