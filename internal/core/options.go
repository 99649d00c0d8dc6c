package core

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/platform/clientid"
	"github.com/lockstep/lockstep/transport"
)

// Options are one peer's own choices. One that is left unset is taken from the
// game's Defaults, or else has the default named here; [Zero] asks for none.
// With no option anywhere, a peer plays one seat in pure lockstep.
type Options struct {
	// Match describes the match, if this peer turns out to create it.
	Match Match

	// Create lets [Join] create the match on a relay that has none yet.
	Create bool

	// Name is shown to the other players. It has at most 64 bytes.
	Name string

	// Seats lists the seats to take; [NoSeat] stands for any. The default is one, any.
	Seats []Seat

	// Spectate takes no seat.
	Spectate bool

	// Token is the secret that holds this peer's seats. Pass an earlier
	// [Peer.Token] to return to them. The default is a new random one.
	Token string

	// Identity is a lasting secret of this client, by which a kick holds where
	// there are no tickets. The default is made once and kept in the user's cache
	// folder, or in a browser's local storage. With Virtual it is the Token.
	Identity string

	// Hosts are more addresses at which to look for the match: an earlier
	// [Peer.Hosts], in case the host has moved since.
	Hosts []string

	// Listener makes a joining peer reachable, so that it has direct links in a
	// mesh and can succeed a player who hosts. The peer closes it.
	Listener transport.Listener

	// Dialer lets a host that has been succeeded return as an ordinary peer.
	Dialer transport.Dialer

	// Predict is how many ticks to run ahead on guesses, at most 60.
	Predict int

	// Delay is the ticks from sampling an input to its use, at most 60, or
	// [Auto], which is the default. It applies in barrier mode and to a
	// predicting peer.
	Delay int

	// Buffer replaces the match's buffer for this peer.
	Buffer time.Duration

	// ConfirmedEffects holds every effect back until its tick is confirmed, as
	// [Effect.Confirmed] does for one.
	ConfirmedEffects bool

	// KeepPrevious keeps the state for [Peer.Previous] from the start, and not
	// from its first call. It costs a copy per tick.
	KeepPrevious bool

	// SnapshotBytes bounds the snapshots kept for rollback. A state too large
	// for one per tick is saved every few ticks. The default is 64 MB.
	SnapshotBytes int

	// EvidenceBytes bounds the recent confirmed states kept to explain a
	// desync. The default is 24 MB; a negative value keeps none.
	EvidenceBytes int

	// FastForward is the speed of a peer that is more than FarBehind late, and
	// Slowest that of one that is far ahead. The defaults are 6, 500 ms and 0.3.
	FastForward float64
	FarBehind   time.Duration
	Slowest     float64

	// CatchUpBudget is the real time after which an Update stops catching up.
	// The default is 25 ms.
	CatchUpBudget time.Duration

	// ConnectTimeout is how long to keep trying to join. The default is 30 s.
	ConnectTimeout time.Duration

	// MaxSpectators applies while this peer hosts. The default is 64; a
	// negative value admits none.
	MaxSpectators int

	// Admit, while this peer hosts, may refuse a newcomer the seats that it would
	// get, which for a spectator are none. It may be asked more than once.
	Admit func(transport.Info, []Seat) error

	// StateDir, for [Serve], is a folder in which the match is kept while it lasts. A
	// server that is started on it after a crash takes that match up, in place of
	// Match. Give the listener the same folder, so that the invite stays the same.
	StateDir string

	// Record receives the log as it becomes final, during Update.
	Record func(*Record)

	// RecordDetail adds sealed and predicted frames to what Record receives.
	RecordDetail bool

	// KeyframeTicks is how often Record receives a keyframe, besides one of the
	// last tick. By default it gets one only where the log has a gap.
	KeyframeTicks int

	// Measure receives the real time of each step and its hash.
	Measure func(time.Duration)

	// Wake is called, from any goroutine, when Update has new work. A game that
	// updates on every rendered frame does not need it.
	Wake func()

	// Virtual makes the peer depend only on the times and packets that it is
	// given: slow work runs inside Update, and CatchUpBudget does not apply.
	// With a Token, it lets one seed reproduce a whole match. A peer that stands
	// for a restarted process must begin at another time than the last one did.
	Virtual bool
}

const (
	defaultMaxSpectators = 64
	defaultMaxStateBytes = 1 << 30
	defaultMaxLogBytes   = 128 << 20
)

// config checks o and fills in its defaults.
func (o *Options) config() (engine.Config, error) {
	c := engine.Config{
		Dialer: o.Dialer, Listener: o.Listener, Hosts: o.Hosts, Wake: o.Wake,
		Name: o.Name, Token: o.Token, AcceptsPowers: o.Match.HostPowers, Admit: admitter(o.Admit),
		Predict: model.Amount(o.Predict), Delay: model.Amount(cmp.Or(o.Delay, model.Auto)), Buffer: model.BufferOf(o.Buffer),
		ConfirmedEffects: o.ConfirmedEffects, KeepPrevious: o.KeepPrevious,
		SnapshotBytes:  cmp.Or(o.SnapshotBytes, 64<<20),
		EvidenceBytes:  cmp.Or(o.EvidenceBytes, 24<<20),
		Build:          runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH,
		Slowest:        int(100 * cmp.Or(o.Slowest, 0.3)),
		FastForward:    int(100 * cmp.Or(o.FastForward, 6)),
		FarBehind:      cmp.Or(o.FarBehind, 500*time.Millisecond),
		ConnectTimeout: cmp.Or(o.ConnectTimeout, 30*time.Second),
		MaxSpectators:  cmp.Or(o.MaxSpectators, defaultMaxSpectators),
		MaxStateBytes:  defaultMaxStateBytes, MaxLogBytes: defaultMaxLogBytes,
		RecordDetail: o.RecordDetail, KeyframeTicks: max(o.KeyframeTicks, 0),
	}
	c.Background = func(work func()) { work() }
	if !o.Virtual {
		c.Background, c.Rest = background(o.Wake), rest
	}
	if c.Token == "" {
		c.Token = rand.Text()
	}
	c.Client = o.client(c.Token)
	for _, seat := range o.Seats {
		c.Seats = append(c.Seats, int(seat))
	}
	if len(c.Seats) == 0 && !o.Spectate {
		c.Seats = []int{engine.AnySeat}
	}
	switch {
	case o.Spectate && len(o.Seats) > 0:
		return c, fmt.Errorf("a spectator takes no seats, but Seats lists %d", len(o.Seats))
	case o.StateDir != "" && o.Match.Topology != model.TopologyServer:
		return c, errors.New("only a dedicated server keeps its match in a state folder")
	case len(o.Seats) > model.MaxSeats:
		return c, fmt.Errorf("a peer asks for %d seats; a match has at most %d", len(o.Seats), model.MaxSeats)
	case len(o.Name) > ledger.MaxNameBytes:
		return c, fmt.Errorf("the name has %d bytes; the limit is %d", len(o.Name), ledger.MaxNameBytes)
	case len(c.Token) > ledger.MaxTextBytes:
		return c, fmt.Errorf("the token has %d bytes; the limit is %d", len(c.Token), ledger.MaxTextBytes)
	case c.Predict < 0 || o.Predict > engine.MaxPredictTicks:
		return c, fmt.Errorf("the prediction window is %d ticks; it must be from 0 to %d", o.Predict, engine.MaxPredictTicks)
	case c.Buffer < model.Auto || o.Buffer > 5*time.Second:
		return c, fmt.Errorf("the buffer is %v; it must be automatic or at most 5s", o.Buffer)
	case c.Slowest < 1 || c.Slowest > 100:
		return c, fmt.Errorf("the slowest speed is %v; it must be from 0.01 to 1", o.Slowest)
	case c.FastForward < 150 || c.FastForward > 100_000:
		return c, fmt.Errorf("the fast-forward speed is %v; it must be from 1.5 to 1000", o.FastForward)
	}
	return c, checkDelay(c.Delay)
}

// client returns the peer's identity. One that no match can keep out needs none that lasts.
func (o *Options) client(token string) string {
	switch {
	case o.Identity != "":
		return o.Identity
	case o.Virtual || o.Match.Topology == model.TopologyServer || o.Listener == nil && o.Dialer == nil:
		return token
	}
	return clientid.Default()
}

func admitter(admit func(transport.Info, []Seat) error) func(transport.Info, ledger.SeatSet) error {
	if admit == nil {
		return nil
	}
	return func(info transport.Info, seats ledger.SeatSet) error { return admit(info, model.SeatsOf(seats)) }
}

func checkDelay(ticks int) error {
	if ticks < model.Auto || ticks > engine.MaxDelayTicks {
		return fmt.Errorf("the input delay is %d ticks; it must be automatic or from 0 to %d", ticks, engine.MaxDelayTicks)
	}
	return nil
}

// rest frees a core for a step's own threads, if they are waiting for one.
// Yielding would not: the scheduler takes the same goroutine again.
func rest() { time.Sleep(50 * time.Microsecond) }

func background(wake func()) func(work func()) {
	return func(work func()) {
		go func() {
			work()
			if wake != nil {
				wake()
			}
		}()
	}
}
