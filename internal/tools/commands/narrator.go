//go:build !js

package commands

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/report"
)

// A narrator tells the user what happens to a session, and now and then how it is doing.
type narrator struct {
	env     *Env
	session *session
	every   time.Duration
	last    time.Time
	stats   lockstep.Stats // at last
}

func (s *session) narrate(env *Env, statusEvery time.Duration) {
	s.watchers = append(s.watchers, &narrator{env: env, session: s, every: statusEvery})
}

func (n *narrator) Before() {}

func (n *narrator) Event(e lockstep.Event) {
	who := fmt.Sprintf("seat %d", e.Seat)
	if e.Seat == lockstep.NoSeat {
		who = "the server"
	}
	say := func(format string, args ...any) { n.env.logf("tick %d: %s", e.Tick, fmt.Sprintf(format, args...)) }
	switch e.Kind {
	case lockstep.EventConnected, lockstep.EventDisconnected, lockstep.EventCaughtUp, lockstep.EventStarted, lockstep.EventEnded,
		lockstep.EventPaused, lockstep.EventResumed, lockstep.EventRepaired, lockstep.EventForked, lockstep.EventDisputed:
		say("%v", e.Kind)
	case lockstep.EventSeat:
		say("%s is now %v (%s)", who, e.Status, cmp.Or(e.Text, "unnamed"))
	case lockstep.EventHost:
		say("%s hosts", who)
	case lockstep.EventVotePassed, lockstep.EventVoteFailed, lockstep.EventDiverging:
		if e.Seat == lockstep.NoSeat && e.Kind != lockstep.EventDiverging {
			who = "ending the match"
		}
		say("%v: %s", e.Kind, who)
	case lockstep.EventChat:
		say("%s says: %s", who, e.Text)
	case lockstep.EventDesync:
		n.env.logf("%v", e.Desync)
	}
}

func (n *narrator) After(now time.Time) {
	peer, since := n.session.peer, now.Sub(n.last)
	if since < n.every {
		return
	}
	stats := peer.Stats()
	if !n.last.IsZero() {
		n.env.logf("%s", n.status(stats, since))
	}
	n.last, n.stats = now, stats
}

func (n *narrator) status(stats lockstep.Stats, since time.Duration) string {
	peer := n.session.peer
	if peer.Tick() == 0 {
		return peer.Phase().String()
	}
	var line strings.Builder
	fmt.Fprintf(&line, "tick %d: %v, hash %v, round trip %v, %.0f B/s out, %.0f B/s in",
		peer.ConfirmedTick(), peer.Phase(), stats.Hash, stats.RTT.Round(time.Millisecond),
		float64(stats.BytesSent-n.stats.BytesSent)/since.Seconds(), float64(stats.BytesReceived-n.stats.BytesReceived)/since.Seconds())
	figures := report.Stats(n.session.game, peer.Confirmed())
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		fmt.Fprintf(&line, ", %s %.7g", name, figures[name])
	}
	return line.String()
}
