package core

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/taps"
)

// A sampler turns one seat's samples, at any rate, into one input per tick.
type sampler struct {
	inputs *inputCodec
	latest variable
	madeAt int64
	fresh  bool   // a sample has come since the last tick
	since  uint32 // the log's tick when the first of those came

	merge  func(earlier, later any) // the game's, or nil
	merged variable
	queue  *taps.Queue // once a game that has no merge has had a sample
	coded  []byte
}

func newSampler(inputs *inputCodec, merge func(earlier, later any)) *sampler {
	return &sampler{inputs: inputs, latest: newVariable(inputs.Plan), merge: merge, merged: newVariable(inputs.Plan)}
}

// add takes a player's sample. head is nil until the peer has a log.
func (s *sampler) add(input any, now int64, head *ledger.Ledger) {
	s.latest.assign(input)
	s.madeAt = now
	switch {
	case s.merge == nil:
		s.enqueue()
	case s.fresh:
		s.merge(s.merged.pointer, input)
	default:
		s.merged.assign(input)
	}
	if head != nil && !s.fresh {
		s.since = head.Tick
	}
	s.fresh = true
}

func (s *sampler) enqueue() {
	if s.queue == nil {
		s.queue = taps.NewQueue(s.inputs.layout)
	}
	s.coded = s.inputs.Append(s.coded[:0], s.latest.pointer)
	s.queue.Push(s.coded, s.madeAt)
}

// replace takes a pilot's input, which overrules all samples that are waiting.
func (s *sampler) replace(input any) {
	s.latest.assign(input)
	s.fresh = false
	if s.queue != nil {
		s.enqueue()
		s.queue.Skip()
	}
}

// take writes the input for the next tick.
func (s *sampler) take(input []byte, head *ledger.Ledger) {
	switch {
	case s.queue != nil:
		if s.fresh && head.Tick > s.since+uint32(head.Rate) {
			s.queue.Skip() // the match has gone on for a second without this seat
		}
		s.queue.Take(input)
	case s.fresh:
		s.inputs.Append(input[:0], s.merged.pointer)
	default:
		s.inputs.Append(input[:0], s.latest.pointer)
	}
	s.fresh = false
}
