package scenarios

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/lag"
)

func cluster(t *testing.T, configure func(string, *lockstep.Options), faults ...string) *locksteptest.Match[tally.World, tally.Input] {
	t.Helper()
	m, err := locksteptest.NewMatch(tally.Game, locksteptest.Scenario{
		Options: lockstep.Options{Match: lockstep.Match{
			Players: 3, Seed: 1, Ticks: 900, Topology: lockstep.TopologyRelay, RejoinWindow: 8 * time.Second,
		}},
		Link: lag.Conditions{RTT: 60 * time.Millisecond}, Faults: faults, Audit: true, Configure: configure,
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestARelayThatIsCutOffWithOnePlayerMakesNothingDurable(t *testing.T) {
	m := cluster(t, nil, "3s,relay+0,partition=20s", "4s,standby,join")
	m.Await(time.Minute, func() bool { return m.Elapsed() > 22*time.Second })
	cutOff := m.Peer("0")
	if durable := cutOff.Stats().DurableTick; durable > 100 || cutOff.ConfirmedTick() < 600 || m.Tick() < 500 {
		t.Errorf("the old relay's player is on tick %d, durable to %d, and the match on %d", cutOff.ConfirmedTick(), durable, m.Tick())
	}
	if r := m.Finish(); !r.Consistent || m.Host() != "standby" || m.Relay().Tick() != 900 {
		t.Errorf("%s ended the match: %v", m.Host(), r)
	}
}

func TestARelaysRecordsBeginSecondsBeforeItsTakeover(t *testing.T) {
	ticks := map[string]map[int]string{"0": {}, "standby": {}}
	m := cluster(t, func(id string, o *lockstep.Options) {
		o.Record = func(r *lockstep.Record) {
			if ticks[id] != nil && r.Kind == lockstep.RecordFrame {
				ticks[id][r.Index] = fmt.Sprintf("%v %v %x", r.Tick, r.Stepped, r.Frame)
			}
		}
	}, "6s,0,pause", "7s,0,resume", "10s,relay,crash", "11s,standby,join")
	m.Finish()
	for index := 6 * tally.Game.TickRate; index < 900; index++ {
		if got, want := ticks["standby"][index], ticks["0"][index]; got != want {
			t.Fatalf("the new relay has %q for frame %d, and a player %q", got, index, want)
		}
	}
}

func TestARelaysRecordingAfterATakeoverPlaysAlone(t *testing.T) {
	var records []lockstep.Record
	m := cluster(t, func(id string, o *lockstep.Options) {
		if id == "standby" {
			o.Record = func(r *lockstep.Record) {
				records = append(records, *r)
				records[len(records)-1].Frame = bytes.Clone(r.Frame)
			}
		}
	}, "10s,relay,crash", "11s,standby,join")
	report := m.Finish()
	at := slices.IndexFunc(records, func(r lockstep.Record) bool { return r.Kind == lockstep.RecordKeyframe })
	if !report.Consistent || at < 0 {
		t.Fatalf("there is no keyframe in %d records: %v", len(records), report)
	}
	simulation, err := lockstep.NewSimulation(tally.Game, records[0].Setup)
	if err == nil {
		_, err = simulation.Load(records[at].Keyframe)
	}
	for _, r := range records[at+1:] {
		if err == nil {
			err = simulation.Apply(r.Frame)
		}
	}
	if err != nil || simulation.Hash().String() != report.FinalHash {
		t.Errorf("the recording ends with %v, and the match with %s: %v", simulation.Hash(), report.FinalHash, err)
	}
}

func TestAVoterWithNoStateCannotStrandTheOthersByVotingFirst(t *testing.T) {
	// Seat 2 restarts, and takes the old relay's latest frame while the others
	// are cut off from it. Its link to the standby is the quickest.
	for late := 100 * ms; late <= 300*ms; late += 50 * ms {
		m := cluster(t, nil, "0s,2,rtt=2ms", "3s,relay+2,partition=500ms", "3100ms,2,rejoin", fmt.Sprint(3*time.Second+late, ",standby,join"))
		if r := m.Finish(); !r.Consistent {
			t.Fatal(r)
		}
	}
}

func TestAKickedVoterThatHasNotHeardCannotHelpWithdrawADurableFrame(t *testing.T) {
	// The kick is sealed while only seat 1 can hear of it. Seats 0 and 2 then elect the standby.
	m := cluster(t, nil, "2s,2,outage=3s", "3s,relay-0,outage=4s", "3100ms,0,votekick=2", "3100ms,1,votekick=2",
		"4s,relay+1,partition=4s", "5s,standby,join")
	if r := m.Finish(); !r.Consistent {
		t.Error(r)
	}
}

func TestARelayWithItsLeaseFinishesAMatchThatMostPlayersVanishFrom(t *testing.T) {
	m := cluster(t, nil, "3s,1,crash", "3s,2,crash", "1h,standby,join")
	if r := m.Finish(); !r.Consistent || r.Ticks != 900 {
		t.Error(r)
	}
}

func TestACutOffRelayTakesAwayNoVoterThatItsSuccessorNeeds(t *testing.T) {
	play(t, scenario(lockstep.ModePaced, lockstep.TopologyRelay, 5, 30, "2s,relay+0,partition=13s", "3s,3,crash", "3s,4,crash", "4s,standby,join"))
}

func TestAKeyframeThatOneRelayAskedForIsNotSentToTheNext(t *testing.T) {
	// A spectator joins just before the takeover, so the donor reaches the frame asked for just as the election ends.
	for lead := 60 * ms; lead <= 360*ms; lead += 8 * ms {
		s := scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 6, fmt.Sprint(4*time.Second-lead, ",s0,join"), "4s,standby,join")
		s.Link.RTT, s.Options.Match.Buffer, s.UpdateEvery = 4*ms, 250*ms, 33*ms
		play(t, s)
	}
}
