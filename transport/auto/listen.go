//go:build !js

package auto

import (
	"net"
	"net/http"
	"time"

	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/quiclink"
	"github.com/lockstep/lockstep/transport/internal/wslink"
	"github.com/lockstep/lockstep/transport/internal/wtlink"
)

var connectUDP = quiclink.Connect

// A port that is free for TCP may be taken for UDP, or be taken meanwhile.
const freePortAttempts = 20

// Options configure a listener. The zero value is ready to use.
type Options struct {
	// Game is named in the listener's invite.
	Game string

	// Advertise is the HOST or HOST:PORT that others dial, where that differs
	// from the address listened on: a DNS name, or a forwarded port. A listener
	// on all interfaces otherwise advertises the first that is not loopback.
	Advertise string

	// Secret is what a caller's invite must hold. The default is a new random
	// one, which the listener's Address carries. Set it, to 16 to 128 letters,
	// digits, - or _, where an invite must outlast the process.
	Secret string

	// Open asks for no secret, so that anyone who can reach the port gets in.
	Open bool

	// CertFile and KeyFile hold a PEM certificate chain and its key. A renewal
	// is used within a second of both files matching. The default is a new
	// self-signed certificate, which is replaced every 12 days as browsers
	// demand. Earlier invites still work for native clients.
	//
	// A self-signed certificate is pinned in the invite, so renewing one changes
	// the listener's Address. Any other must be trusted by the clients' systems.
	// With a Site or Origins, a self-signed one must suit browsers: ECDSA P-256,
	// and valid for at most 14 days.
	CertFile, KeyFile string

	// AllowPlaintext lets browsers on other machines use HTTP and WebSocket
	// without encryption while the certificate is self-signed. Anyone on the
	// path can then read the secret and alter the match.
	AllowPlaintext bool

	// Origins lists the web pages that may connect, as in
	// "https://play.example.com". A bare host means both HTTPS and HTTP, and "*"
	// allows all. Pages from loopback are always allowed, and so are pages from
	// the host that was dialled unless the listener is on loopback.
	Origins []string

	// Site, if not nil, serves every path but /lockstep on the TCP port, so that
	// a game's page and its matches need only one. It is asked for no secret, so
	// it must not give the invite away.
	Site http.Handler

	// StateDir is a folder in which the listener keeps what it chooses for itself: its
	// secret, its self-signed certificate and a free port. Its invite then outlasts
	// the process. It may be the server's folder of the same name.
	StateDir string

	// HandshakeTimeout bounds each stage of opening a connection. The default
	// is 5 s.
	HandshakeTimeout time.Duration

	// HandshakesPerAddress bounds the connections from one address, or one IPv6
	// /64, that are not yet ready to be accepted, or that are visiting the
	// Site. The default is 1,024.
	HandshakesPerAddress int
}

// Listen accepts QUIC and WebTransport on a UDP port, and WebSocket on the TCP
// port of the same number. The empty address is a free port on loopback. The
// listener's Address is the invite, and only those who have it get in.
//
// The TCP port speaks TLS. While the certificate is self-signed it speaks plain
// HTTP too, but only to this machine unless AllowPlaintext is set.
func Listen(address string, options Options) (transport.Listener, error) {
	browsers := endpoint.BrowsersPossible
	if options.Site != nil || len(options.Origins) > 0 {
		browsers = endpoint.BrowsersExpected
	}
	server, err := endpoint.NewServer(address, endpoint.Options{
		Game: options.Game, Advertise: options.Advertise, CertFile: options.CertFile, KeyFile: options.KeyFile,
		Secret: options.Secret, Open: options.Open, AllowPlaintext: options.AllowPlaintext, Browsers: browsers, StateDir: options.StateDir,
		Origins: options.Origins, HandshakeTimeout: options.HandshakeTimeout, HandshakesPerAddress: options.HandshakesPerAddress,
	})
	if err != nil {
		return nil, err
	}
	ip, port, _ := net.SplitHostPort(server.Address)
	if port != "0" && port != "" {
		return server.Keep(listenOnBoth(server, options.Site))
	}
	for attempt := 1; ; attempt++ {
		probe, err := net.Listen("tcp", net.JoinHostPort(ip, "0"))
		if err != nil {
			return nil, err
		}
		_, port, _ = net.SplitHostPort(probe.Addr().String())
		probe.Close()
		server.Address = net.JoinHostPort(ip, port)
		listener, err := listenOnBoth(server, options.Site)
		if err == nil || attempt == freePortAttempts {
			return server.Keep(listener, err)
		}
	}
}

func listenOnBoth(server *endpoint.Server, site http.Handler) (transport.Listener, error) {
	udp, err := wtlink.Listen(server)
	if err != nil {
		return nil, err
	}
	tcp, err := wslink.Listen(server, site)
	if err != nil {
		udp.Close()
		return nil, err
	}
	return transport.Merge(udp, tcp), nil
}
