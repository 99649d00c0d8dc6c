// Package commands holds the commands, for one game or several. The public packages
// cli and p2p are its facades, and cmd/lockstep adds commands of its own.
//
// Under GOOS=js there is no command line: Main runs the game as a peer in the
// browser.
package commands
