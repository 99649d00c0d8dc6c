package ecs_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/kit/ecs"
)

type zoo struct {
	Animals  ecs.World[Components]
	Monsters ecs.Templates[Monster]
}

type invention struct {
	Key     string
	Monster Monster
}

// zooGame ships with one template, takes more by command, and spawns from each on every tick.
func zooGame(t *testing.T, ratHealth int32) lockstep.Game[zoo, struct{}] {
	newZoo := func(lockstep.Setup) (*zoo, error) {
		z := new(zoo)
		return z, z.Monsters.Register("rat", Monster{Health: ratHealth})
	}
	shipped, err := newZoo(lockstep.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	return lockstep.Game[zoo, struct{}]{
		Name: "zoo", Version: "1", TickRate: 30, Content: shipped.Monsters.Fingerprint(), New: newZoo,
		Step: func(z *zoo, _ *lockstep.Frame[struct{}]) {
			for key := range z.Monsters.Keys() {
				_, _ = ecs.Instantiate(&z.Animals, &z.Monsters, key)
			}
		},
		Commands: []lockstep.Command[zoo, struct{}]{
			lockstep.PlayerCommand("invent", func(z *zoo, _ *lockstep.Frame[struct{}], _ lockstep.Seat, i invention) error {
				return z.Monsters.Register(i.Key, i.Monster)
			}),
		},
	}
}

func TestTemplatesAreCheckedAtJoinAndCarriedByKeyframes(t *testing.T) {
	network := virtual.New(1, virtual.Conditions{})
	var peers []*lockstep.Peer[zoo, struct{}]
	add := func(peer *lockstep.Peer[zoo, struct{}], err error) *lockstep.Peer[zoo, struct{}] {
		if err != nil {
			t.Fatal(err)
		}
		peers = append(peers, peer)
		return peer
	}
	play := func(d time.Duration) {
		for end := network.Now() + d; network.Now() < end; network.AdvanceTo(network.Now() + 10*time.Millisecond) {
			for _, peer := range peers {
				peer.Update(time.Unix(0, 0).Add(network.Now()))
			}
		}
	}
	options := lockstep.Options{Virtual: true, Match: lockstep.Match{Players: 1, Seats: 3}}

	host := add(lockstep.Host(zooGame(t, 5), network.Host("host").Listen(), options))
	play(time.Second)
	if _, err := host.Send(0, invention{"ogre", Monster{Health: 90}}); err != nil {
		t.Fatal(err)
	}
	play(20 * time.Second)
	joiner := add(lockstep.Join(zooGame(t, 5), network.Host("joiner").Dialer("host"), options))
	modded := add(lockstep.Join(zooGame(t, 6), network.Host("modded").Dialer("host"), options))
	play(3 * time.Second)

	if !errors.Is(modded.Err(), lockstep.ErrRefused) {
		t.Errorf("a peer with another rat got %v, want a refusal", modded.Err())
	}
	stats := joiner.Stats()
	if stats.KeyframeBytes == 0 || stats.Mismatches != 0 || stats.CheckedTick < 22*30 {
		t.Fatalf("the joiner did not load a keyframe and stay in sync: %+v", stats)
	}
	if keys := slices.Collect(joiner.State().Monsters.Keys()); !slices.Equal(keys, []string{"ogre", "rat"}) {
		t.Errorf("the joiner has the templates %v", keys)
	}
}
