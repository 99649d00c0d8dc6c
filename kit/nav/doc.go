// Package nav finds routes on a grid, with the same result on every CPU.
//
// Agents move between a cell and its eight neighbours. A step costs its length,
// 1 or √2, times the cost of the cell that it enters. A diagonal step needs both
// cells beside it to be passable, so nothing slips between two walls that touch
// at a corner.
//
//   - To make a level: [NewGrid], [FromCosts], [ParseMovingAI], or the level
//     package below this one for PNG masks and Tiled maps.
//   - To steer a crowd toward shared goals: [FlowField].
//   - To route one agent: [Finder], then [Grid.Smooth] and [Grid.LineOfSight].
//   - To route an agent that has a width: [Finder.AppendRoute], [Grid.Fits] and
//     [Grid.CanWalk]. Package steer moves such agents.
//   - To change the level during a match: [Grid.Set] and [Grid.Fill] inside the
//     simulation; [Grid.Diff] and [Grid.Apply], or an [Editor], from a director.
//
// Grids, fields, finders and changes can each be a field of a game's state.
//
//lockstep:deterministic
package nav
