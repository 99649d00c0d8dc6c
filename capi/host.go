package capi

// #include "mailbox.h"
import "C"
import (
	"cmp"
	"errors"
	"reflect"
	"sync"

	"github.com/lockstep/lockstep/capi/internal/kit"
	"github.com/lockstep/lockstep/internal/core"
)

// A host is the program that runs a foreign game's code. Any goroutine may ask it, one at a time,
// while a job is running.
type host struct {
	post    *postbox
	serve   func(*request) (int, error) // the calls that come while a request is open
	abandon func()

	mu      sync.Mutex
	state   hostState
	request request // kept here, so that asking allocates nothing
	over    bool
	kit     kit.Scope
	failure error // of a request whose caller has no way to report it
}

type hostState uint8

const (
	hostIdle   hostState = iota
	hostInJob            // its thread is in a call that may make requests
	hostClosed           // it called ls_close in place of answering
)

var errNoHost = errors.New("the handle was closed")

// A request is what the game is asked to do. Each kind sets a few of its fields.
type request struct {
	kind    C.uint32_t
	state   core.State
	setup   core.Setup
	saved   *core.Saved
	frame   *core.Frame
	pilot   *core.Pilot
	direct  *core.Director
	tick    *core.ConfirmedTick
	figures map[string]float64

	seat          core.Seat
	command       int
	value, answer any

	// The game sets these, by ls_fail.
	failure error
	fatal   bool
}

func (h *host) startJob() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.state, h.failure = hostInJob, nil
}

// finishJob reports whether the call that is waiting for a reply is ls_close.
func (h *host) finishJob() (closed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.state == hostInJob {
		h.state = hostIdle
	}
	return h.state == hostClosed
}

func (h *host) jobFailure() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.failure
}

// An answer is how a request ended.
type answer struct {
	failure     error
	fatal, over bool
}

// ask gives the host a request, and serves its calls until it asks for the next one.
func (h *host) ask(r request) answer {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.state != hostInJob {
		return answer{failure: errNoHost, fatal: true}
	}
	h.request, h.over = r, false
	if r.kind == C.LS_OVER {
		h.request.answer = &h.over
	}
	h.kit.Open(r.state, r.kind&(C.LS_NEW|C.LS_STEP|C.LS_COMMAND|C.LS_UPGRADE) != 0)
	box := h.post.box
	h.request.write(&box.request)
	box.asking, box.unread = true, true
	h.post.reply(0, nil)
	for h.post.op() != C.OP_NEXT && h.post.op() != C.OP_CLOSE {
		h.post.reply(h.serve(&h.request))
	}
	box.asking = false
	if h.post.op() == C.OP_CLOSE {
		h.state = hostClosed
		h.abandon()
		return answer{failure: errNoHost, fatal: true}
	}
	if err := h.kit.Adopt(); err != nil {
		return answer{failure: err, fatal: true}
	}
	if r.kind == C.LS_MERGE || r.kind == C.LS_FIGURES {
		h.failure = cmp.Or(h.failure, h.request.failure)
	}
	return answer{h.request.failure, h.request.fatal, h.over}
}

// must is ask for code whose panic the core turns into the end of the match.
func (h *host) must(r request) answer {
	a := h.ask(r)
	if a.failure != nil {
		panic(a.failure)
	}
	return a
}

func (h *host) showTick(p *core.Peer, t *core.ConfirmedTick) {
	h.must(request{kind: C.LS_TICK, state: t.State, setup: p.Setup(), tick: t, seat: -1, value: &t.Skipped})
}

func (h *host) callKit(call *C.call) error {
	err := h.kit.Call(uint64(call.function), call.data, call.results, int(call.length))
	if _, misused := errors.AsType[kit.Misuse](err); misused {
		return badArgument("%w", err)
	}
	if errors.Is(err, kit.ErrReadOnly) {
		return outOfOrder("%w", err)
	}
	return err
}

func (r *request) write(out *C.ls_request) {
	out.kind, out.seat, out.command = r.kind, C.int32_t(r.seat), C.int32_t(r.command)
	out.joined, out.left = 0, 0
	clear(out.status[:])
	var inputs any
	tick, rate, seats, seed := core.Tick(0), r.setup.TickRate, r.setup.Seats, r.setup.Seed
	switch {
	case r.frame != nil:
		inputs = r.frame.Inputs
		tick, rate, seats = r.frame.Tick, r.frame.TickRate, reflect.ValueOf(inputs).Len()
		writeSeats(out, r.frame, seats)
	case r.pilot != nil:
		tick, rate = r.pilot.Tick, r.pilot.TickRate
	case r.tick != nil:
		tick = r.tick.Tick
	case r.direct != nil:
		tick, rate = r.direct.Tick, r.direct.TickRate
	}
	out.tick, out.tick_rate, out.seats, out.seed = C.uint32_t(tick), C.int32_t(rate), C.int32_t(seats), C.uint64_t(seed)
	setPointer(&out.state, addressOf(r.state))
	setPointer(&out.inputs, addressOf(inputs))
	setPointer(&out.value, addressOf(r.value))
	setPointer(&out.answer, addressOf(r.answer))
}

func writeSeats(out *C.ls_request, f *core.Frame, seats int) {
	for seat := range core.Seat(seats) {
		out.status[seat] = C.uint8_t(f.Status(seat))
		if f.Joined(seat) {
			out.joined |= 1 << seat
		}
		if f.Left(seat) {
			out.left |= 1 << seat
		}
	}
}

func (r *request) emit(e *C.ls_effect) error {
	if r.frame == nil {
		return outOfOrder("ls_emit is for LS_STEP and LS_COMMAND")
	}
	effect := core.Effect{Kind: C.GoString(e.kind), Key: uint64(e.key), Confirmed: bool(e.confirmed)}
	for i, value := range e.data {
		effect.Data[i] = int64(value)
	}
	r.frame.Emit(effect)
	return nil
}

func (r *request) addFigure(name string, value float64) error {
	if r.figures == nil {
		return outOfOrder("ls_figure is for LS_FIGURES")
	}
	r.figures[name] = value
	return nil
}
