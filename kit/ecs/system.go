package ecs

import "github.com/lockstep/lockstep/internal/platform/sections"

// System is one part of a tick's work on a game's state W. F is whatever else
// the game hands its systems, usually the frame.
type System[W, F any] struct {
	Run func(*W, F)

	// A system runs on the ticks that leave Offset when divided by Every.
	// An Every of 0 means every tick. Offsets keep costly systems apart.
	Every, Offset uint32

	// Name is what the profiler calls the system. The default is the name of Run's function.
	Name string
}

// Systems is a tick's work, in the order in which it runs. It is code and not
// state: declare it once, at package level.
type Systems[W, F any] []System[W, F]

// Run runs, in order, the systems that are due on a tick.
func (systems Systems[W, F]) Run(world *W, frame F, tick uint64) {
	for _, system := range systems {
		if every := uint64(max(system.Every, 1)); tick%every == uint64(system.Offset)%every {
			section := sections.BeginFunc(system.Name, system.Run)
			system.Run(world, frame)
			section.End()
		}
	}
}
