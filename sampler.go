package lockstep

import "github.com/lockstep/lockstep/internal/engine/taps"

// A sampler turns one seat's samples, at any rate, into one input per tick.
type sampler[I any] struct {
	latest I
	madeAt int64
	fresh  bool   // a sample has come since the last tick
	since  uint32 // the log's tick when the first of those came

	merged I           // by the game's MergeInput
	queue  *taps.Queue // if the game has none
}

// setInput takes a sample that was made at now, which is real time counted in ticks.
func (c *crew[S, I]) setInput(seat Seat, input I, now int64) {
	if seat < 0 || seat >= MaxSeats {
		return
	}
	s := &c.seats[seat]
	s.latest, s.madeAt = input, now
	switch {
	case c.game.MergeInput == nil:
		c.enqueue(s)
	case s.fresh:
		s.merged = c.game.MergeInput(s.merged, input)
	default:
		s.merged = input
	}
	if head := c.stage.Head(); head != nil && !s.fresh {
		s.since = head.Tick
	}
	s.fresh = true
}

func (c *crew[S, I]) enqueue(s *sampler[I]) {
	if s.queue == nil {
		s.queue = taps.NewQueue(c.inputLayout)
	}
	c.payload = c.inputs.Append(c.payload[:0], &s.latest)
	s.queue.Push(c.payload, s.madeAt)
}

func (c *crew[S, I]) sameInput(a, b I) bool {
	c.guess = a
	c.payload = c.inputs.Append(c.payload[:0], &c.guess)
	c.guess = b
	c.payload = c.inputs.Append(c.payload, &c.guess)
	return string(c.payload[:c.inputBytes]) == string(c.payload[c.inputBytes:])
}

// Sample gives the engine a seat's input for a tick.
func (c *crew[S, I]) Sample(seat int, tick uint32, input []byte) (err error) {
	fly := c.autopilot
	if !c.stage.HeldSeats().Has(seat) {
		fly = c.game.Bot
	}
	s, head := &c.seats[seat], c.stage.Head()
	if fly != nil {
		c.running = "Bot"
		defer c.guard(tick, &err)
		if p := c.board(Seat(seat), tick); p != nil && head.Started {
			fly(p)
			s.latest, s.fresh = p.Input, false
			if s.queue != nil {
				c.enqueue(s)
				s.queue.Skip()
			}
		}
	}
	switch {
	case s.queue != nil:
		if s.fresh && head.Tick > s.since+uint32(head.Rate) {
			s.queue.Skip() // the match has gone on for a second without this seat
		}
		s.queue.Take(input)
	case s.fresh:
		c.inputs.Append(input[:0], &s.merged)
	default:
		c.inputs.Append(input[:0], &s.latest)
	}
	s.fresh = false
	return nil
}
