// Package sight keeps the fog of war for each team on a grid, with the same
// result on every CPU.
//
//   - To start: keep a [Fog] from [New] in the game's state.
//   - To describe the level: [Fog.SetWalls] from a grid, and [Fog.Fill] for high ground.
//   - In each tick: [Fog.Set] and [Fog.Remove] the viewers, then [Fog.Update].
//   - To ask: [Fog.Visible], [Fog.At], or [Fog.AppendCells] for a whole picture.
//
// A viewer sees a cell if the segment between their centres touches no wall and
// no ground above its eye, not even at a corner. On level ground that is
// [nav.Grid.LineOfSight], and so the same in both directions.
//
//lockstep:deterministic
package sight
