// Package watch is demo --watch: it rebuilds a game when its source changes, and moves the running
// match to the new build.
//
// The process that the user started plays nothing. It watches and builds the source, serves the pages,
// and runs each build as a child process, to which it passes on what the pages send. So a page outlasts
// any build, even one that panics or hangs. A match moves from one child to the next as a saved game.
package watch
