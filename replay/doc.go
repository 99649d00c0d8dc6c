// Package replay writes and reads recordings, saved games and desync reports, which share one
// file format.
//
//   - Record a match: [Create] or [NewRecorder], then [Recorder.Attach] to a peer's options.
//     [Capture] records a simulation with no network.
//   - See what a file holds, without the game's code: [Open], [File.Info], [File.Snapshot].
//   - Play it, in both directions: [NewPlayer]. See a rollback as the player saw it:
//     [File.Corrections], [Player.SeekCorrection].
//   - Check that re-running it gives its hashes: [Verify].
//   - Put together the files of one match, after a relay's takeover: [Join].
//   - Save a game, and start a match from any tick: [Save], [Resume].
//   - Explain a desync: [SaveDesync], [Explain], and [Diff] for two recordings.
//
// A file that was cut short or damaged plays up to that point.
package replay
