package lockstep

import (
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/view"
)

// A Game describes a game with state S and input I.
//
// S holds everything that is simulated; the library copies, hashes and encodes
// it by itself. I is one seat's controls for one tick: a type of fixed size,
// whose zero value is neutral. New, Step and the command handlers must depend
// on their arguments alone.
type Game[S, I any] struct {
	// Peers play together only if Name, Version and Content are equal.
	// Content is a fingerprint of whatever data the game's code relies on.
	Name, Version string
	Content       uint64

	// TickRate is the number of ticks per second. Setting MinTickRate or
	// MaxTickRate opts in to a rate that changes; see [Frame.TickRate].
	TickRate                 int
	MinTickRate, MaxTickRate int

	// MinSeats and MaxSeats bound a match's seats. The defaults are 1 and
	// [MaxSeats].
	MinSeats, MaxSeats int

	// HashEvery compares only every Nth tick's hash. The default is 1.
	HashEvery int

	// New returns the state before the first tick.
	New func(Setup) (*S, error)

	// Upgrade, if set, completes a state saved by another Version or Content, or
	// when S was another type, after its fields have been loaded by name.
	// New does not run for a saved game, so this is where a new field gets a
	// value other than zero. Like New, it must be deterministic.
	Upgrade func(*S, Saved) error

	// Step advances the state by one tick, after that tick's commands.
	Step func(*S, *Frame[I])

	// Commands lists every type of command that the game accepts.
	Commands []Command[S, I]

	// Settings lists what the creator of a match may choose.
	Settings []Setting

	// Defaults supply each option that is left unset, in [Host], [Join], [Serve],
	// the test harness and the command line. See [Options.WithDefaults].
	Defaults Options

	// Over, if set, is called after each Step, and must depend on the state alone. The
	// first tick on which it holds is the match's last, on every peer.
	Over func(*S) bool
	// Result, if set, says how a match ended, from its last state alone. It returns a plain value,
	// such as a struct with json tags, of at most 8 KB as JSON. A relay passes it on to your backend.
	Result func(*S) any

	// Director runs on the authority alone, after each confirmed tick.
	Director func(*Director[S])

	// Bot plays a seat: one given to [Peer.SetPilot], or that of an absent player.
	// For the latter it runs on a server or a teammate's machine, and on an
	// opponent's only under [Match.HostPowers]. Failing those, the seat is neutral.
	Bot func(*Pilot[S, I])

	// StandIn, if set, plays the absent and the seats of [Match.FillSeats] in place
	// of Bot. Every peer runs it as part of the tick, so nobody can steer it. Like
	// Step it must depend on its arguments alone, and a change to it needs a new
	// Version. On each call its Input starts neutral and its Memory empty. Its
	// commands run on the same tick, after the players'.
	StandIn func(*Pilot[S, I])

	// MergeInput joins two samples taken between ticks, in a way of the game's
	// own. By default each field takes its latest value, unless that would
	// hide a press or a release, which then gets a tick of its own.
	MergeInput func(earlier, later I) I

	// Predict guesses a remote seat's input from its previous one, which may
	// itself be a guess. By default the input repeats. To guess neutral,
	// return the zero value.
	Predict func(previous I) I

	// Draw and Controls let the browser client show and play the game.
	Draw     func(*Sight[S, I], *view.Scene)
	Controls func(*Pilot[S, I], *view.Device)

	// Stats returns figures about a state, for reports and the network panel.
	Stats func(*S) map[string]float64
}

// Saved says where a state that [Game.Upgrade] receives has come from.
type Saved = core.Saved

// AnyGame is a [Game] of any state and input types. Packages replay and cli take one.
type AnyGame = core.AnyGame

// AnyPeer is a [Peer] of an [AnyGame]. Its states and inputs are pointers, held in an interface.
type AnyPeer = core.Peer
