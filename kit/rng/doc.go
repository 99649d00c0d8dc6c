// Package rng is random numbers that every peer draws alike.
//
// The generator is xoshiro256** by David Blackman and Sebastiano Vigna, seeded
// by SplitMix64. It is not cryptographic, and every peer holds its state, so it
// keeps nothing secret from a modified client.
//
// # By task
//
//   - Draw in sequence: keep a [Stream] from [New] in the state, one for each purpose.
//   - Draw in parallel code, or without moving a stream: [NewKey] and [Key.At].
//   - Ranges: [Stream.IntN], [Stream.IntRange], [Stream.NumRange], [Stream.Chance].
//   - Places: [Stream.Direction], [Stream.InDisc].
//   - Lists: [Shuffle], [Pick], [Weighted].
//
// No draw is biased, and none panics: each says what an empty range gives.
// The numbers drawn from a given seed and name are a promise.
//
//lockstep:deterministic
package rng
