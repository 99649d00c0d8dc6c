package lockstep_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/virtual"
)

type tinyPeer = lockstep.Peer[uint64, uint8]

// creators has each way to create a match on a network.
var creators = map[string]func(tinyGame, *virtual.Network, lockstep.Options) (*tinyPeer, error){
	"Host": func(game tinyGame, net *virtual.Network, options lockstep.Options) (*tinyPeer, error) {
		return lockstep.Host(game, net.Host("host").Listen(), options)
	},
	"Serve": func(game tinyGame, net *virtual.Network, options lockstep.Options) (*tinyPeer, error) {
		return lockstep.Serve(game, net.Host("server").Listen(), options)
	},
	"Join": func(game tinyGame, net *virtual.Network, options lockstep.Options) (*tinyPeer, error) {
		relay := lockstep.NewRelay(net.Host("relay").Listen(), lockstep.RelayOptions{})
		options.Create = true
		peer, err := lockstep.Join(game, net.Host("player").Dialer("relay"), options)
		for err == nil && peer.Setup().Seats == 0 && !peer.Done() {
			net.AdvanceTo(net.Now() + time.Millisecond)
			peer.Update(time.Unix(0, 0).Add(net.Now()))
			relay.Update(time.Unix(0, 0).Add(net.Now()))
		}
		return peer, err
	},
}

func created(t *testing.T, creator string, game tinyGame, options lockstep.Options) lockstep.Match {
	t.Helper()
	peer, err := creators[creator](game, virtual.New(1, virtual.Conditions{}), options)
	if err != nil {
		t.Fatalf("%s: %v", creator, err)
	}
	defer peer.Close()
	peer.Update(time.Unix(1, 0))
	return peer.Setup().Match()
}

func TestAMatchTakesTheGamesDefaultsUnlessItAsksForZero(t *testing.T) {
	game := tiny()
	game.Defaults.Match = lockstep.Match{
		Players: 3, Seed: 7, Ticks: 900, Mode: lockstep.ModeBarrier, Buffer: time.Second, SpectatorDelay: time.Second,
		Limits: lockstep.Limits{CommandsPerTick: 3}, Settings: map[string]string{"size": "8", "team": "blue"},
	}
	for creator := range creators {
		m := created(t, creator, game, lockstep.Options{Match: lockstep.Match{Settings: map[string]string{"size": "2"}}})
		if m.Players != 3 || m.Seed != 7 || m.Ticks != 900 || m.Mode != lockstep.ModeBarrier || m.Buffer != time.Second ||
			m.Limits.CommandsPerTick != 3 || m.Settings["size"] != "2" || m.Settings["team"] != "blue" {
			t.Errorf("%s with the defaults made %+v", creator, m)
		}
		m = created(t, creator, game, lockstep.Options{Match: lockstep.Match{
			Seats: 2, ExactSeed: true, Ticks: lockstep.Zero, Mode: lockstep.ModePaced,
			Buffer: lockstep.Zero, SpectatorDelay: lockstep.Zero, PauseBudget: lockstep.Zero,
		}})
		if m.Players != 2 || m.Seed != 0 || m.Ticks != 0 || m.Mode != lockstep.ModePaced ||
			m.Buffer >= time.Millisecond || m.SpectatorDelay != 0 || m.PauseBudget > 0 {
			t.Errorf("%s with zeros made %+v", creator, m)
		}
	}
	if want := map[string]string{"size": "8", "team": "blue"}; !maps.Equal(game.Defaults.Match.Settings, want) {
		t.Errorf("the game's own settings became %v", game.Defaults.Match.Settings)
	}
}

func TestANetworkedMatchWithoutASeedGetsAFreshOne(t *testing.T) {
	for creator := range creators {
		first, second := created(t, creator, tiny(), lockstep.Options{}), created(t, creator, tiny(), lockstep.Options{})
		if first.Seed == 0 || first.Seed == second.Seed {
			t.Errorf("%s gave the seeds %d and %d", creator, first.Seed, second.Seed)
		}
		if m := created(t, creator, tiny(), lockstep.Options{Virtual: true}); m.Seed != 0 {
			t.Errorf("%s gave a virtual match the seed %d", creator, m.Seed)
		}
	}
}

// The test goes by reflection, so that it covers an option that is added later.
func TestEveryOptionButAPeersOwnIsTakenFromTheDefaults(t *testing.T) {
	own := []string{"Token", "Identity", "Hosts", "Listener", "Dialer", "StateDir"}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[lockstep.Options]()) {
		var defaults lockstep.Options
		switch value := reflect.ValueOf(&defaults).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Int, reflect.Int64:
			value.SetInt(3)
		case reflect.Float64:
			value.SetFloat(3)
		case reflect.String:
			value.SetString("x")
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		case reflect.Func:
			value.Set(reflect.MakeFunc(field.Type, nil))
		default:
			continue
		}
		taken := !reflect.ValueOf(lockstep.Options{}.WithDefaults(defaults)).FieldByIndex(field.Index).IsZero()
		if taken == slices.Contains(own, field.Name) {
			t.Errorf("%s: taken is %v", field.Name, taken)
		}
	}
}
