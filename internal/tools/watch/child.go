//go:build !js

package watch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

// The parent writes orders to a child's standard input, as JSON. The child answers in lines of its standard
// error that hold answerMark and then JSON, so its standard output stays the game's own.
const (
	childVariable = "LOCKSTEP_WATCHED"
	answerMark    = "\x00lockstep-watch "
)

// A Plan says what a child is to do.
type Plan struct {
	// Out is the start of the paths of the files that it saves.
	Out string

	// From is the saved game to go on from, or empty for a new match.
	From   string
	Paused bool

	// Held lists the seats whose pages are on their way, and which no bot is to play meanwhile.
	Held []int

	// Replay, if not empty, lists recordings that follow each other. The child shows their last
	// seconds and plays no match.
	Replay []string

	// Typed is how the user ran the program.
	Typed []string
}

// An order has one field set. The end of the input tells a child to go without a report.
type order struct {
	Plan      *Plan
	Save, End bool
}

type answer struct {
	Ready   bool
	Started *Started
	Saved   *Saved
}

// Started says that a child has carried out its plan so far that pages can come to it.
type Started struct {
	URL string

	// Notes say what the saved state had no place for, and what it lacked.
	Notes []string

	// Seconds is the length of a replay.
	Seconds float64
}

// Saved names the files that hold a child's match. They are empty if it has played no tick.
type Saved struct {
	State, Recording string
	Tick             int
	Seconds          float64 // of the recording
	Paused           bool
	Problem          string
}

// A Child is this process's link to the parent that runs it.
type Child struct {
	Plan Plan

	answers  io.Writer
	orders   *json.Decoder
	mu       sync.Mutex // one answer or save at a time
	replaced chan struct{}
	closed   chan struct{}
}

// IsChild reports whether a parent runs this process.
func IsChild() bool { return os.Getenv(childVariable) != "" }

// Attach waits for the parent's plan.
func Attach(orders io.Reader, answers io.Writer) (*Child, error) {
	c := &Child{answers: answers, orders: json.NewDecoder(orders), replaced: make(chan struct{}), closed: make(chan struct{})}
	c.answer(answer{Ready: true})
	var first order
	if err := c.orders.Decode(&first); err != nil || first.Plan == nil {
		return nil, errors.New(childVariable + " is set, but no demo --watch has sent a plan")
	}
	c.Plan = *first.Plan
	return c, nil
}

func (c *Child) answer(a answer) {
	text, _ := json.Marshal(a) // it is plain data
	fmt.Fprintf(c.answers, "%s%s\n", answerMark, text)
}

// Follow obeys the parent from now on. The context ends when the child should. save may be nil.
func (c *Child) Follow(parent context.Context, save func() Saved) context.Context {
	ctx, cancel := context.WithCancel(parent)
	go func() {
		defer cancel()
		defer close(c.replaced)
		for {
			var next order
			switch err := c.orders.Decode(&next); {
			case err != nil:
				go c.exitIfHung()
				return
			case next.End:
				cancel()
			case next.Save && save != nil:
				c.Save(save)
			}
		}
	}()
	return ctx
}

// Close says that the child's work is done. Call it once.
func (c *Child) Close() { close(c.closed) }

// exitIfHung keeps a game that hangs from outliving a parent that was killed.
func (c *Child) exitIfHung() {
	select {
	case <-c.closed:
	case <-time.After(exitLimit):
		os.Exit(1)
	}
}

// Started tells the parent that the child is under way.
func (c *Child) Started(s Started) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answer(answer{Started: &s})
}

// Save tells the parent what save has written.
func (c *Child) Save(save func() Saved) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answer(answer{Saved: new(save())})
}

// Replaced reports whether the parent has no more use for the child, or has gone.
func (c *Child) Replaced() bool {
	select {
	case <-c.replaced:
		return true
	default:
		return false
	}
}
