package relay

import (
	"context"
	"sync"
	"time"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

const (
	// A node's load shows a new room only after a heartbeat and its players'
	// arrival. Until then we count it ourselves, as a room of four, so that a
	// burst of rooms does not all go to one node.
	placementMemory = time.Second
	loadOfNewRoom   = 5
)

// placement chooses nodes for rooms.
type placement struct {
	mu     sync.Mutex
	recent map[string]int
	since  time.Time
}

// leastLoaded reports false if every node is draining. The last node wins a tie.
func (p *placement) leastLoaded(nodes []directory.Node) (best directory.Node, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.since) > placementMemory {
		p.recent, p.since = map[string]int{}, time.Now()
	}
	for _, node := range nodes {
		node.Load += p.recent[node.ID]
		if !node.Draining && (!ok || node.Load <= best.Load) {
			best, ok = node, true
		}
	}
	if ok {
		p.recent[best.ID] += loadOfNewRoom
	}
	return best, ok
}

// placeElsewhere enters a new room for another node. That node counts the room
// only once a client arrives, so until one is due we do; and if none has come
// by then, the entry goes.
func (s *Service) placeElsewhere(code string, e entry, revision uint64) error {
	release, err := s.quotas.reserveRoom(e.Creator)
	if err != nil {
		return err
	}
	revision, err = s.store(code, e.encode(), revision)
	if err != nil {
		release()
		return err
	}
	// Opening the room changes its revision, and then this deletes nothing.
	s.forgetLater(roomKey(code), revision, s.limits.Handshake, release)
	return nil
}

// forgetLater deletes a key of the directory after a while, unless it has changed, and then calls done.
func (s *Service) forgetLater(key string, revision uint64, after time.Duration, done func()) {
	s.workers.Go(func() {
		defer done()
		select {
		case <-s.life.Done():
		case <-time.After(after):
			ctx, cancel := context.WithTimeout(s.life, directoryTimeout)
			defer cancel()
			_ = s.directory.Delete(ctx, key, revision) // one that is left behind expires
		}
	})
}
