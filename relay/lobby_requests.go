package relay

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
)

// A lobby's host may be no more than the first to arrive. So once the match has begun, it cannot
// use the lobby to remove a player or to end the match, unless the match grants it that.

var (
	errPlaying = refuse("phase", "that member is playing the match; the players can vote to kick it")
	errRematch = refuse("rematch", "the host called for a rematch")
)

func (l *lobbyServer) handle(c *client, m relaywire.Message) {
	if m.Kind == relaywire.Enter {
		if err := l.seat(c, m); err != nil {
			c.dismiss(err)
		}
		return
	}
	from := l.roster.find(c.id)
	if from == nil {
		c.dismiss(errNoPlace)
	} else if err := l.grant(from, m); err != nil {
		denial := relaywire.New(relaywire.Denied, "request", m.Kind[:min(len(m.Kind), maxNameBytes)], "text", err.Error())
		if refused, ok := errors.AsType[*transport.RefusedError](err); ok {
			denial.Set("code", refused.Code)
		}
		if m.Kind == relaywire.Chat {
			denial.Set("line", m.Get("line")[:min(len(m.Get("line")), maxNameBytes)])
		}
		c.pipe.Send(denial)
	}
}

func (l *lobbyServer) seat(c *client, m relaywire.Message) (err error) {
	entered := l.roster.find(c.id)
	if entered == nil {
		if len(l.roster.Members) == 0 && c.request.Kind == relaywire.Create {
			if err := l.setRules(m.Rules()); err != nil {
				return err
			}
		}
		if m.Bool("quick") && !l.roster.suits(m.Rules()) {
			return errUnfit
		}
		former := l.roster.findPlayer(c.player)
		entered, err = l.roster.add(c.identity, m.Get("client"), m.Get("name"), m.Bool("spectate"))
		if err != nil {
			return err
		}
		if former != nil {
			// Its seat in the match is kept, for the newcomer.
			l.guests.closeIf(errNoPlace, func(g *guest) bool { return g.id == former.ID })
		}
	}
	entered.present, entered.awaySince, l.changed = true, time.Time{}, true
	return nil
}

// grant carries out a member's request, or says why not.
func (l *lobbyServer) grant(from *member, m relaywire.Message) (err error) {
	switch m.Kind {
	case relaywire.Chat:
		return l.say(from, m.Get("text"), m.Get("line"), m.Bool("team"))
	case relaywire.CallOff:
		if l.roundNeeds(from) && m.Int("round") == l.roster.Round {
			l.callOff(from.title() + " could not join the match: " + cmp.Or(m.Get("text"), "no reason was given"))
		}
		return nil
	case relaywire.Rename:
		err = checkText("the name", m.Get("name"), maxNameBytes)
		if err == nil {
			from.Name = m.Get("name")
		}
	case relaywire.Ready:
		from.Ready = m.Bool("ready")
	case relaywire.SetTeam:
		err = l.roster.setTeam(from, m.Int("team"))
	case relaywire.Rematch:
		err = l.rematch(from)
	case relaywire.SetRules, relaywire.Kick, relaywire.Start:
		if from.ID != l.roster.Host {
			return lobby.ErrNotHost
		}
		err = l.obeyHost(m)
	default:
		return refuse("request", "this relay does not know that request")
	}
	l.changed = l.changed || err == nil
	return err
}

// say passes on a line of chat. A client that reconnects sends again the lines whose
// echo it has missed, so a label that has been seen before gets only the echo.
func (l *lobbyServer) say(from *member, text, label string, toTeam bool) error {
	if err := cmp.Or(checkText("the line", text, relaywire.MaxLineBytes), checkText("the line's label", label, maxNameBytes)); err != nil {
		return err
	}
	line := relaywire.New(relaywire.Chat, "id", from.ID, "name", from.Name, "text", text, "line", label, "team", strconv.FormatBool(toTeam))
	if label != "" && slices.Contains(from.said, label) {
		l.clients[from.ID].pipe.Send(line)
		return nil
	}
	from.said = append(from.said[max(0, len(from.said)+1-relaywire.MaxUnechoedLines):], label)
	for _, m := range l.roster.Members {
		if c := l.clients[m.ID]; c != nil && (!toTeam || m == from || m.Team == from.Team && m.Team != lockstep.NoTeam) {
			c.pipe.Send(line)
		}
	}
	return nil
}

func (l *lobbyServer) obeyHost(m relaywire.Message) error {
	switch m.Kind {
	case relaywire.SetRules:
		return l.setRules(m.Rules())
	case relaywire.Kick:
		return l.kick(m.Get("id"))
	}
	if err := l.roster.start(); err != nil {
		return err
	}
	l.match.prepare(l.roster.Rules.PeerToPeer, l.roster.hostPeer())
	return nil
}

func (l *lobbyServer) setRules(rules relaywire.Rules) error {
	if rules.PeerToPeer && l.served {
		return errOwnMatches
	}
	return l.roster.setRules(rules)
}

// roundNeeds reports whether the round's match cannot begin without a member.
func (l *lobbyServer) roundNeeds(m *member) bool {
	if hostPeer, peerToPeer := l.match.hostPeer(); peerToPeer {
		return l.roster.Phase == lobby.PhasePlaying && m.ID == hostPeer
	}
	return l.match.awaited() && (m.ID == l.roster.Host || l.roster.starts(m))
}

func (l *lobbyServer) kick(id string) error {
	if slices.Contains(l.match.protected(), l.roster.find(id)) {
		return errPlaying
	}
	err := l.roster.kick(id)
	if err == nil {
		l.expel(id, errKicked)
	}
	return err
}

// rematch gathers the room at the host's word or, during play, once every player has asked.
func (l *lobbyServer) rematch(from *member) error {
	players := l.match.protected()
	switch {
	case slices.Contains(players, from):
		from.WantsRematch = true
	case from.ID != l.roster.Host:
		return lobby.ErrNotHost
	case l.roster.Phase == lobby.PhaseGathering:
		return refuse("phase", "no match has started")
	case len(players) > 0:
		return refuse("phase", "the match is being played, and only its players can end it")
	}
	if !slices.ContainsFunc(players, func(m *member) bool { return !m.WantsRematch }) {
		l.gather("")
	}
	return nil
}
