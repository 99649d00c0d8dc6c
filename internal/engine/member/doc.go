// Package member is the half of a node that follows the log, simulates it and sends its own entries.
// It does not import the sequencer. docs/architecture.md describes its parts.
package member
