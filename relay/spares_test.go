//go:build !js

package relay_test

import (
	"bytes"
	"encoding/base64"
	"net/url"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/quic"
)

// A tap is a dialer that keeps what its connections have read.
type tap struct {
	transport.Dialer
	mu   sync.Mutex
	read []byte
}

type tapped struct {
	transport.Conn
	tap *tap
}

func (p *tap) Dial(address string) transport.Conn { return tapped{p.Dialer.Dial(address), p} }

func (c tapped) ReadStream(p []byte) int {
	n := c.Conn.ReadStream(p)
	c.tap.mu.Lock()
	defer c.tap.mu.Unlock()
	c.tap.read = append(c.tap.read, p[:n]...)
	return n
}

func (p *tap) await(t *testing.T, text string) {
	t.Helper()
	nettest.Await(t, "word of "+text, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return bytes.Contains(p.read, []byte(url.QueryEscape(text)))
	})
}

func TestMatchAndLobbyOutliveEveryNodeThatWasUpWhenTheyBegan(t *testing.T) {
	t.Parallel()
	nats := natstest.Start(t).URL()
	first := startNode(t, nats)
	taps := []*tap{{Dialer: first.dialer}, {Dialer: first.dialer}}
	ann := play(t, lobby.Dialer(taps[0], first.invite("long", "").String()), lockstep.Options{Create: true})
	bo := first.entered(lobby.Create(taps[1], first.invite("den", "").String(), lobby.Rules{}, lobby.Options{}))
	playOn(t, ann)

	late := startNode(t, nats)
	for _, p := range taps {
		p.await(t, late.base.Address)
	}
	// Unlike a drain, this does not tell the clients where to go.
	first.Close()
	first.options.Cluster.Close()
	late.awaitMetric(`matches_total{event="resumed"} 1`)
	playOn(t, ann, ann)
	late.awaitMetric("rooms 2")
	bo.Say("still here")
	wantText(t, late.nextEvent(bo).Text, "still here")

	// The second node's recording can be played without the first's.
	var tick lockstep.Tick
	var want lockstep.Hash
	ann.with(func(peer *tallyPeer) { tick, want = peer.ConfirmedTick(), peer.Stats().Hash })
	playOn(t, ann, ann)
	late.Close()
	file := nettest.Must(replay.Open(nettest.Must(filepath.Glob(filepath.Join(late.options.RecordDir, "*.replay")))[0]))
	defer file.Close()
	rerun := nettest.Must(replay.NewPlayer(tally.Game, file))
	if err := rerun.Seek(tick); err != nil || rerun.Simulation().Hash() != want {
		t.Errorf("at tick %d the recording gives %v, %v; the player had %v", tick, rerun.Simulation().Hash(), err, want)
	}
}

func TestPlayerReconnectsAfterASelfSignedCertificateIsRenewed(t *testing.T) {
	t.Parallel()
	files := quic.Options{CertFile: filepath.Join(t.TempDir(), "cert"), KeyFile: filepath.Join(t.TempDir(), "key")}
	renew := func() (pin string) {
		certificate, hash := nettest.SelfSigned()
		nettest.WriteCertificate(t, certificate, files.CertFile, files.KeyFile)
		return base64.RawURLEncoding.EncodeToString(hash)
	}
	renew()
	listener := nettest.Must(quic.Listen("", files))
	f := startOn(t, listener, relay.Options{})
	dialled := &addressLog{Dialer: f.dialer}
	heard := &tap{Dialer: dialled}
	dialer := &spy{Dialer: lobby.Dialer(heard, f.invite("long", "").String())}
	ann := play(t, dialer, lockstep.Options{Create: true})
	playOn(t, ann)

	pin := renew()
	heard.await(t, pin)
	wantText(t, listener.Address(), pin)
	ann.with(func(*tallyPeer) { dialer.conn.Close("") })
	playOn(t, ann, ann, ann)
	// A browser would be refused with the earlier pin, though a native player is not.
	wantText(t, *dialled.last.Load(), pin)
	playOn(t, f.play("long", "", lockstep.Options{Spectate: true}))
}

// An addressLog keeps the address that was dialled last.
type addressLog struct {
	transport.Dialer
	last atomic.Pointer[string]
}

func (l *addressLog) Dial(address string) transport.Conn {
	l.last.Store(&address)
	return l.Dialer.Dial(address)
}
