// Package options reads the names and texts by which the C interface takes a peer's options.
package options

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/capi/internal/kit"
	"github.com/lockstep/lockstep/internal/core"
)

// Chosen is what a list of options says.
type Chosen struct {
	Peer core.Options
	Extra
}

// Extra holds what a Go program would do for itself: connect, record, and hand over to the bot.
type Extra struct {
	Listen, Advertise, Secret string
	CertFile, KeyFile         string
	Invite, Room, Ticket      string
	Transport                 string
	RelayOnly                 bool

	Record, DesyncDir, File, From string
	FromTick                      int

	Bot, StandIn bool
	OnTick       bool
	RTT, Jitter  time.Duration
	Loss         float64

	// These follow from "listen" and "keep_previous".
	Listens, NoPrevious bool `option:"-"`
}

// renamed tells apart the fields that a peer and its match both have.
var renamed = map[string]string{"Options.Buffer": "peer_buffer", "Match.Seats": "match_seats"}

// takesZero lists the options for which 0 asks for none. For the others it asks for the default.
var takesZero = []string{
	"predict", "delay", "peer_buffer", "evidence_bytes", "max_spectators", "keyframe_ticks", "ticks", "buffer", "spectator_delay", "pause_budget",
}

// fields returns the settable parts of c by name.
func (c *Chosen) fields() map[string]reflect.Value {
	found := map[string]reflect.Value{}
	var add func(reflect.Value)
	add = func(group reflect.Value) {
		for f, value := range group.Fields() {
			switch kind := f.Type.Kind(); {
			case kind == reflect.Struct:
				add(value)
			case f.Tag.Get("option") != "-" && (kind <= reflect.Float64 || kind == reflect.String || kind == reflect.Slice):
				found[cmp.Or(renamed[group.Type().Name()+"."+f.Name], kit.SnakeCase(f.Name))] = value
			}
		}
	}
	add(reflect.ValueOf(c).Elem())
	return found
}

// Names lists every option but the settings.
func Names() []string { return slices.Sorted(maps.Keys(new(Chosen).fields())) }

// Set takes one option. A value with isContent set is the bytes of a file. An option that is false
// also clears that default of the game, which would otherwise come back.
func (c *Chosen) Set(game *core.Game, name, value string, isContent bool) error {
	if setting, ok := strings.CutPrefix(name, "set."); ok {
		return c.setSetting(game, setting, value, isContent)
	}
	field, known := c.fields()[name]
	if !known {
		return fmt.Errorf("there is no such option; there are set.NAME, %s", strings.Join(Names(), ", "))
	}
	if err := parse(field.Addr().Interface(), strings.TrimSpace(value), name); err != nil {
		return err
	}
	switch {
	case name == "listen":
		c.Listens = true
	case name == "keep_previous":
		c.NoPrevious = !field.Bool()
	case name == "seed":
		c.Peer.Match.ExactSeed = true
	case (name == "bot" && c.Bot || name == "stand_in" && c.StandIn) && game.Bot == nil:
		return errors.New("the game has no bot")
	case name == "stand_in":
		game.StandIn = nil
		if c.StandIn {
			game.StandIn = game.Bot
		}
	case field.IsZero() && slices.Contains(takesZero, name):
		field.SetInt(lockstep.Zero)
	}
	if field.Kind() == reflect.Bool && !field.Bool() {
		defaults := Chosen{Peer: game.Defaults}
		defaults.fields()[name].SetBool(false)
		game.Defaults = defaults.Peer
	}
	return nil
}

func (c *Chosen) setSetting(game *core.Game, name, value string, isContent bool) error {
	match := &c.Peer.Match
	if match.Settings == nil {
		match.Settings, match.Files = map[string]string{}, map[string][]byte{}
	}
	i := slices.IndexFunc(game.Settings, func(s core.Setting) bool { return s.Name == name })
	switch {
	case i < 0:
		return errors.New("the game has no such setting")
	case game.Settings[i].File && isContent:
		match.Files[name] = []byte(value)
	case game.Settings[i].File:
		return errors.New("it is a file, so give its bytes and their length; no path is opened")
	default:
		match.Settings[name] = value
	}
	return nil
}

// Ticks reads a number of ticks, or "auto".
func Ticks(text string) (int, error) {
	if text == "auto" {
		return lockstep.Auto, nil
	}
	return wholeNumber(text)
}

func wholeNumber(text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number", text)
	}
	return int(n), nil
}

func parse(target any, text, name string) (err error) {
	expected := ""
	switch target := target.(type) {
	case *string:
		*target = text
	case *[]string:
		*target = strings.Fields(text)
	case *[]core.Seat:
		*target, err = numbers[core.Seat](text)
	case *[]int:
		*target, err = numbers[int](text)
	case *int:
		*target, err = wholeNumber(text)
		if name == "delay" {
			*target, err = Ticks(text)
		}
	case *lockstep.Mode:
		*target, err = oneOf(text, lockstep.ModePaced, lockstep.ModeBarrier)
	case *lockstep.Topology:
		*target, err = oneOf(text, lockstep.TopologyServer, lockstep.TopologyListen, lockstep.TopologyRelay, lockstep.TopologyMesh)
	case *bool:
		*target, err = strconv.ParseBool(text)
		expected = "true or false"
	case *uint64:
		*target, err = strconv.ParseUint(text, 10, 64)
		expected = "a whole number"
	case *float64:
		*target, err = fraction(text, name == "loss")
	case *time.Duration:
		*target, err = duration(text, strings.HasSuffix(name, "buffer"))
		expected = "a time such as 150ms"
	}
	if err != nil && expected != "" {
		return fmt.Errorf("%q is not %s", text, expected)
	}
	return err
}

func duration(text string, mayBeAuto bool) (time.Duration, error) {
	if mayBeAuto && text == "auto" {
		return lockstep.Auto, nil
	}
	d, err := time.ParseDuration(text)
	if d < 0 {
		return 0, errors.New("it is negative")
	}
	return d, err
}

func fraction(text string, isShare bool) (float64, error) {
	digits, percent := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(digits, 64)
	if percent {
		value /= 100
	}
	if err != nil || !(value >= 0 && value <= 1e6) || isShare && value > 1 {
		return 0, fmt.Errorf("%q is not a number in range", text)
	}
	return value, nil
}

func numbers[T ~int](text string) (list []T, err error) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		n, err := wholeNumber(word)
		if err != nil {
			return nil, err
		}
		list = append(list, T(n))
	}
	return list, nil
}

func oneOf[T fmt.Stringer](text string, choices ...T) (chosen T, err error) {
	if i := slices.IndexFunc(choices, func(c T) bool { return strings.EqualFold(c.String(), text) }); i >= 0 {
		return choices[i], nil
	}
	return chosen, fmt.Errorf("%q is not one of %v", text, choices)
}
