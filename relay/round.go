package relay

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/lobby"
)

var errRematch = refuse("rematch", "the host called for a rematch")

// gather ends a lobby's round, with a problem unless it is for a rematch. The
// connections close before the match does, so that its peers get our reason,
// which has a code, and not the match's.
func (r *room) gather(problem string) {
	r.Lobby.gather(problem)
	r.rosterChanged = true
	for _, g := range r.guests {
		if kind := g.request.Kind; kind != relaywire.Lobby && kind != relaywire.Create {
			g.Close(closeReason(r.Lobby.whyGathering()))
		}
	}
	r.closeMatch()
	r.wake()
}

// callOff ends a round whose match cannot begin.
func (r *room) callOff(problem string) {
	problem = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, problem)
	r.gather(strings.ToValidUTF8(problem[:min(len(problem), relaywire.MaxLineBytes)], ""))
	r.log.Info("round called off", "round", r.Lobby.Round)
}

// awaitsMatch reports whether the room has a lobby that has started a round, and
// the match is known not to have begun.
func (r *room) awaitsMatch() bool {
	return r.Lobby != nil && r.Lobby.Phase == lobby.PhasePlaying && !r.Resume && !r.PeerToPeer &&
		(r.match == nil || !r.match.begun)
}

// excuse calls the round off for a member who cannot play, if it depends on that member.
func (r *room) excuse(from *member, m relaywire.Message) {
	l := r.Lobby
	needed := r.awaitsMatch() && (from.ID == l.Host || l.starts(from)) ||
		r.PeerToPeer && l.Phase == lobby.PhasePlaying && from.ID == r.HostPeer
	if needed && m.Int("round") == l.Round {
		r.callOff(from.title() + " could not join the match: " + cmp.Or(m.Get("text"), "no reason was given"))
	}
}

// mayPlay holds a match to the lobby's members, and a peer to the round that it came for.
func (r *room) mayPlay(g *guest) error {
	l := r.Lobby
	switch {
	case l == nil:
	case l.find(g.id) == nil:
		return refuse("member", "room %s has a lobby, and its match is for those who are in it", r.code)
	case l.Phase == lobby.PhaseGathering && l.Round > 0:
		return l.whyGathering()
	case g.request.Kind == relaywire.Routed && g.request.Argument != "" && g.request.Argument != strconv.Itoa(l.Round):
		return errRematch
	case l.Phase != lobby.PhasePlaying:
		return refuse("phase", "room %s is not playing a match now", r.code)
	}
	return nil
}
