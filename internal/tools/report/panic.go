package report

import (
	"errors"
	"strings"

	"github.com/lockstep/lockstep"
)

// PanicReason is why a peer left whose game, or whose host's, panicked.
// The panic itself is told once, as a problem.
const PanicReason = "the game panicked"

const library = "github.com/lockstep/lockstep"

// A Panic is a game's panic, in words.
type Panic struct {
	// Text names the tick, the cause and Place: the file and line in the game's own code.
	Text, Place string

	// Stack has the calls from the panic up to the library, innermost first and one to a line.
	Stack string
}

// AsPanic describes err if it is a game's panic.
func AsPanic(err error) (p Panic, ok bool) {
	crash, ok := errors.AsType[*lockstep.PanicError](err)
	if !ok {
		return p, false
	}
	// Each call takes two lines: the function, and then its place.
	_, below, _ := strings.Cut(string(crash.Stack), "\npanic(")
	lines := strings.Split(below, "\n")
	var calls []string
	for i := 2; i+1 < len(lines); i += 2 {
		function := lines[i][:max(strings.LastIndex(lines[i], "("), 0)]
		place, _, _ := strings.Cut(strings.TrimSpace(lines[i+1]), " +0x")
		inRoot := strings.HasPrefix(function, library+".") || strings.HasPrefix(function, library+"/internal/core.") ||
			strings.HasPrefix(function, library+"/capi.")
		if inRoot && p.Place != "" {
			break
		}
		if strings.HasPrefix(function, "runtime.") || strings.HasPrefix(function, "internal/") {
			continue
		}
		if p.Place == "" && !inRoot && !strings.HasPrefix(function, library+"/kit/") && !strings.HasPrefix(function, library+"/state.") {
			p.Place = place
		}
		calls = append(calls, function+" "+place)
	}
	p.Text, p.Stack = crash.Error(), strings.Join(calls, "\n")
	if p.Place != "" {
		p.Text += ", at " + p.Place
	}
	return p, true
}
