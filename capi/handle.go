package capi

// #cgo CFLAGS: -DLS_BUILDING -Wall -Wextra -Wno-unused-parameter
// #include "mailbox.h"
import "C"
import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/capi/internal/hostnet"
	"github.com/lockstep/lockstep/internal/core"
)

// Start makes the library answer calls. The main package of a shared library calls it from init,
// with the game to build in, or with nil for none.
func Start(builtIn lockstep.AnyGame) {
	go func() {
		var opened uint16
		for {
			h := &handle{builtIn: builtIn}
			h.post.box = C.lsi_accept()
			h.ctx, h.cancel = context.WithCancel(context.Background())
			h.host = host{post: &h.post, serve: h.serveDuringRequest, abandon: h.cancel}
			opened++
			h.host.kit.Owner = opened
			go h.run()
		}
	}()
}

// A role is what a handle was opened as: a peer, a place in a lobby or a replay.
type role interface {
	update(now time.Time) error
	do(action, text string) error

	// show describes the present, and describe adds the role's part of LS_INFO.
	show() status
	describe(*info)

	// peer returns the one that the role is playing with, or nil.
	peer() *core.Peer
	close() error
}

// A handle serves the calls of one mailbox.
type handle struct {
	post    postbox
	host    host
	builtIn lockstep.AnyGame
	ctx     context.Context
	cancel  context.CancelFunc

	game      *core.Game
	inputSize C.size_t // from queuedInputSize

	role    role             // nil if the handle failed to open, or runs the command line
	network *hostnet.Network // for the option "transport"
	events  eventQueue
	status  status
	info    *info // as of the last job, once it has been asked for
	broken  error // a panic of our own, after which nothing can be trusted
}

func (h *handle) run() {
	for h.post.op() != C.OP_CLOSE {
		result, err := h.guard(h.serveCall)
		if h.host.finishJob() {
			break
		}
		h.post.box.has_events, h.post.box.has_packets = C.bool(h.events.waiting()), C.bool(h.network.Waiting())
		h.post.reply(result, err)
	}
	h.cancel()
	h.broken = nil
	_, err := h.guard(func() (int, error) {
		if h.role == nil {
			return 0, nil
		}
		return 0, h.role.close()
	})
	h.post.replyLast(err)
}

// guard keeps a panic from crossing the interface.
func (h *handle) guard(serve func() (int, error)) (result int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the handle has failed, and can only be closed: %v\n%s", cause, debug.Stack())
			h.broken, h.post.box.input_size = err, 0
		}
	}()
	if h.broken != nil {
		return 0, h.broken
	}
	return serve()
}

// serveCall serves a call that comes while no request is open.
func (h *handle) serveCall() (int, error) {
	h.takeQueuedInputs()
	call := h.post.box.call
	if startsJob(call.op) {
		h.host.startJob()
		err := h.runJob(&call)
		h.publish()
		return 0, cmp.Or(err, h.host.jobFailure())
	}
	switch call.op {
	case C.OP_SEND:
		return 0, h.send(&call)
	case C.OP_POLL:
		return h.events.give(&h.post), nil
	case C.OP_GET:
		return 0, h.get(call.number, C.GoString(call.text))
	case C.OP_KIT:
		return 0, h.host.callKit(&call)
	case C.OP_TAKE_PACKET:
		return h.takePacket(), nil
	case C.OP_GIVE_PACKET:
		return 0, h.givePacket((*C.ls_packet)(call.data))
	}
	return 0, outOfOrder("that call answers a request, and none is open")
}

// runJob serves a call that may need the game's code.
func (h *handle) runJob(call *C.call) (err error) {
	switch {
	case call.op == C.OP_OPEN:
		return h.open(call)
	case call.op == C.OP_MAIN:
		return h.runCommandLine(call)
	case h.role == nil:
		return outOfOrder("the handle has no match; close it")
	case call.op == C.OP_UPDATE:
		return h.role.update(time.Unix(0, int64(call.time)))
	case call.op == C.OP_DO:
		return h.role.do(C.GoString(call.name), C.GoString(call.text))
	}
	return h.setInput(call)
}

// serveDuringRequest serves a call that the game makes while it answers a request.
func (h *handle) serveDuringRequest(r *request) (int, error) {
	return h.guard(func() (int, error) {
		switch call := &h.post.box.call; call.op {
		case C.OP_FAIL:
			r.failure, r.fatal = errors.New(C.GoString(call.text)), call.number != 0
			return 0, nil
		case C.OP_EMIT:
			return 0, r.emit((*C.ls_effect)(call.data))
		case C.OP_FIGURE:
			return 0, r.addFigure(C.GoString(call.name), float64(call.figure))
		case C.OP_KIT:
			return 0, h.host.callKit(call)
		case C.OP_SEND:
			return 0, h.sendDuringRequest(r, call)
		case C.OP_GET:
			return 0, h.getDuringRequest(r, call.number, C.GoString(call.text))
		}
		return 0, outOfOrder("a request is open; call ls_next until it returns 0 first")
	})
}

// publish brings the mailbox's status up to date.
func (h *handle) publish() {
	h.info = nil
	if h.role != nil {
		h.status = h.role.show()
	}
	h.host.kit.Open(h.status.shown, false)
	h.host.kit.AlsoRead(h.status.previous, h.status.confirmed)
	h.status.write(&h.post.box.status)
	h.post.box.input_size = 0
	if h.role != nil && h.role.peer() != nil {
		h.post.box.input_size = h.inputSize
	}
}
