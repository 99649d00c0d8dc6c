package scenarios

import (
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

func (v *show[S, I]) authority() string {
	for _, p := range v.Peer("0").Players() {
		if p.Authority {
			return string(rune('0' + p.Seat))
		}
	}
	return "server"
}

// decree sends a command as the authority, and returns why it was refused.
func (v *show[S, I]) decree(command any) error {
	id, err := v.Peer(v.authority()).Send(lockstep.NoSeat, command)
	if err != nil {
		return err
	}
	return v.outcome(v.authority(), id).Err
}

func TestAnAuthorityAtARelayHasPowersOnlyByAGrant(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		for _, granted := range []bool{false, true} {
			s := scenario(mode, topology, 3, 60)
			s.Options.Match.PauseBudget, s.Options.Match.HostPowers = lockstep.Zero, granted
			v := begin(t, tally.Game, s)
			target := lockstep.Seat(2)
			if v.authority() == "2" {
				target = 1
			}
			for _, command := range []any{lockstep.Kick{Seat: target}, lockstep.Pause{}, lockstep.EndMatch{}} {
				err := v.decree(command)
				if powers := granted || topology != lockstep.TopologyRelay; powers != (err == nil) {
					t.Errorf("granted %v: %T gives %v", granted, command, err)
				} else if _, pause := command.(lockstep.Pause); !powers && !pause && !strings.Contains(err.Error(), "HostPowers") {
					t.Errorf("the refusal of %T does not name the way out: %v", command, err)
				}
			}
		}
	})
}

func TestAnAuthorityThatHasTheControlsAtARelayStillHasABudget(t *testing.T) {
	s := scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 60)
	s.Options.Match.PauseBudget, s.Options.Match.AuthorityControls = 5*time.Second, true
	v := begin(t, tally.Game, s)
	if err := v.decree(lockstep.Pause{}); err != nil {
		t.Fatal(err)
	}
	lasted(v, "1", lockstep.EventPaused, lockstep.EventResumed, 5*time.Second)
}

func TestAnAuthorityAtARelayDoesNotSetTheSpeed(t *testing.T) {
	for _, rules := range []lockstep.Match{{}, {AllowSpeed: true}, {AuthorityControls: true}, {HostPowers: true}} {
		rules.Topology, rules.Players = lockstep.TopologyRelay, 2
		b, players := newTable(t, rules)
		b.send(players[0], lockstep.NoSeat, lockstep.SetSpeed{Percent: 200})
		from := b.relay.Tick()
		b.wait(time.Second)
		if b.relay.Tick()-from > 45 != (rules.AllowSpeed || rules.AuthorityControls || rules.HostPowers) {
			t.Errorf("a second took %d ticks with %+v", b.relay.Tick()-from, rules)
		}
	}
}

func TestTheFirstToArriveCannotGrantItselfPowers(t *testing.T) {
	granting := lockstep.Match{Topology: lockstep.TopologyRelay, Players: 1, Seats: 2, HostPowers: true}
	b, _ := newTable(t, granting)
	b.wantErr(b.enter("", lockstep.Options{}), lockstep.ErrRefused, "HostPowers")
	b.wantPhase(b.enter("", lockstep.Options{Spectate: true}), lockstep.PhasePlaying)
	b.wantPhase(b.enter("", lockstep.Options{Match: granting}), lockstep.PhasePlaying)
}

func TestEqualsEndAMatchOnlyTogether(t *testing.T) {
	for _, mode := range modes {
		v := slowMatch(t, mode, lockstep.TopologyRelay, 3)
		v.send(0, lockstep.EndMatch{})
		v.send(1, lockstep.EndMatch{})
		lasted(v, "2", lockstep.EventVoteCast, lockstep.EventVoteFailed, 30*time.Second)
		v.send(2, lockstep.EndMatch{})
		v.Advance(3 * time.Second)
		if v.Peer("0").Phase() != lockstep.PhasePlaying {
			t.Fatalf("%v: with votes that have run out it is %v", mode, v.Peer("0").Phase())
		}
		v.send(0, lockstep.EndMatch{})
		v.send(1, lockstep.EndMatch{})
		v.await("the end", 10*time.Second, v.Peer("2").Done)
		v.finish()
		if v.first("0", lockstep.EventVotePassed).Seat != lockstep.NoSeat {
			t.Error("the vote was on a seat")
		}
	}
}

func TestNobodyEndsAMatchWhileItsOpponentIsAway(t *testing.T) {
	v := begin(t, tally.Game, scenario(lockstep.ModePaced, lockstep.TopologyRelay, 2, 60))
	v.inject("1,outage=6s")
	v.Advance(3 * time.Second)
	v.send(0, lockstep.EndMatch{})
	v.Advance(8 * time.Second)
	if v.Peer("1").Phase() != lockstep.PhasePlaying {
		t.Errorf("it returns to a match that is %v", v.Peer("1").Phase())
	}
}

func TestTheHarnessEndsAMatchThatHasNoEnd(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		v := begin(t, tally.Game, scenario(mode, topology, 3, 0))
		if r := v.finish(); r.Ticks > 120 {
			t.Errorf("it went on to tick %d", r.Ticks)
		}
	})
}
