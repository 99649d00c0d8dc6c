// Package pacing turns time into places in the log: a member's playback clock and input delay, and a
// sequencer's timers, tick rate and spectator delay. It has no links, and is handed the time.
package pacing
