package relay

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/lobby"
)

var errNoPlace = refuse("pass", "this place in the room has been given up")

// A lobbyServer connects a room's members to its roster. It is the only part
// that changes the roster.
type lobbyServer struct {
	roomLabel
	roster  *roster
	clients clientSet
	waiting []*guest // for their welcome
	changed bool     // since the members were last told

	guests *guestList
	match  lobbyMatch

	served    bool // the relay runs the game's own code
	awayLimit time.Duration
}

// A lobbyMatch is what a lobby needs of the match that its rounds play.
type lobbyMatch interface {
	// prepare starts a round. The match itself opens for its first guest.
	prepare(peerToPeer bool, hostPeer string)
	close(why error)

	// awaited reports whether a round has started whose match is known not to have begun.
	awaited() bool

	// hostPeer returns who creates the round's match if it is between peers.
	hostPeer() (id string, peerToPeer bool)

	// protected lists the members over whom the lobby's host has no power.
	protected() []*member
}

// enter queues a guest for its welcome. It becomes a member with its first message.
func (l *lobbyServer) enter(g *guest) error {
	if g.request.Pass != "" && l.roster.find(g.id) == nil {
		return errNoPlace
	}
	if rival := l.rivalOf(g); rival != nil {
		rival.pipe.Send(relaywire.New(relaywire.Ping))
		g.spoke = true
	}
	l.waiting = append(l.waiting, g)
	return nil
}

// rivalOf returns the connection of the member whose ticket names the same
// player as that of g, a guest without a pass.
func (l *lobbyServer) rivalOf(g *guest) *client {
	if m := l.roster.findPlayer(g.player); m != nil && g.request.Pass == "" && l.roster.mayYield(m, g.identity) {
		return l.clients[m.ID]
	}
	return nil
}

// takeWelcome returns the guests to welcome now. One with a rival waits until
// that has answered or has failed to. A client that was killed closes nothing, so
// its connection looks alive for longer than its player takes to come back.
func (l *lobbyServer) takeWelcome(now time.Time) (welcome []*guest) {
	l.waiting = slices.DeleteFunc(l.waiting, func(g *guest) bool {
		if g.err != nil {
			return true
		}
		if rival := l.rivalOf(g); rival != nil && !rival.heard.After(g.arrived) {
			if now.Sub(g.arrived) > relaywire.Silence {
				rival.dismiss(errSilent)
				l.wake()
			}
			return false
		}
		welcome = append(welcome, g)
		return true
	})
	return welcome
}

// listen handles what the clients have sent, and notes those that have gone.
func (l *lobbyServer) listen(now time.Time) {
	for id, c := range l.clients {
		ended, left := c.listen(now, func(m relaywire.Message) { l.handle(c, m) })
		if !ended {
			continue
		}
		delete(l.clients, id)
		if m := l.roster.find(id); left {
			l.expel(id, errNoPlace)
		} else if m != nil {
			m.present = false
		}
		l.changed = true
	}
}

// expel removes a member from the room and from its match.
func (l *lobbyServer) expel(id string, why error) {
	l.roster.remove(id)
	l.changed = true
	l.guests.expel(id, why)
}

// expire frees the places of those who have been away for too long.
func (l *lobbyServer) expire(now time.Time) {
	for i := len(l.roster.Members) - 1; i >= 0; i-- {
		switch m := l.roster.Members[i]; {
		case m.present:
		case m.awaySince.IsZero() || l.roster.Phase == lobby.PhasePlaying:
			m.awaySince = now
		case now.Sub(m.awaySince) > l.awayLimit:
			l.expel(m.ID, errNoPlace)
		}
	}
}

func (l *lobbyServer) tellMembers(m relaywire.Message) {
	for _, member := range l.roster.Members {
		if c := l.clients[member.ID]; c != nil {
			c.pipe.Send(m)
		}
	}
}

// publish tells the members of any change to the roster, and reports whether there was one.
func (l *lobbyServer) publish() (changed bool) {
	if !l.changed {
		return false
	}
	r := l.roster
	if l.match.awaited() && r.lacksStarters() {
		l.callOff("a player left before the match began")
	}
	l.changed = false
	hostPeer, _ := l.match.hostPeer()
	snapshot := r.Rules.AddTo(relaywire.New(relaywire.Room, "room", l.code, "game", l.game, "phase", string(r.Phase),
		"round", strconv.Itoa(r.Round), "players", strconv.Itoa(r.Players), "seed", strconv.Itoa(int(r.Seed)),
		"problem", r.Problem, "host_peer", hostPeer, "served", strconv.FormatBool(l.served)))
	for _, team := range r.Teams {
		snapshot.Add("team", strconv.Itoa(team))
	}
	for _, m := range r.Members {
		snapshot.Add("member", relaywire.New("member", "id", m.ID, "name", m.Name, "player", m.Player, "seat", strconv.Itoa(m.Seat),
			"team", strconv.Itoa(m.Team), "ready", strconv.FormatBool(m.Ready), "rematch", strconv.FormatBool(m.WantsRematch),
			"host", strconv.FormatBool(m.ID == r.Host), "away", strconv.FormatBool(!m.present)).String())
	}
	l.tellMembers(snapshot)
	return true
}

func (l *lobbyServer) deserted() bool { return len(l.roster.Members) == 0 && len(l.clients) == 0 }

// listing returns the room's line in the public list, or nil if it has none.
func (l *lobbyServer) listing() *relaywire.Message {
	rules, players := l.roster.Rules, len(l.roster.players())
	if !rules.Public || l.roster.Phase != lobby.PhaseGathering || players >= rules.Seats {
		return nil
	}
	return new(relaywire.New("listing", "room", l.code, "game", l.game, "title", rules.Title,
		"players", strconv.Itoa(players), "seats", strconv.Itoa(rules.Seats), "tags", rules.Tags()))
}

// mayPlay holds a match to the lobby's members, and a peer to the round that it came for.
func (l *lobbyServer) mayPlay(g *guest) error {
	switch r := l.roster; {
	case r.find(g.id) == nil:
		return refuse("member", "room %s has a lobby, and its match is for those who are in it", l.code)
	case r.Phase == lobby.PhaseGathering && r.Round > 0:
		return r.whyGathering()
	case g.request.Kind == relaywire.Routed && g.request.Argument != "" && g.request.Argument != strconv.Itoa(r.Round):
		return errRematch
	case r.Phase != lobby.PhasePlaying:
		return refuse("phase", "room %s is not playing a match now", l.code)
	}
	return nil
}

// gather ends a round, with a problem unless it is for a rematch. The
// connections close before the match does, so that its peers get our reason,
// which has a code, and not the match's.
func (l *lobbyServer) gather(problem string) {
	l.roster.gather(problem)
	l.changed = true
	l.guests.closeIf(l.roster.whyGathering(), func(g *guest) bool { return !g.wantsLobby() })
	l.match.close(l.roster.whyGathering())
	l.wake()
}

// callOff ends a round whose match cannot begin.
func (l *lobbyServer) callOff(problem string) {
	problem = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, problem)
	l.gather(strings.ToValidUTF8(problem[:min(len(problem), relaywire.MaxLineBytes)], ""))
	l.log.Info("round called off", "round", l.roster.Round)
}

// finishRound notes that the round's match is over.
func (l *lobbyServer) finishRound() {
	if l.roster.Phase == lobby.PhasePlaying {
		l.roster.Phase, l.changed = lobby.PhaseFinished, true
		l.wake()
	}
}
