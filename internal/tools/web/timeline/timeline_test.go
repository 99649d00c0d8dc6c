package timeline

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func begin(t *testing.T, r rules) *match {
	t.Helper()
	m, err := newMatch(r, [2]time.Duration{60 * time.Millisecond, 140 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	m.report()
	return m
}

func (m *match) mustAct(t *testing.T, action string, lane int, shift time.Duration) {
	t.Helper()
	if err := m.act(action, m.lanes[lane], shift); err != nil {
		t.Fatal(err)
	}
}

// notes runs the match, and returns what the page would write beside each lane.
func (m *match) notes(d time.Duration) (byLane [3][]string) {
	m.run(d)
	for _, mark := range m.report().Marks {
		if mark.Text != "" {
			byLane[mark.Lane] = append(byLane[mark.Lane], mark.Text)
		}
	}
	return byLane
}

func wantInOrder(t *testing.T, notes []string, want ...string) {
	t.Helper()
	rest := notes
	for _, part := range want {
		i := slices.IndexFunc(rest, func(note string) bool { return strings.Contains(note, part) })
		if i < 0 {
			t.Fatalf("the notes are %q, want %q among them in that order", notes, want)
		}
		rest = rest[i+1:]
	}
}

func TestACommandEndsUpOnOneTickUnderEveryRule(t *testing.T) {
	for _, r := range []rules{{Ticks: 5}, {Ticks: 5, Predict: true}, {Ticks: 5, Barrier: true}, {Ticks: 1, Barrier: true, Predict: true}} {
		t.Run(fmt.Sprintf("%+v", r), func(t *testing.T) {
			m := begin(t, r)
			m.mustAct(t, "command", laneA, 0)
			var last [3]string
			for lane, notes := range m.notes(time.Second) {
				for _, note := range notes {
					if strings.HasPrefix(note, "command at tick") {
						last[lane] = note
					}
				}
			}
			if last[0] == "" || last[0] != last[1] || last[1] != last[2] {
				t.Errorf("the lanes say %q", last)
			}
		})
	}
}

func TestTheLatePresetDoesWhatItsStorySays(t *testing.T) {
	m := begin(t, rules{Ticks: 5})
	m.mustAct(t, "late", laneB, 0)
	if notes := m.notes(690 * time.Millisecond); len(notes[laneB]) > 0 {
		t.Errorf("the buffer should hide the first gap, but B notes %q", notes[laneB])
	}
	wantInOrder(t, m.notes(1300 * time.Millisecond)[laneB], "waits")
	notes := m.notes(24 * time.Second)
	wantInOrder(t, notes[laneB], "waits", "loads a keyframe", "fast-forwards")
	if len(notes[laneA]) > 0 {
		t.Errorf("A should notice nothing, but notes %q", notes[laneA])
	}
	if got := m.lanes[laneB].report().Pacing; got != "steady" || m.story() != m.rules.story() {
		t.Errorf("at the end B is %s, under the story %q", got, m.story())
	}
}

func TestAShiftedClockChangesThePacingAndThenSettles(t *testing.T) {
	for shift, want := range map[time.Duration][]string{-200 * time.Millisecond: {"faster"}, 200 * time.Millisecond: {"slower", "waiting"}} {
		m := begin(t, rules{Ticks: 5})
		m.mustAct(t, "shift", laneB, shift)
		seen, pacing := false, ""
		for range 500 {
			m.run(20 * time.Millisecond)
			pacing = strings.Fields(m.lanes[laneB].report().Pacing)[0]
			seen = seen || slices.Contains(want, pacing)
		}
		if !seen || pacing != "steady" {
			t.Errorf("a shift of %v: seen one of %q: %v; in the end %s", shift, want, seen, pacing)
		}
	}
}

func TestACorruptedClientIsNamedAndRepaired(t *testing.T) {
	m := begin(t, rules{Ticks: 5})
	m.mustAct(t, "corrupt", laneB, 0)
	notes := m.notes(5 * time.Second)
	wantInOrder(t, notes[laneB], "Score is made wrong", "hash differs", "loads a keyframe", "repaired")
	wantInOrder(t, notes[laneServer], "hash differs", "B is quarantined", "B is present")
}

var everyRule = []rules{{Ticks: 5}, {Ticks: 5, Predict: true}, {Ticks: 5, Barrier: true}, {Ticks: 1, Barrier: true, Predict: true}}

func TestEachInputIsShownOnceOnEveryLane(t *testing.T) {
	for _, r := range everyRule {
		m := begin(t, r)
		for _, lane := range []int{laneA, laneA, laneB} {
			m.mustAct(t, "input", lane, 0)
		}
		m.mustAct(t, "command", laneA, 0)
		m.run(time.Second)
		m.mustAct(t, "late", laneB, 0)
		for lane, notes := range m.notes(26 * time.Second) {
			var inputs []string
			for _, note := range notes {
				if what, _, ran := strings.Cut(note, " at tick"); ran && what != "command" {
					inputs = append(inputs, what)
				}
			}
			if got := slices.Sorted(slices.Values(inputs)); !slices.Equal(got, []string{"A's input 1", "A's input 2", "B's input 1"}) {
				t.Errorf("%+v: lane %d shows %q", r, lane, got)
			}
		}
	}
}

func TestThePacketsThatStandOutAreThoseThatBringTheInput(t *testing.T) {
	for _, r := range everyRule {
		for _, wait := range []time.Duration{0, 11 * time.Millisecond, 23 * time.Millisecond} {
			m := begin(t, r)
			m.run(wait)
			m.mustAct(t, "input", laneA, 0)
			// Each link is cut behind its marked packet, so no later one can bring the input to B.
			var marked [3][3]int
			for range 650 {
				m.run(slice)
				for _, f := range m.report().Flights {
					if f.Input {
						marked[f.From][f.To]++
					}
					if f.Input && f.To != laneA {
						m.network.Cut(m.lanes[f.From].host, m.lanes[f.To].host, 700*time.Millisecond)
					}
				}
				if len(m.lanes[laneB].ranOn) > 0 {
					break
				}
			}
			if want := [3][3]int{laneA: {laneServer: 1}, laneServer: {laneA: 1, laneB: 1}}; marked != want || len(m.lanes[laneB].ranOn) != 1 {
				t.Errorf("%+v after %v: the marked packets are %v, and B ran %v", r, wait, marked, m.lanes[laneB].ranOn)
			}
		}
	}
}

func TestTheStorySaysThatTheOthersPlayOnOnlyWhileTheyDo(t *testing.T) {
	for _, r := range everyRule {
		m := begin(t, r)
		m.mustAct(t, "late", laneB, 0)
		var told []string
		for range 21 * 5 {
			before := m.lanes[laneA].peer.Tick()
			m.run(200 * time.Millisecond)
			story, moved := m.story(), m.lanes[laneA].peer.Tick() > before
			if strings.Contains(story, "play on") && !moved {
				t.Fatalf("%+v: A stands still under the story %q", r, story)
			}
			told = append(told, story)
		}
		if r.Barrier {
			wantInOrder(t, told, "so B stops. The server has no input from B, so it seals nothing, and A waits too", "given up waiting")
		} else {
			wantInOrder(t, told, "The others play on")
		}
		wantInOrder(t, m.notes(5 * time.Second)[laneB], "loads a keyframe", "fast-forwards")
	}
}
