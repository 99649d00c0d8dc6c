package engine

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// readyTimeout frees the seat of a peer that is heard and yet never gets to
// play, which would keep everyone gathering for ever.
const readyTimeout = 40 * time.Second

// noteUnready starts or stops a member's readyTimeout. It does not run while a
// large setup or keyframe arrives, or while a game on a good link is busy.
func (s *sequencer) noteUnready(id ledger.MemberID) {
	head, w, c := s.head, &s.watches[id], s.byMember[id]
	m := &head.Members[id]
	switch {
	case head.Started || m.Seats == 0 || m.Plays(back(head.Index, head.Frames(settleTime))):
		w.unready = 0
	case c == nil || c.local || c.stage != resumed:
	case c.loading || w.ready < w.heard && c.measured > 0 && c.rtt < silenceLimit/2:
		w.unready = 0
	case w.unready == 0:
		w.unready = s.node.now
	}
}

func tooSlow(c *client) string {
	const why = "its link is too slow for this match"
	if c == nil || c.measured == 0 {
		return why
	}
	return fmt.Sprintf("%s, with a round trip of %v", why, c.rtt.Round(100*time.Millisecond))
}
