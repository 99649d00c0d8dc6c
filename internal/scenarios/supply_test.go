package scenarios

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/locksteptest"
)

func withBallast(s locksteptest.Scenario, bytes int) locksteptest.Scenario {
	s.Options.Match.Settings = map[string]string{"ballast": fmt.Sprint(bytes)}
	s.Options.EvidenceBytes, s.UpdateEvery = -1, 16*ms
	return s
}

func spectatorsFrom(first, every time.Duration, count int) (faults []string) {
	for i := range count {
		faults = append(faults, fmt.Sprintf("%v,s%d,join", first+time.Duration(i)*every, i))
	}
	return faults
}

func TestARelayBringsBackPlayersWhoAllRestart(t *testing.T) {
	for name, faults := range map[string][]string{
		"both at once":            {"20s,0,rejoin", "20s,1,rejoin"},
		"both, after a long time": {"100s,0,crash", "100s,1,crash", "130s,0,rejoin", "140s,1,rejoin"},
		"the only one connected":  {"20s,1,outage=40s", "30s,0,rejoin"},
		"the only one left":       {"5s,1,quit", "70s,0,rejoin"},
		"in a cluster":            {"20s,0,rejoin", "20s,1,rejoin", "40s,relay,crash", "41s,standby,join", "60s,0,rejoin", "60s,1,rejoin"},
	} {
		for _, mode := range modes {
			s := scenario(mode, lockstep.TopologyRelay, 2, 150, faults...)
			s.UpdateEvery = 16 * ms
			v, r := play(t, s)
			if r.Peer("0").Left != "" || r.Peer("1").Left != "" && r.Peer("1").Left != "quit" || v.Relay().Disputed() {
				t.Errorf("%s, %v:\n%v", name, mode, r)
			}
		}
	}
}

func TestAStateOverTheRelaysLimitCostsNoPlayerItsSeat(t *testing.T) {
	s := withBallast(scenario(lockstep.ModePaced, lockstep.TopologyRelay, 3, 70, "35s,s0,join", "50s,1,corrupt"), 40_000)
	s.MaxStateBytes = 32 << 10
	_, r := play(t, s)
	for _, p := range r.Peers {
		if p.Left != "" || p.StallMS != 0 && p.ID != "1" {
			t.Errorf("peer %s was disturbed:\n%v", p.ID, r)
		}
	}
}

func TestAJoinerThatCannotBeServedIsRefused(t *testing.T) {
	// A relay that has taken the match over has no log from the start to offer.
	s := withBallast(scenario(lockstep.ModePaced, lockstep.TopologyRelay, 3, 30, "10s,relay,crash", "11s,standby,join", "20s,s0,join"), 40_000)
	s.MaxStateBytes = 32 << 10
	v, r := play(t, s)
	if err := v.Peer("s0").Err(); !errors.Is(err, lockstep.ErrRefused) || !strings.Contains(err.Error(), "at most 32768") {
		t.Errorf("the spectator was told: %v", err)
	}
	for seat := range 3 {
		if id := fmt.Sprint(seat); r.Peer(id).Left != "" || len(v.seen(id, lockstep.EventDisconnected)) > 1 {
			t.Errorf("peer %s was disturbed:\n%v", id, r)
		}
	}
}

func TestOneKeyframeServesAllSpectators(t *testing.T) {
	const ballast = 200_000
	_, r := play(t, withBallast(scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 65, spectatorsFrom(32*time.Second, 3*time.Second, 8)...), ballast))
	_, alone := play(t, withBallast(scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 55), 8))
	uploaded := r.Peer("0").BytesSent + r.Peer("1").BytesSent - alone.Peer("0").BytesSent - alone.Peer("1").BytesSent
	if uploaded < ballast || uploaded > ballast*3/2 {
		t.Errorf("the players uploaded %d bytes for 8 spectators of a state of %d", uploaded, ballast)
	}
}

func TestADonorSendsLittleMoreThanItsUplinkCarries(t *testing.T) {
	// What a real transport is handed waits in the uplink's queue, and so do the inputs behind it.
	const rate = 125_000
	var left int64
	s := withBallast(scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 45, "0s,0-relay,rate=125KB", "32s,s0,join"), 500_000)
	s.OnPacket = func(p locksteptest.Packet) {
		if p.From == "0" && p.Stream {
			left += int64(p.Bytes)
		}
	}
	v := stage(t, tally.Game, s)
	v.await("the spectator", time.Minute, func() bool { return v.Peer("s0") != nil })
	donor, queued := v.Peer("0"), int64(0)
	before := donor.Stats().BytesSent - left
	v.await("the spectator's state", 6*time.Second, func() bool {
		queued = max(queued, donor.Stats().BytesSent-left-before)
		return v.Peer("s0").State() != nil
	})
	if left < 500_000 || queued > rate/8 {
		t.Errorf("of %d bytes, %d were waiting at once", left, queued)
	}
}

func TestSlowSpectatorsCannotMakeARelayHoldMoreThanItsLimit(t *testing.T) {
	const ballast = 100_000
	faults := spectatorsFrom(32*time.Second, 20*time.Second, 6)
	for i := range 6 {
		faults = append(faults, fmt.Sprintf("0s,relay-s%d,rate=1KB", i))
	}
	s := withBallast(scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 160, append(faults, "140s,1,rejoin")...), ballast)
	s.MaxStateBytes = ballast * 5 / 4
	v := stage(t, tally.Game, s)
	most := 0
	v.await("the end", 170*time.Second, func() bool {
		most = max(most, v.Relay().Stats().HeldBytes)
		return v.Peer("1").Done() || v.Peer("1").Phase() == lockstep.PhaseEnded
	})
	if most < ballast || most > 2*s.MaxStateBytes || v.Peer("1").Err() != nil {
		t.Errorf("the relay held %d bytes, and the player who restarted ended with: %v", most, v.Peer("1").Err())
	}
}
