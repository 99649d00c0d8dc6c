package core

import (
	"cmp"
	"crypto/rand"
	"iter"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/transport"
)

// RelayOptions are the choices of a [Relay]. The zero value serves a new match.
type RelayOptions struct {
	// Clustered says that another relay may take the match over. A frame is
	// then durable only once half of the players hold it.
	Clustered bool

	// Resume takes over a running match from a relay that died or drained: this
	// one gathers the votes and logs of the peers that connect. It implies Clustered.
	Resume bool

	// Handover is the latest [Relay.Handover] of the relay that had the match. With it,
	// only the match's players can tell a relay that resumes what the match is.
	Handover []byte

	// Leased reports whether it is sure, at present, that no other relay has been
	// given the match. While it is not, players who fell silent still count
	// toward that half, since they may be playing on elsewhere, so a match that
	// most of them vanish from never has a result. By default it is never sure.
	Leased func() bool

	// MaxSpectators is 64 by default; a negative value admits none.
	MaxSpectators int

	// MaxStateBytes bounds a setup, and a keyframe, as compressed. The relay holds
	// at most twice that for peers who join or return. The default is 64 MB.
	MaxStateBytes int

	// MaxLogBytes bounds the large commands that the relay holds. The default is 128 MB.
	MaxLogBytes int

	// These are as in [Options]. After a takeover the records begin with the
	// frames of the last few seconds before it. A keyframe from a player follows,
	// after its own frame or, if it was slow to come, after later ones.
	Admit  func(transport.Info, []Seat) error
	Record func(*Record)
	Wake   func()
}

// A Relay is the sequencer of one match, with no game code. The first peer to
// join with [Options.Create] supplies the setup. One goroutine at a time may
// use it. Package relay builds a service of many rooms on it.
type Relay struct {
	node  *engine.Node
	clock clock
}

// NewRelay returns a relay that takes its peers from listener, and closes it at the end.
func NewRelay(listener transport.Listener, options RelayOptions) *Relay {
	r := new(Relay)
	r.node = engine.New(engine.Config{
		Admit: admitter(options.Admit), Token: rand.Text(),
		Listener: listener, Wake: options.Wake,
		Clustered: options.Clustered || options.Resume, Resume: options.Resume, Handover: options.Handover, Leased: options.Leased,
		MaxSpectators: cmp.Or(options.MaxSpectators, defaultMaxSpectators),
		MaxStateBytes: cmp.Or(options.MaxStateBytes, 64<<20),
		MaxLogBytes:   cmp.Or(options.MaxLogBytes, defaultMaxLogBytes),
		Record:        options.Record,
	})
	supervise(r.node)
	return r
}

// Update exchanges packets and seals the frames that are due by now.
func (r *Relay) Update(now time.Time) { r.node.Update(r.clock.advance(now)) }

// Idle is as [Peer.Idle]. During steady paced play a relay does not ask for
// wake-ups, as it needs nothing between two frames.
func (r *Relay) Idle() time.Duration { return r.node.Idle() }

// Events yields the seat, host, mismatch, desync, disputed, started, ended and stopped events.
func (r *Relay) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for e, ok := r.node.NextEvent(); ok && yield(e); {
			e, ok = r.node.NextEvent()
		}
	}
}

// Setup returns the match's setup, or the zero value until there is one.
func (r *Relay) Setup() Setup { return model.SetupOf(r.node.Setup(), nil) }

// Tick returns the latest sealed tick.
func (r *Relay) Tick() Tick {
	if l := r.node.Head(); l != nil {
		return Tick(l.GameTick())
	}
	return 0
}

// Players describes each seat.
func (r *Relay) Players() []Player { return model.PlayersOf(r.node.Head()) }

// Phase returns the phase of the match.
func (r *Relay) Phase() Phase { return r.node.Phase() }

// Disputed reports whether the match is disputed; see [EventDisputed].
func (r *Relay) Disputed() bool { return r.node.Disputed() }

// Stats returns the figures that apply to a relay.
func (r *Relay) Stats() Stats { return r.node.Stats() }

// Done reports whether the match is over or deserted.
func (r *Relay) Done() bool { return r.Phase() == model.PhaseStopped }

// Err returns why the relay stopped before the end of the match, or nil.
func (r *Relay) Err() error { return r.node.Err() }

// Close ends the match for its peers, who are told the reason.
func (r *Relay) Close(reason string) { r.node.Close(reason) }

// Handover says who holds seats, for [RelayOptions.Handover]. It changes with
// [EventSeat], and holds no secret.
func (r *Relay) Handover() []byte { return r.node.Handover() }

// Release lets go of the match without ending it. Its peers dial again at once,
// so that a relay with [RelayOptions.Resume] can take it over.
func (r *Relay) Release() { r.node.Abandon("the relay is draining") }
