package globals

import (
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/kit/rng"
)

type kind struct{ Speed int }

func (k *kind) speed() int { return k.Speed }
func (k *kind) hurry()     { k.boost(1) }
func (k *kind) boost(n int) {
	k.Speed += n
}

var (
	kinds    = [...]kind{{1}, {2}}
	names    = map[int]string{1: "one"}
	errFull  = errors.New("full")
	pattern  = regexp.MustCompile("a")
	squares  [8]int
	registry []int
	once     = sync.OnceValue(func() int { return 1 })

	//lockstep:allow it never reaches the state
	calls int
)

func init() {
	for i := range squares {
		squares[i] = i * i
	}
	register(1)
}

func register(n int) { registry = append(registry, n) }

//lockstep:deterministic
func constant() {
	pointer := &kinds[0]
	copied := kinds[1]
	copied.hurry()
	own := slices.Clone(registry)
	own[0]++
	calls++
	_, _, _, _ = pointer.speed()+squares[2]+once(), names[1], errFull, pattern.MatchString("")
}

var (
	counter, tuning, parsed, late int
	cache                         = map[int]int{}
	aliased, hurried              [2]kind
	shared                        = []*kind{{1}}
	order                         = []int{2, 1}
	stream                        = rng.New(1, "global")
	dice                          = rand.New(rand.NewPCG(1, 2))
	next                          atomic.Int64
	inbox                         chan int
	callback                      = func() { late++ }
)

func Tune(n int) { tuning = n }

func init() { register(2) }

func ParseFlags() { flag.IntVar(&parsed, "n", 0, "") }

func hookForTests() { override() }

func override() { kinds[0].Speed = 9 }

var boxed interface{ hurry() } = &kind{}

//lockstep:deterministic
func mutable() {
	counter++          // want `globals.counter is a mutable global`
	_ = tuning         // want `changed at globals/globals.go:71`
	_ = parsed         // want `mutable global`
	_ = late           // want `mutable global`
	delete(cache, 1)   // want `mutable global`
	hurried[0].hurry() // want `mutable global`
	slices.Sort(order) // want `mutable global`
	stream.Uint64()    // want `mutable global`
	dice.IntN(6)       // want `mutable global`
	next.Add(1)        // want `mutable global`
	boxed.hurry()      // want `mutable global`
	<-inbox            // want `mutable global`

	pointer := &aliased[1] // want `mutable global`
	pointer.Speed = 3
	for _, k := range shared { // want `mutable global`
		k.hurry()
	}
}

var started = time.Now() // want `time.Now.*\(in globals.initialised → globals.started\)`

var sines [4]float64

func init() {
	sines[1] = math.Sin(1) // want `math.Sin.*globals.sines → globals.init\)`
}

//lockstep:deterministic
func initialised() { _, _ = started, sines }
