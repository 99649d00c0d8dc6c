// Command hordehost hosts Horde in real time while a spectator joins over a
// virtual network, and prints the host's tick times and peak memory as JSON. It
// is a process of its own so that its memory is its own.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"log"
	"os"
	"runtime/metrics"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/internal/virtual"
)

type peer = lockstep.Peer[horde.World, horde.Input]

type report struct {
	// Steady and Sending are the nanoseconds in Update for each tick, before the
	// joiner comes and until it has its keyframe.
	Steady, Sending []float64
	// PeakBytes includes the joiner's download, but not its state.
	PeakBytes     float64
	KeyframeBytes float64
}

type match struct {
	network      *virtual.Network
	host, joiner *peer
	began        time.Time
	report       report
}

func main() {
	agents := flag.Int("agents", 1_000_000, "the cap, which is prefilled")
	ticks := flag.Int("ticks", 300, "ticks to play before the joiner comes")
	flag.Parse()
	result, err := measure(*agents, *ticks)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(result)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func measure(agents, ticks int) (_ *report, err error) {
	m := match{network: virtual.New(1, virtual.Conditions{RTT: 20 * time.Millisecond, BytesPerSecond: 12_500_000})}
	m.host, err = lockstep.Host(horde.Game, m.network.Host("host").Listen(), lockstep.Options{
		Seats: []lockstep.Seat{0, 1, 2, 3},
		Match: lockstep.Match{
			Players: 4, Seed: 1, Settings: map[string]string{"agents": strconv.Itoa(agents), "prefill": "true"},
		},
	})
	if err != nil {
		return nil, err
	}
	m.host.SetPilot(horde.Game.Bot)
	m.began = time.Now()
	for len(m.report.Steady) < ticks {
		m.report.Steady = append(m.report.Steady, m.tick())
		if m.host.Done() {
			return nil, errors.Join(errors.New("the host stopped"), m.host.Err())
		}
	}

	// The joiner shares the machine, so it only downloads: it builds no world of its own.
	idle := horde.Game
	idle.New = func(lockstep.Setup) (*horde.World, error) { return new(horde.World), nil }
	idle.Step = func(*horde.World, *lockstep.Frame[horde.Input]) {}
	m.joiner, err = lockstep.Join(idle, m.network.Host("joiner").Dialer("host"), lockstep.Options{Spectate: true, Virtual: true})
	if err != nil {
		return nil, err
	}
	for !m.arrived() {
		m.report.Sending = append(m.report.Sending, m.tick())
		if m.joiner.Done() || m.host.Done() || len(m.report.Sending) > 3600 {
			return nil, errors.Join(errors.New("the joiner got no keyframe"), m.joiner.Err(), m.host.Err())
		}
	}
	m.report.KeyframeBytes = float64(m.joiner.Stats().KeyframeBytes)
	return &m.report, nil
}

func (m *match) arrived() bool {
	return m.joiner != nil && m.joiner.State() != nil && m.joiner.State().Zombies.Alive() > 0
}

// tick plays until the host has run a tick, and returns its time in Update. A
// host that is late slows the match's clock, so it never has ticks to make up.
func (m *match) tick() float64 {
	const poll = time.Second / 120
	var busy time.Duration
	for tick := m.host.Tick(); m.host.Tick() == tick && !m.host.Done() && !m.arrived(); {
		m.network.AdvanceTo(m.network.Now() + poll)
		now := m.began.Add(m.network.Now())
		time.Sleep(time.Until(now))
		start := time.Now()
		m.host.Update(now)
		busy += time.Since(start)
		for range m.host.Events() {
		}
		m.report.PeakBytes = max(m.report.PeakBytes, residentBytes())
		if m.joiner != nil {
			m.joiner.Update(now)
		}
	}
	return float64(busy)
}

// residentBytes is all the memory that the Go runtime holds.
func residentBytes() float64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return float64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}
