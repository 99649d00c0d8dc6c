package core

import (
	"iter"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/view"
)

// A Peer is one process's part in a match. The game owns the loop: it gives the
// peer inputs and the time, and draws its state. One goroutine at a time may
// use it.
type Peer struct {
	controls controls
	node     *engine.Node
	clock    clock
	token    string

	budget   time.Duration
	deadline time.Time

	effects undrawn

	// closeJournal is set while a server keeps its match, and closeErr is what it returned.
	closeJournal func(released bool) error
	closeErr     error
	recovered    bool
	worked       time.Duration // in Update
}

// A clock turns the caller's times into the engine's, which never run backward.
type clock struct {
	last    time.Time
	elapsed time.Duration
	begun   bool
}

func (c *clock) advance(now time.Time) time.Duration {
	if c.begun {
		c.elapsed += min(max(now.Sub(c.last), 0), 24*time.Hour)
	}
	c.last, c.begun = now, true
	return c.elapsed
}

func (p *Peer) Update(now time.Time) {
	p.deadline = time.Time{}
	if !p.clock.begun {
		p.node.Config().Process ^= uint64(now.UnixNano())
	}
	if p.closeJournal == nil {
		p.node.Update(p.clock.advance(now))
		return
	}
	began := time.Now()
	p.node.Update(p.clock.advance(now))
	p.worked += time.Since(began)
	if p.Done() {
		p.stopKeeping(false)
	}
}

func (p *Peer) stopKeeping(released bool) {
	if p.closeJournal != nil {
		p.closeErr, p.closeJournal = p.closeJournal(released), nil
	}
}

// outOfTime starts the budget at its first call, which is after an update's first step.
func (p *Peer) outOfTime() bool {
	if p.budget == 0 {
		return false
	}
	now := time.Now()
	if p.deadline.IsZero() {
		p.deadline = now.Add(p.budget)
	}
	return now.After(p.deadline)
}

func (p *Peer) Idle() time.Duration { return p.node.Idle() }

func (p *Peer) SetInput(seat Seat, input any) {
	p.controls.setInput(seat, input, int64(p.clock.elapsed/(time.Second/time.Duration(p.controls.game.TickRate))))
}

// InputBuffer points to an input that a facade may fill and pass to SetInput, to allocate none.
func (p *Peer) InputBuffer() any { return p.controls.inputBuffer.pointer }

// Game returns the game that the peer plays.
func (p *Peer) Game() *Game { return p.controls.game }

func (p *Peer) SetPilot(fly func(*Pilot)) { p.controls.autopilot = fly }

func (p *Peer) SetDelay(ticks int) error {
	ticks = model.Amount(ticks)
	err := checkDelay(ticks)
	if err == nil {
		p.node.SetDelay(ticks)
	}
	return err
}

func (p *Peer) Send(seat Seat, command any) (CommandID, error) {
	return p.controls.send(seat, command, engine.Order{})
}

func (p *Peer) SendAfter(delay time.Duration, seat Seat, command any) (CommandID, error) {
	return p.controls.send(seat, command, engine.Order{Defer: delay})
}

func (p *Peer) Chat(text string) error { return p.node.Chat(text) }

func (p *Peer) TeamChat(text string) error { return p.node.TeamChat(text) }

func (p *Peer) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for event, ok := p.node.NextEvent(); ok && yield(event); {
			event, ok = p.node.NextEvent()
		}
	}
}

// NextEvent returns the oldest event that it has not returned yet.
func (p *Peer) NextEvent() (Event, bool) { return p.node.NextEvent() }

func (p *Peer) State() State {
	s, _ := p.node.Shown()
	return s
}

func (p *Peer) Confirmed() State {
	s, _ := p.node.Confirmed()
	return s
}

func (p *Peer) Previous() State {
	p.node.Config().KeepPrevious = true
	return p.node.Previous()
}

func (p *Peer) Alpha() float64 { return p.node.Alpha() }

func (p *Peer) Tick() Tick { return tickOf(p.node.Shown()) }

func (p *Peer) ConfirmedTick() Tick { return tickOf(p.node.Confirmed()) }

func tickOf(state State, l *ledger.Ledger) Tick {
	if state == nil {
		return 0
	}
	return Tick(l.Tick)
}

func (p *Peer) PendingInputs(seat Seat) iter.Seq[any] {
	return func(yield func(any) bool) {
		for coded := range p.node.PendingInputs(int(seat)) {
			input := p.controls.inputs.scratch.pointer
			p.controls.inputs.decodeOne(coded, input)
			if !yield(input) {
				return
			}
		}
	}
}

func (p *Peer) PendingCommands() iter.Seq[SentCommand] {
	return func(yield func(SentCommand) bool) {
		for c := range p.node.PendingCommands() {
			if sent, ok := p.controls.commands.sent(c); ok && !yield(sent) {
				return
			}
		}
	}
}

func (p *Peer) Draw(seat Seat, scene *view.Scene) {
	if probe := p.controls.probe; probe != nil {
		probe.Begin(PartDraw)
		defer probe.End()
	}
	if sight := p.controls.sight(seat, p.effects.emitted); sight != nil {
		sight.Corrected, sight.Cancelled = p.effects.corrected, p.effects.cancelled
		sight.PendingInputs, sight.PendingCommands = p.PendingInputs(seat), p.PendingCommands()
		p.controls.game.Draw(sight, scene)
	}
	p.effects.clear()
	if p.node.Config().OnEffect == nil {
		p.node.Config().OnEffect = p.effects.note
	}
}

func (p *Peer) Control(seat Seat, device *view.Device) {
	if p.controls.game.Controls == nil || seat < 0 || int(seat) >= p.controls.setup.Seats {
		return
	}
	if pilot := p.controls.pilotOf(seat, uint32(p.Tick())+1); pilot != nil {
		p.controls.game.Controls(pilot, device)
		p.SetInput(seat, pilot.Input)
	}
}

func (p *Peer) Seats() []Seat { return model.SeatsOf(p.node.HeldSeats()) }

func (p *Peer) Players() []Player { return model.PlayersOf(p.node.Head()) }

func (p *Peer) Setup() Setup { return p.controls.setup }

func (p *Peer) IsHost() bool { return p.node.Sequencing() }

func (p *Peer) IsAuthority() bool {
	l := p.node.Head()
	return l != nil && l.Authority != ledger.Nobody && l.Authority == p.node.ID()
}

func (p *Peer) Token() string { return p.token }

func (p *Peer) Hosts() []string { return p.node.Hosts() }

func (p *Peer) Phase() Phase { return p.node.Phase() }

func (p *Peer) Disputed() bool { return p.node.Disputed() }

func (p *Peer) Stats() Stats { return p.node.Stats() }

func (p *Peer) Done() bool { return p.Phase() == model.PhaseStopped }

func (p *Peer) Err() error { return p.node.Err() }

func (p *Peer) Close() error {
	p.node.Close("quit")
	p.stopKeeping(false)
	return p.closeErr
}

func (p *Peer) Release() error {
	p.stopKeeping(true)
	return p.Close()
}

func (p *Peer) Recovered() bool { return p.recovered }

func (p *Peer) Corrupt(seed uint64) (path string) {
	confirmed := p.Confirmed()
	if confirmed == nil {
		return ""
	}
	path, again := p.controls.states.Corrupt(confirmed, seed)
	if shown := p.State(); shown != confirmed && again != nil {
		again(shown)
	}
	p.controls.corrupt = again
	return path
}

// Keyframe encodes the confirmed state, or returns nil until there is one.
func (p *Peer) Keyframe() *Keyframe {
	state, l := p.node.Confirmed()
	if state == nil {
		return nil
	}
	return p.controls.keyframe(state, l)
}
