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

	// Presses is how many of each client's have run.
	Presses [2]uint16
}

// An input counts the presses of the button so far. So none is lost where the server passes over a late
// input, and none is made up where an absent seat's input is neutral.
type input struct{ Presses uint16 }

// A bonus is the tiny game's one command.
type bonus struct{ Points uint8 }

// A lane is one peer, and what is needed to draw it.
type lane struct {
	index int
	match *match
	host  *virtual.Host
	peer  *lockstep.Peer[world, input]
	seat  lockstep.Seat

	// A press waits for a tick of its own.
	pressed, sampled uint16
	ranOn            map[press]lockstep.Tick
	steppedAt        time.Duration // when it last ran a new tick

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
	tick    lockstep.Tick
	command bool
	color   string
}

// A press is one of a client's, counted from 1.
type press struct {
	seat   int
	number uint16
}

func (p press) String() string { return fmt.Sprintf("%c's input %d", 'A'+rune(p.seat), p.number) }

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
			var presses []press
			for seat, in := range f.Inputs {
				for w.Presses[seat] < in.Presses {
					w.Presses[seat]++
					presses = append(presses, press{seat, w.Presses[seat]})
				}
			}
			w.Score += int32(len(presses))
			l.stepped(f.Tick, presses)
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

// sample is the client's pilot, which the engine asks for each tick's input.
func (l *lane) sample(p *lockstep.Pilot[world, input]) {
	if l.sampled < l.pressed {
		l.sampled++
		l.match.packets.expect(l.index, laneServer)
	}
	p.Input.Presses = l.sampled
}

func (l *lane) stepped(tick lockstep.Tick, presses []press) {
	now, slot := step{tick: tick, command: l.ranCommand}, &l.steps[tick%rememberedTicks]
	l.ranCommand = false
	for _, p := range presses {
		if before, ran := l.ranOn[p]; !ran {
			l.note(colorInput, "%v at tick %d", p, tick)
		} else if before != tick {
			l.note(colorReplay, "the guess was wrong: it moves to tick %d", tick)
		}
		l.ranOn[p], now.color = tick, colorInput
	}
	if now.command {
		now.color = colorCommand
		if slot.tick != tick || !slot.command {
			l.note(colorCommand, "command at tick %d", tick)
		}
	}
	if tick > l.newest {
		l.newest, l.steppedAt = tick, l.match.network.Now()
		l.fresh = append(l.fresh, tick)
	} else if slot.tick == tick && slot.color != now.color {
		l.match.mark(mark{Lane: l.index, Kind: "again", Tick: uint32(tick), Color: now.color})
	}
	*slot = now
}

// waits reports whether the lane has missed more ticks than an uneven pace explains.
func (l *lane) waits() bool { return l.match.network.Now()-l.steppedAt > 3*time.Second/tickRate }

// update runs the peer for a slice of time, and marks what it did.
func (l *lane) update(slice time.Duration) {
	if l.held > 0 {
		l.held -= slice
	} else {
		l.clock = l.clock.Add(slice)
	}
	sent := len(l.match.flights)
	l.peer.Update(l.clock)
	l.match.packets.label(l.match.flights[sent:])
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
		l.match.repairs++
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
	case stats.Pacing == lockstep.PacingStalled || l.index == laneServer && l.waits():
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
