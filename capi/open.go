package capi

// #include "mailbox.h"
import "C"
import (
	"os"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/capi/internal/hostnet"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/internal/tools/rtc"
)

func (h *handle) open(call *C.call) (err error) {
	h.game, err = h.loadGame(call.game)
	if err != nil {
		return err
	}
	chosen, err := readOptions((*C.ls_option)(call.data), call.length, h.game)
	if err != nil {
		return err
	}
	if chosen.Transport != "" {
		h.network = hostnet.New(chosen.Transport)
	}
	plan := matchPlan{ctx: h.ctx, game: h.game, chosen: chosen, network: h.network, events: &h.events, onTick: h.host.showTick}
	var opened role
	switch call.number {
	case C.LS_HOST:
		opened, err = plan.start((*match).host)
	case C.LS_SERVE:
		opened, err = plan.start((*match).serve)
	case C.LS_JOIN:
		opened, err = plan.start((*match).join)
	case C.LS_LOBBY:
		opened, err = openLobby(plan)
	case C.LS_REPLAY:
		opened, err = openReplay(plan)
	default:
		err = badArgument("there is no role %d", call.number)
	}
	if err == nil {
		h.role, h.inputSize = opened, queuedInputSize(h.game)
	}
	return err
}

func (h *handle) runCommandLine(call *C.call) (err error) {
	h.game, err = h.loadGame(call.game)
	if err != nil {
		return err
	}
	words, err := listOf((**C.char)(call.data), call.length, "argv")
	if err != nil {
		return err
	}
	var args []string
	for _, word := range words[1:] {
		args = append(args, C.GoString(word))
	}
	program := commands.Program{Name: h.game.Name, Games: []core.AnyGame{h.game}, PeerToPeer: rtc.Join}
	ctx, stop := commands.UntilInterrupted(h.ctx)
	defer stop()
	h.status = status{phase: lockstep.PhaseStopped, exit: program.Run(ctx, args, os.Stdout, os.Stderr)}
	return nil
}
