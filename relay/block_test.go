//go:build !js

package relay_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/quic"
)

// refusedBlock sends size bytes that do not compress, and returns why they were refused.
func refusedBlock(f *fixture, dialer transport.Dialer, size int) (why error) {
	p := play(f, dialer, lockstep.Options{Create: true})
	playOn(f, p)
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	p.with(func(peer *tallyPeer) { nettest.Must(peer.Send(0, tally.Note{Data: data})) })
	p.await(f, "the block to be refused", func(peer *tallyPeer) bool {
		i := slices.IndexFunc(p.events, func(e lockstep.Event) bool { return e.Kind == lockstep.EventCommandRefused })
		why = peer.Err()
		if why == nil && i >= 0 {
			why = p.events[i].Err
		}
		return why != nil
	})
	return why
}

func oversizedBlock(f *fixture) {
	wantText(f, refusedBlock(f, quic.Dialer(f.invite("heavy", "Eve").String()), 400_000), "the limit is 262144")
}

func overCompressedBlock(f *fixture) {
	const decoySize = 5000
	bomb := wire.Pack(make([]byte, 17<<20), nil)
	dialer := tamperer{quic.Dialer(f.invite("bomb", "Eve").String()), func(body []byte) []byte {
		for i := range min(len(body), 100) {
			if size, ok := wire.UnpackedSize(body[i:]); ok && size >= decoySize && size == len(body)-i-3 {
				return append(bytes.Clone(body[:i]), bomb...)
			}
		}
		return body
	}}
	wantText(f, refusedBlock(f, dialer, decoySize), "larger than the match allows")
}

// A tamperer rewrites the messages that an honest peer sends on its stream.
type tamperer struct {
	transport.Dialer
	rewrite func(body []byte) []byte
}

func (t tamperer) Dial(address string) transport.Conn {
	return &tampered{Conn: t.Dialer.Dial(address), rewrite: t.rewrite}
}

type tampered struct {
	transport.Conn
	rewrite func(body []byte) []byte
	in      wire.Inbox
	out     wire.Outbox
}

func (c *tampered) WriteStream(p []byte) int {
	c.in.Feed(p)
	for {
		m, ok, _ := c.in.Next(func(byte) int { return math.MaxInt32 })
		if !ok {
			c.out.Flush(c.Conn.WriteStream, math.MaxInt32, math.MaxInt32)
			return len(p)
		}
		c.out.Add(wire.Urgent, wire.Message{Kind: m.Kind, Body: c.rewrite(m.Body)})
	}
}
