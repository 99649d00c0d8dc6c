package member

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const (
	// callTrips is the round trips that a call may take until it is answered:
	// TCP, TLS, WebSocket, a relay's welcome and the hello, and one that is lost.
	callTrips = 6

	// longestCall is a little more than a transport gives its own handshake.
	longestCall = 12 * time.Second
)

// A pathSpeed is what a search knows of the round trip to its sequencer. Its
// timeouts follow that, or a slow path would never get to answer.
type pathSpeed struct {
	known bool
	rtt   time.Duration
}

// answered notes how long a first call took, which is two round trips or more.
func (p *pathSpeed) answered(took time.Duration) { p.measured(took / 2) }

func (p *pathSpeed) measured(rtt time.Duration) { p.known, p.rtt = true, rtt }

// patience is how long a call may go unanswered.
func (p *pathSpeed) patience() time.Duration {
	if !p.known {
		return longestCall
	}
	return min(max(callTrips*p.rtt, protocol.CallTimeout), longestCall)
}

// rest is how long a sequencer that has just been followed has to send frames.
func (p *pathSpeed) rest() time.Duration { return max(protocol.SilenceLimit, p.rtt*3/2) }
