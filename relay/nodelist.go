package relay

import (
	"math/rand/v2"
	"slices"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/internal/directory"
)

// spareNodes is how many other nodes a client is told of, in case this one dies.
const spareNodes = 4

// A nodeList has the invites of this node and of its spares, as a room's guests
// last heard them.
type nodeList struct {
	self   string
	spares []string
}

// update replaces the spares that have gone, and reports whether anything changed.
func (l *nodeList) update(self string, others []directory.Node) (changed bool) {
	var live, spares []string
	for _, other := range others {
		if !other.Draining {
			live = append(live, other.Address)
		}
	}
	rand.Shuffle(len(live), func(i, j int) { live[i], live[j] = live[j], live[i] })
	for _, address := range slices.Concat(l.spares, live) {
		if len(spares) < spareNodes && slices.Contains(live, address) && !slices.Contains(spares, address) {
			spares = append(spares, address)
		}
	}
	changed = self != l.self || !slices.Equal(spares, l.spares)
	l.self, l.spares = self, spares
	return changed
}

func (l *nodeList) message() relaywire.Message {
	m := relaywire.New(relaywire.Nodes, "self", l.self)
	m.Values["node"] = l.spares
	return m
}
