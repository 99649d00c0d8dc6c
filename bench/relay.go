package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/lockstep/lockstep/internal/tools/relayload"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
)

const (
	relayTickRate = 30
	relayRoomSize = 4

	// arrivalGap spreads the clients' handshakes, and with them their ticks.
	arrivalGap = 5 * time.Millisecond
)

func init() {
	register("relay", "a relay's CPU and memory per player, beside a bare quic-go echo", measureRelay)
}

func measureRelay(r *run) error {
	if runtime.GOOS != "linux" {
		r.note("The relay's rows need Linux, whose /proc gives a process's cost.")
		return nil
	}
	relay, echo := filepath.Join(r.scratch, "lockstep"), filepath.Join(r.scratch, "echo")
	if _, err := output(nil, "go", "-C", "..", "build", "-o", relay, "./cmd/lockstep"); err != nil {
		return err
	}
	if _, err := output(nil, "go", "build", "-o", echo, "./echo"); err != nil {
		return err
	}
	window := pick(r, 8*time.Second, 500*time.Millisecond)
	var smallest float64
	for _, players := range pick(r, []int{48, 200, 500}, []int{8}) {
		bare, err := loadEcho(echo, players, window)
		if err != nil {
			return err
		}
		ours, result, err := loadRelay(relay, players, window)
		if err != nil {
			return err
		}
		perTick := func(u usage) float64 { return u.cpuShare * 1e9 / relayTickRate / float64(players) }
		name := fmt.Sprintf("Relay, %d players: ", players)
		r.add(row{work: name + "CPU per player and tick", ours: perTick(ours), unit: "ns", peer: "quic-go echo", theirs: perTick(bare), atMost: 1.5})
		r.add(row{work: name + "memory per player, above idle", ours: ours.residentBytes / 1e3 / float64(players), unit: "KB", atMost: 250})
		r.add(row{work: name + "rooms that did not end in sync", ours: float64(len(result.Problems)), atMost: none})
		if smallest == 0 {
			smallest = perTick(ours)
		} else {
			r.add(row{work: name + "growth of CPU per player", ours: perTick(ours), unit: "ns", peer: "48 players", theirs: smallest, atMost: 1.1})
		}
		if len(result.Problems) > 0 {
			r.note("%s%s", name, result.Problems[0])
		}
	}
	return nil
}

// loadRelay measures a relay while all its matches are under way.
func loadRelay(program string, players int, window time.Duration) (cost usage, result relayload.Result, err error) {
	relay, err := startServer(program, "relay")
	if err != nil {
		return cost, result, err
	}
	defer relay.stop()
	idle, ramp := relay.sample(), time.Duration(players)*arrivalGap
	cost.err = errors.New("the relay's matches never all started")
	// A machine that cannot carry the load would otherwise crawl for many minutes.
	ctx, cancel := context.WithTimeout(context.Background(), 4*(ramp+window)+10*time.Second)
	defer cancel()
	var measuring sync.WaitGroup
	result = relayload.Load{
		Relays: []invite.Invite{relay.invite}, Dialer: quic.Dialer,
		Rooms: players / relayRoomSize, RoomSize: relayRoomSize, Ramp: ramp,
		Ticks:   int((ramp + window*5/4 + time.Second).Seconds() * relayTickRate),
		Playing: func() { measuring.Go(func() { time.Sleep(window / 8); cost = relay.measure(window) }) },
	}.Run(ctx)
	measuring.Wait()
	cost.residentBytes -= idle.residentBytes
	return cost, result, cost.err
}

// loadEcho measures the echo while each client sends it one datagram per tick.
func loadEcho(program string, players int, window time.Duration) (usage, error) {
	echo, err := startServer(program)
	if err != nil {
		return usage{}, err
	}
	defer echo.stop()
	ctx, cancel := context.WithCancel(context.Background())
	var clients sync.WaitGroup
	defer clients.Wait()
	defer cancel()
	for range players {
		conn, err := quicgo.DialAddr(ctx, echo.invite.Address, pinnedTLS(echo.invite.Pin), &quicgo.Config{EnableDatagrams: true})
		if err != nil {
			return usage{}, err
		}
		clients.Go(func() {
			ticker := time.NewTicker(time.Second / relayTickRate)
			defer ticker.Stop()
			for datagram := make([]byte, 16); ctx.Err() == nil && conn.SendDatagram(datagram) == nil; {
				<-ticker.C
			}
			_ = conn.CloseWithError(0, "")
		})
		clients.Go(func() {
			for err := error(nil); err == nil; {
				_, err = conn.ReceiveDatagram(ctx)
			}
		})
		time.Sleep(arrivalGap)
	}
	time.Sleep(window / 8)
	cost := echo.measure(window)
	return cost, cost.err
}

// pinnedTLS trusts only the echo's own certificate.
func pinnedTLS(pin []byte) *tls.Config {
	verify := func(state tls.ConnectionState) error {
		if hash := sha256.Sum256(state.PeerCertificates[0].Raw); !bytes.Equal(hash[:], pin) {
			return errors.New("the echo's certificate does not match its pin")
		}
		return nil
	}
	return &tls.Config{NextProtos: []string{"echo"}, InsecureSkipVerify: true, VerifyConnection: verify}
}
