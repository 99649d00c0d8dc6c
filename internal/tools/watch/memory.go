//go:build !js

package watch

import (
	"encoding/json"

	"github.com/lockstep/lockstep/internal/tools/web/page"
)

// A memory keeps what a page has told one child, and the next must know too.
type memory interface {
	fromPage(text []byte)
	answered()
	forNewChild() [][]byte
	show(status)
}

// A requestMemory is for a page that waits for the answer to each message.
type requestMemory struct{ unanswered [][]byte }

func (m *requestMemory) fromPage(text []byte)  { m.unanswered = [][]byte{text} }
func (m *requestMemory) answered()             { m.unanswered = nil }
func (m *requestMemory) forNewChild() [][]byte { return m.unanswered }
func (m *requestMemory) show(status)           {}

// A playMemory keeps the keys that are held, the sliders, and whether the profiler is on.
type playMemory struct {
	link    page.Link
	actions chan<- string

	device     map[string]any
	held       map[string]bool
	conditions []byte
	profiler   []byte
}

type keyChange struct {
	Key  string
	Down bool
}

func (m *playMemory) fromPage(text []byte) {
	var said struct {
		Device     json.RawMessage
		Conditions json.RawMessage
		Action     string
	}
	if json.Unmarshal(text, &said) != nil {
		return
	}
	switch said.Action {
	case actionReplay, actionRepeat, actionRestart:
		select {
		case m.actions <- said.Action:
		default:
		}
	case "start-profile", "stop-profile":
		m.profiler = text
	}
	if said.Conditions != nil {
		m.conditions = text
	}
	if said.Device != nil {
		m.noteDevice(said.Device)
	}
}

func (m *playMemory) noteDevice(report []byte) {
	const maxHeld = 256
	var changes struct{ Keys []keyChange }
	m.device = nil
	if json.Unmarshal(report, &changes) != nil || json.Unmarshal(report, &m.device) != nil {
		return
	}
	if m.held == nil {
		m.held = map[string]bool{}
	}
	for _, change := range changes.Keys {
		if !change.Down {
			delete(m.held, change.Key)
		} else if len(m.held) < maxHeld {
			m.held[change.Key] = true
		}
	}
}

func (m *playMemory) forNewChild() (texts [][]byte) {
	if m.device != nil {
		var keys []keyChange
		for key := range m.held {
			keys = append(keys, keyChange{key, true})
		}
		m.device["Keys"], m.device["Clicks"] = keys, nil
		text, _ := json.Marshal(map[string]any{"Device": m.device}) // it came from JSON
		texts = append(texts, text)
	}
	for _, text := range [][]byte{m.conditions, m.profiler} {
		if text != nil {
			texts = append(texts, text)
		}
	}
	return texts
}

func (m *playMemory) answered()     {}
func (m *playMemory) show(v status) { page.Send(m.link, struct{ Watch status }{v}) }
