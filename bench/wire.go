package main

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/internal/tools/relayload"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
)

const (
	recordedDuel = "../../shared/data/inputs/online-1v1-a.csv"

	udpAndIPHeaderBytes = 28
	oneWayDelay         = 50 * time.Millisecond
)

func init() {
	register("wire", "Duel's bytes on the wire, over QUIC with a round trip of 100 ms", measureWire)
}

// A tap passes UDP between one client and a server, late, and counts what each sends.
type tap struct {
	net.PacketConn
	fromServer, fromClient atomic.Int64
}

func (t *tap) run(server net.Addr) {
	var client net.Addr
	for {
		packet := make([]byte, 1500)
		n, from, err := t.ReadFrom(packet)
		if err != nil {
			return
		}
		to, count := client, &t.fromServer
		if from.String() != server.String() {
			client, to, count = from, server, &t.fromClient
		}
		count.Add(int64(n + udpAndIPHeaderBytes))
		time.AfterFunc(oneWayDelay, func() { _, _ = t.WriteTo(packet[:n], to) })
	}
}

func measureWire(r *run) error {
	file, err := os.ReadFile(recordedDuel)
	if err != nil {
		r.missing("Recorded input", "the row for Duel on the wire needs "+recordedDuel)
		return nil
	}
	inputs, err := locksteptest.ParseInputs[duel.Input](file)
	if err != nil {
		return err
	}
	listener, err := quic.Listen("", quic.Options{})
	if err != nil {
		return err
	}
	defer listener.Close()
	to, _ := invite.Parse(listener.Address())
	server, _ := net.ResolveUDPAddr("udp", to.Address)
	var wire tap
	wire.PacketConn, err = net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer wire.Close()
	go wire.run(server)
	to.Address = wire.LocalAddr().String()

	ticks := pick(r, 1200, 60)
	var peers sync.WaitGroup
	var errs [2]error
	for seat := range errs {
		options, wake := duel.Game.Defaults, make(chan struct{}, 1)
		options.Match.Players, options.Match.Ticks, options.Wake = 2, ticks, relaywire.Waker(wake)
		var peer *lockstep.Peer[duel.World, duel.Input]
		if seat == 0 {
			peer, err = lockstep.Host(duel.Game, listener, options)
		} else {
			peer, err = lockstep.Join(duel.Game, quic.Dialer(to.String()), options)
		}
		if err != nil {
			return err
		}
		peer.SetPilot(func(p *lockstep.Pilot[duel.World, duel.Input]) { p.Input = inputs.At(seat, int(p.Tick)) })
		peers.Go(func() {
			relayload.Drive(context.Background(), peer, wake, func(time.Time) {})
			errs[seat] = peer.Err()
			if peer.Stats().Mismatches > 0 {
				errs[seat] = errors.New("the peers went out of sync")
			}
		})
	}
	peers.Wait()
	r.add(row{
		work: "Duel over QUIC: the busier peer, with headers, acknowledgements and the handshake", unit: "bytes/s", atMost: 6000,
		ours: float64(max(wire.fromServer.Load(), wire.fromClient.Load())) * float64(duel.Game.TickRate) / float64(ticks),
	})
	return cmp.Or(errs[0], errs[1])
}
