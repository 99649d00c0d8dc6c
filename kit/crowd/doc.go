// Package crowd moves up to millions of agents that follow a flow field, jostle
// and slide along walls, with the same bits on every CPU and at every thread
// count.
//
// A [Crowd] is a table with one row per agent. It holds each agent's id,
// position, velocity and speed, and beside them the columns that the game
// declares. One tick usually goes:
//
//   - [Crowd.Add] and [Crowd.Remove] agents;
//   - [Crowd.Follow] a nav.FlowField;
//   - find agents [Crowd.Within] a circle, to hurt them or to [Crowd.SetVelocity];
//   - [Crowd.Step].
//
// Lengths are in units: agents push each other when less than one unit apart,
// and pack to between two and three to the square unit. Each reads at most 48
// neighbours, however many stand on one spot.
//
// On amd64 with AVX2, the inner loops are vector code; GODEBUG=cpu.avx2=off or
// the build tag purego selects the portable loops that other CPUs use. From
// 32,768 agents on, the work is spread over up to GOMAXPROCS threads.
//
//lockstep:deterministic
package crowd
