//go:build cgo

package capi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/webrtc"
)

const listTimeout = 10 * time.Second

// A lobbyVisit is the role of a stay at a relay: outside any room, in one, or in its match.
type lobbyVisit struct {
	plan   matchPlan
	dialer transport.DialCloser
	relay  invite.Invite

	client *lobby.Client // nil outside a room
	room   lobby.Room
	match  *match // of the room's latest round, once that is joined
	round  int
	left   error // why the client is no longer in its room

	rooms   []lobby.Listing
	listing chan roomList // while one is awaited
}

type roomList struct {
	rooms []lobby.Listing
	err   error
}

func openLobby(plan matchPlan) (*lobbyVisit, error) {
	if plan.network != nil {
		return nil, badArgument(`a lobby cannot use the option "transport"`)
	}
	target, err := plan.target()
	if err != nil {
		return nil, err
	}
	v := &lobbyVisit{plan: plan, relay: target}
	v.relay.Room = ""
	v.dialer = auto.Dialer(v.relay.String())
	if target.Room != "" {
		v.enter(target.Room)
	}
	return v, nil
}

func (v *lobbyVisit) member() lobby.Options {
	own := &v.plan.chosen.Peer
	return lobby.Options{Name: own.Name, Spectate: own.Spectate, Token: own.Token, Identity: own.Identity}
}

func (v *lobbyVisit) enter(code string) {
	room := v.relay
	room.Room = strings.TrimSpace(code)
	v.client, v.left = lobby.Join(v.plan.worsen(v.dialer), room.String(), v.member()), nil
}

func (v *lobbyVisit) peer() *core.Peer {
	if v.match == nil {
		return nil
	}
	return v.match.peer()
}

func (v *lobbyVisit) deny(err error) {
	v.plan.events.add(core.Event{Kind: eventRoomDenied, Seat: lockstep.NoSeat, Err: err}, "")
}

func (v *lobbyVisit) announce() {
	v.plan.events.add(core.Event{Kind: eventRoom, Seat: lockstep.NoSeat}, "")
}

func (v *lobbyVisit) update(now time.Time) error {
	select {
	case list := <-v.listing:
		v.listing, v.rooms = nil, list.rooms
		if list.err != nil {
			v.deny(list.err)
		}
		v.announce()
	default:
	}
	if v.client != nil {
		if err := v.followRoom(); err != nil {
			return err
		}
	}
	if v.match != nil {
		return v.match.update(now)
	}
	return nil
}

func (v *lobbyVisit) followRoom() error {
	for e := range v.client.Events() {
		if e.Kind == lobby.EventDenied {
			v.deny(e.Err)
		} else {
			v.plan.events.add(core.Event{Kind: eventRoomChat, Seat: lockstep.NoSeat, Text: e.Text, ToTeam: e.ToTeam}, e.Name)
		}
	}
	if err := v.client.Err(); err != nil {
		v.left = err
		v.deny(err)
		return v.exit()
	}
	if room := v.client.Room(); !reflect.DeepEqual(room, v.room) {
		v.room = room
		v.announce()
	}
	if v.room.Phase == lobby.PhaseGathering || v.room.Round != v.round {
		if err := v.closeMatch(); err != nil {
			return err
		}
	}
	if v.room.Phase == lobby.PhasePlaying && v.room.Round != v.round {
		v.round = v.room.Round
		var err error
		v.match, err = v.plan.start(v.playRound)
		if err != nil {
			v.client.CallOff(err.Error())
			v.deny(err)
		}
	}
	return nil
}

func (v *lobbyVisit) playRound(m *match) error {
	m.options.Token = "" // the lobby's stands for it
	client := v.client
	play := func(*webrtc.Node) error { return m.adopt(lobby.PlayAny(m.game, client, m.options)) }
	if !v.room.Rules.PeerToPeer {
		return play(nil)
	}
	m.meetPeers(v.dialer, client.MatchInvite(), play)
	return nil
}

func (v *lobbyVisit) closeMatch() error {
	m := v.match
	if m == nil {
		return nil
	}
	v.match = nil
	return m.close()
}

func (v *lobbyVisit) exit() error {
	err := v.closeMatch()
	if v.client != nil {
		v.client.Leave()
		v.announce()
	}
	v.client, v.room, v.round, v.plan.chosen.Peer.Token = nil, lobby.Room{}, 0, ""
	return err
}

func (v *lobbyVisit) do(action, text string) error {
	switch action {
	case "list":
		v.list()
		return nil
	case "exit":
		return v.exit()
	case "enter":
		err := v.exit()
		v.enter(text)
		return err
	case "create", "quick":
		rules, err := readRules(text)
		if err != nil {
			return err
		}
		err = v.exit()
		enter := lobby.Create
		if action == "quick" {
			enter = lobby.Quick
		}
		v.client, v.left = enter(v.plan.worsen(v.dialer), v.relay.String(), rules, v.member()), nil
		return err
	case "name":
		v.plan.chosen.Peer.Name = text
		if v.client != nil {
			v.client.SetName(text)
		}
		return nil
	}
	if v.client == nil {
		return outOfOrder(`%q is no action outside a room; "create" or "enter" one first`, action)
	}
	return v.doInRoom(action, text)
}

func (v *lobbyVisit) doInRoom(action, text string) error {
	switch action {
	case "ready":
		ready, err := strconv.ParseBool(text)
		if err != nil {
			return badArgument("ready: %q is not true or false", text)
		}
		v.client.SetReady(ready)
	case "rules":
		rules, err := readRules(text)
		if err != nil {
			return err
		}
		v.client.SetRules(rules)
	case "say":
		v.client.Say(text)
	case "team_say":
		v.client.SayToTeam(text)
	case "team":
		team, err := strconv.Atoi(text)
		if err != nil {
			return badArgument("team: %q is not a whole number", text)
		}
		v.client.SetTeam(team)
	case "kick":
		v.client.Kick(text)
	case "start":
		v.client.Start()
	case "rematch":
		v.client.Rematch()
	default:
		if v.match == nil {
			return outOfOrder("%q is no action of a room that has no match", action)
		}
		return v.match.do(action, text)
	}
	return nil
}

func readRules(text string) (rules lobby.Rules, err error) {
	decoder := json.NewDecoder(strings.NewReader(cmp.Or(text, "{}")))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&rules); err != nil {
		return rules, badArgument("the rules: %w", err)
	}
	return rules, nil
}

// list asks for the public rooms, unless it is asking already.
func (v *lobbyVisit) list() {
	if v.listing != nil {
		return
	}
	listing := make(chan roomList, 1)
	v.listing = listing
	go func() {
		ctx, cancel := context.WithTimeout(v.plan.ctx, listTimeout)
		defer cancel()
		rooms, err := lobby.List(ctx, v.dialer, v.relay.String())
		listing <- roomList{rooms, err}
	}()
}

func (v *lobbyVisit) show() status {
	switch {
	case v.match != nil:
		return v.match.show()
	case v.room.Code != "":
		return status{phase: lockstep.PhaseGathering, idle: waitingIdle}
	}
	return status{idle: waitingIdle}
}

func (v *lobbyVisit) describe(i *info) {
	if v.match != nil {
		v.match.describe(i)
	} else {
		i.describeSetup(core.Setup{}, v.plan.game)
	}
	shared := v.relay
	shared.Room, shared.Ticket = v.room.Code, ""
	i.Room, i.Rooms, i.Invite, i.Token = v.room, v.rooms, shared.String(), ""
	if v.client != nil {
		i.Token = v.client.Token()
	}
	if v.left != nil {
		i.Error = v.left.Error()
	}
}

func (v *lobbyVisit) close() error { return errors.Join(v.exit(), v.dialer.Close()) }
