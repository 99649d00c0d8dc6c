package relay

import (
	"math/rand/v2"
	"slices"

	"github.com/lockstep/lockstep/internal/relaywire"
)

// spareNodes is how many other nodes a client is told of, in case this one dies.
const spareNodes = 4

// whereabouts are the invites of this node and of its spares, as a room's
// guests last heard them.
type whereabouts struct {
	self   string
	spares []string
}

// updateWhereabouts replaces the spares that have gone, and tells the guests of
// any change.
func (r *room) updateWhereabouts() {
	var live []string
	for _, node := range r.service.directory.Others() {
		if !node.Draining {
			live = append(live, node.Address)
		}
	}
	rand.Shuffle(len(live), func(i, j int) { live[i], live[j] = live[j], live[i] })
	now := whereabouts{self: r.service.listener.Address()}
	for _, address := range slices.Concat(r.whereabouts.spares, live) {
		if len(now.spares) < spareNodes && slices.Contains(live, address) && !slices.Contains(now.spares, address) {
			now.spares = append(now.spares, address)
		}
	}
	if now.self == r.whereabouts.self && slices.Equal(now.spares, r.whereabouts.spares) {
		return
	}
	r.whereabouts = now
	news := relaywire.New(relaywire.Nodes, "self", now.self)
	news.Values["node"] = now.spares
	for t := range r.talkers {
		t.pipe.Send(news)
	}
	for _, g := range r.guests {
		if g.runs != nil {
			g.runs.Tell(news)
		}
	}
}
