package harness

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/transport"
)

// These tests plant a bug between the harness and a sound match, and expect the
// checker of the broken promise to name it.

func expectProblem(t *testing.T, m *Match, check, text string) {
	t.Helper()
	r := m.Finish()
	if r.Consistent || !slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Check == check && strings.Contains(p.Text, text) }) {
		t.Errorf("no problem with %s says %q in\n%v", check, text, r)
	}
}

func soundMatch(t *testing.T) *Match { return newMatch(t, scenario(lockstep.TopologyServer, 2)) }

func TestTheMatchIsSoundWithNothingPlanted(t *testing.T) {
	m := soundMatch(t)
	finish(t, m)
	if m.audit.senders[0].lastRan < 20 || m.audit.lastDirected < 500 {
		t.Errorf("the audit followed only %d commands, and the director to tick %d", m.audit.senders[0].lastRan, m.audit.lastDirected)
	}
}

type sendFunc = func(numbered) (lockstep.CommandID, error)

// plantSend passes each player's fifth numbered command through bug.
func plantSend(t *testing.T, bug func(m *Match, send sendFunc, p numbered) (lockstep.CommandID, error)) *Match {
	m := soundMatch(t)
	m.audit.send = func(send sendFunc, p numbered) (lockstep.CommandID, error) {
		if p.Number == 5 {
			return bug(m, send, p)
		}
		return send(p)
	}
	return m
}

func TestACommandDroppedInSilenceIsCaught(t *testing.T) {
	m := plantSend(t, func(*Match, sendFunc, numbered) (lockstep.CommandID, error) { return 1 << 40, nil })
	expectProblem(t, m, checkCommands, "never told")
}

func TestADroppedCommandThatIsSaidToHaveRunIsCaught(t *testing.T) {
	m := plantSend(t, func(m *Match, _ sendFunc, p numbered) (lockstep.CommandID, error) {
		peer := m.Peer(m.audit.senders[p.Sender].id)
		return peer.Send(peer.Seats()[0], lockstep.Filler{})
	})
	expectProblem(t, m, checkCommands, "command 5 ran, but it is not in the log")
}

func TestADoubledCommandIsCaught(t *testing.T) {
	m := plantSend(t, func(_ *Match, send sendFunc, p numbered) (lockstep.CommandID, error) {
		_, _ = send(p)
		return send(p)
	})
	expectProblem(t, m, checkCommands, "ran twice")
}

func TestACommandOutOfOrderIsCaught(t *testing.T) {
	m := plantSend(t, func(m *Match, _ sendFunc, p numbered) (lockstep.CommandID, error) {
		peer := m.Peer(m.audit.senders[p.Sender].id)
		return peer.SendAfter(3*time.Second, peer.Seats()[0], p)
	})
	expectProblem(t, m, checkCommands, "ran after its command")
}

func TestADoubledWaveIsCaught(t *testing.T) {
	m := soundMatch(t)
	m.Advance(5 * time.Second)
	if _, err := m.Peer("server").Send(lockstep.NoSeat, directed{m.audit.lastDirected}); err != nil {
		t.Fatal(err)
	}
	expectProblem(t, m, checkCommands, "the director's command")
}

func TestAForkedFrameIsCaught(t *testing.T) {
	for kind, text := range map[lockstep.RecordKind]string{lockstep.RecordSealed: "different frames 100", lockstep.RecordFrame: "another durable frame 100"} {
		var m *Match
		s := scenario(lockstep.TopologyServer, 2)
		s.Configure = func(id string, options *lockstep.Options) {
			options.Record = func(r *lockstep.Record) {
				if id == "1" && r.Kind == kind && r.Index == 100 {
					forked := *r
					forked.Frame = append(bytes.Clone(r.Frame), 1)
					m.world.find(id).recorded = 0 // as if it had not seen the true one
					m.log.record(m.world.find(id), &forked)
				}
			}
		}
		m = newMatch(t, s)
		expectProblem(t, m, checkLog, text)
	}
}

func TestStateOutsideTheWorldIsCaught(t *testing.T) {
	game, steps := tally.Game, uint64(0)
	game.Step = func(w *tally.World, f *lockstep.Frame[tally.Input]) {
		tally.Game.Step(w, f)
		steps++
		if f.Tick == 100 {
			w.Sum += steps
		}
	}
	m, err := NewMatch(game.Untyped(), scenario(lockstep.TopologyServer, 2))
	if err != nil {
		t.Fatal(err)
	}
	expectProblem(t, m, checkState, "on tick 100")
}

func TestAHangIsCaught(t *testing.T) {
	m := soundMatch(t)
	m.Advance(5 * time.Second)
	m.world.find("1").due = never
	expectProblem(t, m, checkProgress, "hangs")
}

func TestADepartureThatNoFaultExplainsIsCaught(t *testing.T) {
	m := soundMatch(t)
	m.Advance(5 * time.Second)
	if _, err := m.Peer("server").Send(lockstep.NoSeat, lockstep.Kick{Seat: 1}); err != nil {
		t.Fatal(err)
	}
	expectProblem(t, m, checkProgress, "peer 1 left")
}

func TestARefusalThatNoFaultExplainsIsCaught(t *testing.T) {
	m := soundMatch(t)
	m.Advance(5 * time.Second)
	if _, err := m.Peer("1").Send(1, lockstep.Resume{}); err != nil {
		t.Fatal(err)
	}
	expectProblem(t, m, checkCommands, "was refused")
}

func TestAServerThatWaitsForAClientIsCaught(t *testing.T) {
	m := newMatch(t, scenario(lockstep.TopologyServer, 2, "4s,1,freeze=3s"))
	m.Advance(5 * time.Second)
	m.world.find("server").due = m.Now() + time.Second
	expectProblem(t, m, checkIsolation, "peer 0 stalled")
}

func TestADatagramBeyondItsBoundIsCaught(t *testing.T) {
	m := soundMatch(t)
	m.world.find("1").options.Dialer.Dial("nowhere").SendDatagram(make([]byte, transport.MaxDatagramBytes+1))
	expectProblem(t, m, checkBounds, "too large")
}

func TestAFaultThatIsLongPastExplainsNothing(t *testing.T) {
	m := newMatch(t, scenario(lockstep.TopologyServer, 2, "1s,0,outage=1s", "1s,1,corrupt"))
	m.Advance(12 * time.Second)
	m.Peer("1").Corrupt(1)
	m.world.find("0").due = m.Now() + time.Second
	expectProblem(t, m, checkIsolation, "peer 0 stalled")
	expectProblem(t, m, checkState, "no fault explains the desync")
}

func TestAPauseExplainsNobodysStall(t *testing.T) {
	m := newMatch(t, scenario(lockstep.TopologyServer, 2, "2s,1,pause", "3s,1,resume"))
	m.Advance(5 * time.Second)
	m.world.find("0").due = m.Now() + time.Second
	expectProblem(t, m, checkIsolation, "peer 0 stalled")
}

func TestAnOutageInABarrierExplainsOnlySomeRefusals(t *testing.T) {
	s := scenario(lockstep.TopologyServer, 2, "4s,0,outage=1s")
	s.Options.Match.Mode = lockstep.ModeBarrier
	m := newMatch(t, s)
	m.Advance(5 * time.Second)
	if _, err := m.Peer("1").Send(1, lockstep.Resume{}); err != nil {
		t.Fatal(err)
	}
	expectProblem(t, m, checkCommands, "was refused")
}

func TestADisputeIsCaught(t *testing.T) {
	game, steps := tally.Game, uint64(0)
	game.Step = func(w *tally.World, _ *lockstep.Frame[tally.Input]) {
		steps++
		w.Sum += steps
	}
	m, err := NewMatch(game.Untyped(), scenario(lockstep.TopologyRelay, 2))
	if err != nil {
		t.Fatal(err)
	}
	expectProblem(t, m, checkState, "disputed")
}

func TestAnOldVoteOrALaterOutageExplainsNoRemoval(t *testing.T) {
	for _, fault := range []string{"1s,1,votekick=2", "56s,2,outage=100ms"} {
		s := scenario(lockstep.TopologyListen, 4, fault)
		s.Options.Match.Ticks = 60 * tally.Game.TickRate
		m := newMatch(t, s)
		m.Advance(45 * time.Second)
		if _, err := m.Peer("0").Send(lockstep.NoSeat, lockstep.Kick{Seat: 2}); err != nil {
			t.Fatal(err)
		}
		expectProblem(t, m, checkProgress, "peer 2 left")
	}
}
