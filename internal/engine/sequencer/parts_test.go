package sequencer

import (
	"bytes"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/repair"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// table returns the log and the clients of a match in which every member is connected and has a state.
func table(topology ledger.Topology, barrier bool) (*sealedLog, *clients) {
	setup := ledgertest.Setup(topology, barrier)
	n := &node.Env{Match: setup}
	log, t := &sealedLog{head: ledgertest.Running(setup), policy: policyOf(setup)}, &clients{node: n}
	for id := range ledger.MemberID(setup.Seats) {
		c := t.add(n.NewLink(nil), protocol.Hello{}, protocol.Credentials{Seat: ledgertest.Key(id)})
		t.bind(c, id)
		c.startSession(id, setup)
		c.stage, c.timed = resumed, true
	}
	return log, t
}

func give(c *client, i ledger.Index, input byte) {
	entry := ledger.Frame{Seats: 1 << c.id, Inputs: make([]byte, 3)}
	entry.Inputs[c.id] = input
	c.entries.Put(i, &entry)
}

func TestOnlyABarrierWaitsForEntries(t *testing.T) {
	for _, c := range []struct {
		topology          ledger.Topology
		barrier           bool
		expected, missing uint64
	}{
		{ledger.Listen, false, 0, 0}, {ledger.Mesh, false, 0, 0}, {ledger.Listen, true, 0b111, 0b101}, {ledger.Mesh, true, 0b111, 0b101},
	} {
		log, clients := table(c.topology, c.barrier)
		next := log.head.Index + 1
		give(clients.byMember[1], next, 1)
		give(clients.byMember[2], next-1, 1)
		if expected, missing := log.policy.awaits(log.head, clients, next); expected != c.expected || missing != c.missing {
			t.Errorf("%T expects %03b, and misses %03b", log.policy, expected, missing)
		}
	}
}

func TestOnlyAPacedMatchPlaysOnWithoutASilentPlayer(t *testing.T) {
	now := time.Minute
	for _, c := range []struct {
		policy policy
		peer   peerRecord
		out    bool
	}{
		{paced{}, peerRecord{heard: now, ready: now}, false},
		{paced{}, peerRecord{}, true},
		{paced{}, peerRecord{heard: now}, true},
		{paced{}, peerRecord{heard: now, Health: repair.Health{Condition: repair.FoundWrong}}, false},
		{barrier{}, peerRecord{}, false},
		{barrierMesh{}, peerRecord{}, false},
	} {
		if out := c.policy.sitsOut(&c.peer, now); out != c.out {
			t.Errorf("%T, with %+v: it sits out: %v", c.policy, c.peer, out)
		}
	}
}

func TestAPeerOfABarrierMeshIsSentFramesOnlyWhenItCannotBuildThem(t *testing.T) {
	log, clients := table(ledger.Mesh, true)
	c, head := clients.byMember[1], log.head
	c.acked = head.Index
	for name, row := range map[string]struct {
		epochStart, behind ledger.Index
		waited             time.Duration
		sent               bool
	}{
		"it keeps up":        {1, 2, 0, false},
		"it has been stuck":  {1, 2, time.Second, true},
		"it is far behind":   {1, 20, 0, true},
		"an epoch has begun": {head.Index + 1, 2, 0, true},
	} {
		if sent := log.policy.needsFrames(c, head, row.epochStart, c.acked+row.behind, row.waited); sent != row.sent {
			t.Errorf("%s: it is sent frames: %v", name, sent)
		}
	}
}

func TestALateInputIsReplacedByTheLatestThatIsIn(t *testing.T) {
	log, clients := table(ledger.Listen, false)
	c := clients.byMember[0]
	input := func(i ledger.Index) byte { return log.policy.input(c, log.head, i).Inputs[0] }
	give(c, 20, 5)
	got := []byte{input(20), input(21), input(22)}
	for i, value := range []byte{6, 7, 8, 9} {
		give(c, ledger.Index(21+i), value)
	}
	got = append(got, input(23), input(24))
	if want := []byte{5, 5, 5, 8, 9}; !bytes.Equal(got, want) {
		t.Errorf("the frames have %v, not %v", got, want)
	}
}

func TestEachFrameTakesOneUntimedChange(t *testing.T) {
	log, clients := table(ledger.Listen, false)
	c := clients.byMember[0]
	c.timed = false
	for i, value := range []byte{1, 1, 2, 3} {
		give(c, ledger.Index(1+i), value)
	}
	var got []byte
	for i := range ledger.Index(4) {
		got = append(got, log.policy.input(c, log.head, 20+i).Inputs[0])
	}
	if want := []byte{1, 2, 3, 3}; !bytes.Equal(got, want) {
		t.Errorf("the frames have %v, not %v", got, want)
	}
}

func TestTheEndNeedsTheSameResultFromMostPlayers(t *testing.T) {
	for name, c := range map[string]struct {
		hashes    []uint64 // by member, 0 for none
		dedicated bool
		agreed    uint64
	}{
		"nobody has ended": {[]uint64{0, 0, 0}, false, 0},
		"one has":          {[]uint64{0, 7, 0}, false, 0},
		"two differ":       {[]uint64{8, 7, 0}, false, 0},
		"two agree":        {[]uint64{8, 7, 7}, false, 7},
		"a server's word":  {[]uint64{8, 7, 7}, true, 8},
	} {
		log, clients := table(ledger.Listen, false)
		n := clients.node
		n.Dedicated = c.dedicated
		f := results{node: n, log: log, clients: clients, judge: &judge{node: n, log: log, clients: clients}}
		f.judge.tend()
		for id, hash := range c.hashes {
			if hash != 0 {
				f.read(clients.byMember[id], protocol.Result{Mark: protocol.Mark{Index: log.head.Index, Hash: hash}})
			}
		}
		if result, _ := f.agreed(); result.Hash != c.agreed {
			t.Errorf("%s: the agreed hash is %d, not %d", name, result.Hash, c.agreed)
		}
	}
}

func TestAPlayerWhoIsLeftAloneAgreesWithNobodyUntilItHasRunTheLogAgain(t *testing.T) {
	log, clients := table(ledger.Listen, false)
	j := judge{node: clients.node, log: log, clients: clients}
	j.tend()
	ledgertest.Apply(log.head, ledger.Control{Kind: ledger.Remove, Member: 1}, ledger.Control{Kind: ledger.Remove, Member: 2})
	j.tend()
	before := j.live()
	j.prove()
	j.tend()
	if before || !j.live() {
		t.Errorf("its states count: %v before the re-run, and %v after", before, j.live())
	}
}

func TestABlockEntersTheLogWhenAllHoldItOrItsTimeIsUp(t *testing.T) {
	for _, c := range []struct {
		holders int
		waited  time.Duration
		placed  int
	}{{2, 0, 0}, {3, 0, 1}, {2, 2 * blockPatience, 1}} {
		log, clients := table(ledger.Listen, false)
		k := blocks{node: clients.node, office: new(election.Office), log: log, clients: clients}
		k.node.MaxLogBytes = 1 << 20
		for _, each := range clients.all {
			each.acked, each.incarnation = log.head.Index, log.head.Members[each.id].Incarnation
		}
		k.take(clients.byMember[1], ledger.Header{Member: 1, Seat: 1, Block: true}, wire.Pack(make([]byte, 1000), nil))
		k.tend()
		for _, holder := range clients.all[:c.holders] {
			holder.markHeld(k.list[0].command.Ref)
		}
		k.node.Now = c.waited
		var f ledger.Frame
		k.place(log.head.Index+1, &f)
		if len(f.Commands) != c.placed {
			t.Errorf("with %d holders after %v, the frame has %d commands", c.holders, c.waited, len(f.Commands))
		}
	}
}
