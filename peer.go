package lockstep

import (
	"iter"
	"time"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/view"
)

// A Peer is one process's part in a match. The game owns the loop: it gives the
// peer inputs and the time, and draws its state. One goroutine at a time may
// use it.
type Peer[S, I any] core.Peer

func (p *Peer[S, I]) core() *core.Peer { return (*core.Peer)(p) }

// Join returns at once with a peer that joins the match behind dialer. Events
// tell how that goes. It keeps trying while nobody answers.
func Join[S, I any](game Game[S, I], dialer transport.Dialer, options Options) (*Peer[S, I], error) {
	p, err := core.Join(game.Untyped(), dialer, options)
	return (*Peer[S, I])(p), err
}

// Host creates options.Match on a player's machine, and plays in it. With a nil
// listener it plays offline, and by default holds every starting seat. The peer
// closes the listener.
func Host[S, I any](game Game[S, I], listener transport.Listener, options Options) (*Peer[S, I], error) {
	p, err := core.Host(game.Untyped(), listener, options)
	return (*Peer[S, I])(p), err
}

// Serve creates options.Match on a dedicated server: a peer with no seat, which
// simulates, is the authority, and is the reference for hashes. The peer closes
// the listener.
func Serve[S, I any](game Game[S, I], listener transport.Listener, options Options) (*Peer[S, I], error) {
	p, err := core.Serve(game.Untyped(), listener, options)
	return (*Peer[S, I])(p), err
}

// Update exchanges packets and runs the ticks that are due by now. Call it at
// least once per tick and ten times a second: after half a second without a
// call, the peer counts as frozen. It never blocks on the network, spends a
// bounded time catching up, and allocates nothing in steady play.
func (p *Peer[S, I]) Update(now time.Time) { p.core().Update(now) }

// Idle returns how long after the last Update the next is due, unless
// [Options.Wake] is called first. It is for loops that sleep.
func (p *Peer[S, I]) Idle() time.Duration { return p.core().Idle() }

// SetInput samples the controls of one of this peer's seats. They hold until
// they are set again. Call it at any rate: a press and a release between two
// ticks each get a tick; see [Game.MergeInput].
func (p *Peer[S, I]) SetInput(seat Seat, input I) {
	buffer := p.core().InputBuffer().(*I)
	*buffer = input
	p.core().SetInput(seat, buffer)
}

// SetPilot hands this peer's seats to fly, which is called once for each seat
// and tick. Pass the game's Bot to make the peer a bot, or nil to take over.
func (p *Peer[S, I]) SetPilot(fly func(*Pilot[S, I])) { p.core().SetPilot(untypedPilot(fly)) }

// SetDelay changes [Options.Delay] during the match. Here 0 means no delay.
func (p *Peer[S, I]) SetDelay(ticks int) error { return p.core().SetDelay(ticks) }

// Send sends a command for one of this peer's seats, or with [NoSeat] as the
// authority. Unless Send fails or the peer stops first, exactly one [EventCommandRan] or
// [EventCommandRefused] follows. One sent while catching up is held until then.
func (p *Peer[S, I]) Send(seat Seat, command any) (CommandID, error) {
	return p.core().Send(seat, command)
}

// SendAfter is Send with a deferral, in game time.
func (p *Peer[S, I]) SendAfter(delay time.Duration, seat Seat, command any) (CommandID, error) {
	return p.core().SendAfter(delay, seat, command)
}

// Chat sends up to 512 bytes of text to every peer, beside the log. After a
// burst of five messages it takes two per second, and returns [ErrBusy] for the rest.
func (p *Peer[S, I]) Chat(text string) error { return p.core().Chat(text) }

// TeamChat is Chat for the peers of this one's team alone. Its events have ToTeam set.
func (p *Peer[S, I]) TeamChat(text string) error { return p.core().TeamChat(text) }

// Events yields, and forgets, what has happened since it was last called. If
// 16,384 pile up, the oldest are lost, effects first.
func (p *Peer[S, I]) Events() iter.Seq[Event] {
	// The loop is written here so that it is inlined into the caller's, which then allocates nothing.
	return func(yield func(Event) bool) {
		for event, ok := p.core().NextEvent(); ok && yield(event); {
			event, ok = p.core().NextEvent()
		}
	}
}

// State returns the state to draw, which is predicted if the peer predicts, or
// nil until it has one. It must not be changed, and is valid until the next Update.
func (p *Peer[S, I]) State() *S { return typed[S](p.core().State()) }

// Confirmed is like State, but computed from sealed frames only, so no rollback
// changes it. A host that is cut off and replaced may still lose its ticks after
// [Stats.DurableTick].
func (p *Peer[S, I]) Confirmed() *S { return typed[S](p.core().Confirmed()) }

// Previous returns the state one tick before State, on the same timeline. The
// first call turns on [Options.KeepPrevious], and until the next tick gives State itself.
func (p *Peer[S, I]) Previous() *S { return typed[S](p.core().Previous()) }

// Alpha returns how far to blend from Previous to State, from 0 to 1.
func (p *Peer[S, I]) Alpha() float64 { return p.core().Alpha() }

// Tick returns the tick of State.
func (p *Peer[S, I]) Tick() Tick { return p.core().Tick() }

// ConfirmedTick returns the tick of Confirmed.
func (p *Peer[S, I]) ConfirmedTick() Tick { return p.core().ConfirmedTick() }

// PendingInputs yields a seat's inputs that are sent but not yet run, one for
// each tick after State. A world too large to roll back can run just its own
// avatar through them, to show it at once.
func (p *Peer[S, I]) PendingInputs(seat Seat) iter.Seq[I] {
	return typedInputs[I](p.core().PendingInputs(seat))
}

// PendingCommands yields this peer's game commands that State does not show yet.
func (p *Peer[S, I]) PendingCommands() iter.Seq[SentCommand] { return p.core().PendingCommands() }

// Draw fills scene by the game's Draw, as a seat or [NoSeat] sees it. Its
// effects are those since the last Draw.
func (p *Peer[S, I]) Draw(seat Seat, scene *view.Scene) { p.core().Draw(seat, scene) }

// Control steers a seat from a device, by the game's Controls.
func (p *Peer[S, I]) Control(seat Seat, device *view.Device) { p.core().Control(seat, device) }

// Seats returns the seats that this peer holds: none until it is admitted.
func (p *Peer[S, I]) Seats() []Seat { return p.core().Seats() }

// Players describes each seat, as of the latest frame received.
func (p *Peer[S, I]) Players() []Player { return p.core().Players() }

// Setup returns the match's setup, or the zero value until the peer is admitted.
func (p *Peer[S, I]) Setup() Setup { return p.core().Setup() }

// IsHost reports whether the sequencer runs on this peer.
func (p *Peer[S, I]) IsHost() bool { return p.core().IsHost() }

// IsAuthority reports whether this peer may send server commands.
func (p *Peer[S, I]) IsAuthority() bool { return p.core().IsAuthority() }

// Token returns the secret with which a restarted process returns to these seats.
func (p *Peer[S, I]) Token() string { return p.core().Token() }

// Hosts returns the addresses of the peers that host or could. Keep them with the token.
func (p *Peer[S, I]) Hosts() []string { return p.core().Hosts() }

// Phase returns what the peer is doing.
func (p *Peer[S, I]) Phase() Phase { return p.core().Phase() }

// Result returns [Game.Result] of the confirmed state as JSON, or nil if the game declares
// none. After [EventEnded] it is the match's.
func (p *Peer[S, I]) Result() ([]byte, error) { return p.core().Result() }

// Disputed reports whether the match is disputed; see [EventDisputed].
func (p *Peer[S, I]) Disputed() bool { return p.core().Disputed() }

// Stats returns the peer's gauges and counters.
func (p *Peer[S, I]) Stats() Stats { return p.core().Stats() }

// Done reports whether the peer has stopped, so that Update has no more to do.
func (p *Peer[S, I]) Done() bool { return p.core().Done() }

// Err returns why the peer stopped before the end of the match, or nil.
func (p *Peer[S, I]) Err() error { return p.core().Err() }

// Close leaves the match, giving up this peer's seats, and closes its listener.
// A player who hosts hands over to a successor. The states stay readable.
func (p *Peer[S, I]) Close() error { return p.core().Close() }

// Release stops a server that keeps its match, as in [Options.StateDir], without ending
// the match. Its players wait for the next server, as after a crash. On any other
// peer it is Close.
func (p *Peer[S, I]) Release() error { return p.core().Release() }

// Recovered reports whether this server took up a match that an earlier one had kept.
func (p *Peer[S, I]) Recovered() bool { return p.core().Recovered() }

// Corrupt makes one value of the confirmed state wrong, chosen by seed, and
// keeps it wrong until the peer is repaired. It returns that value's path. It
// is for watching and testing how a match copes with a desync.
func (p *Peer[S, I]) Corrupt(seed uint64) (path string) { return p.core().Corrupt(seed) }
