package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/host"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
)

func init() { register("wire", "Duel's bytes on the wire over QUIC, on recorded inputs", measureWire) }

const (
	recordedInputs = "../../shared/data/inputs/online-1v1-a.csv"
	ipAndUDPBytes  = 28
	oneWay         = 50 * time.Millisecond
)

// A tap stands between a guest and its host on loopback. It delays every UDP
// packet, and counts it with its headers.
type tap struct {
	socket *net.UDPConn
	host   *net.UDPAddr
	bytes  [2]atomic.Int64 // sent by the host, and by the guest
}

func (t *tap) forward() {
	var guest *net.UDPAddr
	for {
		packet := make([]byte, 2048)
		n, from, err := t.socket.ReadFromUDP(packet)
		if err != nil {
			return
		}
		to, sender := guest, 0
		if from.Port != t.host.Port {
			guest, to, sender = from, t.host, 1
		}
		t.bytes[sender].Add(int64(n + ipAndUDPBytes))
		time.AfterFunc(oneWay, func() { _, _ = t.socket.WriteToUDP(packet[:n], to) })
	}
}

// insertTap returns a tap in front of the host of an invite, and the invite through it.
func insertTap(text string) (*tap, string, error) {
	inv, err := invite.Parse(text)
	if err != nil {
		return nil, "", err
	}
	t := new(tap)
	if t.host, err = net.ResolveUDPAddr("udp", inv.Address); err != nil {
		return nil, "", err
	}
	if t.socket, err = net.ListenUDP("udp", &net.UDPAddr{IP: t.host.IP}); err != nil {
		return nil, "", err
	}
	go t.forward()
	inv.Address = t.socket.LocalAddr().String()
	return t, inv.String(), nil
}

func measureWire(r *run) error {
	file, err := os.ReadFile(recordedInputs)
	if err != nil {
		r.missing("Recorded inputs", "put them at "+recordedInputs)
		return nil
	}
	inputs, err := locksteptest.ParseInputs[duel.Input](file)
	if err != nil {
		return err
	}
	listener, err := quic.Listen("", host.Options{})
	if err != nil {
		return err
	}
	tap, through, err := insertTap(listener.Address())
	if err != nil {
		return err
	}
	defer tap.socket.Close()
	dialer := quic.Dialer(through)
	defer dialer.Close()

	first, err := lockstep.Host(duel.Game, listener, duel.Game.Defaults)
	if err != nil {
		return err
	}
	defer first.Close()
	second, err := lockstep.Join(duel.Game, dialer, duel.Game.Defaults)
	if err != nil {
		return err
	}
	defer second.Close()

	// The recording opens with the players standing still.
	const skip, warmUp = 600, 30
	playTo := func(tick lockstep.Tick) error {
		for first.Tick() < tick {
			for _, p := range []*lockstep.Peer[duel.World, duel.Input]{first, second} {
				p.SetPilot(func(p *lockstep.Pilot[duel.World, duel.Input]) { p.Input = inputs.At(int(p.Seat), skip+int(p.Tick)) })
				p.Update(time.Now())
			}
			if err := errors.Join(first.Err(), second.Err()); err != nil {
				return err
			}
			time.Sleep(2 * time.Millisecond)
		}
		return nil
	}
	if err := playTo(warmUp); err != nil {
		return err
	}
	tap.bytes[0].Store(0)
	tap.bytes[1].Store(0)
	began := time.Now()
	if err := playTo(warmUp + pick[lockstep.Tick](r, 1800, 30)); err != nil {
		return err
	}
	if stats := second.Stats(); stats.CheckedTick == 0 || stats.Mismatches > 0 {
		return fmt.Errorf("the hashes were not checked, or differed: %+v", stats)
	}
	most := max(tap.bytes[0].Load(), tap.bytes[1].Load())
	r.add(row{work: "Duel over QUIC at 100 ms, with all headers", ours: float64(most) / time.Since(began).Seconds(), unit: "bytes/s", atMost: 6000})
	return nil
}
