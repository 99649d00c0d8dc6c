package capi

// #include "mailbox.h"
import "C"
import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/capi/internal/ctypes"
	"github.com/lockstep/lockstep/capi/internal/options"
	"github.com/lockstep/lockstep/internal/core"
)

// loadGame returns the game that an ls_game describes, or for nil the one that is built in.
func (h *handle) loadGame(described *C.ls_game) (game *core.Game, err error) {
	switch {
	case described != nil:
		game, err = h.host.game(described)
		if err != nil {
			return nil, badArgument("the game: %w", err)
		}
		return game, nil
	case h.builtIn != nil:
		return new(*h.builtIn.Untyped()), nil
	}
	return nil, badArgument("game is null, and no game is built into this library")
}

func (h *host) game(d *C.ls_game) (*core.Game, error) {
	g := &core.Game{
		Name: C.GoString(d.name), Version: C.GoString(d.version), Content: uint64(d.content),
		TickRate: int(d.tick_rate), MinTickRate: int(d.min_tick_rate), MaxTickRate: int(d.max_tick_rate),
		MinSeats: int(d.min_seats), MaxSeats: int(d.max_seats), HashEvery: int(d.hash_every),
	}
	types, err := ctypes.Parse(C.GoString(d.types))
	if err != nil {
		return nil, err
	}
	var stateErr, inputErr error
	g.State, stateErr = types.Lookup(C.GoString(d.state.name), uint64(d.state.size))
	g.Input, inputErr = types.Lookup(C.GoString(d.input.name), uint64(d.input.size))
	if err := cmp.Or(stateErr, inputErr, h.addCommands(g, d, types), addSettings(g, d)); err != nil {
		return nil, err
	}
	if ctypes.HasObjects(g.Input) || slices.ContainsFunc(g.Commands, func(c core.Command) bool { return ctypes.HasObjects(c.Type) }) {
		return nil, errors.New("only the state may hold an object of the kit, and not the input or a command")
	}
	g.State, h.kit.Containers, err = ctypes.WithContainers(g.State)
	if err != nil {
		return nil, err
	}
	h.addRules(g, d.answers)
	h.addControls(g, d.answers)
	if err := addDefaults(g, d); err != nil {
		return nil, err
	}
	return g, nil
}

func (h *host) addRules(g *core.Game, answers C.uint32_t) {
	g.New = func(setup core.Setup) (core.State, error) {
		state := reflect.New(g.State).Interface()
		return state, h.ask(request{kind: C.LS_NEW, state: state, setup: setup}).failure
	}
	g.Step = func(s core.State, f *core.Frame) { h.must(request{kind: C.LS_STEP, state: s, frame: f}) }
	if answers&C.LS_OVER != 0 {
		g.Over = func(s core.State) bool { return h.must(request{kind: C.LS_OVER, state: s}).over }
	}
	if answers&C.LS_RESULT != 0 {
		g.Result = h.result
	}
	if answers&C.LS_UPGRADE != 0 {
		g.Upgrade = func(s core.State, saved core.Saved) error {
			return h.ask(request{kind: C.LS_UPGRADE, state: s, setup: saved.Setup, saved: &saved}).failure
		}
	}
	if answers&C.LS_FIGURES != 0 {
		g.Stats = func(s core.State) map[string]float64 {
			figures := map[string]float64{}
			h.ask(request{kind: C.LS_FIGURES, state: s, figures: figures})
			return figures
		}
	}
}

// result writes the game's JSON afresh, so that games in different languages give the same text.
func (h *host) result(s core.State) any {
	text := new([C.LS_RESULT_BYTES]byte)
	h.must(request{kind: C.LS_RESULT, state: s, answer: text})
	written, _, ended := bytes.Cut(text[:], []byte{0})
	if !ended {
		panic(errors.New("the answer to LS_RESULT does not fit LS_RESULT_BYTES"))
	}
	decoder := json.NewDecoder(bytes.NewReader(written))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		panic(fmt.Errorf("the answer to LS_RESULT is not JSON: %w", err))
	}
	ordered, _ := json.Marshal(value) // it was JSON
	return json.RawMessage(ordered)
}

func (h *host) addControls(g *core.Game, answers C.uint32_t) {
	if answers&C.LS_BOT != 0 {
		g.Bot = func(p *core.Pilot) {
			h.must(request{kind: C.LS_BOT, state: p.State, setup: p.Setup(), pilot: p, seat: p.Seat, answer: p.Input})
		}
	}
	if answers&C.LS_DIRECTOR != 0 {
		g.Director = func(d *core.Director) {
			h.must(request{kind: C.LS_DIRECTOR, state: d.State, setup: d.Setup(), direct: d, seat: lockstep.NoSeat})
		}
	}
	if answers&C.LS_PREDICT != 0 {
		g.Predict = func(input any) { h.must(request{kind: C.LS_PREDICT, answer: input}) }
	}
	if answers&C.LS_MERGE != 0 {
		g.MergeInput = func(earlier, later any) { h.ask(request{kind: C.LS_MERGE, answer: earlier, value: later}) }
	}
}

func (h *host) addCommands(g *core.Game, d *C.ls_game, types *ctypes.Types) error {
	commands, err := listOf(d.commands, d.command_count, "commands")
	if err != nil {
		return err
	}
	for index, c := range commands {
		name := C.GoString(c.name)
		t, err := types.Lookup(C.GoString(c._type.name), uint64(c._type.size))
		if err != nil {
			return fmt.Errorf("command %q: %w", name, err)
		}
		run := func(s core.State, f *core.Frame, seat core.Seat, value any) error {
			a := h.ask(request{kind: C.LS_COMMAND, state: s, frame: f, seat: seat, command: index, value: value})
			if a.fatal {
				panic(a.failure)
			}
			return a.failure
		}
		g.Commands = append(g.Commands, core.Command{Name: name, ServerOnly: bool(c.server_only), Type: ctypes.Distinct(t, name), Run: run})
	}
	return nil
}

func addSettings(g *core.Game, d *C.ls_game) error {
	settings, err := listOf(d.settings, d.setting_count, "settings")
	if err != nil {
		return err
	}
	for _, s := range settings {
		setting, err := options.Declare(C.GoString(s.name), C.GoString(s.accepts), C.GoString(s.by_default), C.GoString(s.help))
		if err != nil {
			return err
		}
		g.Settings = append(g.Settings, setting)
	}
	return nil
}

func addDefaults(g *core.Game, d *C.ls_game) error {
	chosen, err := readOptions(d.defaults, d.default_count, g)
	if err != nil {
		return fmt.Errorf("defaults: %w", err)
	}
	if chosen.Extra != (options.Extra{StandIn: chosen.StandIn}) {
		return errors.New("its defaults may not name a connection, a file or the bot; give those to ls_open")
	}
	g.Defaults = chosen.Peer
	return nil
}

// readOptions may clear a default of the game that an option turns off.
func readOptions(first *C.ls_option, count C.size_t, game *core.Game) (*options.Chosen, error) {
	list, err := listOf(first, count, "options")
	if err != nil {
		return nil, err
	}
	chosen := new(options.Chosen)
	for _, o := range list {
		name, value := C.GoString(o.name), ""
		switch {
		case o.length > lockstep.MaxFileBytes:
			return nil, badArgument("option %q has %d bytes; the limit is %d", name, o.length, lockstep.MaxFileBytes)
		case o.length > 0 && o.value != nil:
			value = C.GoStringN(o.value, C.int(o.length))
		default:
			value = C.GoString(o.value)
		}
		if err := chosen.Set(game, name, value, o.length > 0); err != nil {
			return nil, badArgument("option %q: %w", name, err)
		}
	}
	return chosen, nil
}
