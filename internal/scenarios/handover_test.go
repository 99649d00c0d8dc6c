package scenarios

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/transport"
)

// A lastingListener outlives the relay that closes it, and holds its callers back while it is shut.
type lastingListener struct {
	transport.Listener
	shut bool
}

func (l *lastingListener) Accept() transport.Conn {
	if l.shut {
		return nil
	}
	return l.Listener.Accept()
}

func (*lastingListener) Close() error { return nil }

// orphans plays a match at a relay of that name, which then lets go of it.
func orphans(w *world[tally.World, tally.Input], name string, count int) (players []*tallyPeer, door *lastingListener, handover []byte) {
	door = &lastingListener{Listener: w.net.Host(name).Listen()}
	w.relay = lockstep.NewRelay(door, lockstep.RelayOptions{Clustered: true})
	for range count {
		options := lockstep.Options{Virtual: true, Create: true, Match: lockstep.Match{Players: count}}
		players = append(players, w.add(lockstep.Join(tally.Game, w.net.Host(name+" players").Dialer(name), options)))
	}
	w.run(3 * time.Second)
	handover = w.relay.Handover()
	w.relay.Release()
	return players, door, handover
}

func TestATakeoverBelievesThePlayersAndNotWhoeverCallsFirst(t *testing.T) {
	w := emptyWorld[tally.World, tally.Input](t)
	strangers, sideDoor, _ := orphans(w, "elsewhere", 1)
	players, door, handover := orphans(w, "server", 2)
	door.shut = true
	w.relay = lockstep.NewRelay(transport.Merge(door, sideDoor), lockstep.RelayOptions{Resume: true, Handover: handover})
	w.run(3 * time.Second)
	door.shut = false
	before := players[0].Tick()
	w.run(6 * time.Second)
	if p := players[0]; p.Err() != nil || p.Tick() < before+30 || strangers[0].Err() == nil {
		t.Errorf("a player went from tick %d to %d with %v, and the stranger has %v", before, p.Tick(), p.Err(), strangers[0].Err())
	}
}

func TestAHandoverThatIsOutOfDateLosesNoMatch(t *testing.T) {
	w := emptyWorld[tally.World, tally.Input](t)
	_, _, stale := orphans(w, "elsewhere", 1)
	players, door, _ := orphans(w, "server", 2)
	w.relay = lockstep.NewRelay(door, lockstep.RelayOptions{Resume: true, Handover: stale})
	before := players[0].Tick()
	w.run(10 * time.Second)
	if p := players[0]; p.Err() != nil || p.Tick() < before+30 {
		t.Errorf("a player went from tick %d to %d with %v", before, p.Tick(), p.Err())
	}
}
