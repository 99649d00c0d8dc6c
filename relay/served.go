package relay

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/core/journal"
	"github.com/lockstep/lockstep/relay/internal/directory"
)

// A servedMatch is what a node does for the simulating server that [Serve] makes: it records the
// match, and keeps it where the other nodes of a cluster can take it up.
type servedMatch struct {
	roomLabel
	node   *node
	secret string // the room's
	resume bool

	peer      *core.Peer // nil unless Serve was called
	recording *recording
	kept      atomic.Bool
}

func (m *servedMatch) serve(game *core.Game, info MatchInfo, options lockstep.Options) (_ *core.Peer, err error) {
	if m == nil {
		return core.Serve(game, info.Listener, options)
	}
	if m.node.options.RecordDir != "" {
		m.recording = newRecording(m.node, m.roomLabel)
		m.recording.recorder.Attach(&options, game.TickRate)
	}
	store := m.node.matchStore(m.secret)
	if store == nil || options.StateDir != "" {
		m.peer, err = core.Serve(game, info.Listener, options)
		return m.peer, err
	}
	keeping := core.Keeping{Disk: store, Fresh: !m.resume}
	keeping.Abandoned = func(err error) {
		m.kept.Store(false)
		m.node.metrics.directoryErrors.Inc()
		m.log.Warn("the match goes on, but can no longer move to another node", "error", err)
	}
	m.kept.Store(true)
	m.peer, err = core.ServeKeeping(game, info.Listener, options, keeping)
	store.RideOutOutages()
	return m.peer, err
}

// matchStore returns where the cluster keeps a room's match, or nil on a node that is alone. A room
// has one match at a time, and its secret tells it from other rooms of its name.
func (n *node) matchStore(secret string) directory.MatchStore {
	keeper, shared := n.directory.(directory.MatchKeeper)
	if !shared {
		return nil
	}
	return keeper.MatchStore(fmt.Sprintf("%.16x", sha256.Sum256([]byte("match\x00"+secret))))
}

// movable reports whether another node could take the match up. m may be nil.
func (m *servedMatch) movable() bool { return m != nil && m.peer != nil && m.kept.Load() }

// finish finishes the recording of a server that has stopped. m may be nil.
func (m *servedMatch) finish() {
	if m != nil && m.recording != nil {
		m.node.workers.Go(m.recording.finish) // the room does not wait for the disk
	}
}

// errNotYet is for a guest of a match that could not be taken up just now. Its peer dials again.
var errNotYet = errors.New("the room's match is being taken over")

// mayPass reports whether a match that could not be made might be at the next try.
func mayPass(err error) bool {
	return errors.Is(err, directory.ErrUnavailable) || errors.Is(err, journal.ErrTaken)
}
