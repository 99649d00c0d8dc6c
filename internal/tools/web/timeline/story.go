package timeline

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
)

// corruptionSeed picks the score, which nothing overwrites.
const corruptionSeed = 1

// story explains steady play under these rules.
func (r rules) story() string {
	switch {
	case r.Barrier && r.Predict:
		return "Barrier with prediction: the server seals a frame once both inputs are in, but the clients do not wait for it. " +
			"Each guesses the other's input, and rolls back when the guess was wrong. Send an input to see that."
	case r.Barrier:
		return fmt.Sprintf("Barrier: the server seals a frame once both inputs are in, and each client sends its input %d ticks ahead. "+
			"If a round trip takes longer than that, everyone waits.", r.Ticks)
	case r.Predict:
		return "Paced with prediction: each client runs far enough ahead of the server for its inputs to arrive on time, " +
			"and rolls back when a sealed frame differs from its guess. Send an input to see that."
	}
	return fmt.Sprintf("Paced: the server seals a frame every tick, waiting for nobody, and each client plays it %d ticks later. "+
		"So a command runs on the same tick everywhere, and at about the same moment. Send one to see that.", r.Ticks)
}

// act does what one of the page's buttons asks of a client.
func (m *match) act(action string, l *lane, shift time.Duration) error {
	story := m.rules.story
	switch action {
	case "command":
		if _, err := l.peer.Send(l.seat, bonus{Points: 100}); err != nil {
			l.note(colorBad, "%v", err)
		} else {
			l.note(colorCommand, "sends a command")
		}
	case "input":
		l.pressed = max(l.pressed, l.pressed+1)
		l.note(colorInput, "presses a key")
	case "shift":
		if shift < 0 {
			l.held -= shift
			story = m.forAWhile("B's clock stands still for a moment, so B falls behind. Frames pile up, and B runs faster until it is on time again.",
				"B's clock stands still for a moment, so its inputs come late, and the barrier cannot do without them.")
		} else {
			l.clock = l.clock.Add(shift)
			story = m.forAWhile("B's clock jumps ahead, so B uses up the frames in hand. It never confirms a tick without its frame: "+
				"it slows down or waits until it is on time again.",
				"B's clock jumps ahead, but no frame is sealed before A's input is in. So B slows down or waits until it is level again.")
		}
		l.note("", "clock %+d ms", shift.Milliseconds())
	case "corrupt":
		l.note(colorBad, "%s is made wrong", l.peer.Corrupt(corruptionSeed))
		repairs := m.repairs
		story = func() string {
			if m.repairs > repairs {
				return "B has been repaired. " + m.rules.story()
			}
			return "B's state is now wrong, and so is its hash. The server sees that, quarantines B after five bad ticks and sends it a keyframe. " +
				"B loads it, catches up and plays on."
		}
	case "late":
		m.script = m.lateScript(l)
	default:
		return fmt.Errorf("unknown action %q", action)
	}
	if len(m.script) == 0 {
		m.story = story
	}
	return nil
}

// forAWhile tells one of two stories, by the mode, and then goes back to that of steady play.
func (m *match) forAWhile(paced, barrier string) func() string {
	end := m.network.Now() + 2*time.Second
	return func() string {
		switch {
		case m.network.Now() > end:
			return m.rules.story()
		case m.rules.Barrier:
			return barrier + " " + m.othersNow()
		}
		return paced
	}
}

// othersNow says what the server and A are doing while B is in trouble.
func (m *match) othersNow() string {
	server, a := m.lanes[laneServer], m.lanes[laneA]
	switch {
	case server.waits() && a.waits():
		return "The server has no input from B, so it seals nothing, and A waits too."
	case server.waits() && a.peer.Tick() > a.peer.ConfirmedTick():
		return "The server has no input from B, so it seals nothing. A runs on guesses, for as long as it may."
	case server.waits():
		return "The server has no input from B, so it seals nothing. A plays the frames that it has in hand."
	case a.waits():
		return "The server is sealing again, and A waits for its frames."
	case m.rules.Barrier && server.peer.Players()[1].Status == lockstep.StatusAbsent:
		return "The server has given up waiting for B, and keeps its seat. The others play on."
	case m.rules.Barrier:
		return "For now the server has inputs from B to seal frames with."
	}
	return "The others play on, and B's seat is kept."
}

// leastSpeed is for a script that passes over a dull stretch. A wait at the barrier is not one.
func (m *match) leastSpeed() float64 {
	if m.rules.Barrier && m.lanes[laneServer].peer.Players()[1].Status != lockstep.StatusAbsent {
		return min(m.hurry, 0.5)
	}
	return m.hurry
}

// A cue is one step of a preset.
type cue struct {
	at time.Duration
	do func()
}

func (m *match) playScript() {
	for len(m.script) > 0 && m.script[0].at <= m.network.Now() {
		m.script[0].do()
		m.script = m.script[1:]
	}
}

// lateScript holds back the frames to one client three times, each for longer.
func (m *match) lateScript(l *lane) []cue {
	const (
		brief, longer, outage = 50 * time.Millisecond, 350 * time.Millisecond, 20 * time.Second
		second, third         = 700 * time.Millisecond, 2 * time.Second
	)
	hold := func(length time.Duration, story func() string) func() {
		return func() {
			m.network.Cut(m.lanes[laneServer].host, l.host, length)
			m.story, m.hurry = story, 0.15
		}
	}
	first := func() string {
		return "Late, 1 of 3: B's frames are lost for 50 ms. The next packet repeats them. While B has frames in hand, or room to predict, it does not notice."
	}
	longerStory := func() string {
		story := "Late, 2 of 3: now for 350 ms. If B runs out of frames it waits, since it never confirms a tick without one. "
		if m.rules.Barrier {
			return story + "It then sends no inputs. " + m.othersNow()
		}
		return story + "Then it runs a little faster to make up the time."
	}
	outageStory := func() string {
		story := "Late, 3 of 3: now for 20 seconds, so B stops. " + m.othersNow()
		if m.leastSpeed() > 1 {
			story += " The wait is shown sped up."
		}
		return story
	}
	back := func() string {
		return "B is back, and starts on the frames that it missed. A keyframe is quicker, so it asks for one too, which comes on the stream. " +
			"B loads it, and fast-forwards through the frames sealed meanwhile."
	}
	start := m.network.Now()
	return []cue{
		{start, hold(brief, first)},
		{start + second, hold(longer, longerStory)},
		{start + third, hold(outage, outageStory)},
		{start + third + longer, func() { m.hurry = 5 }},
		{start + third + outage, func() { m.story, m.hurry = back, 0.25 }},
		{start + third + outage + 3*time.Second, func() { m.story, m.hurry = m.rules.story, 0 }},
	}
}
