package ledger

// A stored setup or ledger is a format byte and a value in the canonical form. The present format
// is that of the Go types. An earlier one is known by its schema, and is read by field name, so a
// field that it lacks is zero.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/internal/codec"
)

const presentFormat = 2

// maxOverheadBytes is more than the longest queue takes in memory beyond its stored bytes.
const maxOverheadBytes = 16 << 20

// A format reads and writes the stored form of a T.
type format[T any] struct {
	name    string
	plan    *codec.Plan
	earlier map[byte]string // the schemas of released formats, which never change
}

var setupFormat = format[Setup]{"setup", MustPlan[Setup](), map[byte]string{
	1: "{Identity {Game string;Version string;Content u64;State u64;Input u64;Commands u64;};" +
		"Match u64;Seed u64;Seats u8;Players u8;InputBytes u16;InputSchema []u8;Kinds []{Name string;ServerOnly bool;Schema []u8;};" +
		"TickRate u16;MinTickRate u16;MaxTickRate u16;HashEvery u16;Ticks u32;" +
		"Barrier bool;Topology u8;Bots bool;AllowFork bool;AuthorityControls bool;AllowSpeed bool;AllowFiller bool;" +
		"Buffer i64;WaitLimit i64;RejoinWindow i64;SpectatorDelay i64;PauseBudget i64;" +
		"CommandsPerTick u16;PendingCommands u32;PendingPerSeat u16;CommandBytes u32;PendingBytes u32;" +
		"Settings []{Name string;Value string;Content []u8;Sum [32]u8;};" +
		"SavedLedger []u8;SavedSchema []u8;SavedState []u8;}",
}}

var ledgerFormat = format[stored]{"ledger", MustPlan[stored](), map[byte]string{
	1: "{Game string;Version string;Roster {" +
		"Members []{Profile {Name string;Address string;Process u64;SeatKey [16]u8;LinkKey [16]u8;};" +
		"Standing u8;Seats u32;Incarnation u32;From u32;Played bool;Quarantined bool;Reason string;Kicked bool;" +
		"Voter u32;PausedNanos i64;VotesFor u64;VotesNot u64;VoteEnds u32;};" +
		"Vacated u32;Epochs []{Number u32;First u32;};Former u64;Host u8;Authority u8;" +
		"Started bool;Paused bool;Ended bool;EndIndex u32;LastTick u32;Pauser u8;PausedAt u32;Steps u16;Rate u16;SpeedPercent u16;};" +
		"Index u32;Tick u32;Inputs []u8;Next []u32;Queue []{" +
		"Header {Member u8;Seat i8;Kind u8;Number u16;Defer u16;Prompt u16;Ordinal u16;Block bool;Refusal u8;Ref {Epoch u32;Number u32;};};" +
		"Payload []u8;Incarnation u32;Serial u32;Due u32;};" +
		"Seen []u8;Prompt u32;Ordinal u16;Kinds []{Number u8;Kind {Name string;ServerOnly bool;Schema []u8;};};}",
}}

// MustPlan returns the plan of one of the protocol's own types.
func MustPlan[T any]() *codec.Plan {
	plan, err := codec.For[T]()
	if err != nil {
		panic(err)
	}
	return plan
}

func (f *format[T]) encode(value *T) []byte { return f.plan.Append([]byte{presentFormat}, value) }

// decode reads any format. A field that an earlier one lacks keeps the value that it has in dst.
func (f *format[T]) decode(data []byte, dst *T) (err error) {
	limit := int64(len(data)) + maxOverheadBytes
	switch {
	case len(data) > 0 && data[0] == presentFormat:
		err = f.plan.DecodeWithin(limit, data[1:], dst)
	case len(data) > 0 && f.earlier[data[0]] != "":
		_, err = f.plan.MigrateWithin(limit, []byte(f.earlier[data[0]]), data[1:], dst)
	default:
		return fmt.Errorf("the %s has an unknown format; it may come from a newer build", f.name)
	}
	if err != nil {
		return fmt.Errorf("the %s is damaged: %w", f.name, err)
	}
	return nil
}

// sameIn reports whether a and b are equal in the fields that format number has.
func (f *format[T]) sameIn(number byte, a, b *T) bool {
	var added []string
	if schema, earlier := f.earlier[number]; earlier {
		added, _ = f.plan.Added([]byte(schema)) // the schema is our own
	}
	for _, group := range f.plan.Compare(a, b, 0) {
		within := func(path string) bool {
			rest, ok := strings.CutPrefix(group.Pattern, path)
			return ok && (rest == "" || strings.ContainsAny(rest[:1], ".[ "))
		}
		if !slices.ContainsFunc(added, within) {
			return false
		}
	}
	return true
}
