package model

import (
	"math"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A Mode says when a frame is sealed. The zero value is unset.
type Mode uint8

// The root package documents each of these.
const (
	ModePaced   Mode = 2
	ModeBarrier Mode = 1
)

func (m Mode) String() string { return name(m, "unset", "barrier", "paced") }

// A Topology says where the sequencer, which seals frames, lives. The zero
// value is unset.
type Topology uint8

// The root package documents each of these.
const (
	TopologyServer Topology = 4
	TopologyListen Topology = Topology(ledger.Listen)
	TopologyRelay  Topology = Topology(ledger.Relay)
	TopologyMesh   Topology = Topology(ledger.Mesh)
)

func (t Topology) String() string { return name(t, "unset", "listen", "relay", "mesh", "server") }

// LoggedTopology returns t as a setup holds it, where a server is the zero value.
func LoggedTopology(t Topology) ledger.Topology {
	if t == TopologyServer {
		return ledger.Server
	}
	return ledger.Topology(t)
}

func topologyOf(t ledger.Topology) Topology {
	if t == ledger.Server {
		return TopologyServer
	}
	return Topology(t)
}

// Auto, as a buffer or an input delay, lets each peer follow its own link.
const Auto = -1

// Zero asks for none of something, where 0 would leave the option unset and so
// take the default. It serves as Predict, Delay, Buffer, EvidenceBytes,
// MaxSpectators and KeyframeTicks in [Options], and as Ticks, Buffer,
// SpectatorDelay and PauseBudget in [Match].
const Zero = math.MinInt32

// Amount returns an option's value, with 0 for [Zero].
func Amount[T int | time.Duration](option T) T {
	if option == Zero {
		return 0
	}
	return option
}

// BufferOf returns the shortest buffer for [Zero], as the engine reads 0 as unset.
func BufferOf(option time.Duration) time.Duration {
	if option == Zero {
		return time.Nanosecond
	}
	return option
}

// A Match is what its creator chooses. It is the same for every peer. The
// defaults named here apply where the game's Defaults say nothing.
type Match struct {
	// Players is how many seats must be taken for the match to start. The
	// default is the game's MinSeats.
	Players int

	// Seats is how many the match has; those beyond Players are for late
	// joiners. The default is Players.
	Seats int

	// Teams gives each seat's team, from 0 to 254, or [NoTeam]. A shorter list is repeated, so
	// {0, 1} puts the seats in two teams by turns. By default there are no teams.
	Teams []int
	// Seed is the root of the game's randomness. By default a match on a network
	// gets a fresh one. Offline, and with [Options.Virtual], it stays 0.
	Seed uint64

	// ExactSeed makes a Seed of 0 mean 0, and not the default.
	ExactSeed bool

	// Ticks ends the match after that many. By default it has no set end.
	Ticks int

	// Mode is ModePaced by default.
	Mode Mode

	// Topology matters to [Host], where anything but TopologyMesh means
	// TopologyListen. [Serve] and [Join] imply theirs.
	Topology Topology

	// Buffer is how long after its sealing a paced frame is played, or [Auto].
	// The default is 150 ms.
	Buffer time.Duration

	// WaitLimit is how long a barrier waits for a seat before it plays on.
	// The default is 2 s.
	WaitLimit time.Duration

	// RejoinWindow is how long a silent peer keeps its seats, and how long a
	// peer looks for a lost sequencer. The default is 60 s.
	RejoinWindow time.Duration

	// SpectatorDelay keeps spectators that far behind, up to 10 minutes. One who
	// joins late waits that long for its first state.
	SpectatorDelay time.Duration

	// PauseBudget is each player's total pause time. The default is 2 minutes;
	// a negative one allows none.
	PauseBudget time.Duration

	// HostPowers gives the authority at a relay, who is whichever player came
	// first, the powers of a player who hosts: [Kick], [EndMatch], [SetSpeed] and a
	// pause without a budget. A relay seats only peers that set it too. It also lets
	// a lobby's host kick a player, or call a rematch, during play. In any match
	// without a server, it lets the authority run the game's Bot for other players' seats.
	HostPowers bool

	// AuthorityControls leaves pausing, speed and tick rate to the authority.
	AuthorityControls bool

	// AllowSpeed lets any player send [SetSpeed], and not only the authority.
	AllowSpeed bool

	// AllowFiller lets the match accept [Filler].
	AllowFiller bool

	// NoBots leaves absent seats neutral although the game has a Bot or a StandIn.
	NoBots bool

	// FillSeats has a bot play each seat that nobody has taken or that has been given
	// up, until a player joins in it. The game sees [StatusBot].
	FillSeats bool

	// AllowFork lets a peer that has had no quorum for the rejoin window go on
	// alone, where it would otherwise stop.
	AllowFork bool

	Limits Limits

	// Settings gives values to the game's settings by name, and Files the content
	// of its file settings. Their value in Settings is only a name to show. No
	// path is ever opened, so both may come from players.
	Settings map[string]string
	Files    map[string][]byte

	// From continues a saved game. Seats must be as many as it had.
	From *Keyframe
}

// Limits bound the commands of a match. An honest peer holds a burst back by
// itself; past a limit, a command is refused and its sender is told.
type Limits struct {
	// CommandsPerTick is how many of a seat's commands run on one tick. The
	// default is 16.
	CommandsPerTick int

	// PendingCommands is how many may wait in the whole match. The default is 4,096.
	PendingCommands int

	// PendingPerSeat is a seat's share of those, at most 400. The default is
	// 256, or an equal share if that is less.
	PendingPerSeat int

	// CommandBytes is a command's largest encoded size. The default is 16 MB.
	CommandBytes int

	// PendingBytes is the total size of a seat's waiting commands. The default
	// is twice CommandBytes.
	PendingBytes int
}
