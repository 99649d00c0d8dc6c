package view

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// play shows 20 s of a 50 Hz match whose ticks are up to jitter late. Over the
// last 10 s it counts the frames that froze, and averages the lag in ticks.
func play(t *testing.T, p *Playhead, jitter time.Duration) (frozen int, lag float64) {
	const period, frame = 20 * time.Millisecond, 5 * time.Millisecond
	dice := rand.New(rand.NewPCG(1, 2))
	start := time.Unix(1000, 0)
	next, arrival, shown, frames := int64(1), period, math.Inf(-1), 0
	for now := period; now < 20*time.Second; now += frame {
		for arrival <= now {
			p.Observe(next, 50, start.Add(now))
			next++
			arrival = time.Duration(next)*period + time.Duration(dice.Float64()*float64(jitter))
		}
		moment := p.Moment(start.Add(now))
		if moment < shown || moment > float64(next-1) {
			t.Fatalf("moment %v after %v, with tick %d the newest", moment, shown, next-1)
		}
		if now > 10*time.Second {
			frames++
			lag += float64(now)/float64(period) - moment
			if moment == shown {
				frozen++
			}
		}
		shown = moment
	}
	return frozen, lag / float64(frames)
}

func TestAFixedDelayTrailsByThatMuch(t *testing.T) {
	frozen, lag := play(t, &Playhead{Delay: 60 * time.Millisecond}, 0)
	if frozen != 0 || math.Abs(lag-4) > 0.01 {
		t.Errorf("%d frozen frames at a lag of %.2f ticks, want none at 4", frozen, lag)
	}
}

func TestFollowingTheJitterRemovesFreezes(t *testing.T) {
	const jitter = 60 * time.Millisecond
	if frozen, _ := play(t, &Playhead{}, jitter); frozen < 20 {
		t.Fatalf("only %d frozen frames without a delay; the jitter is too mild to tell", frozen)
	}
	if frozen, lag := play(t, &Playhead{FollowJitter: true}, jitter); frozen != 0 || lag > 5 {
		t.Errorf("%d frozen frames at a lag of %.2f ticks, want none at under 5", frozen, lag)
	}
	if _, lag := play(t, &Playhead{FollowJitter: true}, 0); lag > 1.01 {
		t.Errorf("a lag of %.2f ticks on a steady link, want 1", lag)
	}
}

func TestThePlayheadSkipsAheadAfterACatchUp(t *testing.T) {
	var p Playhead
	now := time.Unix(1000, 0)
	p.Observe(10, 30, now)
	p.Observe(900, 30, now.Add(time.Second))
	if moment := p.Moment(now.Add(time.Second)); moment != 899 {
		t.Errorf("moment = %v, want 899", moment)
	}
}
