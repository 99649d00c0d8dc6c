package codec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/crowd"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/physics"
	"github.com/lockstep/lockstep/kit/timer"
)

type kitWorld struct {
	Shells ecs.World[struct {
		Blast, Fuse ecs.Column[int32]
		Marks       [2]ecs.Column[bool]
	}]
	Alarms  timer.Queue[int8]
	Zombies crowd.Crowd[struct{ Health []int16 }]
	Yard    physics.World
	Phase   int8
}

func (w *kitWorld) fire(blast int32) ecs.Row {
	row := w.Shells.Spawn()
	w.Shells.Columns().Blast.Set(row, blast)
	return row
}

func (w *kitWorld) addBody() physics.BodyID {
	id, _ := w.Yard.AddBody(physics.BodyDef{Kind: physics.Dynamic, Position: fixed.V2(1, 2)})
	return id
}

func TestADiffShowsEntitiesAndNotHowTheyAreStored(t *testing.T) {
	plan, err := codec.For[kitWorld]()
	if err != nil {
		t.Fatal(err)
	}
	for want, change := range map[string]func(a, b *kitWorld){
		"Shells.Entities[0]: {Blast: 18, Marks[1]: true} | absent": func(a, _ *kitWorld) {
			a.Shells.Columns().Marks[1].Set(a.fire(18), true)
		},
		"Shells.Entities[0]: absent | {Blast: 1}; Shells.Blast[1]: 2 | 3": func(a, b *kitWorld) {
			a.fire(1)
			b.fire(1)
			a.fire(2)
			b.fire(3)
			a.Shells.Despawn(0)
		},
		"Shells.Fuse[0]: absent | 0": func(a, b *kitWorld) {
			a.fire(1)
			b.Shells.Columns().Fuse.Set(b.fire(1), 0)
		},
		"Shells.Entities.Generations[0]: 2 | 1; Phase: 1 | 0": func(a, b *kitWorld) {
			a.Shells.Despawn(a.fire(1))
			a.Shells.Despawn(a.fire(1))
			b.Shells.Despawn(b.fire(1))
			a.Phase++
		},
		"Alarms.IDs[1]: absent | {Due: 240, Period: 0, Vars: 7}": func(_, b *kitWorld) { b.Alarms.After(240, 7) },
		"Zombies.ID[2]: {X: 3, Y: 4, Velocity: {0 0}, Speed: 256, Health: 0} | absent": func(a, b *kitWorld) {
			a.Zombies.Add(fixed.V2(1, 1), fixed.One)
			b.Zombies.Add(fixed.V2(1, 1), fixed.One)
			a.Zombies.Add(fixed.V2(3, 4), fixed.One)
		},
		"Yard.Bodies[0]: absent | {...}": func(a, b *kitWorld) {
			b.addBody()
			a.Yard.RemoveBody(a.addBody())
		},
	} {
		var a, b kitWorld
		change(&a, &b)
		var lines []string
		for _, d := range plan.Diff(&a, &b, 0) {
			lines = append(lines, fmt.Sprintf("%s: %s | %s", d.Path, d.A, d.B))
		}
		if got := strings.Join(lines, "; "); got != want {
			t.Errorf(" got %s\nwant %s", got, want)
		}
	}
}

func TestFoldingHidesNoDifferenceThatAHashSees(t *testing.T) {
	plan, err := codec.For[kitWorld]()
	if err != nil {
		t.Fatal(err)
	}
	var a, b kitWorld
	a.fire(1)
	a.Shells.Despawn(a.fire(2))
	a.Alarms.After(3, 4)
	a.Zombies.Add(fixed.V2(1, 1), fixed.One)
	a.Yard.RemoveBody(a.addBody())
	data, loaded := plan.Append(nil, &a), 0
	for i := range data {
		data[i] ^= 2
		if plan.Decode(data, &b) == nil {
			loaded++
			if plan.Diff(&a, &b, 1) == nil {
				t.Errorf("byte %d hides %v", i, plan.DiffStored(&a, &b, 1))
			}
		}
		data[i] ^= 2
	}
	if loaded < len(data)/2 {
		t.Errorf("only %d of %d changed states loaded", loaded, len(data))
	}
}
