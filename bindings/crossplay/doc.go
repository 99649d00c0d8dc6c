// Package crossplay holds no code. Its test has one game, written in Go, C and C#, play itself
// through a relay. The script run installs the compilers and runs it.
package crossplay
