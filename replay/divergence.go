package replay

import (
	"fmt"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/terminal"
)

// An AnyDivergence is a [Divergence] for a game of any type, or for none.
type AnyDivergence struct {
	// Tick is the first one whose hashes differ.
	Tick lockstep.Tick

	// Sides names the two runs.
	Sides [2]string

	// Fields are the top-level fields that differed on Tick, where they are known.
	Fields []string

	// States are the two sides at Tick, or else at the earliest later tick for which both are
	// known. They are nil if there is none. Groups holds their differences.
	States [2]*core.Simulation
	Groups []Group

	// Snapshots are the same two states, as they can be read without the game's code.
	Snapshots [2]*Snapshot

	// Agrees says whether every re-run of the log in this build gives each side's state. Verdict
	// puts that in a sentence, with the number of re-runs, or says why it can't be told.
	Agrees  [2]bool
	Verdict string

	// Repaired is, for [Verify], the tick from which the recorded hashes are those of the re-run again,
	// as they are once a peer that desynced has been repaired. It is 0 if there is none.
	Repaired lockstep.Tick

	// OtherKit says that the re-run differs from a file of another [lockstep.KitRevision], so it
	// shows neither side to be wrong.
	OtherKit bool
}

// A Group is the differences whose paths are the same but for their indexes.
type Group struct {
	Pattern string `json:"pattern"` // such as Zombies.Health[*]
	Count   int    `json:"count"`

	// First holds up to five of them.
	First []Difference `json:"first"`
}

// A Difference is one value on which the two sides disagree.
type Difference struct {
	Path   string    `json:"path"`
	Values [2]string `json:"values"`
}

const examplesPerGroup = 5

func (d *AnyDivergence) compare() {
	for side, sim := range d.States {
		d.Snapshots[side] = &Snapshot{Tick: sim.Tick(), Plan: sim.Plan(), State: sim.State()}
	}
	d.compareSnapshots()
}

func (d *AnyDivergence) compareSnapshots() {
	a, b := d.Snapshots[0], d.Snapshots[1]
	for _, g := range a.Plan.Compare(a.State, b.State, examplesPerGroup) {
		group := Group{Pattern: g.Pattern, Count: g.Count}
		for _, x := range g.First {
			group.First = append(group.First, Difference{x.Path, [2]string{x.A, x.B}})
		}
		d.Groups = append(d.Groups, group)
	}
}

// String describes the divergence in lines that are safe to print. The first names the tick, the
// first value that differs, and what each side has.
func (d *AnyDivergence) String() string {
	const maxGroups = 40
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, terminal.Line(fmt.Sprintf(format, args...))) }
	compared := d.Tick
	if d.Snapshots[0] != nil {
		compared = d.Snapshots[0].Tick
	}
	if len(d.Groups) == 0 || compared != d.Tick {
		what := "the state differs"
		if len(d.Fields) > 0 {
			what = "the state differs in " + strings.Join(d.Fields, ", ")
		}
		add("tick %d: %s between %s and %s", d.Tick, what, d.Sides[0], d.Sides[1])
		if d.Snapshots[0] == nil {
			add("No tick from then on has both sides' states, so no values can be named.")
		} else if compared != d.Tick && len(d.Groups) == 0 {
			add("By tick %d, the earliest for which both states are known, they are the same again.", compared)
		} else if compared != d.Tick {
			add("The earliest tick for which both states are known is %d.", compared)
		}
	}
	for _, g := range d.Groups[:min(len(d.Groups), maxGroups)] {
		for _, x := range g.First {
			add("tick %d: %s is %s on %s and %s on %s", compared, x.Path, x.Values[0], d.Sides[0], x.Values[1], d.Sides[1])
		}
		if g.Count > len(g.First) {
			add("  and %d more in %s", g.Count-len(g.First), g.Pattern)
		}
	}
	if len(d.Groups) > maxGroups {
		add("  and differences in %d more fields", len(d.Groups)-maxGroups)
	}
	add("%s", d.Verdict)
	return strings.Join(lines, "\n")
}
