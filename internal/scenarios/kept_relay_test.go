package scenarios

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/core/journal"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/transport"
)

// A bookedListener holds a relay to a match of two.
type bookedListener struct{ transport.Listener }

func (bookedListener) Booking() *core.Booking {
	return &core.Booking{Game: tally.Game.Name, Seed: 7, Players: 2}
}
func (bookedListener) Stored() bool               { return true }
func (bookedListener) Begun() bool                { return false }
func (bookedListener) Supervise(*core.Supervised) {}

// A keptMatch is a booked match whose relays share a disk, in virtual time.
type keptMatch struct {
	*testing.T
	net     *virtual.Network
	disk    journal.Memory
	stalled bool // the disk takes nothing more from this relay
	relay   *core.KeptRelay
	peers   []*lockstep.Peer[tally.World, tally.Input]
}

func startKeptMatch(t *testing.T, game lockstep.Game[tally.World, tally.Input], options lockstep.Options) *keptMatch {
	m := &keptMatch{T: t, net: virtual.New(1, virtual.Conditions{RTT: 30 * time.Millisecond})}
	m.startRelay(m.net.Host("relay").Listen(), false)
	game.Director, game.Defaults.Match.Mode = nil, options.Match.Mode
	for seat := range 2 {
		name := fmt.Sprint("player ", seat)
		peer, err := lockstep.Join(game, m.net.Host(name).Dialer("relay"), lockstep.Options{Virtual: true, Token: "the token of " + name, Predict: options.Predict})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { peer.Close() })
		peer.SetPilot(game.Bot)
		m.peers = append(m.peers, peer)
	}
	return m
}

func (m *keptMatch) startRelay(listener transport.Listener, resume bool) {
	keeping := core.RelayKeeping{Disk: &m.disk, Opened: func() {}}
	keeping.Background = func(work func()) {
		if !m.stalled {
			work()
		}
	}
	options := core.RelayOptions{Clustered: true, Resume: resume, Leased: func() bool { return true }}
	relay, err := core.NewKeptRelay(bookedListener{listener}, options, keeping)
	if err != nil {
		m.Fatal(err)
	}
	m.relay, m.stalled = relay, false
}

func (m *keptMatch) run(d time.Duration) {
	for end := m.net.Now() + d; m.net.Now() < end; {
		m.net.AdvanceTo(m.net.Now() + 16*time.Millisecond)
		now := time.Unix(1, 0).Add(m.net.Now())
		m.relay.Update(now)
		for _, peer := range m.peers {
			peer.Update(now)
		}
	}
}

// move has the relay lose the frames of a last while, and the next one take the match up.
func (m *keptMatch) move(lost time.Duration) {
	m.stalled = true
	m.run(lost)
	m.relay.Release()
	m.startRelay(m.net.Host("relay").ListenAgain(), true)
}

func (m *keptMatch) wantPlay(epoch int) {
	m.Helper()
	from := m.relay.Tick()
	m.run(15 * time.Second)
	for _, peer := range m.peers {
		s := peer.Stats()
		checked := len(m.peers) == 1 || s.CheckedTick > from+30
		if peer.Done() || s.Epoch != epoch || s.Mismatches != 0 || m.relay.Disputed() || s.DurableTick < from+30 || peer.Tick() < from+30 || !checked {
			m.Fatalf("from tick %d a player got to %d, with the error %v: %+v", from, peer.Tick(), peer.Err(), s)
		}
	}
}

func TestABookedMatchGoesOnFromItsRelaysJournal(t *testing.T) {
	modes := map[string]lockstep.Options{"paced": {}, "predicting": {Predict: 8}, "barrier": {Match: lockstep.Match{Mode: lockstep.ModeBarrier}}}
	for name, options := range modes {
		for _, c := range []struct{ played, lost time.Duration }{
			{0, time.Second}, {200 * time.Millisecond, 0}, {250 * time.Millisecond, 2 * time.Second},
			{2 * time.Second, 100 * time.Millisecond}, {5 * time.Second, 0}, {5 * time.Second, 9 * time.Second},
		} {
			t.Run(fmt.Sprint(name, c), func(t *testing.T) {
				m := startKeptMatch(t, tally.Game, options)
				m.run(c.played)
				m.move(c.lost)
				m.wantPlay(2)
				m.move(c.lost)
				m.peers = m.peers[:1] // the other stays away
				m.run(m.relay.Setup().Match().WaitLimit)
				m.wantPlay(3)
			})
		}
	}
}

func TestARelaysJournalDropsOldFrames(t *testing.T) {
	m := startKeptMatch(t, tally.Game, lockstep.Options{})
	m.run(160 * time.Second)
	names, _ := m.disk.List()
	if slices.Contains(names, "log-0000000001") || !strings.HasPrefix(names[0], "keyframe-") {
		t.Errorf("the journal has %v", names)
	}
	m.move(time.Second)
	m.wantPlay(2)
}

func TestAnEndThatTheJournalLacksIsPlayedAgain(t *testing.T) {
	game := tally.Game
	game.Step = func(w *tally.World, f *lockstep.Frame[tally.Input]) {
		tally.Game.Step(w, f)
		w.Waves++
	}
	game.Over = func(w *tally.World) bool { return w.Waves == 150 }
	for _, returning := range []int{1, 2} {
		m := startKeptMatch(t, game, lockstep.Options{})
		for m.relay.Tick() < 140 {
			m.run(time.Millisecond)
		}
		m.move(2 * time.Second)
		m.peers = m.peers[:returning]
		m.run(time.Minute)
		if peer := m.peers[0]; !peer.Done() || peer.Err() != nil || peer.Tick() != 150 || m.relay.Disputed() || m.relay.Err() != nil {
			t.Errorf("with %d back, a player is at tick %d with the error %v, and the relay has %v", returning, peer.Tick(), peer.Err(), m.relay.Err())
		}
	}
}

func TestTheFirstPlayerBackGetsNoTicksAlone(t *testing.T) {
	m := startKeptMatch(t, tally.Game, lockstep.Options{})
	m.run(3 * time.Second)
	m.move(0)
	both, from := m.peers, m.relay.Tick()
	m.peers = both[:1]
	m.run(6 * time.Second)
	if got := m.relay.Tick(); got > from+1 {
		t.Errorf("the match went from tick %d to %d", from, got)
	}
	m.peers = both
	m.wantPlay(2)
}

// The first player to join is the only voter for a while, and the log remembers that after the second is added.
func TestTheFirstVoterCannotHoldUpAMovedMatchByStayingAway(t *testing.T) {
	for away := range 2 {
		m := startKeptMatch(t, tally.Game, lockstep.Options{})
		both := m.peers
		m.peers = both[away:][:1]
		m.run(time.Second)
		m.peers = both
		m.run(3 * time.Second)
		m.move(0)
		m.peers = both[1-away:][:1]
		m.wantPlay(2)
	}
}
