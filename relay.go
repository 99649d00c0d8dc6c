package lockstep

import (
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/transport"
)

// RelayOptions are the choices of a [Relay]. The zero value serves a new match.
type RelayOptions = core.RelayOptions

// A Relay is the sequencer of one match, with no game code. The first peer to
// join with [Options.Create] supplies the setup. One goroutine at a time may
// use it. Package relay builds a service of many rooms on it.
type Relay = core.Relay

// NewRelay returns a relay that takes its peers from listener, and closes it at the end.
func NewRelay(listener transport.Listener, options RelayOptions) *Relay {
	return core.NewRelay(listener, options)
}
