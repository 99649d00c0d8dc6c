// Package taps thins a seat's inputs, which come at any rate, to one for each
// tick without hiding a press or a release.
//
// Each field is treated alone, so that a tap never delays an aim, nor an aim a
// tap. A field only ever takes values that it was given, in their order, and
// it ends on the latest.
package taps

import "github.com/lockstep/lockstep/internal/codec"

// A Queue holds what one seat has yet to play. Inputs are in canonical form.
// It begins at the neutral input.
type Queue struct{ fields []field }

// NewQueue returns a Queue for inputs that consist of layout.
func NewQueue(layout []codec.Scalar) *Queue {
	q := &Queue{fields: make([]field, len(layout))}
	for i, scalar := range layout {
		q.fields[i] = newField(scalar)
	}
	return q
}

// Push adds an input that was made at now, which is real time counted in ticks.
func (q *Queue) Push(input []byte, now int64) {
	for i := range q.fields {
		f := &q.fields[i]
		var value uint64
		for k, b := range input[:f.Bytes] {
			value |= uint64(b) << (8 * k)
		}
		f.push(value, now)
		input = input[f.Bytes:]
	}
}

// Take writes the next tick's input.
func (q *Queue) Take(input []byte) {
	for i := range q.fields {
		f := &q.fields[i]
		value := f.take()
		for k := range f.Bytes {
			input[k] = byte(value >> (8 * k))
		}
		input = input[f.Bytes:]
	}
}

// Skip gives up all that is waiting but the latest input.
func (q *Queue) Skip() {
	for i := range q.fields {
		q.fields[i].drop(q.fields[i].count - 1)
	}
}
