// Package scenarios holds the protocol's stories: whole matches, played through
// the public API in virtual time. It has no code but its tests.
package scenarios
