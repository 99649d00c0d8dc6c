package harness

import (
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/report"
)

// A Report is the outcome of a match. As JSON it is what the commands print
// with --json, and docs/commands.md defines each field.
type Report struct {
	Game string `json:"game"`
	Seed uint64 `json:"seed"`

	// Ticks is the last tick of the log.
	Ticks int `json:"ticks"`

	// Consistent is the verdict. It holds if there are no Problems.
	Consistent bool `json:"consistent"`

	// FinalHash is that of an offline run of the log.
	FinalHash string `json:"final_hash"`

	// TickMS is the real time of one step and its hash. It is the only field
	// that differs between two runs of one seed.
	TickMS Percentiles `json:"tick_ms"`

	// Stats is what the game says of its final state.
	Stats map[string]float64 `json:"stats"`

	Desyncs []Desync     `json:"desyncs"`
	Peers   []PeerReport `json:"peers"`

	// TicksChecked counts the confirmed ticks, over all peers, whose hash was
	// compared with the offline run's, and TicksAgreed those that were equal.
	TicksChecked int `json:"ticks_checked,omitempty"`
	TicksAgreed  int `json:"ticks_agreed,omitempty"`

	// Faults say what each injected fault did.
	Faults []string `json:"faults,omitempty"`

	// Profile is what sim --profile adds, and Repetition what --profile-tick does.
	Profile    any `json:"profile,omitempty"`
	Repetition any `json:"repetition,omitempty"`

	// Problems are the reasons why the match is not consistent.
	Problems []Problem `json:"problems,omitempty"`
}

// These are gathered alike for a virtual match and a real one.
type (
	Percentiles = report.Percentiles
	Desync      = report.Desync
)

// A PeerReport is one peer's part in the match. Its counts cover every process that
// held its seat.
type PeerReport struct {
	ID               string      `json:"id"`
	Left             string      `json:"left"`
	FinalTick        int         `json:"final_tick"`
	FinalHash        string      `json:"final_hash"`
	Rollbacks        int         `json:"rollbacks"`
	ResimulatedTicks int         `json:"resimulated_ticks"`
	MaxRollback      int         `json:"max_rollback"`
	StallMS          int64       `json:"stall_ms"`
	LateInputs       int         `json:"late_inputs"`
	Recoveries       int         `json:"recoveries"`
	InputDelayMS     Percentiles `json:"input_delay_ms"`
	CommandsSent     int         `json:"commands_sent"`
	CommandsExecuted int         `json:"commands_executed"`
	CommandsRefused  int         `json:"commands_refused"`
	BytesSent        int64       `json:"bytes_sent"`
	BytesReceived    int64       `json:"bytes_received"`
	PacketsSent      int64       `json:"packets_sent"`
}

// A Problem is a promise that was broken, or an outcome that no fault explains.
type Problem struct {
	// Check names the checker that found it, such as "commands".
	// docs/testing.md lists them.
	Check string `json:"check"`
	Text  string `json:"text"`

	// Stack is that of a game that panicked: its calls, innermost first and one to a line.
	Stack string `json:"stack,omitempty"`
}

// String gives the check and the text in one line.
func (p Problem) String() string { return p.Check + ": " + p.Text }

// Add counts in one process, by its [lockstep.Peer.ConfirmedTick] and
// [lockstep.Peer.Stats]. It lets a game describe a real peer in the same shape.
func (p *PeerReport) Add(tick lockstep.Tick, s lockstep.Stats) {
	p.FinalTick, p.FinalHash = int(tick), s.Hash.String()
	p.Rollbacks += s.Rollbacks
	p.ResimulatedTicks += s.ResimulatedTicks
	p.MaxRollback = max(p.MaxRollback, s.MaxRollback)
	p.StallMS += (s.Stall + time.Millisecond - 1).Milliseconds()
	p.LateInputs += s.LateInputs
	p.Recoveries += s.Recoveries
	p.InputDelayMS = Percentiles{P50: milliseconds(s.InputDelayP50), P99: milliseconds(s.InputDelayP99)}
	p.CommandsSent += s.CommandsSent
	p.CommandsExecuted += s.CommandsExecuted
	p.CommandsRefused += s.CommandsRefused
	p.BytesSent += s.BytesSent
	p.BytesReceived += s.BytesReceived
	p.PacketsSent += s.PacketsSent
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Peer returns the peer with that id, and panics if there is none.
func (r *Report) Peer(id string) PeerReport {
	i := slices.IndexFunc(r.Peers, func(p PeerReport) bool { return p.ID == id })
	if i < 0 {
		panic(fmt.Sprintf("the report has no peer %q", id))
	}
	return r.Peers[i]
}
