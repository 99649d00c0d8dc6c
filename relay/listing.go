package relay

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
)

const (
	maxListings = 100

	// maxListingBytes leaves room for escaping within one message.
	maxListingBytes = 32 << 10

	listingLife    = time.Second
	maxCachedGames = 64
)

// listings caches the other nodes' public rooms, by game, so that clients who
// browse cannot multiply the traffic between nodes.
type listings struct {
	mu     sync.Mutex
	byGame map[string]func() []string
	since  time.Time
}

func (s *Service) otherListings(game string) []string {
	l := &s.listings
	l.mu.Lock()
	if time.Since(l.since) > listingLife {
		l.byGame, l.since = map[string]func() []string{}, time.Now()
	}
	gather := l.byGame[game]
	if gather == nil && len(l.byGame) < maxCachedGames {
		gather = sync.OnceValue(func() []string { return s.directory.Listings(s.life, game) })
		l.byGame[game] = gather
	}
	l.mu.Unlock()
	if gather == nil {
		return nil
	}
	return gather()
}

// ownListings returns this node's public rooms, as encoded messages.
func (s *Service) ownListings(game string) []string {
	var found []relaywire.Message
	for _, r := range s.allRooms() {
		if listing := r.listing.Load(); listing != nil && (game == "" || strings.EqualFold(game, listing.Get("game"))) {
			found = append(found, *listing)
		}
	}
	return fullestFirst(found)
}

func fullestFirst(found []relaywire.Message) (encoded []string) {
	slices.SortFunc(found, func(a, b relaywire.Message) int {
		return cmp.Or(b.Int("players")-a.Int("players"), strings.Compare(a.Get("room"), b.Get("room")))
	})
	size := 0
	for _, listing := range found[:min(len(found), maxListings)] {
		text := listing.String()
		size += len(text)
		if size <= maxListingBytes {
			encoded = append(encoded, text)
		}
	}
	return encoded
}

func (s *Service) sendListings(g *guest) {
	welcome := relaywire.New(relaywire.Welcome)
	welcome.Values["listing"] = append(s.ownListings(g.game), s.otherListings(g.game)...)
	welcome.Values["listing"] = fullestFirst(welcome.Nested("listing"))
	g.send(welcome)
	g.Close("")
}
