//lockstep:deterministic
package readonly

import (
	"slices"

	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/state"
)

type level struct {
	Cells []int32
	Depth int32
	Owner map[int32]int32
	Cache []int32 `lockstep:"-"`
}

type World struct {
	Ground state.Tracked[[]int32]
	Counts state.Tracked[[4]int32]
	Mine   state.Tracked[level]
	Level  state.Immutable[level]
	Health ecs.Column[int32]
	Cargo  ecs.Column[[]int32]
}

func dig(ground []int32) { ground[0]-- }

func (l *level) warm() { l.Cache = append(l.Cache[:0], l.Cells...) }

func Wrong(w *World) {
	w.Counts.Read()[1]++ // want `through Tracked.Read`
	ground := *w.Ground.Read()
	ground[2] = 1       // want `through Tracked.Read`
	dig(ground[1:])     // want `through Tracked.Read`
	slices.Sort(ground) // want `through Tracked.Read`
	depth := &w.Mine.Read().Depth
	*depth = 3                     // want `through Tracked.Read`
	delete(w.Mine.Read().Owner, 1) // want `through Tracked.Read`
	w.Level.Get().Cells[0] = 1     // want `through Immutable.Get`
	shallow := *w.Level.Get()
	shallow.Depth = 2
	shallow.Cells[0] = 1  // want `through Immutable.Get`
	w.Health.Read()[0]--  // want `through Column.Read`
	w.Cargo.Get(0)[0] = 1 // want `through Column.Get`
	for _, cargo := range w.Cargo.Read() {
		clear(cargo) // want `through Column.Read`
	}
}

func Copies(w *World) {
	counts := *w.Counts.Read()
	counts[1]++
	ground := *w.Ground.Read()
	ground = slices.Clone(ground)
	ground[0] = 1
	edited := *w.Level.Get()
	edited.Cells = slices.Clone(edited.Cells)
	edited.Cells[0] = 1
	w.Level = state.Freeze(edited)
	for _, health := range w.Health.Read() {
		health++
	}
}

func Scratch(w *World) {
	w.Mine.Read().Cache = nil
	w.Mine.Read().warm()
}

func WritesOnlyIfItMust(w *World) {
	if counts := w.Counts.Read(); counts[0] > 0 {
		w.Counts.Write()
		counts[0]--
	}
}
