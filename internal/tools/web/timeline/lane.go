package timeline

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/virtual"
)

const (
	tickRate = 30

	// ballastBytes makes a keyframe take long enough to be seen on its way.
	ballastBytes = 24 << 10

	// rememberedTicks is more than any rollback reaches.
	rememberedTicks = 128
)

// The colors of marks, by their names in timeline/chart.js.
const (
	colorCommand = "command"
	colorInput   = "input"
	colorReplay  = "replay"
	colorStream  = "stream"
	colorBad     = "bad"
)

// A world is the tiny game's state.
type world struct {
	Score   int32
	Ballast string
}

// An input is a counter, so that every press of the button is a change.
type input struct{ Presses uint8 }

// A bonus is the tiny game's one command.
type bonus struct{ Points uint8 }

// A lane is one peer, and what is needed to draw it.
type lane struct {
	index int
	match *match
	host  *virtual.Host
	peer  *lockstep.Peer[world, input]
	seat  lockstep.Seat
	input input

	clock time.Time
	held  time.Duration // how much longer the clock stands still

	ranCommand bool // on the step in progress
	newest     lockstep.Tick
	steps      [rememberedTicks]step
	fresh      []lockstep.Tick // first run in this update
	before     lockstep.Stats
}

// A step is what one tick consumed, the last time that it ran.
type step struct {
	tick   lockstep.Tick
	inputs [2]input
	color  string
}

// game returns the tiny game, with a Step that also tells this lane about itself.
func (l *lane) game() lockstep.Game[world, input] {
	return lockstep.Game[world, input]{
		Name: "timeline", Version: "1", TickRate: tickRate, MinSeats: 2, MaxSeats: 2,
		New: func(lockstep.Setup) (*world, error) {
			ballast := make([]byte, ballastBytes)
			_, err := rand.NewChaCha8([32]byte{}).Read(ballast)
			return &world{Ballast: string(ballast)}, err
		},
		Step: func(w *world, f *lockstep.Frame[input]) {
			w.Score += int32(f.Inputs[0].Presses) + int32(f.Inputs[1].Presses)
			l.stepped(f)
		},
		Commands: []lockstep.Command[world, input]{
			lockstep.PlayerCommand("bonus", func(w *world, _ *lockstep.Frame[input], _ lockstep.Seat, c bonus) error {
				w.Score += int32(c.Points)
				l.ranCommand = true
				return nil
			}),
		},
	}
}

func (l *lane) stepped(f *lockstep.Frame[input]) {
	now := step{tick: f.Tick, inputs: [2]input(f.Inputs)}
	what := ""
	if l.ranCommand {
		now.color, what = colorCommand, "command"
	} else if last := l.steps[(f.Tick-1)%rememberedTicks]; last.tick == f.Tick-1 && isNewer(now.inputs, last.inputs) {
		now.color, what = colorInput, "input"
	}
	l.ranCommand = false

	slot := &l.steps[f.Tick%rememberedTicks]
	if what != "" && (slot.tick != f.Tick || slot.color != now.color) {
		l.note(now.color, "%s at tick %d", what, f.Tick)
	}
	*slot = now
	if f.Tick > l.newest {
		l.newest = f.Tick
		l.fresh = append(l.fresh, f.Tick)
	}
}

// isNewer reports a press, and not a seat that has gone neutral or come back.
func isNewer(now, last [2]input) bool {
	return now[0].Presses == last[0].Presses+1 || now[1].Presses == last[1].Presses+1
}

// update runs the peer for a slice of time, and marks what it did.
func (l *lane) update(slice time.Duration) {
	if l.held > 0 {
		l.held -= slice
	} else {
		l.clock = l.clock.Add(slice)
	}
	l.peer.Update(l.clock)
	for _, tick := range l.fresh {
		kind := "tick"
		if tick > l.peer.ConfirmedTick() {
			kind = "guess"
		}
		l.match.mark(mark{Lane: l.index, Kind: kind, Tick: uint32(tick), Color: l.steps[tick%rememberedTicks].color})
	}
	l.fresh = l.fresh[:0]
	for event := range l.peer.Events() {
		l.noteEvent(event)
	}
	l.noteStats()
}

func (l *lane) noteEvent(e lockstep.Event) {
	switch {
	case e.Kind == lockstep.EventMismatch && (e.Seat == l.seat || l.index == laneServer):
		l.note(colorBad, "hash differs at tick %d", e.Tick)
	case e.Kind == lockstep.EventSeat && l.index == laneServer && e.Tick > 1:
		l.note("", "%c is %v", 'A'+rune(e.Seat), e.Status)
	case e.Kind == lockstep.EventRepaired:
		l.note(colorStream, "repaired")
	case e.Kind == lockstep.EventDisconnected:
		l.note(colorBad, "hears nothing")
	case e.Kind == lockstep.EventCommandRefused:
		l.note(colorBad, "command refused")
	}
}

func (l *lane) noteStats() {
	stats := l.peer.Stats()
	if stats.Rollbacks > l.before.Rollbacks {
		l.note(colorReplay, "re-runs %d ticks", stats.ResimulatedTicks-l.before.ResimulatedTicks)
	}
	if stats.Recoveries > l.before.Recoveries {
		l.note(colorStream, "loads a keyframe")
		l.before.Pacing = lockstep.PacingSteady // so that what follows is noted afresh
	}
	if stats.Pacing != l.before.Pacing && l.index != laneServer {
		switch stats.Pacing {
		case lockstep.PacingStalled:
			l.note(colorBad, "waits")
		case lockstep.PacingFastForward:
			l.note("", "fast-forwards")
		}
	}
	l.before = stats
}

func (l *lane) note(color, format string, args ...any) {
	l.match.mark(mark{Lane: l.index, Color: color, Text: fmt.Sprintf(format, args...)})
}

func (l *lane) report() laneReport {
	stats := l.before
	r := laneReport{Pacing: fmt.Sprintf("%v %.2f×", stats.Pacing, stats.Speed), Tone: "warn"}
	switch phase := l.peer.Phase(); {
	case phase != lockstep.PhasePlaying && stats.Pacing != lockstep.PacingFastForward:
		r.Pacing = phase.String()
	case stats.Pacing == lockstep.PacingStalled:
		r.Pacing, r.Tone = "waiting", "bad"
	case stats.Pacing == lockstep.PacingSteady:
		r.Pacing, r.Tone = "steady", "good"
	}
	r.Figures = fmt.Sprintf("tick %d\nhash %.8s", l.peer.Tick(), stats.Hash)
	if stats.PredictedTicks > 0 {
		r.Figures += fmt.Sprintf("\n%d predicted", stats.PredictedTicks)
	} else {
		r.Figures += fmt.Sprintf("\n%d frames in hand", stats.FramesWaiting)
	}
	return r
}
