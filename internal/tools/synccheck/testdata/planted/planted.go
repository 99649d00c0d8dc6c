// Package planted holds one game for each of many causes of desyncs. A line that vet should name
// ends in a comment with the cause's name.
package planted

import (
	"math"
	"math/rand/v2"
	"runtime"
	"sort"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/state"
)

type Input struct{ Slot uint8 }

type Buy struct{ Shelf, Count int32 }

type World struct {
	Score  int64
	Speed  float64
	Force  fixed.Num
	Loot   map[int32]int32
	Left   []int32
	Right  []int32
	Ore    state.Tracked[[4]int32]
	Map    state.Immutable[[]int32]
	Index  Index
	Next   *World
	Buffer []int32 `lockstep:"-"`
}

// Index keeps a sum, which it wrongly trusts after a rollback.
type Index struct {
	form struct{ Items [2]int64 }
	sum  int64
}

func (x *Index) StateForm() (any, int) { return &x.form, 1 }
func (x *Index) StateRestored()        {}
func (x *Index) StateLoaded() error    { x.sum = x.form.Items[0] + x.form.Items[1]; return nil }

type Frame = lockstep.Frame[Input]

// Game returns a sound game, but for what step does.
func Game(step func(*World, *Frame)) lockstep.Game[World, Input] {
	return lockstep.Game[World, Input]{
		Name: "planted", TickRate: 30, MinSeats: 2,
		New: func(lockstep.Setup) (*World, error) {
			w := &World{Left: make([]int32, 4), Loot: map[int32]int32{}, Map: state.Freeze([]int32{1}), Speed: 1}
			for i := range int32(64) {
				w.Loot[i] = i
			}
			return w, nil
		},
		Step: step,
		Bot:  func(p *lockstep.Pilot[World, Input]) { p.Input.Slot = uint8(p.Tick % 4) },
	}
}

func Sound(w *World, f *Frame) {
	w.Buffer = append(w.Buffer[:0], int32(f.Inputs[0].Slot))
	w.Ore.Write()[f.Inputs[1].Slot%4] += w.Buffer[0]
	w.Right = append(w.Right[:len(w.Right)%7], w.Buffer...)
}

//lockstep:deterministic
func MapOrder(w *World, _ *Frame) {
	for _, worth := range w.Loot { // map order
		w.Score = w.Score*31 + int64(worth)
	}
}

//lockstep:deterministic
func Clock(w *World, _ *Frame) {
	w.Score = time.Now().UnixNano() // clock
}

//lockstep:deterministic
func GlobalRandomness(w *World, _ *Frame) {
	w.Score = rand.Int64() // global randomness
}

var spawned int64

//lockstep:deterministic
func Global(w *World, _ *Frame) {
	spawned++ // global
	w.Score = spawned
}

//lockstep:deterministic
func Goroutines(w *World, _ *Frame) {
	done := make(chan int64)
	for part := range runtime.GOMAXPROCS(0) {
		go func() { done <- int64(part) }() // threads
		w.Score += <-done
	}
}

//lockstep:deterministic
func Fused(w *World, f *Frame) {
	w.Speed = w.Speed*0.9 + float64(f.Inputs[0].Slot) // fused floats
}

//lockstep:deterministic
func Sine(w *World, _ *Frame) {
	w.Speed = math.Sin(w.Speed) // math
}

//lockstep:deterministic
func Ties(w *World, _ *Frame) {
	sort.Slice(w.Left, func(i, j int) bool { return w.Left[i]/10 < w.Left[j]/10 }) // unstable sort
}

//lockstep:deterministic
func FixedProduct(w *World, _ *Frame) {
	w.Force = w.Force * w.Force // fixed-point product
}

func Scratch(w *World, f *Frame) {
	w.Buffer = append(w.Buffer, 1)
	w.Score = int64(len(w.Buffer))
}

func StaleCache(w *World, f *Frame) {
	w.Index.form.Items[f.Inputs[0].Slot%2]++
	w.Index.sum++
	w.Score = w.Index.sum
}

func Capacity(w *World, f *Frame) {
	w.Right = append(w.Right, 1)[:1]
	if f.Tick == 1 {
		w.Right = make([]int32, 1, 100)
	}
	w.Score = int64(cap(w.Right))
}

func Sharing(w *World, f *Frame) {
	if f.Tick == 9 {
		w.Right = w.Left[2:]
	}
}

var defaultRoute = []int32{1, 2}

func SharedGlobal(w *World, _ *Frame) { w.Right = defaultRoute }

func UntrackedWrite(w *World, _ *Frame) { w.Ore.Read()[1]++ }

func ThawedMap(w *World, _ *Frame) { (*w.Map.Get())[0]++ }

// Guessed reports whether a tick has the input of another, as only a wrong guess does.
func Guessed(f *Frame) bool { return f.Tick > 8 && int(f.Inputs[0].Slot) != int(f.Tick)%4 }

func UntrackedWriteInAGuess(w *World, f *Frame) {
	if Guessed(f) {
		w.Ore.Read()[1]++
	} else if f.Tick%2 == 0 {
		w.Ore.Write()[0]++
	}
}

func PanicInAGuess(w *World, f *Frame) {
	if Guessed(f) {
		w.Next.Score++
	}
}

func PanicFromAStaleCache(w *World, f *Frame) {
	w.Index.form.Items[0]++
	w.Index.sum++
	w.Left[4*(w.Index.sum-w.Index.form.Items[0])]++
}

func NotANumber(w *World, _ *Frame) { w.Speed = (w.Speed - 1) / (w.Speed - 1) }

func Cycle(w *World, f *Frame) {
	if f.Tick == 41 {
		w.Next = w
	}
}

func TrustedInput(w *World, f *Frame) { w.Left[f.Inputs[1].Slot]++ }

func TrustedCommand(w *World, _ *Frame, _ lockstep.Seat, buy Buy) error {
	w.Left[buy.Shelf] += buy.Count
	return nil
}
