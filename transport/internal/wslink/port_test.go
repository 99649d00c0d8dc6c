//go:build !js

package wslink

import (
	"io"
	"net"
	"net/http"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/invite"
)

// A fromListener makes its loopback connections seem to come from an address.
type fromListener struct {
	net.Listener
	from net.Addr
}

type fromConn struct {
	net.Conn
	from net.Addr
}

func (l fromListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return fromConn{conn, l.from}, err
}

func (c fromConn) RemoteAddr() net.Addr { return c.from }

func TestNothingGoesInTheClearBeyondLoopbackUnlessThatIsAsked(t *testing.T) {
	for _, c := range []struct {
		host         string
		asked, plain bool
	}{{"127.0.0.1", false, true}, {"::1", false, true}, {"192.0.2.7", false, false}, {"192.0.2.7", true, true}} {
		server := nettest.Must(endpoint.NewServer("", endpoint.Options{Advertise: c.host, AllowPlaintext: c.asked}))
		tcp := nettest.Must(net.Listen("tcp", "127.0.0.1:0"))
		port := newSharedPort(fromListener{tcp, &net.TCPAddr{IP: net.ParseIP(c.host), Port: 1}}, server)
		web := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "page") })}
		go func() { _ = web.Serve(port) }()

		served := false
		if response, err := http.Get("http://" + tcp.Addr().String()); err == nil {
			served = response.StatusCode == http.StatusOK
			response.Body.Close()
		}
		web.Close()
		to := nettest.Must(invite.Parse(nettest.Must(server.Listener(tcp.Addr())).Address()))
		if served != c.plain || reach.MayGoPlain(to) != c.plain {
			t.Errorf("%+v: the server answers plain HTTP: %v; a browser would try it: %v", c, served, reach.MayGoPlain(to))
		}
	}
}
