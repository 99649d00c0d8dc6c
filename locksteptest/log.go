package locksteptest

import (
	"bytes"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep"
)

// rememberedFrames is how far back a peer's frames can still be compared.
const rememberedFrames = 1 << 16

// An offlineLog is the match's durable log, put together from what the peers
// record, and a run of it that no network touches. It runs as the frames come,
// so its memory is flat however long the match.
type offlineLog[S, I any] struct {
	game       lockstep.Game[S, I]
	simulation *lockstep.Simulation[S, I]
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
func (m *Match[S, I]) record(p *process[S, I], r *lockstep.Record) {
	log := &m.log
	switch {
	case p.forked || log.broken:
	case r.Kind == lockstep.RecordSetup && log.simulation == nil:
		m.openLog(r)
	case r.Kind == lockstep.RecordSealed && m.audit != nil:
		if other, forked := m.audit.seal(p.id, r); forked {
			p.conflict(checkLog, "peers %s and %s hold different frames %d in epoch %d", other, p.id, r.Index, r.Epoch)
		}
	case r.Kind == lockstep.RecordFrame:
		if r.Index <= p.recorded {
			p.conflict(checkLog, "peer %s took frame %d as durable after frame %d", p.id, r.Index, p.recorded)
		}
		p.recorded = r.Index
		m.extendLog(r)
		m.compare(p, r)
	}
}

func (m *Match[S, I]) openLog(r *lockstep.Record) {
	log := &m.log
	var err error
	log.simulation, err = lockstep.NewSimulation(log.game, r.Setup)
	if err != nil {
		m.breakLog(err)
		return
	}
	log.entries, log.early = make([]logEntry, log.simulation.Index()%rememberedFrames+1), map[int]lockstep.Record{}
	m.publish(r)
}

func (m *Match[S, I]) breakLog(err error) {
	m.log.broken = true
	if !m.notePanic(err) {
		m.fail(checkState, "the offline run of the log failed: %v", err)
	}
}

func (m *Match[S, I]) publish(r *lockstep.Record) {
	if record := m.scenario.Options.Record; record != nil {
		record(r)
	}
}

func (m *Match[S, I]) extendLog(r *lockstep.Record) {
	log := &m.log
	if next := log.simulation.Index() + 1; r.Index > next && len(log.early) < rememberedFrames {
		kept := *r
		kept.Frame = bytes.Clone(r.Frame)
		log.early[r.Index] = kept
	} else if r.Index == next {
		m.apply(*r)
	}
	for len(log.early) > 0 && !log.broken {
		next, held := log.early[log.simulation.Index()+1]
		if !held {
			return
		}
		delete(log.early, next.Index)
		m.apply(next)
	}
}

func (m *Match[S, I]) apply(r lockstep.Record) {
	log, simulation := &m.log, m.log.simulation
	if err := simulation.Apply(r.Frame); err != nil {
		m.breakLog(err)
		return
	}
	r.Hash, r.Hashed = simulation.Hash(), r.Stepped
	if len(log.entries) < rememberedFrames {
		log.entries = append(log.entries, logEntry{})
	}
	log.entries[r.Index%rememberedFrames] = logEntry{xxh3.Hash(r.Frame), r.Hash}
	if simulation.Tick() != log.tick {
		log.tick, log.moved = simulation.Tick(), m.Now()
	}
	if r.Epoch > log.epoch && r.Index > 1 {
		m.counts[countTakeover]++
		if m.rules.Topology == lockstep.TopologyRelay {
			m.counts[countRelayTakeover]++
		}
	}
	log.epoch = r.Epoch
	last := simulation.Ended() && log.ended == 0
	if last {
		log.ended = m.Now()
	}
	if m.scenario.Options.Record == nil {
		return
	}
	frame := r
	m.publish(&frame)
	if every := m.scenario.Options.KeyframeTicks; every > 0 && (r.Stepped && int(r.Tick)%every == 0 || last) {
		m.publish(&lockstep.Record{Kind: lockstep.RecordKeyframe, Setup: r.Setup, Index: r.Index, Tick: r.Tick, Epoch: r.Epoch, Keyframe: simulation.Keyframe()})
	}
}

// compare holds one peer's durable frame and hash against the log's.
func (m *Match[S, I]) compare(p *process[S, I], r *lockstep.Record) {
	log := &m.log
	if age := log.simulation.Index() - r.Index; log.broken || age < 0 || age >= rememberedFrames {
		return
	}
	entry := log.entries[r.Index%rememberedFrames]
	if entry.frame != xxh3.Hash(r.Frame) {
		p.conflict(checkLog, "peer %s holds another durable frame %d than the log", p.id, r.Index)
	}
	if !r.Hashed || !r.Stepped {
		return
	}
	log.checked++
	if r.Hash == entry.state {
		log.agreed++
	} else if !p.corrupted {
		p.conflict(checkState, "on tick %d peer %s has hash %v, and an offline run of the log %v", r.Tick, p.id, r.Hash, entry.state)
	}
}
