package lockstep

import (
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// Options are one peer's own choices. One that is left unset is taken from the
// game's Defaults, or else has the default named here; [Zero] asks for none.
// With no option anywhere, a peer plays one seat in pure lockstep.
type Options = core.Options

// A Match is what its creator chooses. It is the same for every peer. The
// defaults named here apply where the game's Defaults say nothing.
type Match = model.Match

// Limits bound the commands of a match. An honest peer holds a burst back by
// itself; past a limit, a command is refused and its sender is told.
type Limits = model.Limits

// Auto, as a buffer or an input delay, lets each peer follow its own link.
const Auto = model.Auto

// Zero asks for none of something, where 0 would leave the option unset and so
// take the default. It serves as Predict, Delay, Buffer, EvidenceBytes,
// MaxSpectators and KeyframeTicks in [Options], and as Ticks, Buffer,
// SpectatorDelay and PauseBudget in [Match].
const Zero = model.Zero

// A Mode says when a frame is sealed. The zero value is unset.
type Mode = model.Mode

const (
	// ModePaced seals by the clock and never waits for anyone.
	ModePaced = model.ModePaced
	// ModeBarrier seals once every seat's input is in.
	ModeBarrier = model.ModeBarrier
)

// A Topology says where the sequencer, which seals frames, lives. The zero
// value is unset.
type Topology = model.Topology

const (
	// TopologyServer is a dedicated server that simulates: [Serve].
	TopologyServer = model.TopologyServer
	// TopologyListen is a player's machine: [Host].
	TopologyListen = model.TopologyListen
	// TopologyRelay is a server with no game code: [NewRelay].
	TopologyRelay = model.TopologyRelay
	// TopologyMesh is a player's machine, with inputs also sent directly
	// between all the players: [Host].
	TopologyMesh = model.TopologyMesh
)
