// Package timer is delayed and repeating work, kept as data.
//
// A closure or a sleeping goroutine can't be saved, so it can't survive a
// rollback or reach a peer that joins late. Here a task is a due tick and a
// value of the game's own type, in a [Queue] in the state. The code that acts
// on it is handed to [Queue.Advance] on every tick.
//
// # By task
//
//   - Do something later, such as a deferred spawn: [Queue.After].
//   - Do it again and again: [Queue.Every], until [Task.Stop].
//   - Script a sequence: keep the step in [Task.Vars], and wait with [Task.Sleep].
//   - Change a waiting task: [Queue.Cancel], [Queue.Reschedule], [Queue.SetVars].
//   - Show a countdown: [Queue.Remaining], [Queue.All].
//   - Turn seconds into ticks: [Ticks].
//
// A task's variables are the fields of that type. They are hashed and saved
// with the state, a desync report names them, and a stored keyframe restores
// them by name, so a later version of the game may add, drop or reorder them.
// Use one queue for each kind of task.
//
//lockstep:deterministic
package timer
