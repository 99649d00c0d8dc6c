package player

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
)

const (
	listTimeout = 10 * time.Second

	// goodbyeTime lets a goodbye to other peers pass the relay, before leaving the room closes its way.
	goodbyeTime = 250 * time.Millisecond
)

// A lobbyRequest is one press of a button in the lobby.
type lobbyRequest struct {
	Do       string
	Text     string // a code, a line of chat or a member's ID
	Name     string
	Token    string // with which this browser has been in the room before
	Ready    bool
	Spectate bool
	Team     int
	ToTeam   bool
	Rules    lobby.Rules
}

// A lobbyView is all that the lobby shows. Its twin is in lobby/lobby.js.
type lobbyView struct {
	Game               string
	MinSeats, MaxSeats int
	Settings           []lockstep.Setting

	Rooms   []lobby.Listing
	Listed  bool
	Joining bool
	Room    *lobby.Room
	Token   string
	Problem string

	Reconnecting bool

	// Lines holds the chat since the last view, and Unsent our own lines that are on their way.
	Lines  []lobby.Event
	Unsent []string
}

// A lobbyStay is a page's stay at a relay: in the list of rooms, in a room, or in
// that room's match.
type lobbyStay struct {
	*visit
	dialer transport.Dialer
	relay  invite.Invite
	asked  *start

	client *lobby.Client
	code   string // that the client asked for
	token  string // that the page had for it
	played int    // the last round that was joined

	calledOff int    // the last round whose problem was shown
	badRules  string // why the settings in the host's form are not the room's

	lists     chan listing
	reached   bool  // the relay has answered at some time
	listError error // of the latest list

	view lobbyView
	sent []byte // the last view, as JSON
}

type listing struct {
	rooms []lobby.Listing
	err   error
}

func (v *visit) stayInLobby(dialer transport.Dialer, relay invite.Invite, asked *start) error {
	code := relay.Room
	relay.Game, relay.Room = v.game.Name, ""
	l := &lobbyStay{visit: v, dialer: dialer, relay: relay, asked: asked}
	l.view = lobbyView{
		Game: v.game.Name, Settings: offeredSettings(v.game.Settings),
		MinSeats: max(v.game.MinSeats, 1), MaxSeats: lockstep.MaxSeats,
	}
	if v.game.MaxSeats > 0 {
		l.view.MaxSeats = v.game.MaxSeats
	}
	defer l.leave()
	if code != "" {
		l.join(code, asked.Token)
	}
	for {
		if refusal := l.refresh(); hasOnlyAMatch(refusal) {
			asked.Token = ""
			if seatToken, wasSeated := strings.CutPrefix(l.token, seatPrefix); wasSeated {
				asked.Token = seatToken
			}
			relay.Room = l.code
			return v.playRoom(dialer, relay, asked, errors.Is(refusal, lobby.ErrPeerToPeer))
		}
		if l.listError != nil && !l.reached && l.client == nil {
			return l.listError // the invite leads nowhere
		}
		if room := l.view.Room; room != nil && room.Phase == lobby.PhasePlaying && room.Round != l.played {
			if gone, err := l.playRound(*room); gone {
				return err
			}
			continue
		}
		select {
		case <-v.ctx.Done():
			return nil
		case <-v.wake:
		case text, open := <-v.link.Messages():
			if !open {
				return nil
			}
			m, err := page.Decode[message](text)
			if err != nil {
				return err
			}
			if m.Lobby != nil {
				l.handle(m.Lobby)
			}
		}
	}
}

// offeredSettings leaves out those that name a file. The values come from the
// room's host, who must not choose what this machine opens.
func offeredSettings(all []lockstep.Setting) (offered []lockstep.Setting) {
	for _, setting := range all {
		if !setting.File {
			offered = append(offered, setting)
		}
	}
	return offered
}

func (l *lobbyStay) join(code, token string) {
	room := l.relay
	room.Room = strings.TrimSpace(code)
	options := l.memberOptions()
	if !strings.HasPrefix(token, seatPrefix) {
		options.Token = token
	}
	l.code, l.token, l.client = room.Room, token, lobby.Join(l.dialer, room.String(), options)
}

func (l *lobbyStay) memberOptions() lobby.Options {
	return lobby.Options{Name: l.asked.Name, Spectate: l.asked.Spectate, Wake: l.wakeUp}
}

func (l *lobbyStay) leave() {
	if l.client != nil {
		l.client.Leave()
	}
	l.client, l.played, l.calledOff, l.badRules = nil, 0, 0, ""
}

func (l *lobbyStay) handle(r *lobbyRequest) {
	if r.Do == "list" {
		l.list()
		return
	}
	l.view.Problem = ""
	switch r.Do {
	case "create", "join", "quick":
		l.leave()
		l.asked.Name, l.asked.Spectate = r.Name, r.Spectate
		switch r.Do {
		case "create":
			l.token, l.client = "", lobby.Create(l.dialer, l.relay.String(), r.Rules, l.memberOptions())
		case "quick":
			l.token, l.client = "", lobby.Quick(l.dialer, l.relay.String(), r.Rules, l.memberOptions())
		default:
			l.join(r.Text, r.Token)
		}
	case "leave":
		l.leave()
	default:
		if l.client != nil {
			l.handleInRoom(r)
		}
	}
	l.view.Problem = cmp.Or(l.view.Problem, l.badRules)
	if l.view.Problem != "" {
		l.sent = nil // so that the page puts back what was refused, even for the same reason as before
	}
}

func (l *lobbyStay) handleInRoom(r *lobbyRequest) {
	switch r.Do {
	case "name":
		l.client.SetName(r.Name)
	case "ready":
		l.client.SetReady(r.Ready)
	case "say":
		if r.ToTeam {
			l.client.SayToTeam(r.Text)
		} else {
			l.client.Say(r.Text)
		}
	case "team":
		l.client.SetTeam(r.Team)
	case "kick":
		l.client.Kick(r.Text)
	case "rematch":
		l.client.Rematch()
	case "rules":
		r.Rules.PeerToPeer = l.client.Room().Rules.PeerToPeer // the page does not offer it
		// The relay cannot judge a game's settings, so a bad one stops here.
		match := l.game.RoomMatch(l.game.Defaults.Match, r.Rules.Seats, r.Rules.Settings)
		match.Players = l.view.MinSeats
		if _, err := core.NewSetup(l.game, match); err != nil {
			l.badRules = err.Error()
		} else {
			l.badRules = ""
			l.client.SetRules(r.Rules)
		}
	case "start":
		if players := playersIn(l.client.Room()); players < l.view.MinSeats {
			l.view.Problem = fmt.Sprintf("%s needs %d players, and the room has %d", l.game.Name, l.view.MinSeats, players)
		} else if l.badRules == "" {
			l.client.Start()
		}
	}
}

func playersIn(room lobby.Room) (players int) {
	for _, member := range room.Members {
		if member.Seat >= 0 {
			players++
		}
	}
	return players
}

// list asks for the public rooms, unless it is asking already.
func (l *lobbyStay) list() {
	if l.lists != nil {
		return
	}
	lists := make(chan listing, 1)
	l.lists = lists
	go func() {
		ctx, cancel := context.WithTimeout(l.ctx, listTimeout)
		defer cancel()
		rooms, err := lobby.List(ctx, l.dialer, l.relay.String())
		lists <- listing{rooms, err}
		l.wakeUp()
	}()
}

// refresh brings the view up to date, and sends it if it has changed. It
// returns the error that has just put the page out of its room, if any.
func (l *lobbyStay) refresh() (refusal error) {
	l.takeList()
	refusal = l.takeRefusal()
	if hasOnlyAMatch(refusal) {
		return refusal
	}
	v := &l.view
	v.Room, v.Token, v.Lines, v.Unsent, v.Joining, v.Reconnecting = nil, "", nil, nil, l.client != nil, false
	if l.client != nil {
		l.showRoom()
	}
	if text := page.AppendJSON(nil, struct{ Lobby lobbyView }{*v}); len(v.Lines) > 0 || !bytes.Equal(text, l.sent) {
		l.link.SendText(text)
		l.sent = text
	}
	return refusal
}

// takeList shows the public rooms, if they have come. Its own problem never hides another.
func (l *lobbyStay) takeList() {
	select {
	case found := <-l.lists:
		v := &l.view
		if l.listError != nil && v.Problem == l.listError.Error() {
			v.Problem = ""
		}
		l.lists, l.listError, v.Rooms, v.Listed = nil, found.err, found.rooms, found.err == nil
		l.reached = l.reached || found.err == nil || errors.Is(found.err, lobby.ErrTicket)
		if found.err != nil && l.client == nil {
			v.Problem = cmp.Or(v.Problem, found.err.Error())
		}
	default:
	}
}

// takeRefusal lets go of a client that has failed, and returns why it did.
func (l *lobbyStay) takeRefusal() error {
	failed := l.client
	if failed == nil || failed.Err() == nil {
		return nil
	}
	l.leave()
	err, wasIn := failed.Err(), failed.Room().Code != ""
	if errors.Is(err, lobby.ErrToken) && !wasIn && l.token != "" {
		l.join(l.code, "") // the old place is gone, but there may be a new one
		return nil
	}
	l.view.Problem = err.Error()
	if wasIn && !turnedAway(err) {
		l.view.Problem = "the connection to the room was lost: " + err.Error()
	}
	if unsent := failed.Unsent(); len(unsent) > 0 {
		l.view.Problem += "\nNot sent: " + strings.Join(unsent, "\nNot sent: ")
	}
	return err
}

func (l *lobbyStay) showRoom() {
	v := &l.view
	if room := l.client.Room(); room.Code != "" {
		v.Room, v.Token, v.Joining, l.reached = &room, l.client.Token(), false, true
		v.Reconnecting, v.Unsent = l.client.Reconnecting(), l.client.Unsent()
		if room.Problem != "" && room.Round != l.calledOff {
			v.Problem, l.calledOff = room.Problem, room.Round
		}
	}
	for event := range l.client.Events() {
		switch {
		case event.Kind != lobby.EventDenied:
			v.Lines = append(v.Lines, event)
		case event.Request == lobby.RequestSetRules:
			v.Problem, l.badRules = event.Err.Error(), event.Err.Error()
		default:
			v.Problem = event.Err.Error()
		}
	}
}

// playRound plays the room's match until it ends or the room moves on.
func (l *lobbyStay) playRound(room lobby.Room) (gone bool, err error) {
	l.played, l.view.Problem = room.Round, ""
	options := l.options(l.asked)
	options.Token = "" // the lobby's stands for it
	var node PeerNode
	if room.Rules.PeerToPeer {
		node, err = l.joinPeers(l.dialer, l.client.MatchInvite(), l.asked)
		if err != nil {
			l.view.Problem = err.Error()
			l.client.CallOff(l.view.Problem)
			return false, nil
		}
		defer node.Close()
		options.Dialer = node
	}
	peer, err := lobby.PlayAny(l.game, l.client, options)
	if err != nil {
		l.view.Problem = err.Error()
		return false, nil
	}
	defer peer.Close()

	screen := NewScreen(l.game, peer, l.link)
	client, leaving := l.client, false
	screen.node = node
	screen.onLobby = func(r *lobbyRequest) {
		leaving = leaving || r.Do == "leave"
		if !leaving {
			l.handle(r)
		}
	}
	err = l.play(screen, func() bool {
		_ = l.refresh() // the view shows it
		now := l.view.Room
		return !leaving && l.client == client && now != nil && now.Round == room.Round && now.Phase != lobby.PhaseGathering
	})
	if leaving {
		peer.Close()
		if node != nil {
			time.Sleep(goodbyeTime)
		}
		l.leave()
	} else if peer.Err() != nil && !errors.Is(peer.Err(), lobby.ErrRematch) && l.client != nil {
		l.view.Problem = peer.Err().Error()
	}
	return screen.gone || l.ctx.Err() != nil, err
}
