package model

// MaxResultBytes bounds a game's result, as JSON.
const MaxResultBytes = 8 << 10

// A Claim is what one peer says of the end of the match.
type Claim struct {
	Tick Tick
	Hash Hash
	// Result is the peer's own text, which should be JSON.
	Result string
}

// An Outcome is how a match ended, as its sequencer knows it.
type Outcome struct {
	// Claim is that of a simulating server or of the players who agreed, if
	// Confirmed. Otherwise it has only a Tick.
	Claim
	Confirmed, Disputed bool
	// Claims are those of the players, by seat.
	Claims map[Seat]Claim
}
