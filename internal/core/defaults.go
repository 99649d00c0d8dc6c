package core

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"maps"
	"reflect"

	"github.com/lockstep/lockstep/internal/engine/model"
)

// WithDefaults returns o with each unset option taken from defaults, and with a
// Mode and a Topology. Settings and Files are taken one by one. [Host], [Join]
// and [Serve] do this with the game's Defaults.
//
// Token, Identity, Hosts, Listener, Dialer and StateDir belong to one peer, and are never taken.
// A match that continues a saved game does not take Ticks. A false bool or a nil
// function is unset, so to turn one off, clear it in a copy of the game.
func (o Options) WithDefaults(defaults Options) Options {
	defaults.Token, defaults.Identity, defaults.Hosts, defaults.Listener, defaults.Dialer = "", "", nil, nil, nil
	defaults.StateDir = ""
	if o.Spectate || len(o.Seats) > 0 {
		defaults.Spectate, defaults.Seats = false, nil
	}
	defaults.Match = fitMatch(defaults.Match, &o.Match)
	o.Match.Settings = overlay(defaults.Match.Settings, o.Match.Settings)
	o.Match.Files = overlay(defaults.Match.Files, o.Match.Files)
	fillUnset(reflect.ValueOf(&o).Elem(), reflect.ValueOf(defaults))
	return o
}

// fitMatch returns a default match without what would contradict the chosen one.
func fitMatch(m Match, chosen *Match) Match {
	m.Mode, m.Topology = cmp.Or(m.Mode, model.ModePaced), cmp.Or(m.Topology, model.TopologyServer)
	if chosen.Seats > 0 {
		m.Players = min(m.Players, chosen.Seats)
	}
	if chosen.Players > m.Seats || chosen.Players > 0 && chosen.From != nil {
		m.Seats = 0
	}
	if chosen.ExactSeed {
		m.Seed = 0
	}
	if chosen.From != nil {
		m.Ticks = 0
	}
	m.Settings = maps.Clone(m.Settings)
	for name := range chosen.Files {
		delete(m.Settings, name) // the name of another file
	}
	return m
}

// overlay returns the entries of both maps, and changes neither.
func overlay[V any](under, over map[string]V) map[string]V {
	if len(under) == 0 {
		return over
	}
	both := maps.Clone(under)
	maps.Copy(both, over)
	return both
}

func fillUnset(value, defaults reflect.Value) {
	if value.Kind() == reflect.Struct {
		for i := range value.NumField() {
			fillUnset(value.Field(i), defaults.Field(i))
		}
	} else if value.IsZero() {
		value.Set(defaults)
	}
}

// needsSeed reports whether the match that o creates is to get a fresh seed.
func (o *Options) needsSeed() bool {
	networked := o.Listener != nil || o.Match.Topology == model.TopologyRelay
	return networked && !o.Virtual && o.Match.Seed == 0 && !o.Match.ExactSeed
}

// freshSeed returns a seed that is not 0, and that a reader of JSON holds exactly.
func freshSeed() uint64 {
	var random [8]byte
	_, _ = rand.Read(random[:]) // it never fails
	return max(binary.LittleEndian.Uint64(random[:])>>11, 1)
}
