package capi

// #include "mailbox.h"
import "C"
import (
	"errors"
	"reflect"
	"strings"
	"time"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/relay/lobby"
)

// A status is what ls_get_status gives.
type status struct {
	shown, previous, confirmed core.State

	alpha               float64
	idle                time.Duration
	hash                core.Hash
	tick, confirmedTick core.Tick
	seats               []core.Seat
	phase               core.Phase
	exit                int
}

func (s *status) write(out *C.ls_status) {
	setPointer(&out.state, addressOf(s.shown))
	setPointer(&out.previous, addressOf(s.previous))
	setPointer(&out.confirmed, addressOf(s.confirmed))
	out.alpha, out.idle, out.hash = C.double(s.alpha), C.int64_t(s.idle), C.uint64_t(s.hash)
	out.tick, out.confirmed_tick = C.uint32_t(s.tick), C.uint32_t(s.confirmedTick)
	out.phase, out.exit_status, out.seats = C.int32_t(s.phase), C.int32_t(s.exit), 0
	for _, seat := range s.seats {
		out.seats |= 1 << seat
	}
}

// info is what the paths from LS_INFO read. docs/c.md lists its fields.
type info struct {
	Game, Version string
	Seed          uint64
	Seats         int
	Teams         []int
	TickRate      int
	Settings      map[string]string
	Files         map[string][]byte
	SavedVersion  string
	SavedContent  uint64

	Invite, Token, Error string
	Hosts                []string
	Players              []core.Player
	Stats                core.Stats
	IsHost, IsAuthority  bool
	Disputed             bool
	Result               string   // as JSON, once the match has ended
	Corrupted            string   // the path that the action "corrupt" last made wrong
	Unplaced             []string // what a loaded state had no place for

	Room  lobby.Room
	Rooms []lobby.Listing
	File  fileInfo
}

func (i *info) describeSetup(setup core.Setup, game *core.Game) {
	i.Game, i.Version, i.Seed, i.Seats, i.TickRate = game.Name, game.Version, setup.Seed, setup.Seats, setup.TickRate
	for seat := range core.Seat(setup.Seats) {
		i.Teams = append(i.Teams, setup.Team(seat))
	}
	i.Settings, i.Files = map[string]string{}, map[string][]byte{}
	for _, s := range game.Settings {
		i.Settings[s.Name] = setup.Text(s.Name)
		if s.File {
			i.Files[s.Name] = setup.File(s.Name)
		}
	}
}

func (h *handle) get(from C.int32_t, path string) error {
	if h.role == nil {
		return outOfOrder("the handle has no match to read")
	}
	switch from {
	case C.LS_STATE:
		return h.locate(h.status.shown, path)
	case C.LS_PREVIOUS:
		return h.locate(h.status.previous, path)
	case C.LS_CONFIRMED:
		return h.locate(h.status.confirmed, path)
	case C.LS_INFO:
		if h.info == nil {
			h.info = new(info)
			h.role.describe(h.info)
		}
		return h.locate(h.info, path)
	}
	return badArgument("a path cannot start from %d", from)
}

// getDuringRequest gives only what the request may depend on.
func (h *handle) getDuringRequest(r *request, from C.int32_t, path string) error {
	switch {
	case from >= C.LS_STATE && from <= C.LS_CONFIRMED:
		return h.locate(r.state, path)
	case from != C.LS_INFO:
		return badArgument("a path cannot start from %d", from)
	case r.frame != nil && strings.HasPrefix(path, "Teams"):
		known := new(info)
		for seat := range core.Seat(reflect.ValueOf(r.frame.Inputs).Len()) {
			known.Teams = append(known.Teams, r.frame.Team(seat))
		}
		return h.locate(known, path)
	case r.setup.Seats == 0:
		return outOfOrder("this request may depend on nothing but the state; copy what it needs in LS_NEW")
	}
	known := new(info)
	known.describeSetup(r.setup, h.game)
	if r.saved != nil {
		known.SavedVersion, known.SavedContent = r.saved.Version, r.saved.Content
	}
	return h.locate(known, path)
}

func (h *handle) locate(root any, path string) error {
	if root == nil {
		return codedError{errors.New("there is no state yet"), C.LS_ERR_BUSY}
	}
	plan, err := codec.Of(reflect.TypeOf(root).Elem())
	if err != nil {
		return err
	}
	place, err := plan.Locate(root, path)
	if err != nil {
		return badArgument("%w", err)
	}
	out := &h.post.box.value
	out._type, out.fraction_bits = C.int32_t(place.Shape), C.int32_t(place.FractionBits)
	out.integer, out.number = C.int64_t(place.Bits), C.double(place.Number)
	out.bytes, out.count, out.stride = C.size_t(place.Bytes), C.size_t(place.Count), C.size_t(place.Stride)
	h.post.lent.Lasting(place.At)
	setPointer(&out.data, place.At)
	h.post.lendText(&out.text, place.Text)
	return nil
}
