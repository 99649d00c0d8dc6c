package capi

// #include "mailbox.h"
import "C"
import (
	"slices"

	"github.com/lockstep/lockstep/internal/core"
)

// maxEvents bounds what waits for a host that never polls. The oldest quarter goes first.
const maxEvents = 1 << 14

// The kinds of event that only a lobby has.
const (
	eventRoom       core.EventKind = C.LS_EVENT_ROOM
	eventRoomChat   core.EventKind = C.LS_EVENT_ROOM_CHAT
	eventRoomDenied core.EventKind = C.LS_EVENT_ROOM_DENIED
)

type event struct {
	core.Event
	path string
}

// An eventQueue holds the events that the host has not polled.
type eventQueue struct {
	events []event
	next   int
}

func (q *eventQueue) waiting() bool { return q.next < len(q.events) }

func (q *eventQueue) add(e core.Event, path string) {
	if e.Desync != nil {
		e.Text, path, e.Desync = e.Desync.String(), e.Desync.Path, nil // and its evidence with it
	}
	if e.Err != nil {
		e.Text = e.Err.Error()
	}
	if len(q.events)-q.next == maxEvents {
		q.next += maxEvents / 4
	}
	if q.next > 0 && q.next >= len(q.events)/2 {
		q.events, q.next = slices.Delete(q.events, 0, q.next), 0
	}
	q.events = append(q.events, event{e, path})
}

// give moves the oldest event into the mailbox, and returns how many that was.
func (q *eventQueue) give(post *postbox) int {
	if !q.waiting() {
		return 0
	}
	e, out := &q.events[q.next], &post.box.event
	q.next++
	out.kind, out.seat, out.status, out.tick = C.int32_t(e.Kind), C.int32_t(e.Seat), C.int32_t(e.Status), C.uint32_t(e.Tick)
	out.command, out.progress, out.correction = C.uint64_t(e.Command), C.double(e.Progress), C.bool(e.Correction)
	out.to_team = C.bool(e.ToTeam)
	out.effect.key, out.effect.ordinal, out.effect.confirmed = C.uint64_t(e.Effect.Key), C.int32_t(e.Effect.Ordinal), C.bool(e.Effect.Confirmed)
	if e.Effect.Tick != 0 {
		out.tick = C.uint32_t(e.Effect.Tick)
	}
	for i, value := range e.Effect.Data {
		out.effect.data[i] = C.int64_t(value)
	}
	post.lendText(&out.text, e.Text)
	post.lendText(&out.path, e.path)
	post.lendText(&out.effect.kind, e.Effect.Kind)
	return 1
}
