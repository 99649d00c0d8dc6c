// Package inspector is the Go side of the frame-step debugger. Each request of
// the page describes all that it wants to see, and gets one picture and one
// reply, so the page can drop any request that a newer one has overtaken.
package inspector

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/internal/tools/web/picture"
	"github.com/lockstep/lockstep/view"
)

// A Source is a match that can be looked into: a file, or a live one.
type Source interface {
	Outline() Outline

	// At returns the match at a tick, which is within the Outline's range or
	// within the correction of that index (-1 for none). A live source returns
	// the present. The result is valid until the next call.
	At(tick int64, correction int) (Moment, error)
}

// A Live source can also be driven.
type Live interface {
	Pause()
	Resume()
	Step()
}

// An Outline is what a Source holds.
type Outline struct {
	Title, Note string
	First, Last int64
	TickRate    int
	Live        bool
	Paused      bool
	Ended       bool // of a live match

	// Busy says that the Note and the Divergence are still being worked out.
	Busy bool

	// Divergence is the first tick at which the sides differ, or -1.
	Divergence int64

	// Divergences has it too, and the ticks of any later desync reports.
	Divergences []int64

	Corrections []Correction

	// Stops, if not empty, are the only ticks that the Source can show.
	Stops []int64
}

// A Correction is a rollback: the ticks from First to Last were run again.
type Correction struct {
	First, Last int64
	Of          string // the recording, where there are two
}

// A Moment is one tick of a match.
type Moment struct {
	// Sides has at least one entry. The others are compared with the first.
	Sides []Side

	// Lost names those who had another state on this tick, of which only the hash was recorded.
	Lost []string

	// Plan reads the sides' states, if they are not of a game that is at hand.
	Plan *codec.Plan

	Inputs, Commands []Line
	Players          []lockstep.Player
	Effects          []lockstep.Effect
}

// describe fills in what a simulation's latest frame held.
func describe(m *Moment, sim *core.Simulation) {
	summary := sim.Summary()
	m.Players, m.Effects = sim.Players(), summary.Effects
	for seat, input := range summary.Inputs {
		line := Line{Seat: seat, Value: brief(input)}
		switch status := m.Players[seat].Status; status {
		case lockstep.StatusEmpty:
			continue
		case lockstep.StatusAbsent, lockstep.StatusQuarantined, lockstep.StatusLeft, lockstep.StatusBot:
			line.Kind = status.String()
		}
		m.Inputs = append(m.Inputs, line)
	}
	for _, order := range summary.Commands {
		m.Commands = append(m.Commands, Line{int(order.Seat), order.Name, brief(order.Value)})
	}
	for _, refusal := range summary.Refusals {
		m.Commands = append(m.Commands, Line{int(lockstep.NoSeat), "refused", refusal.Error()})
	}
}

// brief prints a value, cut short if it would swamp the list.
func brief(value any) string {
	const maxRunes = 300
	text := fmt.Sprintf("%+v", value)
	if cut := fmt.Sprintf("%.*s", maxRunes, text); cut != text {
		return cut + "…"
	}
	return text
}

// A Side is one peer's state, or one timeline's.
type Side struct {
	Name  string
	Tick  int64
	State core.State
}

// A Line is an input or a command, as text.
type Line struct {
	Seat        int // -1 for the authority
	Kind, Value string
}

type request struct {
	Action     string // for a Live source: "pause", "resume" or "step"
	Tick       int64
	Correction int
	Side       int // the one to draw
	Reach      view.Vec
	DurationMs float64

	Query   string
	Matches int            // the most to list
	Open    map[string]int // the tree's open paths, and the first child to list
}

type reply struct {
	Outline          Outline
	Problem          string
	Sides            []sideReply
	Inputs, Commands []Line
	Differences      []difference
	Rows             []row
	CutShort         bool
	Lost             []string
}

type sideReply struct {
	Name, Hash string
	Tick       int64
}

type session struct {
	link    page.Link
	source  Source
	plan    *codec.Plan // nil without a game
	draw    func(*core.Sight, *view.Scene)
	memory  lockstep.Memory
	drawn   int64 // the tick of the last picture
	scene   view.Scene
	encoder picture.Encoder
	buffer  []byte
}

// Serve answers one page until it goes or ctx ends. The game is nil for a source from [NewStored].
func Serve(ctx context.Context, link page.Link, game *core.Game, source Source) error {
	s := &session{link: link, source: source}
	if game != nil {
		plan, err := codec.Of(game.State)
		if err != nil {
			return err
		}
		s.plan, s.draw = plan, game.Draw
	}
	for {
		asked, err := page.Receive[request](ctx, link)
		if asked == nil {
			return err
		}
		s.act(asked.Action)
		answer := reply{Outline: source.Outline()}
		if err := s.fill(&answer, *asked); err != nil {
			answer.Problem = err.Error()
		}
		page.Send(link, answer)
	}
}

func (s *session) act(action string) {
	live, ok := s.source.(Live)
	switch {
	case ok && action == "pause":
		live.Pause()
	case ok && action == "resume":
		live.Resume()
	case ok && action == "step":
		live.Step()
	}
}

// fill completes a reply and sends its picture.
func (s *session) fill(answer *reply, asked request) error {
	first, last, correction := answer.Outline.First, answer.Outline.Last, -1
	if all := answer.Outline.Corrections; asked.Correction >= 0 && asked.Correction < len(all) {
		correction = asked.Correction
		first, last = all[correction].First, all[correction].Last
	}
	moment, err := s.source.At(max(first, min(asked.Tick, last)), correction)
	if err != nil {
		return err
	}
	plan := cmp.Or(moment.Plan, s.plan)
	answer.Inputs, answer.Commands, answer.Lost = moment.Inputs, moment.Commands, moment.Lost
	for _, side := range moment.Sides {
		answer.Sides = append(answer.Sides, sideReply{side.Name, fmt.Sprintf("%016x", plan.Hash(side.State)), side.Tick})
	}
	states := newTree(plan, moment.Sides)
	answer.Differences = states.differences
	if asked.Query == "" {
		answer.Rows = states.browse(nil, "", 0, asked.Open)
	} else {
		answer.Rows = states.search(asked.Query, asked.Matches, asked.Open)
	}
	answer.CutShort = states.cutShort
	return s.sendPicture(moment, answer.Outline.TickRate, asked)
}

func (s *session) sendPicture(shown Moment, tickRate int, asked request) (err error) {
	side := shown.Sides[max(0, min(asked.Side, len(shown.Sides)-1))]
	sight := core.Sight{
		State: side.State, Tick: lockstep.Tick(side.Tick), TickRate: tickRate,
		Seat: lockstep.NoSeat, Players: shown.Players, Memory: &s.memory,
		PendingInputs: func(func(any) bool) {}, PendingCommands: func(func(lockstep.SentCommand) bool) {},
	}
	if side.Tick != s.drawn {
		sight.Effects, s.drawn = shown.Effects, side.Tick
	}
	s.scene.Reset()
	switch {
	case s.plan == nil:
		s.scene.HUD.Status = "The game's own program can draw this state"
	case s.draw == nil:
		s.scene.HUD.Status = "This game has no Draw function"
	default:
		s.draw(&sight, &s.scene)
	}
	s.scene.HUD.Help = nil
	s.encoder.Reach = asked.Reach
	moment := picture.Moment{Tick: side.Tick, Duration: time.Duration(asked.DurationMs * float64(time.Millisecond))}
	s.buffer, err = s.encoder.Append(s.buffer[:0], &s.scene, moment)
	if err == nil {
		s.link.SendPicture(s.buffer)
	}
	return err
}
