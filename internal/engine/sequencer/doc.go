// Package sequencer is the half of a node that admits peers, seals frames, compares hashes and passes
// keyframes on. It never simulates, and does not import the member. docs/architecture.md describes its parts.
package sequencer
