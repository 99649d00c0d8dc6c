package engine

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/internal/virtual"
)

// relayMatch returns a match whose last node is its relay.
func relayMatch(players int) *match {
	setup := testSetup(ledger.Relay, false)
	setup.Seats, setup.Players = uint8(players), uint8(players)
	m := &match{net: virtual.New(1, virtual.Conditions{RTT: 20 * time.Millisecond})}
	limits := Config{MaxSpectators: 4, MaxStateBytes: 1 << 20, MaxLogBytes: 1 << 20, Background: func(work func()) { work() }, OutOfTime: func() bool { return false }}
	for seat := range players {
		c, name := limits, fmt.Sprint("player ", seat)
		c.Machine, c.Setup, c.Dialer, c.Token, c.Client, c.Seats = counter{}, setup, m.net.Host(name).Dialer("relay"), "token of "+name, name, []int{seat}
		c.Slowest, c.FastForward, c.FarBehind, c.ConnectTimeout = 30, 600, time.Second/2, time.Minute
		m.nodes = append(m.nodes, New(c))
	}
	limits.Listener = m.net.Host("relay").Listen()
	m.nodes = append(m.nodes, New(limits))
	m.run(2 * time.Second)
	return m
}

// forgeries are what a modified client may do to its keyframes while it reports the right hashes.
var forgeries = map[string]func(*donation){
	"garbage": func(d *donation) { d.packed = []byte("garbage") },
	"another state": func(d *donation) {
		d.packed, d.head.Hash, d.head.Base = wire.Pack(binary.LittleEndian.AppendUint64(nil, 999), nil), 999, 0
		d.head.Hashes[len(d.head.Hashes)-1] = 999
	},
	"another ledger": func(d *donation) {
		d.snapshot.ledger.Tick += 7
		d.head.Ledger = d.snapshot.ledger.Encode()
	},
	"a swollen head": func(d *donation) { d.head.Build = strings.Repeat("x", 900<<10) },
}

func TestAForgedKeyframeCostsNobodyItsStateOrItsSeat(t *testing.T) {
	for name, forge := range forgeries {
		for _, players := range []int{2, 3} {
			for _, lostAt := range []time.Duration{10 * time.Second, 70 * time.Second, 130 * time.Second} {
				m := relayMatch(players)
				forger, needy, relay := m.nodes[0], m.nodes[1], m.nodes[players]
				forger.Background = func(work func()) {
					work()
					if gifts := forger.member.donor.donations; len(gifts) > 0 && len(gifts[len(gifts)-1].head.Hashes) > 0 {
						forge(gifts[len(gifts)-1])
					}
				}
				m.run(lostAt)
				needy.member.stale = true
				needy.member.askForKeyframe(false)
				m.run(15 * time.Second)
				stats := needy.Stats()
				if needy.Err() != nil || stats.Recoveries != 1 || stats.Mismatches != 0 || stats.CheckedTick+60 < relay.Head().Tick || stats.KeyframeBytes > 100<<10 {
					t.Errorf("%s, %d players, at %v: %v, with %+v", name, players, lostAt, needy.Err(), stats)
				}
			}
		}
	}
}
