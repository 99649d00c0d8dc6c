package player

import (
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

// pollInterval is the longest that a visit sleeps, and so how soon it sees a message.
const pollInterval = 8 * time.Millisecond

// A Dial function returns a dialer for an invite. The transport's name comes
// from the page, and is usually empty.
type Dial func(invite, transportName string) (transport.DialCloser, error)

// A start is the message with which a page says what to play.
type start struct {
	// Invite is empty for offline play against bots.
	Invite string

	// Host, if set, replaces the invite's address: it is where the page came from.
	Host string

	// Room, if set, replaces the room of a relay's invite.
	Room string

	Transport   string
	Name, Token string
	Spectate    bool

	// RelayOnly hides the player's address in a peer-to-peer room.
	RelayOnly bool
}

// A visit is one page's whole stay, with a peer of its own.
type visit struct {
	ctx  context.Context
	link page.Link
	game *core.Game
	wake chan struct{}

	peerToPeer JoinPeers
}

// Visit plays what a page asks for, in a match or by way of a relay's lobby,
// until the match is over, the page goes or ctx ends. peerToPeer may be nil.
func Visit(ctx context.Context, link page.Link, game *core.Game, dial Dial, peerToPeer JoinPeers) error {
	v := &visit{ctx: ctx, link: link, game: game, wake: make(chan struct{}, 1), peerToPeer: peerToPeer}
	asked, err := v.awaitStart()
	for asked != nil && asked.Invite == "" {
		if err := v.playOffline(asked); err != nil {
			return err
		}
		asked, err = v.awaitStart()
	}
	if asked == nil {
		return err
	}
	in, err := invite.Parse(asked.Invite)
	if err != nil {
		return err
	}
	if in.Game != "" && !strings.EqualFold(in.Game, game.Name) {
		return fmt.Errorf("the invite is to %s, and this page plays %s", in.Game, game.Name)
	}
	in.Address, in.Room = cmp.Or(asked.Host, in.Address), cmp.Or(asked.Room, in.Room)
	dialer, err := dial(in.String(), asked.Transport)
	if err != nil {
		return err
	}
	defer dialer.Close()
	if in.Game == "" || in.Room != "" {
		return v.stayInLobby(dialer, in, asked)
	}
	peer, err := core.Join(game, dialer, v.options(asked))
	if err != nil {
		return err
	}
	defer peer.Close()
	page.Send(link, struct{ Token string }{peer.Token()})
	err = v.play(NewScreen(game, peer, link), func() bool { return true })
	// An invite with a game and no room may be a server's or a relay's. Only a relay has a list.
	if turnedAway(err) {
		ctx, cancel := context.WithTimeout(ctx, listTimeout)
		defer cancel()
		if _, notRelay := lobby.List(ctx, dialer, in.String()); notRelay == nil {
			asked.Token = ""
			return v.stayInLobby(dialer, in, asked)
		}
	}
	return err
}

// turnedAway reports whether a connection was refused before it reached any match.
func turnedAway(err error) bool {
	_, refused := errors.AsType[*transport.RefusedError](err)
	return refused
}

func (v *visit) awaitStart() (*start, error) {
	for {
		m, err := page.Receive[struct{ Start *start }](v.ctx, v.link)
		if m == nil {
			return nil, err
		}
		if m.Start != nil {
			return m.Start, nil
		}
	}
}

// options has no Listener, so the match never chooses this peer to host: a
// browser may stop a hidden tab at any time.
func (v *visit) options(asked *start) lockstep.Options {
	options := v.game.Defaults
	options.Listener, options.Wake = nil, v.wakeUp
	options.Name, options.Token, options.Spectate = asked.Name, asked.Token, asked.Spectate
	return options
}

func (v *visit) wakeUp() {
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

// playOffline gives the page seat 0, and the game's bot the others.
func (v *visit) playOffline(asked *start) error {
	options := v.options(asked)
	options.Match.Players = max(options.Match.Players, v.game.MinSeats, 1)
	options.Match.Seats, options.Match.Seed = options.Match.Players, uint64(time.Now().UnixNano())
	options.Match.Mode, options.Predict, options.Delay, options.Spectate = lockstep.ModeBarrier, lockstep.Zero, lockstep.Zero, false
	peer, err := core.Host(v.game, nil, options)
	if err != nil {
		return err
	}
	defer peer.Close()
	if bot := v.game.Bot; bot != nil {
		peer.SetPilot(func(p *core.Pilot) {
			if p.Seat != 0 {
				bot(p)
			}
		})
	}
	return v.play(NewScreen(v.game, peer, v.link), func() bool { return true })
}

// play runs a screen's peer until it is done, the visit ends, or more returns false.
func (v *visit) play(screen *Screen, more func() bool) error {
	for peer := screen.peer; !peer.Done() && more(); {
		now := time.Now()
		if screen.node != nil {
			// The relay may send a newcomer here once the host has gone.
			if call := screen.node.Accept(); call != nil {
				call.Close("a browser does not host")
			}
		}
		screen.Before()
		peer.Update(now)
		if peer.Tick() == 0 && turnedAway(peer.Err()) {
			return peer.Err()
		}
		for event := range peer.Events() {
			screen.Event(event)
		}
		screen.After(now)
		if gone, err := screen.Gone(); gone {
			return err
		}
		if !v.sleep(min(peer.Idle()-time.Since(now), pollInterval)) {
			return nil
		}
	}
	return nil
}

// sleep reports whether the visit goes on. It always waits a moment, because
// in a browser no packet or message arrives until Go sleeps.
func (v *visit) sleep(d time.Duration) bool {
	time.Sleep(time.Millisecond)
	d -= time.Millisecond
	if d > 0 {
		select {
		case <-v.ctx.Done():
		case <-v.wake:
		case <-time.After(d):
		}
	}
	return v.ctx.Err() == nil
}
