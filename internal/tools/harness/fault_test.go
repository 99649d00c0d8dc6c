package harness

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

func TestAFaultIsReadAsWritten(t *testing.T) {
	for text, want := range map[string]fault{
		"10s,1,outage=3s":         {at: 10 * time.Second, who: []string{"1"}, what: "outage", length: 3 * time.Second},
		"0, 1-2, Loss=5%":         {who: []string{"1"}, to: "2", what: "loss", factor: 0.05},
		"1m,s0+host,partition=1s": {at: time.Minute, who: []string{"s0", "host"}, what: "partition", length: time.Second},
		"1s,0,send=1MB":           {at: time.Second, who: []string{"0"}, what: "send", count: 1e6},
	} {
		want.text = text
		if got, err := parseFault(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestABadFaultIsRefusedBeforeTheMatchStarts(t *testing.T) {
	for text, want := range map[string]string{
		"1,crash":            "AT,WHO,WHAT",
		"10,1,crash":         `"10" is not a time`,
		"1s,1,explode":       `"explode" is not one of`,
		"1s,1,outage":        "needs a value",
		"1s,1,crash=2":       "takes no value",
		"1s,1,loss=5":        "not a share",
		"1s,1,speed=0":       "not a speed",
		"1s,7,crash":         `no peer "7"`,
		"1s,s0,crash":        `no peer "s0"`,
		"1s,0-9,outage=1s":   `no peer "9"`,
		"1s,0-1,freeze=1s":   "cannot be aimed",
		"1s,all,crash":       "cannot be aimed",
		"1s,0+1,crash":       "only a partition",
		"1s,1,votekick=5":    "no seat 5",
		"1s,host,join":       "only a seat, a spectator or a relay's standby",
		"1s,0,join":          "seat 0 cannot join late",
		"1s,200,join":        "not 201",
		"1s,1,send=1000000G": "not a size",
	} {
		_, err := NewMatch(tally.Game.Untyped(), scenario(lockstep.TopologyListen, 2, text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzAnyFaultIsRefusedOrPlayed(f *testing.F) {
	for _, text := range []string{"0s,1,outage=3s", "0s,host,rejoin", "0s,0+s0,partition=1s", "0s,02,join", "0s,relay,pause", "0s,all,rate=1"} {
		f.Add(text, uint8(2))
	}
	f.Fuzz(func(t *testing.T, text string, topology uint8) {
		s := scenario(lockstep.Topology(topology%4), 2, text)
		s.Spectators, s.Options.Match.Limits.CommandBytes = 1, 10_000
		if m, err := NewMatch(tally.Game.Untyped(), s); err == nil {
			m.Advance(2 * time.Second)
			if len(m.Report().Faults) != 1 {
				t.Errorf("the report lists %q", m.Report().Faults)
			}
		}
	})
}
