//go:build cgo

// Command library is the shared library with no game built in. Build it with -buildmode=c-shared.
package main

import "github.com/lockstep/lockstep/capi"

func init() { capi.Start(nil) }

func main() {}
