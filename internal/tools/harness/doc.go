// Package harness plays whole matches of any game on a virtual clock and network,
// injects faults into them and judges the outcome. Package locksteptest is its typed
// front, and the commands sim and torture use it directly.
//
// A [Match] steps these parts. Each uses only those that come before it.
//
//   - The world is the processes, their network and the clock.
//   - The findings are the problems and counts so far.
//   - The audit follows numbered commands from their senders into the log.
//   - The offline log runs the durable frames again, away from the network.
//   - The launcher starts processes.
//   - The injector makes faults happen.
//   - The judge checks each promise, and writes the report.
package harness
