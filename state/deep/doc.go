// Package deep copies and hashes a value in the way that a match does its whole state. It is for
// a container that hands out copies of what it holds, or that needs a fingerprint of it.
//
//   - To ask whether a type can be part of a state: [Check].
//   - To get a copy that can be changed freely: [Copy].
//   - To get a hash that is the same on every CPU: [Hash].
package deep
