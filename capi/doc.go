// Package capi is the library behind lockstep.h, for games that are written in another language or
// shown by an engine. The command "lockstep lib" builds it; docs/c.md is the manual.
//
// Hand-written C owns every export, and no thread of the host ever runs Go, since the collectors of
// Mono and .NET do not survive that. Each handle has a mailbox and a goroutine. A call leaves its
// arguments in the mailbox and waits, and the goroutine does the work. Where that needs the game's
// code, the goroutine leaves a request in the mailbox and serves further calls until ls_next.
//
// It needs cgo.
package capi
