package locksteptest

import "github.com/lockstep/lockstep/internal/tools/harness"

// A Report is the outcome of a match. Consistent is the verdict, and Problems are the
// reasons against it. Its method Peer returns one [PeerReport] by id, and String the
// whole report for a terminal. As JSON it is what the commands print with --json, and
// docs/commands.md defines each field.
type Report = harness.Report

// A PeerReport is one peer's part in the match. Its counts cover every process that held
// its seat. Its method Add counts in a real peer, by its ConfirmedTick and its Stats.
type PeerReport = harness.PeerReport

// Percentiles are P50 and P99, in milliseconds.
type Percentiles = harness.Percentiles

// A Desync is one peer's departure from the reference: its Tick, its Seat (-1 for a
// spectator), the Path of the field that differed, and whether it Recovered.
type Desync = harness.Desync

// A Problem is a promise that was broken, or an outcome that no fault explains. Check
// names the checker that found it, as docs/testing.md lists them, and Text says what
// happened. Stack is that of a game that panicked.
type Problem = harness.Problem
