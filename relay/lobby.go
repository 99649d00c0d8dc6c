package relay

import (
	"errors"
	"strconv"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
)

var (
	errNoPlace  = refuse("pass", "this place in the room has been given up")
	errDeserted = errors.New("everyone left")
)

// enterLobby welcomes a guest, who becomes a member with its first message.
func (r *room) enterLobby(g *guest) error {
	if r.Lobby == nil && r.PeerToPeer {
		return refuse("peer_to_peer", "room %s has no lobby; join its match as a mesh", r.code)
	}
	if r.Lobby == nil {
		return refuse("no_lobby", "room %s has no lobby; join its match directly", r.code)
	}
	if g.request.Pass != "" && r.Lobby.find(g.id) == nil {
		return errNoPlace
	}
	if rival := r.rivalOf(g); rival != nil {
		rival.pipe.Send(relaywire.New(relaywire.Ping))
		g.spoke, r.claimants = true, append(r.claimants, g)
		return nil
	}
	r.addTalker(r.members, g, r.welcome(g))
	return nil
}

func (r *room) updateLobby() {
	for id, t := range r.members {
		ended, left := t.listen(r.now, func(m relaywire.Message) { r.handleLobby(t, m) })
		if !ended {
			continue
		}
		delete(r.members, id)
		if m := r.Lobby.find(id); left {
			r.expel(id, errNoPlace)
		} else if m != nil {
			m.present = false
		}
		r.rosterChanged = true
	}
	r.updateClaimants()
	if !r.rosterChanged {
		return
	}
	if r.awaitsMatch() && r.Lobby.lacksStarters() {
		r.callOff("a player left before the match began")
	}
	r.publishRoster()
}

func (r *room) handleLobby(t *talker, m relaywire.Message) {
	if m.Kind == relaywire.Enter {
		if err := r.seat(t, m); err != nil {
			t.dismiss(err)
		}
		return
	}
	from := r.Lobby.find(t.id)
	if from == nil {
		t.dismiss(errNoPlace)
	} else if err := r.grant(from, m); err != nil {
		denial := relaywire.New(relaywire.Denied, "request", m.Kind[:min(len(m.Kind), maxNameBytes)], "text", err.Error())
		if refused, ok := errors.AsType[*transport.RefusedError](err); ok {
			denial.Set("code", refused.Code)
		}
		t.pipe.Send(denial)
	}
}

func (r *room) seat(t *talker, m relaywire.Message) (err error) {
	entered := r.Lobby.find(t.id)
	if entered == nil {
		if len(r.Lobby.Members) == 0 && t.request.Kind == relaywire.Create {
			if err := r.setRules(m.Rules()); err != nil {
				return err
			}
		}
		former := r.Lobby.findPlayer(t.player)
		entered, err = r.Lobby.add(t.identity, m.Get("client"), m.Get("name"), m.Bool("spectate"))
		if err != nil {
			return err
		}
		if former != nil {
			r.expel(former.ID, errNoPlace)
		}
	}
	entered.present, entered.awaySince, r.rosterChanged = true, time.Time{}, true
	return nil
}

// grant carries out a member's request, or says why not.
func (r *room) grant(from *member, m relaywire.Message) (err error) {
	switch m.Kind {
	case relaywire.Chat:
		if err := checkText("the line", m.Get("text"), relaywire.MaxLineBytes); err != nil {
			return err
		}
		r.tellMembers(relaywire.New(relaywire.Chat, "id", from.ID, "name", from.Name, "text", m.Get("text")))
		return nil
	case relaywire.CallOff:
		r.excuse(from, m)
		return nil
	case relaywire.Rename:
		err = checkText("the name", m.Get("name"), maxNameBytes)
		if err == nil {
			from.Name = m.Get("name")
		}
	case relaywire.Ready:
		from.Ready = m.Bool("ready")
	case relaywire.Rematch:
		err = r.rematch(from)
	case relaywire.SetRules, relaywire.Kick, relaywire.Start:
		if from.ID != r.Lobby.Host {
			return lobby.ErrNotHost
		}
		err = r.obeyHost(m)
	default:
		return refuse("request", "this relay does not know that request")
	}
	r.rosterChanged = r.rosterChanged || err == nil
	return err
}

func (r *room) obeyHost(m relaywire.Message) (err error) {
	switch m.Kind {
	case relaywire.SetRules:
		err = r.setRules(m.Rules())
	case relaywire.Kick:
		err = r.kick(m.Get("id"))
	case relaywire.Start:
		err = r.Lobby.start()
		if err == nil {
			r.Resume, r.Handover = false, nil
			r.PeerToPeer, r.HostPeer = r.Lobby.Rules.PeerToPeer, r.Lobby.hostPeer()
		}
	}
	return err
}

func (r *room) setRules(rules relaywire.Rules) error {
	if rules.PeerToPeer && r.service.options.NewMatch != nil {
		return errOwnMatches
	}
	return r.Lobby.setRules(rules)
}

// expel removes a member and closes every connection that it has to the room.
func (r *room) expel(id string, why error) {
	r.Lobby.remove(id)
	r.rosterChanged = true
	for _, g := range r.guests {
		if g.id == id {
			g.Close(closeReason(why))
		}
	}
}

// expireMembers frees the places of those who have been away for too long.
func (r *room) expireMembers() {
	if r.Lobby == nil {
		return
	}
	for i := len(r.Lobby.Members) - 1; i >= 0; i-- {
		switch m := r.Lobby.Members[i]; {
		case m.present:
		case m.awaySince.IsZero() || r.Lobby.Phase == lobby.PhasePlaying:
			m.awaySince = r.now
		case r.now.Sub(m.awaySince) > r.service.limits.Empty:
			r.expel(m.ID, errNoPlace)
		}
	}
}

func (r *room) tellMembers(m relaywire.Message) {
	for _, member := range r.Lobby.Members {
		if t := r.members[member.ID]; t != nil {
			t.pipe.Send(m)
		}
	}
}

// publishRoster tells the members, the list and the directory of a change.
func (r *room) publishRoster() {
	l := r.Lobby
	r.rosterChanged, r.lease.dirty = false, true
	if len(l.Members) == 0 && len(r.members) == 0 && r.end == nil {
		r.end = errDeserted
	}
	snapshot := l.Rules.AddTo(relaywire.New(relaywire.Room, "room", r.code, "game", r.Game, "phase", string(l.Phase),
		"round", strconv.Itoa(l.Round), "players", strconv.Itoa(l.Players), "seed", strconv.Itoa(int(l.Seed)),
		"problem", l.Problem, "host_peer", r.HostPeer, "served", strconv.FormatBool(r.service.options.NewMatch != nil)))
	for _, m := range l.Members {
		snapshot.Add("member", relaywire.New("member", "id", m.ID, "name", m.Name, "player", m.Player, "seat", strconv.Itoa(m.Seat),
			"ready", strconv.FormatBool(m.Ready), "rematch", strconv.FormatBool(m.WantsRematch),
			"host", strconv.FormatBool(m.ID == l.Host), "away", strconv.FormatBool(!m.present)).String())
	}
	r.tellMembers(snapshot)

	var listing *relaywire.Message
	if players := len(l.players()); l.Rules.Public && l.Phase == lobby.PhaseGathering && players < l.Rules.Seats {
		listing = new(relaywire.New("listing", "room", r.code, "game", r.Game, "title", l.Rules.Title,
			"players", strconv.Itoa(players), "seats", strconv.Itoa(l.Rules.Seats)))
	}
	r.listing.Store(listing)
}
