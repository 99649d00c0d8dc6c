package core

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/core/journal"
	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/transport"
)

// ledgerInterval is how often a relay keeps its ledger, which lets the journal drop old frames.
const ledgerInterval = 30 * time.Second

var errNotLeased = errors.New("the relay is not sure that it still has the room")

// RelayKeeping says where a relay keeps its match.
type RelayKeeping struct {
	// Disk is closed by the [KeptRelay].
	Disk journal.Disk

	// MayPass reports whether a call to the disk might work at the next try. A new match waits for such a disk.
	MayPass func(error) bool

	// Opened is called once the journal is open.
	Opened func()

	journal.Options
}

// A KeptRelay is a relay whose log is in a journal, so that the next one needs no player's word for it.
type KeptRelay struct {
	*Relay
	keeping RelayKeeping
	journal *journal.Journal // nil until there is a match, and for one that could not be kept

	waiting *node.KeptState // for its frame to be durable
	due     ledger.Index    // for the next
	writing atomic.Bool
}

// NewKeptRelay is [NewRelay] for a booked match. With options.Resume it takes up the match on
// the disk. Only if one has begun, and the disk has lost it, are the players asked for the log.
func NewKeptRelay(listener transport.Listener, options RelayOptions, k RelayKeeping) (_ *KeptRelay, err error) {
	if k.Background == nil {
		k.Background = func(work func()) { go work() }
	}
	var found *journal.Found
	if options.Resume {
		found, err = journal.Load(k.Disk)
	}
	if err != nil {
		return nil, errors.Join(err, k.Disk.Close())
	}
	if s, ok := listener.(Supervisor); ok && found == nil && !s.Begun() {
		options.Resume = false // so whoever claims to have been playing has made the match up
	}
	r := &KeptRelay{Relay: NewRelay(listener, options), keeping: k}
	if found == nil {
		r.node.Config().Founding = r.found
	} else if err := r.recover(found); err != nil {
		return nil, errors.Join(fmt.Errorf("its match cannot be taken up: %w", err), k.Disk.Close())
	}
	return r, nil
}

func (r *KeptRelay) recover(found *journal.Found) error {
	if found.Setup.Topology != ledger.Relay {
		return errors.New("it needs a simulating server")
	}
	j, err := journal.Continue(r.keeping.Disk, found, r.keeping.Options)
	if err != nil {
		return err
	}
	r.use(j)
	return engine.RecoverRelay(r.node, &found.Recovery)
}

// found stores the setup of a new match, before any peer hears of it.
func (r *KeptRelay) found(setup *ledger.Setup) error {
	if leased := r.node.Config().Leased; leased != nil && !leased() {
		return errNotLeased // and it would erase the next relay's journal
	}
	switch j, err := journal.Begin(r.keeping.Disk, setup, r.keeping.Options); {
	case err == nil:
		r.use(j)
	case r.keeping.MayPass(err):
		return err
	default:
		r.keeping.Abandoned(err)
	}
	return nil
}

func (r *KeptRelay) use(j *journal.Journal) {
	r.journal = j
	r.node.UseJournal(j)
	r.keeping.Opened()
}

// Update is [Relay.Update], and keeps the ledger if that is due.
func (r *KeptRelay) Update(now time.Time) {
	r.Relay.Update(now)
	switch head, k := r.node.Head(), r.waiting; {
	case r.journal == nil || r.Done() || r.writing.Load():
	case r.due == 0:
		r.due = head.Index + head.Frames(ledgerInterval)
	case k == nil && head.Index >= r.due:
		r.waiting, r.due = new(node.KeptState), head.Index+head.Frames(ledgerInterval)
		r.waiting.Head.Index, r.waiting.Head.Ledger = head.Index, head.Encode()
	case k != nil && r.node.Sequencer.Durable() >= k.Head.Index:
		r.waiting = nil
		r.writing.Store(true)
		r.keeping.Background(func() {
			r.journal.Keep(k)
			r.writing.Store(false)
		})
	}
}

// CloseJournal lets go of the disk, once the relay has stopped. A match that is over is removed from it.
func (r *KeptRelay) CloseJournal(over bool) error {
	if r.journal == nil {
		return r.keeping.Disk.Close()
	}
	return r.journal.Close(over)
}
