// The C tests add this file to package capi by an overlay. Its build tag also has the compiler
// check that package's C.
package capi

// #cgo sanitize CFLAGS: -fsanitize=address -fsanitize=undefined
// #cgo sanitize LDFLAGS: -fsanitize=address -fsanitize=undefined
// #cgo CFLAGS: -Werror
// #include <stdint.h>
import "C"

import (
	"runtime"
	"runtime/pprof"
	"time"
)

// lstest_usage reports what Go holds, once its goroutines have stopped ending.
//
//export lstest_usage
func lstest_usage(heapBytes, goroutines, threads *C.int64_t) {
	for last := 0; last != runtime.NumGoroutine(); time.Sleep(time.Second) {
		last = runtime.NumGoroutine()
	}
	runtime.GC()
	runtime.GC() // the first only ages what the pools hold
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	*heapBytes, *goroutines = C.int64_t(memory.HeapAlloc), C.int64_t(runtime.NumGoroutine())
	*threads = C.int64_t(pprof.Lookup("threadcreate").Count())
}
