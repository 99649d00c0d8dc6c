package relay

import (
	"bytes"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
)

// An echoingConn reads back what is written to it.
type echoingConn struct {
	transport.Conn
	stream bytes.Buffer
}

func (c *echoingConn) WriteStream(p []byte) int {
	n, _ := c.stream.Write(p)
	return n
}

func (c *echoingConn) ReadStream(p []byte) int {
	n, _ := c.stream.Read(p)
	return n
}

func TestTURNCredentialsAreRenewedBeforeTheyRunOut(t *testing.T) {
	n := &node{options: Options{ICEServers: []ICEServer{{URL: "turn:127.0.0.1:1", Secret: "secret"}}}}
	peer := &client{guest: &guest{node: n}, pipe: relaywire.Pipe{Conn: new(echoingConn)}}
	began := time.Now()
	peer.offerICE(relaywire.New(relaywire.Welcome), began)
	renewals := 0
	for passed := time.Duration(0); passed < turnCredentialLife; passed += time.Second {
		peer.renewICE(began.Add(passed))
		if m, ok := peer.pipe.Receive(); ok && m.Kind == relaywire.Servers && m.Nested("ice")[0].Has("password") {
			renewals++
		}
	}
	if renewals != 5 {
		t.Errorf("there were %d renewals in the credentials' life", renewals)
	}
}
