// Package endpoint applies a listener's options, and invites, to native sockets and TLS.
package endpoint

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/lanes"
	"github.com/lockstep/lockstep/transport/invite"
)

// Options are those of auto.Options, which has the comments.
type Options struct {
	Game, Advertise      string
	CertFile, KeyFile    string
	Origins              []string
	HandshakeTimeout     time.Duration
	HandshakesPerAddress int
}

// A Server is what the sockets of one listener share.
type Server struct {
	Options
	Certificate *Certificate
	Gate        *Gate

	// Address is what to bind.
	Address string

	loopback atomic.Bool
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
	s := &Server{Options: options, Address: address, Gate: newGate(options.HandshakesPerAddress)}
	var err error
	if options.CertFile == "" && options.KeyFile == "" {
		s.Certificate, err = SelfSigned()
	} else {
		s.Certificate, err = loadCertificate(options.CertFile, options.KeyFile)
	}
	return s, err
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
	s.loopback.Store(local.Addr().IsLoopback())
	address := s.Advertise
	if address == "" {
		address = reachable(local.Addr()).String()
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(strings.Trim(address, "[]"), strconv.Itoa(int(local.Port())))
	}
	text := func() string { return invite.Invite{Address: address, Game: s.Game, Pin: s.Certificate.Pin()}.String() }
	if _, err := invite.Parse(text()); err != nil {
		return nil, fmt.Errorf("cannot advertise %q: %w", address, err)
	}
	return &lanes.Listener{Invite: text, OpenTimeout: s.HandshakeTimeout}, nil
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

// AllowsOrigin says whether a web page may connect, given the Origin and Host
// of its request. On loopback a matching Host proves nothing, since any site
// can point its own name there.
func (s *Server) AllowsOrigin(origin, requestHost string) bool {
	if origin == "" || slices.ContainsFunc(s.Origins, func(allowed string) bool {
		return allowed == "*" || strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin)
	}) {
		return true
	}
	page, err := url.Parse(origin)
	if err != nil || page.Hostname() == "" {
		return false
	}
	if ip, err := netip.ParseAddr(page.Hostname()); page.Hostname() == "localhost" || err == nil && ip.IsLoopback() {
		return true
	}
	return !s.loopback.Load() && strings.EqualFold(page.Hostname(), (&url.URL{Host: requestHost}).Hostname())
}
