package player

import (
	"bytes"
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

const listTimeout = 10 * time.Second

// A lobbyRequest is one press of a button in the lobby.
type lobbyRequest struct {
	Do       string
	Text     string // a code, a line of chat or a member's ID
	Name     string
	Ready    bool
	Spectate bool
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

	// Lines holds the chat since the last view.
	Lines []lobby.Event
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
	played int    // the last round that was joined
	lists  chan listing

	calledOff int // the last round whose problem was shown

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
	seatToken, wasSeated := strings.CutPrefix(asked.Token, seatPrefix)
	if wasSeated {
		asked.Token = ""
	}
	if code != "" {
		l.join(code)
	}
	for {
		if refusal := l.refresh(); hasOnlyAMatch(refusal) {
			if wasSeated && l.code == code {
				asked.Token = seatToken
			}
			relay.Room = l.code
			return v.playRoom(dialer, relay, asked, errors.Is(refusal, lobby.ErrPeerToPeer))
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

func (l *lobbyStay) join(code string) {
	room := l.relay
	room.Room = strings.TrimSpace(code)
	l.code, l.client = room.Room, lobby.Join(l.dialer, room.String(), l.memberOptions())
}

func (l *lobbyStay) memberOptions() lobby.Options {
	return lobby.Options{Name: l.asked.Name, Spectate: l.asked.Spectate, Token: l.asked.Token, Wake: l.wakeUp}
}

func (l *lobbyStay) leave() {
	if l.client != nil {
		l.client.Leave()
	}
	l.client, l.played, l.calledOff, l.asked.Token = nil, 0, 0, ""
}

func (l *lobbyStay) handle(r *lobbyRequest) {
	if r.Do == "list" {
		l.list()
		return
	}
	l.view.Problem = ""
	switch r.Do {
	case "create", "join":
		l.leave()
		l.asked.Name, l.asked.Spectate = r.Name, r.Spectate
		if r.Do == "create" {
			l.client = lobby.Create(l.dialer, l.relay.String(), r.Rules, l.memberOptions())
		} else {
			l.join(r.Text)
		}
	case "leave":
		l.leave()
	default:
		if l.client != nil {
			l.handleInRoom(r)
		}
	}
}

func (l *lobbyStay) handleInRoom(r *lobbyRequest) {
	switch r.Do {
	case "name":
		l.client.SetName(r.Name)
	case "ready":
		l.client.SetReady(r.Ready)
	case "say":
		l.client.Say(r.Text)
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
			l.view.Problem = err.Error()
		} else {
			l.client.SetRules(r.Rules)
		}
	case "start":
		if players := playersIn(l.client.Room()); players < l.view.MinSeats {
			l.view.Problem = fmt.Sprintf("%s needs %d players, and the room has %d", l.game.Name, l.view.MinSeats, players)
		} else {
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
	v := &l.view
	select {
	case found := <-l.lists:
		l.lists, v.Rooms, v.Listed = nil, found.rooms, true
		if found.err != nil {
			v.Problem = found.err.Error()
		}
	default:
	}
	if l.client != nil && l.client.Err() != nil {
		refusal = l.client.Err()
		l.leave()
		if hasOnlyAMatch(refusal) {
			return refusal
		}
		v.Problem = refusal.Error()
	}
	v.Room, v.Token, v.Lines, v.Joining = nil, "", nil, l.client != nil
	if l.client != nil {
		if room := l.client.Room(); room.Code != "" {
			v.Room, v.Token, v.Joining = &room, l.client.Token(), false
			if room.Problem != "" && room.Round != l.calledOff {
				v.Problem, l.calledOff = room.Problem, room.Round
			}
		}
		for event := range l.client.Events() {
			if event.Kind == lobby.EventDenied {
				v.Problem = event.Err.Error()
			} else {
				v.Lines = append(v.Lines, event)
			}
		}
	}
	if text := page.AppendJSON(nil, struct{ Lobby lobbyView }{*v}); len(v.Lines) > 0 || !bytes.Equal(text, l.sent) {
		l.link.SendText(text)
		l.sent = text
	}
	return refusal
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
	screen.onLobby, screen.node = l.handle, node
	client := l.client
	err = l.play(screen, func() bool {
		_ = l.refresh() // the view shows it
		now := l.view.Room
		return l.client == client && now != nil && now.Round == room.Round && now.Phase != lobby.PhaseGathering
	})
	if peer.Err() != nil && !errors.Is(peer.Err(), lobby.ErrRematch) {
		l.view.Problem = peer.Err().Error()
	}
	return screen.gone || l.ctx.Err() != nil, err
}
