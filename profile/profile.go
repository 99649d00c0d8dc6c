package profile

import "github.com/lockstep/lockstep/internal/platform/sections"

// A Section is a stretch of code that has begun.
type Section struct{ timed sections.Section }

// Begin starts a section. It lies inside the last one that this goroutine began and has not ended,
// or else inside the one in which the goroutine was started. Runs of one name in one place add up.
func Begin(name string) Section { return Section{sections.Begin(name)} }

// End ends the section. Call it once, on the goroutine that began it.
func (s Section) End() { s.timed.End() }

// Next ends the section and begins another in its place.
func (s Section) Next(name string) Section {
	s.End()
	return Begin(name)
}
