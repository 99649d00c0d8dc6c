package member

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
)

const (
	// The ring of recent states must reach back over the time that it takes to
	// notice a mismatch; with fewer than minHeld it would be of no use.
	maxHeld = 48
	minHeld = 12
	// freezeFor is how long an audit keeps the ring from being overwritten.
	freezeFor = 2 * time.Second
)

// snapshots is a ring of recent confirmed states, with which to explain a desync.
type snapshots struct {
	node      *node.Env
	hosting   Hosting
	confirmed *confirmedState

	held        []snapshot
	frozenUntil time.Duration
	// warm is memory that a snapshot has used before. Copying a large state into
	// fresh pages takes several times as long, which would show as a hitch.
	warm *snapshot
}

// hold copies the confirmed state into the ring. A keyframe that is being donated has the warm memory.
func (r *snapshots) hold(donating bool) {
	n, l := r.node, r.confirmed.Ledger
	offline := n.Listener == nil && n.Host
	if n.Now < r.frozenUntil || n.EvidenceBytes < 0 || offline {
		return
	}
	if r.held == nil || l.Index%256 == 0 {
		room := min(n.EvidenceBytes/max(n.Machine.Size(r.confirmed.state), 1), maxHeld)
		if room < minHeld {
			room = 0
		}
		if r.held == nil || room < len(r.held)*3/4 || room > len(r.held)*3/2 {
			r.held = make([]snapshot, room)
		}
		hosts := n.Host || r.hosting.Status().State != election.Vacant
		if room == 0 && r.warm == nil && hosts && !donating {
			r.warm = r.at(l.Index)
		}
	}
	if len(r.held) > 0 {
		r.confirmed.save(&r.held[int(l.Index)%len(r.held)])
	}
}

func (r *snapshots) freeze() { r.frozenUntil = r.node.Now + freezeFor }

// forget drops the copies of a state that has been replaced.
func (r *snapshots) forget() {
	for i := range r.held {
		r.held[i].valid = false
	}
}

// recycle takes back the memory of a snapshot that is no longer needed.
func (r *snapshots) recycle(s *snapshot) {
	if len(r.held) == 0 && s.state != nil {
		r.warm = s
	}
}

func (r *snapshots) holds(i ledger.Index) bool {
	if len(r.held) == 0 {
		return false
	}
	s := &r.held[int(i)%len(r.held)]
	return s.valid && s.ledger.Index == i
}

// latestRun returns the latest unbroken run of held frames up to end, or zeros.
func (r *snapshots) latestRun(end ledger.Index) (first, last ledger.Index) {
	for i := end; i > 0 && end-i < 4*maxHeld; i-- {
		if r.holds(i) {
			first, last = i, max(last, i)
		} else if last != 0 {
			break
		}
	}
	return first, last
}

// at returns a copy of the state after frame i, or nil if that is not held.
func (r *snapshots) at(i ledger.Index) *snapshot {
	s := new(snapshot)
	if r.warm != nil && i == r.confirmed.Index {
		s, r.warm = r.warm, nil
	}
	switch {
	case i == r.confirmed.Index:
		r.confirmed.save(s)
	case r.holds(i):
		from := &r.held[int(i)%len(r.held)]
		*s = snapshot{r.node.Machine.Blank(), from.ledger.Clone(), from.hash, true}
		r.node.Machine.Copy(s.state, from.state)
	default:
		return nil
	}
	return s
}
