// Package player shows a peer in the play page and steers it from there. The
// same code serves a native peer behind a WebSocket and a wasm peer in the page.
package player

import (
	"fmt"
	"math"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/internal/tools/web/picture"
	"github.com/lockstep/lockstep/view"
)

const (
	statusInterval = 100 * time.Millisecond

	// maxUnshown is how many pictures may be on their way. A page that is slow
	// or hidden gets fewer pictures, and never holds up the peer.
	maxUnshown = 2

	// patience is how long a page that draws nothing still gets statuses. A
	// frozen one would otherwise fill its socket.
	patience = 2 * time.Second

	// maxGlideTicks is the longest gap between pictures that is interpolated.
	maxGlideTicks = 15

	maxClicks = 64
)

// Faults lets the page disturb the peer, for a demonstration.
type Faults interface {
	Conditions() Conditions
	Set(Conditions)
	Cut(time.Duration)

	// Corrupt returns the path of the value that it has made wrong, or "".
	Corrupt() string
}

// Conditions are those that the panel has sliders for.
type Conditions struct{ RTTMs, JitterMs, LossPercent float64 }

// A Screen joins one page to one peer. Whoever runs the peer calls Before,
// Event and After round each Update.
type Screen struct {
	// Faults, if set, gives the panel its sliders, and lets it corrupt the state.
	Faults Faults

	// Tools says that the page's server also has the timeline and the inspector.
	Tools bool

	// OnAction, if set, sees each action that the page asks for.
	OnAction func(string)

	game *core.Game
	peer *core.Peer
	link page.Link
	gone bool
	err  error

	// onLobby, if set, takes the page's requests to the room that the match is in.
	onLobby func(*lobbyRequest)

	// node is set in a peer-to-peer match.
	node PeerNode

	device  view.Device
	scene   view.Scene
	encoder picture.Encoder
	buffer  []byte
	unshown int

	sampled  lockstep.Tick // the peer's tick after the last Update
	drawn    drawing
	statusAt time.Time
	heardAt  time.Time // when the page last kept up with the pictures
	journal  journal
}

// A drawing is what the last picture showed.
type drawing struct {
	tick      lockstep.Tick
	rollbacks int
	current   bool // false when the page needs another, tick or no tick
}

// A message is what the page sends. Any of its parts may be set.
type message struct {
	Device     *deviceReport
	Shown      *struct{ Reach view.Vec }
	Conditions *Conditions
	Action     string
	Lobby      *lobbyRequest
}

type deviceReport struct {
	Keys []struct {
		Key  view.Key
		Down bool
	}
	Clicks                   []view.Click
	Stick, Pointer, DragFrom view.Vec
	Dragging                 bool
	Ray                      view.Ray
}

// NewScreen returns a Screen for a page that has just opened.
func NewScreen(game *core.Game, peer *core.Peer, link page.Link) *Screen {
	return &Screen{game: game, peer: peer, link: link}
}

// Gone reports whether the page has closed or failed, and how it failed.
func (s *Screen) Gone() (bool, error) { return s.gone, s.err }

func (s *Screen) fail(err error) {
	if err != nil && !s.gone {
		s.gone, s.err = true, err
	}
}

// Before applies what the page has sent, and runs the game's Controls.
func (s *Screen) Before() {
	for waiting := true; waiting && !s.gone; {
		select {
		case text, open := <-s.link.Messages():
			s.gone = !open
			if open {
				s.fail(s.handle(text))
			}
		default:
			waiting = false
		}
	}
	if seat := s.seat(); seat != lockstep.NoSeat {
		s.peer.Control(seat, &s.device)
	}
	s.device.Handled()
}

// Event passes on one of the peer's events.
func (s *Screen) Event(event lockstep.Event) {
	s.journal.note(event)
	phase := s.peer.Phase()
	live := phase == lockstep.PhasePlaying || phase == lockstep.PhasePaused
	if event.Kind == lockstep.EventSeat && event.Seat != s.seat() && live {
		s.journal.announce(event, s.game.Bot != nil)
	}
}

// After sends the page a picture and the peer's status, where they are due.
func (s *Screen) After(now time.Time) {
	if s.gone {
		return
	}
	tick := s.peer.Tick()
	if tick != s.sampled || s.peer.Phase() != lockstep.PhasePlaying {
		s.sampled = tick
		s.device.Sampled()
	}
	if s.unshown < maxUnshown {
		s.heardAt = now
	}
	if s.peer.State() != nil && (tick != s.drawn.tick || !s.drawn.current) && (s.unshown < maxUnshown || s.peer.Done()) {
		s.fail(s.sendPicture(tick))
	}
	if now.Sub(s.statusAt) >= statusInterval && s.KeepsUp(now) || s.peer.Done() {
		s.statusAt = now
		s.journal.noteNames(s.peer.Players())
		page.Send(s.link, struct{ Status status }{s.status(now)})
	}
}

// KeepsUp reports whether the page has lately been taking its pictures.
func (s *Screen) KeepsUp(now time.Time) bool { return now.Sub(s.heardAt) < patience }

func (s *Screen) seat() lockstep.Seat {
	if seats := s.peer.Seats(); len(seats) > 0 {
		return seats[0]
	}
	return lockstep.NoSeat
}

func (s *Screen) handle(text []byte) error {
	m, err := page.Decode[message](text)
	if err != nil {
		return err
	}
	if m.Device != nil {
		s.feed(m.Device)
	}
	if m.Shown != nil {
		s.unshown = max(s.unshown-1, 0)
		s.drawn.current = s.drawn.current && s.encoder.Reach == m.Shown.Reach
		s.encoder.Reach = m.Shown.Reach
	}
	if m.Conditions != nil && s.Faults != nil {
		s.Faults.Set(*m.Conditions)
	}
	if m.Lobby != nil && s.onLobby != nil {
		s.onLobby(m.Lobby)
	}
	if s.OnAction != nil {
		s.OnAction(m.Action)
	}
	s.act(m.Action)
	return nil
}

func (s *Screen) feed(report *deviceReport) {
	d := &s.device
	for _, change := range report.Keys {
		if change.Down {
			d.Press(change.Key)
		} else {
			d.Release(change.Key)
		}
	}
	d.Clicks = append(d.Clicks, report.Clicks[:min(len(report.Clicks), maxClicks-len(d.Clicks))]...)
	d.Stick, d.Pointer, d.Dragging, d.DragFrom = report.Stick, report.Pointer, report.Dragging, report.DragFrom
	d.Ray = report.Ray

	// An order's mark and a selection box should show while the ticks are held up, too.
	if s.peer.Phase() == lockstep.PhasePaused && (d.Dragging || len(d.Clicks) > 0) {
		s.drawn.current = false
	}
}

func (s *Screen) act(action string) {
	const outage = 3 * time.Second
	var err error
	switch {
	case action == "pause":
		_, err = s.peer.Send(s.seat(), lockstep.Pause{})
	case action == "resume":
		_, err = s.peer.Send(s.seat(), lockstep.Resume{})
	case action == "cut" && s.Faults != nil:
		s.Faults.Cut(outage)
		s.journal.add(s.peer.Tick(), toneBad, fmt.Sprintf("link cut for %v", outage))
	case action == "corrupt" && s.Faults != nil:
		if path := s.Faults.Corrupt(); path != "" {
			s.journal.add(s.peer.Tick(), toneBad, "corrupted "+path)
		}
	}
	if err != nil {
		s.journal.add(s.peer.Tick(), toneWarn, err.Error())
	}
}

func (s *Screen) sendPicture(tick lockstep.Tick) (err error) {
	stats := s.peer.Stats()
	moment := picture.Moment{Tick: int64(tick), Corrected: stats.Rollbacks != s.drawn.rollbacks}
	if ticks := int64(tick) - int64(s.drawn.tick); ticks > 0 && ticks <= maxGlideTicks {
		perSecond := float64(stats.TickRate) * float64(stats.SpeedPercent) / 100 * math.Max(stats.Speed, 0.5)
		moment.Duration = time.Duration(float64(ticks) / math.Max(perSecond, 1) * float64(time.Second))
	}
	s.drawn = drawing{tick, stats.Rollbacks, true}

	s.scene.Reset()
	if s.game.Draw == nil {
		s.scene.HUD.Status = "This game has no Draw function"
	}
	s.peer.Draw(s.seat(), &s.scene)
	s.buffer, err = s.encoder.Append(s.buffer[:0], &s.scene, moment)
	if err == nil {
		s.link.SendPicture(s.buffer)
		s.unshown++
	}
	return err
}
