//go:build cgo

package capi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/capi/internal/hostnet"
	"github.com/lockstep/lockstep/capi/internal/options"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay"
)

// waitingIdle is how soon a handle that has no peer yet wants its next update.
const waitingIdle = 20 * time.Millisecond

// A matchPlan is all that ls_open was given.
type matchPlan struct {
	ctx     context.Context
	game    *core.Game
	chosen  *options.Chosen
	network *hostnet.Network // nil unless the host carries the packets
	events  *eventQueue
	onTick  func(*core.Peer, *core.ConfirmedTick)
}

// A match is the role of one peer.
type match struct {
	matchPlan
	options core.Options
	files   matchFiles
	closers []io.Closer // of what the peer uses, to close after it
	invite  string

	playing   *core.Peer // nil while it waits for a node
	node      *pendingNode
	failure   error // of that wait
	unplaced  []string
	result    string
	corrupted string
}

// start makes a match, whose peer connect creates or prepares.
func (p matchPlan) start(connect func(*match) error) (*match, error) {
	m := &match{matchPlan: p, options: p.chosen.Peer}
	m.options.KeepPrevious = !p.chosen.NoPrevious
	if p.chosen.From != "" {
		if err := m.resume(); err != nil {
			return nil, fmt.Errorf(`option "from": %w`, err)
		}
	}
	err := m.files.open(p.chosen.Record, p.chosen.DesyncDir, &m.options, p.game.TickRate)
	if err == nil {
		err = connect(m)
	}
	if err != nil {
		return nil, errors.Join(err, m.close())
	}
	return m, nil
}

// resume makes a tick of a file the game's default match.
func (m *match) resume() error {
	file, err := replay.Open(m.chosen.From)
	if err != nil {
		return err
	}
	defer file.Close()
	m.game.Defaults.Match, m.unplaced, err = replay.Resume(m.game, file, cmp.Or(core.Tick(m.chosen.FromTick), file.Info().LastTick))
	return err
}

// adopt takes what core.Host, Serve or Join returns.
func (m *match) adopt(peer *core.Peer, err error) error {
	if err != nil {
		return err
	}
	m.playing = peer
	if m.chosen.OnTick {
		peer.OnTick(func(t *core.ConfirmedTick) { m.onTick(peer, t) })
	}
	if m.chosen.Bot {
		peer.SetPilot(m.game.Bot)
	}
	return nil
}

func (m *match) peer() *core.Peer { return m.playing }

func (m *match) update(now time.Time) error {
	if m.node != nil && m.node.ready() {
		m.failure, m.node = m.node.connect(), nil
		if m.failure != nil {
			m.events.add(core.Event{Kind: lockstep.EventStopped, Seat: lockstep.NoSeat, Err: m.failure}, "")
		}
	}
	if m.playing != nil {
		m.playing.Update(now)
		m.takeEvents()
	}
	return nil
}

func (m *match) takeEvents() {
	for e := range m.playing.Events() {
		if e.Kind == lockstep.EventEnded {
			// Only now can the game be asked, as ls_get makes no requests.
			result, err := m.playing.Result()
			m.result, e.Err = string(result), err
		}
		m.files.note(e)
		m.events.add(e, "")
	}
}

func (m *match) do(action, text string) error {
	if !slices.Contains([]string{"chat", "team_chat", "delay", "bot", "save", "corrupt", "leave", "release"}, action) {
		return badArgument("a peer has no action %q", action)
	}
	if m.playing == nil {
		return fmt.Errorf("the peer has not joined yet; %w", lockstep.ErrBusy)
	}
	switch action {
	case "chat":
		return m.playing.Chat(text)
	case "team_chat":
		return m.playing.TeamChat(text)
	case "delay":
		ticks, err := options.Ticks(text)
		if err != nil {
			return badArgument("delay: %w", err)
		}
		return m.playing.SetDelay(ticks)
	case "bot":
		return m.setBot(text)
	case "save":
		return writeSave(text, m.playing.Setup(), m.playing.Keyframe())
	case "corrupt":
		seed, err := strconv.ParseUint(cmp.Or(text, "0"), 10, 64)
		if err != nil {
			return badArgument("corrupt: %q is not a seed", text)
		}
		m.corrupted = m.playing.Corrupt(seed)
		return nil
	}
	defer m.takeEvents()
	if action == "release" {
		return m.playing.Release()
	}
	return m.playing.Close()
}

func (m *match) setBot(text string) error {
	on, err := strconv.ParseBool(text)
	switch {
	case err != nil:
		return badArgument("bot: %q is not true or false", text)
	case on && m.game.Bot == nil:
		return badArgument("the game has no bot")
	case on:
		m.playing.SetPilot(m.game.Bot)
	default:
		m.playing.SetPilot(nil)
	}
	return nil
}

func (m *match) show() status {
	p := m.playing
	switch {
	case m.failure != nil:
		return status{phase: lockstep.PhaseStopped, idle: waitingIdle}
	case p == nil:
		return status{idle: waitingIdle}
	}
	s := status{
		shown: p.State(), previous: p.State(), confirmed: p.Confirmed(), alpha: p.Alpha(), idle: p.Idle(), hash: p.Stats().Hash,
		tick: p.Tick(), confirmedTick: p.ConfirmedTick(), seats: p.Seats(), phase: p.Phase(),
	}
	if m.options.KeepPrevious {
		s.previous = p.Previous()
	}
	return s
}

func (m *match) describe(i *info) {
	i.Invite, i.Corrupted, i.Unplaced = m.invite, m.corrupted, m.unplaced
	setup, failure := core.Setup{}, m.failure
	if p := m.playing; p != nil {
		setup, failure = p.Setup(), p.Err()
		i.Token, i.Hosts, i.Players, i.Stats = p.Token(), p.Hosts(), p.Players(), p.Stats()
		i.IsHost, i.IsAuthority, i.Disputed = p.IsHost(), p.IsAuthority(), p.Disputed()
	}
	i.describeSetup(setup, m.game)
	i.Result = m.result
	for _, p := range i.Players {
		i.Teams[p.Seat] = p.Team
	}
	if failure != nil {
		i.Error = failure.Error()
	}
}

func (m *match) close() (err error) {
	if m.playing != nil {
		err = m.playing.Close()
	}
	if m.node != nil {
		m.node.abandon()
	}
	for _, c := range slices.Backward(m.closers) {
		err = errors.Join(err, c.Close())
	}
	return errors.Join(err, m.files.close())
}
