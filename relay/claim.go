package relay

import (
	"slices"

	"github.com/lockstep/lockstep/internal/relaywire"
)

// rivalOf returns the connection of the member whose ticket names the same
// player as that of g, a guest without a pass.
func (r *room) rivalOf(g *guest) *talker {
	if m := r.Lobby.findPlayer(g.player); m != nil && g.request.Pass == "" && r.Lobby.mayYield(m) {
		return r.members[m.ID]
	}
	return nil
}

// updateClaimants welcomes each guest who has been kept waiting, once its rival
// has answered or has failed to. A client that was killed closes nothing, so its
// connection looks alive for longer than its player takes to come back.
func (r *room) updateClaimants() {
	r.claimants = slices.DeleteFunc(r.claimants, func(g *guest) bool {
		if g.err != nil {
			return true
		}
		if rival := r.rivalOf(g); rival != nil && !rival.heard.After(g.arrived) {
			if r.now.Sub(g.arrived) > relaywire.Silence {
				rival.dismiss(errSilent)
				r.wake()
			}
			return false
		}
		r.addTalker(r.members, g, r.welcome(g))
		return true
	})
}
