//lockstep:deterministic
package library

import (
	"cmp"
	secure "crypto/rand"
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sort"
	"sync"
	"time"
)

func outside(start time.Time, group *sync.WaitGroup) {
	time.Since(start)     // want `clock`
	os.ReadFile("level")  // want `does I/O`
	fmt.Println()         // want `does I/O`
	fmt.Fprint(os.Stderr) // want `os.Stderr does I/O`
	println()             // want `does I/O`
	_ = os.Args           // want `this machine`
	_ = runtime.NumCPU()  // want `this machine`
	_ = runtime.GOOS      // want `this machine`
	_ = rand.IntN(6)      // want `rand.IntN is random`
	secure.Read(nil)      // want `rand.Read is random`
	maphash.MakeSeed()    // want `is random`
	go func() {}()        // want `a goroutine`
	group.Go(func() {})   // want `runs code in an order`
	_ = fmt.Sprint(time.Second.String(), os.ErrNotExist)
	dice := rand.New(rand.NewPCG(1, 2))
	dice.IntN(6)
	dice.NormFloat64() // want `different bits`
}

type unit struct{ ID, Health int }

func byBoth(a, b unit) int { return cmp.Or(cmp.Compare(a.Health, b.Health), a.ID-b.ID) }

func sorts(units []unit, ids, health []int, custom sort.Interface) {
	sort.Slice(units, func(i, j int) bool { return units[i].Health < units[j].Health }) // want `sort.Slice is unstable.*sort.SliceStable`
	sort.Slice(ids, func(i, j int) bool { return health[ids[i]] < health[ids[j]] })     // want `unstable`
	slices.SortFunc(ids, func(a, b int) int { return health[a] - health[b] })           // want `unstable`
	sort.Sort(custom)                                                                   // want `unstable`

	sort.Slice(ids, func(i, j int) bool { return ids[i] > ids[j] })
	slices.SortFunc(ids, func(a, b int) int { return cmp.Or(health[a]-health[b], cmp.Compare(a, b)) })
	slices.SortFunc(ids, cmp.Compare[int])
	slices.SortFunc(units, byBoth)
	slices.SortStableFunc(units, func(a, b unit) int { return a.Health - b.Health })
	sort.Sort(sort.Reverse(sort.IntSlice(ids)))
	slices.Sort(ids)
}
