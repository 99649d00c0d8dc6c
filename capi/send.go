package capi

// #include "mailbox.h"
import "C"
import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/capi/internal/hostnet"
	"github.com/lockstep/lockstep/capi/internal/kit"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
)

// builtInCommands are those that every game accepts.
var builtInCommands = []any{
	core.Pause{}, core.Resume{}, core.StepOnce{}, core.VoteKick{}, core.Kick{}, core.SetSpeed{}, core.SetTickRate{}, core.EndMatch{},
}

func (h *handle) playingPeer() (*core.Peer, error) {
	if h.role == nil || h.role.peer() == nil {
		return nil, codedError{errors.New("the handle is not in a match"), C.LS_ERR_BUSY}
	}
	return h.role.peer(), nil
}

func (h *handle) setInput(call *C.call) error {
	peer, err := h.playingPeer()
	if err != nil {
		return err
	}
	if call.number < 0 || call.number >= lockstep.MaxSeats {
		return badArgument("there is no seat %d", call.number)
	}
	if err := readValue(peer.InputBuffer(), call, "the input"); err != nil {
		return err
	}
	peer.SetInput(core.Seat(call.number), peer.InputBuffer())
	return nil
}

// queuedInputSize returns the size of a game's inputs if the host's side may queue them, and otherwise 0.
func queuedInputSize(game *core.Game) C.size_t {
	if game.MergeInput != nil || !kit.Plain(game.Input) {
		return 0
	}
	return C.size_t(game.Input.Size())
}

func (h *handle) takeQueuedInputs() {
	box := h.post.box
	for i := range box.input_count {
		peer, queued := h.role.peer(), &box.inputs[i]
		copy(unsafe.Slice((*C.uint8_t)(addressOf(peer.InputBuffer())), box.input_size), queued.bytes[:])
		peer.SetInput(core.Seat(queued.seat), peer.InputBuffer())
	}
	box.input_count = 0
}

func (h *handle) send(call *C.call) error {
	peer, err := h.playingPeer()
	if err != nil {
		return err
	}
	if call.time < 0 {
		return badArgument("the delay is negative; LS_ENSURE is for a bot or the director")
	}
	command, err := h.readCommand(call)
	if err != nil {
		return err
	}
	id, err := peer.SendAfter(time.Duration(call.time), core.Seat(call.number), command)
	h.post.box.command_id = C.uint64_t(id)
	return err
}

func (h *handle) sendDuringRequest(r *request, call *C.call) error {
	command, err := h.readCommand(call)
	ensure := call.time == -1
	switch {
	case r.pilot == nil && r.direct == nil:
		return outOfOrder("of the requests, only LS_BOT and LS_DIRECTOR may send")
	case err != nil:
		return err
	case core.Seat(call.number) != r.seat:
		return badArgument("this request sends for seat %d, not %d", r.seat, call.number)
	case r.direct != nil && ensure:
		return r.direct.Ensure(command)
	case r.direct != nil:
		return r.direct.SendAfter(time.Duration(call.time), command)
	case ensure:
		return r.pilot.Ensure(command)
	case call.time != 0:
		return badArgument("a bot cannot delay a command")
	}
	return r.pilot.Send(command)
}

func (h *handle) readCommand(call *C.call) (any, error) {
	name := C.GoString(call.name)
	var t reflect.Type
	if i := slices.IndexFunc(h.game.Commands, func(c core.Command) bool { return c.Name == name }); i >= 0 {
		t = h.game.Commands[i].Type
	} else if i := slices.IndexFunc(builtInCommands, func(c any) bool { return reflect.TypeOf(c).Name() == name }); i >= 0 {
		t = reflect.TypeOf(builtInCommands[i])
	} else {
		return nil, badArgument("the game has no command %q", name)
	}
	command := reflect.New(t).Interface()
	if plan, err := codec.Of(t); err == nil && call.length == 0 {
		if size, fixed := plan.FixedSize(); fixed && size == 0 {
			return command, nil // it has no fields
		}
	}
	return command, readValue(command, call, "command "+name)
}

// readValue fills what target points to from a call's struct or JSON.
func readValue(target any, call *C.call, what string) error {
	value := reflect.ValueOf(target).Elem()
	value.SetZero()
	switch size := value.Type().Size(); {
	case call.length == ^C.size_t(0):
		decoder := json.NewDecoder(strings.NewReader(C.GoString((*C.char)(call.data))))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(target); err != nil {
			return badArgument("%s: %w", what, err)
		}
	case !kit.Plain(value.Type()):
		return badArgument("%s holds a string, a slice or a map, so give it as JSON", what)
	case uintptr(call.length) != size:
		return badArgument("%s has %d bytes, not %d", what, size, call.length)
	default:
		copy(unsafe.Slice((*byte)(addressOf(target)), size), unsafe.Slice((*byte)(call.data), size))
	}
	return nil
}

func (h *handle) takePacket() int {
	packet, ok := h.network.Take()
	if !ok {
		return 0
	}
	out := &h.post.box.packet
	out.kind, out.connection, out.length = C.int32_t(packet.Kind), C.int64_t(packet.Connection), C.size_t(len(packet.Data))
	h.post.lend(&out.data, unsafe.Pointer(unsafe.SliceData(packet.Data)))
	return 1
}

func (h *handle) givePacket(in *C.ls_packet) error {
	if h.network == nil {
		return outOfOrder(`the handle was opened without the option "transport"`)
	}
	if in.length > hostnet.MaxPacketBytes {
		return badArgument("the packet has %d bytes; the limit is %d", in.length, hostnet.MaxPacketBytes)
	}
	err := h.network.Give(hostnet.Packet{Kind: hostnet.Kind(in.kind), Connection: int64(in.connection), Data: unsafe.Slice((*byte)(in.data), in.length)})
	if errors.Is(err, hostnet.ErrFull) {
		return codedError{err, C.LS_ERR_BUSY}
	} else if err != nil {
		return badArgument("%w", err)
	}
	return nil
}
