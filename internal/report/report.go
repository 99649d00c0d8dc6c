// Package report describes how a match went, in the shape that sim, serve and
// join share, and writes that as text or as a page.
package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
)

// A Report is the outcome of a match. docs/commands.md defines each field.
type Report struct {
	Game       string             `json:"game"`
	Seed       uint64             `json:"seed"`
	Ticks      int                `json:"ticks"`
	Consistent bool               `json:"consistent"`
	FinalHash  string             `json:"final_hash"`
	TickMS     Percentiles        `json:"tick_ms"`
	Stats      map[string]float64 `json:"stats"`
	Desyncs    []Desync           `json:"desyncs"`
	Peers      []Peer             `json:"peers"`

	// TicksChecked counts the confirmed ticks, over all peers, whose hash was
	// compared with the offline run's, and TicksAgreed those that were equal.
	TicksChecked int `json:"ticks_checked,omitempty"`
	TicksAgreed  int `json:"ticks_agreed,omitempty"`

	// Faults say what each injected fault did.
	Faults []string `json:"faults,omitempty"`

	// Problems are the reasons why the match is not consistent.
	Problems []Problem `json:"problems,omitempty"`
}

// Percentiles are in milliseconds.
type Percentiles struct {
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
}

// A Desync is one peer's departure from the reference. Seat is -1 for a spectator.
type Desync struct {
	Tick      int    `json:"tick"`
	Seat      int    `json:"seat"`
	Path      string `json:"path"`
	Recovered bool   `json:"recovered"`
}

// A Peer is one peer's part in the match. Its counts cover every process that
// held its seat.
type Peer struct {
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
	Check string `json:"check"`
	Text  string `json:"text"`
}

func (p Problem) String() string { return p.Check + ": " + p.Text }

// Add counts in one process, which reached the given confirmed tick.
func (p *Peer) Add(tick lockstep.Tick, s lockstep.Stats) {
	p.FinalTick, p.FinalHash = int(tick), s.Hash.String()
	p.Rollbacks += s.Rollbacks
	p.ResimulatedTicks += s.ResimulatedTicks
	p.MaxRollback = max(p.MaxRollback, s.MaxRollback)
	p.StallMS += (s.Stall + time.Millisecond - 1).Milliseconds()
	p.LateInputs += s.LateInputs
	p.Recoveries += s.Recoveries
	p.InputDelayMS = Percentiles{milliseconds(s.InputDelayP50), milliseconds(s.InputDelayP99)}
	p.CommandsSent += s.CommandsSent
	p.CommandsExecuted += s.CommandsExecuted
	p.CommandsRefused += s.CommandsRefused
	p.BytesSent += s.BytesSent
	p.BytesReceived += s.BytesReceived
	p.PacketsSent += s.PacketsSent
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Peer returns the peer with that id, and panics if there is none.
func (r *Report) Peer(id string) Peer {
	i := slices.IndexFunc(r.Peers, func(p Peer) bool { return p.ID == id })
	if i < 0 {
		panic(fmt.Sprintf("the report has no peer %q", id))
	}
	return r.Peers[i]
}

// Stats returns what a game says of a state, less what JSON cannot hold.
func Stats[S, I any](game lockstep.Game[S, I], state *S) map[string]float64 {
	stats := map[string]float64{}
	if game.Stats != nil && state != nil {
		maps.Copy(stats, game.Stats(state))
	}
	maps.DeleteFunc(stats, func(_ string, v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
	return stats
}

// maxDesyncs bounds the list for a game that never stops diverging.
const maxDesyncs = 1000

// Desyncs merges what peers say of desyncs: several hear of each, some twice.
type Desyncs []Desync

// Note adds a desync, or completes the entry that it already has.
func (list *Desyncs) Note(d *lockstep.Desync) {
	for i := range *list {
		if known := &(*list)[i]; known.Seat == int(d.Seat) && known.Tick == int(d.Tick) {
			if known.Path == "" {
				known.Path = d.Path
			}
			return
		}
	}
	if len(*list) < maxDesyncs {
		*list = append(*list, Desync{Tick: int(d.Tick), Seat: int(d.Seat), Path: d.Path})
	}
}

// Recover marks all of a seat's desyncs so far as repaired.
func (list Desyncs) Recover(seat lockstep.Seat) {
	for i := range list {
		if list[i].Seat == int(seat) {
			list[i].Recovered = true
		}
	}
}
