package harness

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/virtual"
)

const (
	normalSpeed = 10_000

	// updateGap is the least time between two updates of one process.
	updateGap = 250 * time.Microsecond
)

// A node is a peer or a relay.
type node interface {
	Update(time.Time)
	Idle() time.Duration
	Stats() lockstep.Stats
	Phase() lockstep.Phase
	Err() error
}

// A process is one machine's program, over all the times that it is started.
type process struct {
	id      string
	seat    lockstep.Seat
	host    *virtual.Host
	late    bool // it waits for a join fault
	creates bool // its next start makes the match
	speed   time.Duration
	address string // of its listener
	invite  string
	hosts   []string
	token   string
	past    PeerReport // of its earlier lives
	faults  faultRecord

	life
}

// A life lasts from one start of a process to the next.
type life struct {
	node    node
	peer    *core.Peer
	relay   *lockstep.Relay
	options lockstep.Options

	running     bool
	left        string
	started     time.Duration
	clock       time.Duration // its own, at the time updated
	updated     time.Duration
	due         time.Duration
	frozenUntil time.Duration

	admitted, forked bool
	corrupted        bool          // and not yet repaired
	corruptedAfter   int           // how many keyframes it had loaded by then
	confirmed        lockstep.Tick // the last that it ran while corrupted
	recorded         int           // the index of its last durable frame
	conflicts        []Problem
	orders           []lockstep.CommandID // that faults sent

	// When it last saw the match resume, the authority move and itself in quarantine.
	unpausedAt, authorityAt, quarantinedAt time.Duration

	sampledAt, stalled time.Duration
	askedToEnd         time.Duration
	sending            sending
}

// windClock brings the process's own clock up to now.
func (p *process) windClock(now time.Duration) {
	passed := now - p.updated
	p.clock += passed/normalSpeed*p.speed + passed%normalSpeed*p.speed/normalSpeed
	p.updated = now
}

// summary returns the process's part of the report so far.
func (p *process) summary() PeerReport {
	summary := p.past
	summary.Left = p.left
	summary.Add(p.peer.ConfirmedTick(), p.peer.Stats())
	// The network's own count does not rest on the engine's word.
	traffic := p.host.Traffic
	summary.BytesSent, summary.BytesReceived, summary.PacketsSent = traffic.BytesSent, traffic.BytesReceived, traffic.PacketsSent
	return summary
}

// repaired notes that p no longer has the state that a fault corrupted.
func (p *process) repaired(now time.Duration) {
	p.corrupted = false
	p.faults.end(causeWrong, now)
	for i := range p.faults.corruptions {
		if c := &p.faults.corruptions[i]; c.to == unrepaired {
			c.to = max(p.peer.ConfirmedTick(), p.confirmed)
		}
	}
}

func (p *process) isRelay() bool { return p.id == relayID || p.id == standbyID }

// conflict notes a life's first difference from the log, of each kind. It is
// held back, because it is none if the peer then announces a fork.
func (p *process) conflict(check, format string, args ...any) {
	if !slices.ContainsFunc(p.conflicts, func(c Problem) bool { return c.Check == check }) {
		addProblem(&p.conflicts, check, format, args...)
	}
}
