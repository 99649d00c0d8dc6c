// Package endpoint applies a listener's options, and invites, to native sockets and TLS.
package endpoint

import (
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/invite"
)

// Options are those of auto.Options, which has the comments.
type Options struct {
	Game, Advertise      string
	Secret               string
	Open, AllowPlaintext bool
	CertFile, KeyFile    string
	StateDir             string
	Origins              []string
	HandshakeTimeout     time.Duration
	HandshakesPerAddress int

	// Browsers says whether pages will connect.
	Browsers Browsers
}

// A Server is what the sockets of one listener share.
type Server struct {
	Options
	Certificate *Certificate
	Gate        *Gate

	// Address is what to bind.
	Address string

	kept     *keptListener // nil without a StateDir
	secret   *lanes.Secret
	origins  []string
	loopback atomic.Bool
	port     atomic.Uint32
}

// NewServer checks address and fills in the defaults.
func NewServer(address string, options Options) (*Server, error) {
	if address == "" {
		address = "127.0.0.1:0"
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("cannot listen on %q: write HOST:PORT, :PORT or [IPv6]:PORT", address)
	}
	if options.HandshakeTimeout <= 0 {
		options.HandshakeTimeout = 5 * time.Second
	}
	var kept *keptListener
	if options.StateDir != "" {
		var err error
		kept, err = loadKept(options.StateDir)
		if err != nil {
			return nil, fmt.Errorf("the state folder: %w", err)
		}
		address = kept.address(address)
	}
	secret, err := chooseSecret(options, kept)
	if err != nil {
		return nil, err
	}
	s := &Server{Options: options, Address: address, Gate: newGate(options.HandshakesPerAddress), secret: lanes.NewSecret(secret), kept: kept}
	s.origins, err = parseOrigins(options.Origins)
	if err != nil {
		return nil, err
	}
	switch {
	case options.CertFile != "" || options.KeyFile != "":
		s.Certificate, err = loadCertificate(options.CertFile, options.KeyFile, options.Browsers)
	case kept != nil:
		s.Certificate, err = kept.certificate()
	default:
		s.Certificate, err = SelfSigned()
	}
	return s, err
}

// Keep notes in the state folder, if there is one, the port on which a listener has been opened.
// If that fails, it closes the listener.
func (s *Server) Keep(listener transport.Listener, err error) (transport.Listener, error) {
	if err != nil {
		return nil, err
	}
	if s.kept == nil || s.kept.Port != "" {
		return listener, nil
	}
	if err := s.kept.change(func() { s.kept.Port = strconv.Itoa(int(s.port.Load())) }); err != nil {
		return nil, errors.Join(fmt.Errorf("the state folder: %w", err), listener.Close())
	}
	return listener, nil
}

// validSecret allows only what needs no escaping in an invite or a page's link.
var validSecret = regexp.MustCompile(`^[A-Za-z0-9_-]{16,128}$`)

func chooseSecret(options Options, kept *keptListener) (string, error) {
	switch {
	case options.Open && options.Secret != "":
		return "", errors.New("an open listener asks for no secret; choose one or the other")
	case options.Open:
		return "", nil
	case options.Secret == "" && kept != nil:
		return kept.Secret, nil
	case options.Secret == "":
		return rand.Text(), nil
	case !validSecret.MatchString(options.Secret):
		return "", errors.New("the secret must be 16 to 128 letters, digits, - or _, such as those of `openssl rand -hex 16`")
	}
	return options.Secret, nil
}

// TLS returns a configuration that offers the given application protocols.
func (s *Server) TLS(protocols ...string) *tls.Config {
	return &tls.Config{
		GetCertificate:         s.Certificate.Get,
		NextProtos:             protocols,
		MinVersion:             tls.VersionTLS13,
		SessionTicketsDisabled: true,
	}
}

// Listener returns the listener for a socket that is bound to the given
// address. The caller sets its Stop.
func (s *Server) Listener(bound net.Addr) (*lanes.Listener, error) {
	local, err := netip.ParseAddrPort(bound.String())
	if err != nil {
		return nil, err
	}
	s.port.Store(uint32(local.Port()))
	s.loopback.Store(local.Addr().IsLoopback())
	address := s.Advertise
	if address == "" {
		address = reachable(local.Addr()).String()
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(strings.Trim(address, "[]"), strconv.Itoa(int(local.Port())))
	}
	text := func() string {
		pin := s.Certificate.Pin()
		return invite.Invite{Address: address, Game: s.Game, Secret: s.secret.Text(), Plaintext: s.AllowPlaintext && pin != nil, Pin: pin}.String()
	}
	if _, err := invite.Parse(text()); err != nil {
		return nil, fmt.Errorf("cannot advertise %q: %w", address, err)
	}
	return &lanes.Listener{Invite: text, Secret: s.secret, OpenTimeout: s.HandshakeTimeout}, nil
}

// reachable picks an address that others can dial for a socket bound to ip.
func reachable(ip netip.Addr) netip.Addr {
	if !ip.IsUnspecified() {
		return ip
	}
	best := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	interfaces, _ := net.Interfaces()
	for _, device := range interfaces {
		if device.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := device.Addrs()
		for _, address := range addresses {
			prefix, err := netip.ParsePrefix(address.String())
			switch candidate := prefix.Addr(); {
			case err != nil || !candidate.IsGlobalUnicast():
			case candidate.Is4():
				return candidate
			case ip.Is6() && best.IsLoopback():
				best = candidate
			}
		}
	}
	return best
}

// AllowsPlaintext says whether a TCP connection may go without TLS: if browsers
// have no way to trust the certificate, and either the connection stays on this
// machine or the operator has asked.
func (s *Server) AllowsPlaintext(remote net.Addr) bool {
	from, err := netip.ParseAddrPort(remote.String())
	return s.Certificate.Pin() != nil && (s.AllowPlaintext || err == nil && from.Addr().IsLoopback())
}
