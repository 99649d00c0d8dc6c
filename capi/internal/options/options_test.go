package options

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
)

func sampleGame() *core.Game {
	return &core.Game{
		Settings: []core.Setting{lockstep.IntSetting("size", 1, 1, 9, ""), lockstep.FileSetting("map", "")},
		Defaults: core.Options{Predict: 8, ConfirmedEffects: true},
	}
}

func TestOptionsReachTheirFields(t *testing.T) {
	game, chosen := sampleGame(), new(Chosen)
	for pair := range strings.FieldsSeq("predict=0 delay=auto seats=0,2 match_seats=4 seed=0 mode=Barrier topology=mesh buffer=auto " +
		"peer_buffer=80ms commands_per_tick=3 confirmed_effects=false listen= loss=5% rtt=1s set.size=4") {
		name, value, _ := strings.Cut(pair, "=")
		if err := chosen.Set(game, name, value, false); err != nil {
			t.Fatal(pair, err)
		}
	}
	want := Chosen{
		core.Options{Predict: lockstep.Zero, Delay: lockstep.Auto, Seats: []core.Seat{0, 2}, Buffer: 80 * time.Millisecond, Match: core.Match{
			Seats: 4, ExactSeed: true, Mode: lockstep.ModeBarrier, Topology: lockstep.TopologyMesh, Buffer: lockstep.Auto,
			Limits: lockstep.Limits{CommandsPerTick: 3}, Settings: map[string]string{"size": "4"}, Files: map[string][]byte{},
		}},
		Extra{Listens: true, Loss: 0.05, RTT: time.Second},
	}
	if !reflect.DeepEqual(*chosen, want) || chosen.Peer.WithDefaults(game.Defaults).ConfirmedEffects {
		t.Errorf("%+v", chosen)
	}
}

func TestABadOptionIsNamed(t *testing.T) {
	for pair, want := range map[string]string{
		"predikt=1": "no such option", "predict=many": "not a whole number", "mode=fast": "not one of [paced barrier]", "buffer=150": "not a time",
		"loss=2": "not a number in range", "loss=NaN": "not a number in range", "set.colour=red": "no such setting", "set.map=/etc/passwd": "no path is opened",
		"bot=true": "has no bot", "spectate=maybe": "not true or false",
	} {
		name, value, _ := strings.Cut(pair, "=")
		if err := new(Chosen).Set(sampleGame(), name, value, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", pair, want, err)
		}
	}
}

func TestSettingsAreDeclaredByText(t *testing.T) {
	for _, c := range [][3]string{{"-3..9", "", "-3"}, {"1..9", "4", "4"}, {"bool", "TRUE", "true"}, {"red|blue", "blue", "blue"}, {"file", "", ""}} {
		if s, err := Declare("x", c[0], c[1], ""); err != nil || s.Default != c[2] {
			t.Error(c, s, err)
		}
	}
	for _, c := range [][2]string{{"1..9", "10"}, {"a..b", ""}, {"", ""}, {"red|blue", "green"}, {"bool", "2"}} {
		if _, err := Declare("x", c[0], c[1], ""); err == nil {
			t.Error(c, "was accepted")
		}
	}
}

func TestTheManualListsEveryOption(t *testing.T) {
	page, err := os.ReadFile("../../../docs/c.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range Names() {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/c.md lacks %s", name)
		}
	}
}

func FuzzSet(f *testing.F) {
	for _, name := range Names() {
		f.Add(name, "0")
	}
	f.Fuzz(func(t *testing.T, name, value string) {
		if err := new(Chosen).Set(sampleGame(), name, value, false); err != nil && err.Error() == "" {
			t.Error("the error says nothing")
		}
	})
}
