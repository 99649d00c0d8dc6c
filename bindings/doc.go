// Package bindings holds no code. Its folders are the interfaces for other
// languages, and its test writes the vectors that hold their fixed point and
// random numbers to the bits of kit/fixed and kit/rng.
package bindings
