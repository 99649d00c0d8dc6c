package lockstep

import (
	"iter"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/view"
)

// A Peer is one process's part in a match. The game owns the loop: it gives the
// peer inputs and the time, and draws its state. One goroutine at a time may
// use it.
type Peer[S, I any] struct {
	crew  crew[S, I]
	node  *engine.Node
	clock clock
	token string

	budget   time.Duration
	deadline time.Time

	effects undrawn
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

// Update exchanges packets and runs the ticks that are due by now. Call it at
// least once per tick and ten times a second: after half a second without a
// call, the peer counts as frozen. It never blocks on the network, spends a
// bounded time catching up, and allocates nothing in steady play.
func (p *Peer[S, I]) Update(now time.Time) {
	p.deadline = (time.Time{})
	if !p.clock.begun {
		p.node.Process ^= uint64(now.UnixNano())
	}
	p.node.Update(p.clock.advance(now))
}

// outOfTime starts the budget at its first call, which is after an update's first step.
func (p *Peer[S, I]) outOfTime() bool {
	if p.budget == 0 {
		return false
	}
	now := time.Now()
	if p.deadline.IsZero() {
		p.deadline = now.Add(p.budget)
	}
	return now.After(p.deadline)
}

// Idle returns how long after the last Update the next is due, unless
// [Options.Wake] is called first. It is for loops that sleep.
func (p *Peer[S, I]) Idle() time.Duration { return p.node.Idle() }

// SetInput samples the controls of one of this peer's seats. They hold until
// they are set again. Call it at any rate: a press and a release between two
// ticks each get a tick; see [Game.MergeInput].
func (p *Peer[S, I]) SetInput(seat Seat, input I) {
	p.crew.setInput(seat, input, int64(p.clock.elapsed/(time.Second/time.Duration(p.crew.game.TickRate))))
}

// SetPilot hands this peer's seats to fly, which is called once for each seat
// and tick. Pass the game's Bot to make the peer a bot, or nil to take over.
func (p *Peer[S, I]) SetPilot(fly func(*Pilot[S, I])) { p.crew.autopilot = fly }

// SetDelay changes [Options.Delay] during the match. Here 0 means no delay.
func (p *Peer[S, I]) SetDelay(ticks int) error {
	ticks = amount(ticks)
	err := checkDelay(ticks)
	if err == nil {
		p.node.SetDelay(ticks)
	}
	return err
}

// Send sends a command for one of this peer's seats, or with [NoSeat] as the
// authority. Unless Send fails or the peer stops first, exactly one [EventCommandRan] or
// [EventCommandRefused] follows. One sent while catching up is held until then.
func (p *Peer[S, I]) Send(seat Seat, command any) (CommandID, error) {
	return p.crew.send(seat, command, engine.Order{})
}

// SendAfter is Send with a deferral, in game time.
func (p *Peer[S, I]) SendAfter(delay time.Duration, seat Seat, command any) (CommandID, error) {
	return p.crew.send(seat, command, engine.Order{Defer: delay})
}

// Chat sends up to 512 bytes of text to every peer, beside the log. After a
// burst of five messages it takes two per second, and returns [ErrBusy] for the rest.
func (p *Peer[S, I]) Chat(text string) error { return p.node.Chat(text) }

// Events yields, and forgets, what has happened since it was last called. If
// 16,384 pile up, the oldest are lost, effects first.
func (p *Peer[S, I]) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for event, ok := p.nextEvent(); ok && yield(event); {
			event, ok = p.nextEvent()
		}
	}
}

func (p *Peer[S, I]) nextEvent() (Event, bool) {
	e, ok := p.node.NextEvent()
	if !ok {
		return Event{}, false
	}
	return eventOf(&e, p.crew.setup), true
}

// State returns the state to draw, which is predicted if the peer predicts, or
// nil until it has one. It must not be changed, and is valid until the next Update.
func (p *Peer[S, I]) State() *S {
	s, _ := p.node.Shown()
	return typed[S](s)
}

// Confirmed is like State, but computed from sealed frames only, so no rollback
// changes it. A host that is cut off and replaced may still lose its ticks after
// [Stats.DurableTick].
func (p *Peer[S, I]) Confirmed() *S {
	s, _ := p.node.Confirmed()
	return typed[S](s)
}

// Previous returns the state one tick before State, on the same timeline. The
// first call turns on [Options.KeepPrevious], and until the next tick gives State itself.
func (p *Peer[S, I]) Previous() *S {
	p.node.KeepPrevious = true
	return typed[S](p.node.Previous())
}

func typed[S any](state engine.State) *S {
	s, _ := state.(*S)
	return s
}

// Alpha returns how far to blend from Previous to State, from 0 to 1.
func (p *Peer[S, I]) Alpha() float64 { return p.node.Alpha() }

// Tick returns the tick of State.
func (p *Peer[S, I]) Tick() Tick { return tickOf(p.node.Shown()) }

// ConfirmedTick returns the tick of Confirmed.
func (p *Peer[S, I]) ConfirmedTick() Tick { return tickOf(p.node.Confirmed()) }

func tickOf(state engine.State, l *ledger.Ledger) Tick {
	if state == nil {
		return 0
	}
	return Tick(l.Tick)
}

// PendingInputs yields a seat's inputs that are sent but not yet run, one for
// each tick after State. A world too large to roll back can run just its own
// avatar through them, to show it at once.
func (p *Peer[S, I]) PendingInputs(seat Seat) iter.Seq[I] {
	return func(yield func(I) bool) {
		for coded := range p.node.PendingInputs(int(seat)) {
			p.crew.decodeInput(coded, &p.crew.guess)
			if !yield(p.crew.guess) {
				return
			}
		}
	}
}

// PendingCommands yields this peer's game commands that State does not show yet.
func (p *Peer[S, I]) PendingCommands() iter.Seq[SentCommand] {
	return func(yield func(SentCommand) bool) {
		for c := range p.node.PendingCommands() {
			if sent, ok := p.crew.sent(c); ok && !yield(sent) {
				return
			}
		}
	}
}

// Draw fills scene by the game's Draw, as a seat or [NoSeat] sees it. Its
// effects are those since the last Draw.
func (p *Peer[S, I]) Draw(seat Seat, scene *view.Scene) {
	if sight := p.crew.sight(seat, p.effects.emitted); sight != nil {
		sight.Corrected, sight.Cancelled = p.effects.corrected, p.effects.cancelled
		sight.PendingInputs, sight.PendingCommands = p.PendingInputs(seat), p.PendingCommands()
		p.crew.game.Draw(sight, scene)
	}
	p.effects.clear()
	if p.node.OnEffect == nil {
		p.node.OnEffect = p.effects.note
	}
}

// Control steers a seat from a device, by the game's Controls.
func (p *Peer[S, I]) Control(seat Seat, device *view.Device) {
	if p.crew.game.Controls == nil || seat < 0 || int(seat) >= p.crew.setup.Seats {
		return
	}
	if pilot := p.crew.board(seat, uint32(p.Tick())+1); pilot != nil {
		p.crew.game.Controls(pilot, device)
		p.SetInput(seat, pilot.Input)
	}
}

// Seats returns the seats that this peer holds: none until it is admitted.
func (p *Peer[S, I]) Seats() []Seat { return seatList(p.node.HeldSeats()) }

func seatList(set ledger.SeatSet) (seats []Seat) {
	for seat := range set.All() {
		seats = append(seats, Seat(seat))
	}
	return seats
}

// Players describes each seat, as of the latest frame received.
func (p *Peer[S, I]) Players() []Player { return players(p.node.Head()) }

// Setup returns the match's setup, or the zero value until the peer is admitted.
func (p *Peer[S, I]) Setup() Setup { return p.crew.setup }

// IsHost reports whether the sequencer runs on this peer.
func (p *Peer[S, I]) IsHost() bool { return p.node.Sequencing() }

// IsAuthority reports whether this peer may send server commands.
func (p *Peer[S, I]) IsAuthority() bool {
	l := p.node.Head()
	return l != nil && l.Authority != ledger.Nobody && l.Authority == p.node.ID()
}

// Token returns the secret with which a restarted process returns to these seats.
func (p *Peer[S, I]) Token() string { return p.token }

// Hosts returns the addresses of the peers that host or could. Keep them with the token.
func (p *Peer[S, I]) Hosts() []string { return p.node.Hosts() }

// Phase returns what the peer is doing.
func (p *Peer[S, I]) Phase() Phase { return Phase(p.node.Phase()) }

// Disputed reports whether the match is disputed; see [EventDisputed].
func (p *Peer[S, I]) Disputed() bool { return p.node.Disputed() }

// Stats returns the peer's gauges and counters.
func (p *Peer[S, I]) Stats() Stats { return statsOf(p.node) }

// Done reports whether the peer has stopped, so that Update has no more to do.
func (p *Peer[S, I]) Done() bool { return p.Phase() == PhaseStopped }

// Err returns why the peer stopped before the end of the match, or nil.
func (p *Peer[S, I]) Err() error { return p.node.Err() }

// Close leaves the match, giving up this peer's seats, and closes its listener.
// A player who hosts hands over to a successor. The states stay readable.
func (p *Peer[S, I]) Close() error {
	p.node.Close("quit")
	return nil
}

// Corrupt makes one value of the confirmed state wrong, chosen by seed, and
// keeps it wrong until the peer is repaired. It returns that value's path. It
// is for watching and testing how a match copes with a desync.
func (p *Peer[S, I]) Corrupt(seed uint64) (path string) {
	confirmed := p.Confirmed()
	if confirmed == nil {
		return ""
	}
	path, again := p.crew.states.Corrupt(confirmed, seed)
	if shown := p.State(); shown != confirmed && again != nil {
		again(shown)
	}
	p.crew.corrupt = again
	return path
}
