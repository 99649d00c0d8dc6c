package node

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/transport"
)

// A State is one copy of the game's state. Only its Machine looks inside.
type State = any

// A Machine is a game, as the engine sees it.
type Machine interface {
	// Bind gives the setup, once, before any other call.
	Bind(*ledger.Setup) error
	// Setup returns it as the game sees it, for records and evidence.
	Setup() model.Setup

	// New returns the state before the first tick, and Blank one to copy into.
	New() (State, error)
	Blank() State

	// Step runs a turn, adds the outcomes of its commands to it, and appends
	// its effects. It sets the turn's Over. An error ends the match.
	Step(s State, t *ledger.Turn, effects []model.Effect) ([]model.Effect, error)

	// Rerun is Step for a turn that is run again beside live play.
	Rerun(s State, t *ledger.Turn) error

	Copy(dst, src State)
	Size(State) int

	// HashFields returns what Hash does, and appends a hash of each top-level field to fields.
	HashFields(s State, fields []uint64) (uint64, []uint64)
	Fields() []string
	Schema() []byte

	// Size, Hash, Encode, Decode and Compare may run on any goroutine.
	Hash(State) uint64
	Encode(dst []byte, s State) []byte
	Decode([]byte) (State, error)
	Compare(mine, reference State) protocol.Difference

	// Sample writes a local seat's input for a tick. It returns any commands in orders.
	Sample(seat int, tick uint32, input []byte, orders *protocol.Orders) error

	// Guess turns a remote seat's input into a guess at the next one.
	Guess(input []byte)

	// Direct runs the authority's logic on a confirmed state. It returns its commands in orders.
	Direct(s State, tick uint32, orders *protocol.Orders) error

	// Result returns the game's result as JSON, if it declares one.
	Result(s State, tick uint32) (string, error)
	// Reloaded says that the state was replaced.
	Reloaded()
}

// EffectNews is what [Config.OnEffect] is told of an effect.
type EffectNews uint8

// What can happen to an effect.
const (
	EffectEmitted EffectNews = iota
	EffectCancelled
	EffectCorrected
)

// Config describes a Node. No field has a default here.
type Config struct {
	// Machine is nil for a relay.
	Machine  Machine
	Identity ledger.Identity

	// Setup creates the match on a host, and is an offer to a relay otherwise.
	Setup *ledger.Setup
	Host  bool

	Dialer   transport.Dialer
	Listener transport.Listener
	Hosts    []string
	Wake     func()

	Name      string
	Token     string // a secret, which a relay needs too
	Client    string // a secret that lasts from one match to the next
	Process   uint64 // differs each time that a program starts; set before the first Update
	Seats     []int  // none for a spectator or a server
	Dedicated bool

	// AcceptsPowers says that it will play at a relay whose match has HostPowers.
	AcceptsPowers bool

	Predict          int
	Delay            int
	Buffer           time.Duration // 0 for the match's own
	CustomGuess      bool
	ConfirmedEffects bool
	OnEffect         func(EffectNews, model.Effect) // sees each event about an effect, at once
	KeepPrevious     bool
	SnapshotBytes    int
	EvidenceBytes    int
	Build            string

	// Speeds are in hundredths.
	Slowest, FastForward int
	FarBehind            time.Duration
	ConnectTimeout       time.Duration

	// Limits on what a sequencer holds for others.
	MaxSpectators int
	MaxStateBytes int
	MaxLogBytes   int

	// Admit, if set, may refuse a newcomer the seats that it would get.
	Admit func(transport.Info, ledger.SeatSet) error

	// Booking is what a relay holds its match to, and Offer makes a player's setup for one.
	Booking *ledger.Booking
	Offer   func(*ledger.Booking) (*ledger.Setup, error)
	// Begun says that the match which a relay resumes had started, so that nobody may start it anew.
	Begun bool
	// Founding, if set, is called before a relay starts a new match. After an error it does not, and the peer dials again.
	Founding func(*ledger.Setup) error
	// Overdue lets the match start with fewer players than it was to have.
	Overdue bool
	// Stored, if set, reports whether the outcome of the match would survive a crash.
	Stored func() bool

	// Clustered says that another relay may take the match over, and Resume
	// that this one may take it over from another.
	Clustered, Resume bool

	// Handover is the last relay's Node.Handover.
	Handover []byte

	// Leased, if set, reports whether it is sure that no other relay has.
	Leased func() bool

	// Background runs slow work off the tick's thread. The work calls Rest,
	// if that is set, wherever it can give way to the tick.
	Background func(work func())
	Rest       func()

	// OutOfTime reports whether this update has caught up for long enough.
	OutOfTime func() bool

	// Worked, if set, returns the real time that the updates so far have taken.
	Worked func() time.Duration

	// OnTick, if set, sees each confirmed tick. An error ends the match.
	OnTick func(s State, tick uint32, effects []model.Effect) error

	Record        func(*model.Record)
	RecordDetail  bool
	KeyframeTicks int
}
