// Package profile lets a game name the sections of its step, so that the profiler can say where a
// tick's time goes.
//
//	func (w *World) moveUnits() {
//		defer profile.Begin("units").End()
//		...
//	}
//
// The kit and ecs.Systems name their own. See the times with sim --profile, replay profile, or
// the network panel; docs/profiling.md describes them.
//
// A section cannot change a game's results, as no time is ever handed back. While nothing is being
// profiled, it reads no clock and allocates nothing.
package profile
