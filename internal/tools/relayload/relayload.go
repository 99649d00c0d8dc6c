// Package relayload plays many small matches on a relay, over real sockets, and
// checks how they end.
package relayload

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
)

// A Load is a number of rooms, each playing one match of Tally at 30 Hz.
type Load struct {
	// Relays are the invites of the nodes, which the players take in turn.
	Relays []invite.Invite
	Dialer func(invite string) transport.DialCloser

	// TicketKey, if not nil, signs a ticket for each player.
	TicketKey []byte

	Rooms, RoomSize, Ticks int
	Mode                   lockstep.Mode

	// Ramp is the time over which the rooms open.
	Ramp time.Duration

	// Playing, if not nil, is called once every player has run a tick.
	Playing func()
}

// A Result says how the matches ended.
type Result struct {
	Players int `json:"players"`
	Rooms   int `json:"rooms"`

	// Consistent says that every room finished with one hash, and that every
	// command ran exactly once. Problems describes each room that did not.
	Consistent bool     `json:"consistent"`
	Problems   []string `json:"problems"`

	Commands int `json:"commands"`

	// Takeovers counts the rooms whose match moved to another node.
	Takeovers int `json:"takeovers"`

	// LongestPauseMS is the longest that any player waited between two ticks.
	LongestPauseMS int64 `json:"longest_pause_ms"`
}

// An outcome is one player's end.
type outcome struct {
	err          error
	tick         lockstep.Tick
	stats        lockstep.Stats
	commandsRun  int // the whole room's, as counted by the game
	longestPause time.Duration
	takenOver    bool
}

// Run returns when every match is over, or when ctx ends.
func (l Load) Run(ctx context.Context) Result {
	outcomes := make([]outcome, l.Rooms*l.RoomSize)
	var playing atomic.Int64
	started := func() {
		if int(playing.Add(1)) == len(outcomes) && l.Playing != nil {
			l.Playing()
		}
	}
	var players sync.WaitGroup
	prefix := "LOAD-" + rand.Text()[:6]
	for i := range outcomes {
		room := i / l.RoomSize
		to := l.Relays[i%len(l.Relays)]
		to.Game, to.Room = tally.Game.Name, fmt.Sprintf("%s-%d", prefix, room)
		players.Go(func() {
			select {
			case <-time.After(l.Ramp * time.Duration(room) / time.Duration(l.Rooms)):
				outcomes[i] = l.play(ctx, to, i, started)
			case <-ctx.Done():
				outcomes[i].err = ctx.Err()
			}
		})
	}
	players.Wait()

	result := Result{Players: len(outcomes), Rooms: l.Rooms, Problems: []string{}}
	for room := range l.Rooms {
		seats := outcomes[room*l.RoomSize:][:l.RoomSize]
		if problem := l.judge(seats); problem != "" {
			result.Problems = append(result.Problems, fmt.Sprintf("room %s-%d: %s", prefix, room, problem))
		}
		if seats[0].takenOver {
			result.Takeovers++
		}
		result.Commands += seats[0].commandsRun
		for _, o := range seats {
			result.LongestPauseMS = max(result.LongestPauseMS, o.longestPause.Milliseconds())
		}
	}
	result.Consistent = len(result.Problems) == 0
	return result
}

func (l Load) judge(seats []outcome) string {
	sent := 0
	for _, o := range seats {
		sent += o.stats.CommandsSent
		switch {
		case o.err != nil:
			return o.err.Error()
		case int(o.tick) != l.Ticks:
			return fmt.Sprintf("a player stopped at tick %d of %d", o.tick, l.Ticks)
		case o.stats.Hash != seats[0].stats.Hash || o.stats.Mismatches > 0:
			return "the players are out of sync"
		}
	}
	if run := seats[0].commandsRun; run != sent {
		return fmt.Sprintf("the players sent %d commands, and %d ran", sent, run)
	}
	return ""
}

func (l Load) play(ctx context.Context, to invite.Invite, number int, started func()) (o outcome) {
	if l.TicketKey != nil {
		ticket := relay.Ticket{Room: to.Room, Player: fmt.Sprint("load-", number), Expires: time.Now().Add(time.Minute)}
		to.Ticket, o.err = ticket.Sign(l.TicketKey)
		if o.err != nil {
			return o
		}
	}
	dialer, wake := l.Dialer(to.String()), make(chan struct{}, 1)
	defer dialer.Close()
	peer, err := lockstep.Join(tally.Game, lobby.Dialer(dialer, to.String()), lockstep.Options{
		Create: true, Wake: relaywire.Waker(wake), Delay: lockstep.Auto,
		// Absent seats get no bot, so that a seat's commands are all its player's.
		Match: lockstep.Match{Players: l.RoomSize, Ticks: l.Ticks, Mode: l.Mode, Seed: uint64(number / l.RoomSize), NoBots: true},
	})
	if err != nil {
		return outcome{err: err}
	}
	peer.SetPilot(tally.Game.Bot)

	var lastTick time.Time
	firstEpoch := 0
	Drive(ctx, peer, wake, func(now time.Time) {
		for range peer.Events() {
		}
		if peer.ConfirmedTick() == o.tick {
			return
		}
		if o.tick == 0 {
			firstEpoch = peer.Stats().Epoch
			started()
		} else {
			o.longestPause = max(o.longestPause, now.Sub(lastTick))
		}
		o.tick, lastTick = peer.ConfirmedTick(), now
	})
	o.err, o.stats = peer.Err(), peer.Stats()
	o.takenOver = o.stats.Epoch > firstEpoch
	if o.tick > 0 {
		o.commandsRun = int(peer.Confirmed().Waves)
		for _, seat := range peer.Confirmed().Seats {
			o.commandsRun += int(seat.Commands)
		}
	}
	return o
}

// Drive updates a peer until it is done, calling after each time. It closes
// the peer if ctx ends first. The peer's Options.Wake signals wake.
func Drive(ctx context.Context, peer relay.Match, wake chan struct{}, after func(now time.Time)) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		now := time.Now()
		peer.Update(now)
		after(now)
		if peer.Done() {
			return
		}
		timer.Reset(peer.Idle())
		select {
		case <-wake:
		case <-timer.C:
		case <-ctx.Done():
			_ = peer.Close() // The peer's Err says that it was closed.
			return
		}
	}
}
