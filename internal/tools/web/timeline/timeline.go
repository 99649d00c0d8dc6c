// Package timeline is the Go side of the page that teaches the model: a server
// and two clients of a tiny game, on the real engine and the virtual network,
// with a clock that the page slows down.
package timeline

import (
	"context"
	"time"

	"github.com/lockstep/lockstep/internal/tools/web/page"
)

const (
	reportInterval = 40 * time.Millisecond

	// maxLeap is the most real time that one report makes up for.
	maxLeap = 250 * time.Millisecond
)

// A message is what the page sends: new settings, or an action on a lane.
type message struct {
	Settings *settings
	Action   string
	Lane     int
	ShiftMs  int
}

type settings struct {
	Speed       float64
	RoundTripMs [2]int
	Rules       rules
}

// rules are the settings that a match cannot change once it has begun.
type rules struct {
	Barrier, Predict bool

	// Ticks is the buffer K of a paced match, or the input delay of a barrier.
	Ticks int
}

// A report is all that has happened since the last one. Its twin is in timeline/main.js.
type report struct {
	Match   int
	NowMs   float64
	Speed   float64
	Story   string
	Lanes   []laneReport
	Flights []flight
	Marks   []mark
}

type laneReport struct{ Pacing, Tone, Figures string }

type flight struct {
	From, To          int
	SentMs, ArrivesMs float64
	Stream, Lost      bool
	Input             bool // it brings a new input
}

type mark struct {
	Lane        int
	AtMs        float64
	Kind        string // "tick" or "guess" for a step, and "again" for one that a rollback has changed
	Tick        uint32
	Text, Color string
}

type session struct {
	match    *match
	matches  int
	settings settings
}

// Serve runs a match for one page until it goes or ctx ends.
func Serve(ctx context.Context, link page.Link) error {
	var s session
	ticker := time.NewTicker(reportInterval)
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return nil
		case text, open := <-link.Messages():
			if !open {
				return nil
			}
			if err := s.handle(text); err != nil {
				return err
			}
		case now := <-ticker.C:
			elapsed := min(now.Sub(last), maxLeap)
			last = now
			if s.match != nil {
				page.Send(link, s.advance(elapsed))
			}
		}
	}
}

func (s *session) handle(text []byte) error {
	m, err := page.Decode[message](text)
	switch {
	case err != nil:
		return err
	case m.Settings != nil:
		return s.apply(*m.Settings)
	case s.match != nil && (m.Lane == laneA || m.Lane == laneB):
		return s.match.act(m.Action, s.match.lanes[m.Lane], time.Duration(clamp(m.ShiftMs, -2000, 2000))*time.Millisecond)
	}
	return nil
}

func (s *session) apply(next settings) error {
	next.Speed, next.Rules.Ticks = clamp(next.Speed, 0, 1), clamp(next.Rules.Ticks, 1, 30)
	var roundTrips [2]time.Duration
	for i, ms := range next.RoundTripMs {
		roundTrips[i] = time.Duration(clamp(ms, 1, 1000)) * time.Millisecond
	}
	if s.match == nil || next.Rules != s.settings.Rules {
		fresh, err := newMatch(next.Rules, roundTrips)
		if err != nil {
			return err
		}
		s.match = fresh
		s.matches++
	}
	s.match.setRoundTrips(roundTrips)
	s.settings = next
	return nil
}

// advance runs the match for some real time, and reports on it.
func (s *session) advance(elapsed time.Duration) report {
	speed := s.settings.Speed
	if speed > 0 {
		speed = max(speed, s.match.leastSpeed())
	}
	s.match.run(time.Duration(float64(elapsed) * speed))
	r := s.match.report()
	r.Match, r.Speed = s.matches, speed
	return r
}

func clamp[T int | float64](value, low, high T) T { return max(low, min(value, high)) }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
