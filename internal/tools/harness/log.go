package harness

import (
	"bytes"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
)

// rememberedFrames is how far back a peer's frames can still be compared.
const rememberedFrames = 1 << 16

// An offlineLog is the match's durable log, put together from what the peers
// record, and a run of it that no network touches. It runs as the frames come,
// so its memory is flat however long the match.
type offlineLog struct {
	world    *world
	audit    *audit // nil without Scenario.Audit
	findings *findings

	game       *core.Game
	simulation *core.Simulation
	broken     bool
	tick       lockstep.Tick
	epoch      int
	moved      time.Duration // when tick last rose
	ended      time.Duration // 0 until it has

	// entries is a ring by index, and early holds frames that a peer which
	// loaded a keyframe recorded before their predecessors.
	entries []logEntry
	early   map[int]lockstep.Record

	checked, agreed int
}

type logEntry struct {
	frame uint64
	state lockstep.Hash
}

// record takes in one record of one process.
func (l *offlineLog) record(p *process, r *lockstep.Record) {
	switch {
	case p.forked || l.broken:
	case r.Kind == lockstep.RecordSetup && l.simulation == nil:
		l.open(r)
	case r.Kind == lockstep.RecordSealed && l.audit != nil:
		if other, forked := l.audit.seal(p.id, r); forked {
			p.conflict(checkLog, "peers %s and %s hold different frames %d in epoch %d", other, p.id, r.Index, r.Epoch)
		}
	case r.Kind == lockstep.RecordFrame:
		if r.Index <= p.recorded {
			p.conflict(checkLog, "peer %s took frame %d as durable after frame %d", p.id, r.Index, p.recorded)
		}
		p.recorded = r.Index
		l.extend(r)
		l.compare(p, r)
	}
}

func (l *offlineLog) open(r *lockstep.Record) {
	var err error
	l.simulation, err = core.NewSimulation(l.game, r.Setup)
	if err != nil {
		l.abandon(err)
		return
	}
	l.entries, l.early = make([]logEntry, l.simulation.Index()%rememberedFrames+1), map[int]lockstep.Record{}
	l.publish(r)
}

func (l *offlineLog) abandon(err error) {
	l.broken = true
	if !l.findings.notePanic(err) {
		l.findings.fail(checkState, "the offline run of the log failed: %v", err)
	}
}

func (l *offlineLog) publish(r *lockstep.Record) {
	if record := l.world.scenario.Options.Record; record != nil {
		record(r)
	}
}

func (l *offlineLog) extend(r *lockstep.Record) {
	if next := l.simulation.Index() + 1; r.Index > next && len(l.early) < rememberedFrames {
		kept := *r
		kept.Frame = bytes.Clone(r.Frame)
		l.early[r.Index] = kept
	} else if r.Index == next {
		l.apply(*r)
	}
	for len(l.early) > 0 && !l.broken {
		next, held := l.early[l.simulation.Index()+1]
		if !held {
			return
		}
		delete(l.early, next.Index)
		l.apply(next)
	}
}

func (l *offlineLog) apply(r lockstep.Record) {
	simulation := l.simulation
	if err := simulation.Apply(r.Frame); err != nil {
		l.abandon(err)
		return
	}
	r.Hash, r.Hashed = simulation.Hash(), r.Stepped
	if len(l.entries) < rememberedFrames {
		l.entries = append(l.entries, logEntry{})
	}
	l.entries[r.Index%rememberedFrames] = logEntry{xxh3.Hash(r.Frame), r.Hash}
	if simulation.Tick() != l.tick {
		l.tick, l.moved = simulation.Tick(), l.world.now()
	}
	if r.Epoch > l.epoch && r.Index > 1 {
		l.findings.counts[countTakeover]++
		if l.world.rules.Topology == lockstep.TopologyRelay {
			l.findings.counts[countRelayTakeover]++
		}
	}
	l.epoch = r.Epoch
	last := simulation.Ended() && l.ended == 0
	if last {
		l.ended = l.world.now()
	}
	if l.world.scenario.Options.Record == nil {
		return
	}
	frame := r
	l.publish(&frame)
	if every := l.world.scenario.Options.KeyframeTicks; every > 0 && (r.Stepped && int(r.Tick)%every == 0 || last) {
		l.publish(&lockstep.Record{Kind: lockstep.RecordKeyframe, Setup: r.Setup, Index: r.Index, Tick: r.Tick, Epoch: r.Epoch, Keyframe: simulation.Keyframe()})
	}
}

// compare holds one peer's durable frame and hash against the log's.
func (l *offlineLog) compare(p *process, r *lockstep.Record) {
	if age := l.simulation.Index() - r.Index; l.broken || age < 0 || age >= rememberedFrames {
		return
	}
	entry := l.entries[r.Index%rememberedFrames]
	if entry.frame != xxh3.Hash(r.Frame) {
		p.conflict(checkLog, "peer %s holds another durable frame %d than the log", p.id, r.Index)
	}
	if !r.Hashed || !r.Stepped {
		return
	}
	l.checked++
	if r.Hash == entry.state {
		l.agreed++
	} else if !p.corrupted {
		p.conflict(checkState, "on tick %d peer %s has hash %v, and an offline run of the log %v", r.Tick, p.id, r.Hash, entry.state)
	}
}

// closing reports whether a command sent now might miss the end of the match.
func (l *offlineLog) closing() bool {
	return l.world.ending || l.ended != 0 || l.world.rules.Ticks > 0 && int(l.tick)+3*l.world.game.TickRate >= l.world.rules.Ticks
}
