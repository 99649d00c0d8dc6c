package ecs

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// batchWords is the share of a parallel loop that a thread takes at a time:
// 256 rows, so that threads seldom write to one cache line.
const batchWords = 4

// Parallel calls body once for each selected row, on up to threads goroutines,
// or one for each core if threads is 0. It returns when all have finished.
//
// The result is the same at every thread count if body keeps to these rules.
// The race detector reports most breaches.
//
//   - It writes only to its own row, in slices taken from [Column.Write] before the loop.
//   - It reads no other row of the columns being written.
//   - It draws random numbers from an rng.Key, not from a shared stream.
//
// Spawn, Despawn and Remove panic in it, at any thread count. For those, and
// for any effect on another entity, use [Collect]. A panic in body reaches the
// caller.
func (q Query) Parallel(threads int, body func(Row)) {
	loop := q.begin()
	defer q.table.end(loop)
	q.table.share(loop.rows, threads, func(_ int, row Row) { body(row) })
}

// Collect runs body as [Query.Parallel] does, and appends to dst the results
// for which it returned true, in order of rows. Let body decide what should
// happen, such as who is hit, and apply the results in a plain loop afterwards.
func Collect[R any](dst []R, q Query, threads int, body func(Row) (R, bool)) []R {
	loop := q.begin()
	defer q.table.end(loop)

	// Each batch fills its own stretch of dst, with room for all of its rows.
	type stretch struct{ start, end int }
	stretches := make([]stretch, loop.rows.batches())
	kept, room := len(dst), len(dst)
	for batch := range stretches {
		stretches[batch] = stretch{room, room}
		room += loop.rows.batch(batch).count()
	}
	dst = append(dst, make([]R, room-kept)...)
	q.table.share(loop.rows, threads, func(batch int, row Row) {
		if result, ok := body(row); ok {
			dst[stretches[batch].end] = result
			stretches[batch].end++
		}
	})
	for _, s := range stretches {
		kept += copy(dst[kept:], dst[s.start:s.end])
	}
	clear(dst[kept:])
	return dst[:kept]
}

func (b bitset) batches() int { return (len(b) + batchWords - 1) / batchWords }

func (b bitset) batch(n int) bitset { return b[n*batchWords : min((n+1)*batchWords, len(b))] }

// share visits rows on several goroutines, each batch on one of them in order.
func (t *table) share(rows bitset, threads int, visit func(batch int, row Row)) {
	if !t.parallel {
		t.parallel = true
		defer func() { t.parallel = false }()
	}
	var next atomic.Int32
	work := func() {
		for batch := int(next.Add(1)) - 1; batch < rows.batches(); batch = int(next.Add(1)) - 1 {
			for i, word := range rows.batch(batch) {
				for ; word != 0; word &= word - 1 {
					visit(batch, lowestRow(batch*batchWords+i, word))
				}
			}
		}
	}
	if threads <= 0 {
		//lockstep:allow every thread count gives the same result
		threads = runtime.GOMAXPROCS(0)
	}
	threads = min(threads, rows.batches())
	if threads <= 1 {
		work()
		return
	}
	var group sync.WaitGroup
	panics := make([]any, threads)
	for thread := range threads {
		//lockstep:allow the shares are independent, and all end before the loop returns
		group.Go(func() {
			defer func() { panics[thread] = recover() }()
			work()
		})
	}
	group.Wait()
	for _, cause := range panics {
		if cause != nil {
			panic(cause)
		}
	}
}
