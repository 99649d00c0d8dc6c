package relay

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/internal/directory"
	"github.com/lockstep/lockstep/relay/lobby"
)

const (
	maxQuickOffers = 3
	// A meeting place need only last until its room is in every node's list.
	meetingLife = 30 * time.Second
)

var errUnfit = refuse("full", "the room is not open to players who look for those rules")

// sendOffers answers a quick match with the fullest open rooms that fit, and then a room to make or join.
// All who want the same get the same one of those, from the directory, until one finds it full.
func (s *Service) sendOffers(g *guest) error {
	if g.game == "" || g.code != "" {
		return refuse("request", "for a quick match, the invite must name a game and no room, and a ticket must be for any room")
	}
	tried, tags, _ := strings.Cut(g.request.Argument, ":")
	found := relaywire.New(relaywire.Welcome)
	found.Values["listing"] = append(s.ownListings(g.game), s.otherListings(g.game)...)
	fitting := slices.DeleteFunc(found.Nested("listing"), func(m relaywire.Message) bool { return !hasTags(m.Get("tags"), tags) })
	found.Values["listing"] = fullestFirst(fitting)

	welcome := relaywire.New(relaywire.Welcome)
	for _, listing := range found.Nested("listing")[:min(len(found.Values["listing"]), maxQuickOffers)] {
		welcome.Add("open", listing.Get("room"))
	}
	code, err := s.meetingPlace("quick."+digest(strings.ToUpper(g.game), tags), tried)
	if err != nil {
		return err
	}
	welcome.Set("meet", code)
	g.send(welcome)
	g.Close("")
	return nil
}

func hasTags(offered, wanted string) bool {
	for tag := range strings.SplitSeq(wanted, ".") {
		if !slices.Contains(strings.Split(offered, "."), tag) {
			return false
		}
	}
	return true
}

// meetingPlace returns the code that is kept under a key, and replaces it if it is the one that was tried.
func (s *Service) meetingPlace(key, tried string) (string, error) {
	ctx, cancel := context.WithTimeout(s.life, directoryTimeout)
	defer cancel()
	for {
		kept, revision, err := s.directory.Get(ctx, key)
		if err != nil || revision != 0 && string(kept) != tried {
			return string(kept), s.directoryError(err)
		}
		code := newCode()
		revision, err = s.directory.Put(ctx, key, []byte(code), revision)
		if errors.Is(err, directory.ErrConflict) {
			continue
		}
		if err == nil {
			s.forgetLater(key, revision, meetingLife, func() {})
		}
		return code, s.directoryError(err)
	}
}

// suits reports whether a player who asked for a quick match with those rules is to have a place here.
func (r *roster) suits(wanted relaywire.Rules) bool {
	host := r.find(r.Host)
	return r.Rules.Public && r.Phase == lobby.PhaseGathering && (host == nil || host.present) && hasTags(r.Rules.Tags(), wanted.Tags())
}
