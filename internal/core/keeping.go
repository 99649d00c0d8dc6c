package core

import (
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/core/journal"
	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Keeping says where a dedicated server keeps its match.
type Keeping struct {
	// Disk is closed by the peer.
	Disk journal.Disk

	// Fresh starts a new match whatever the disk holds, and plays it even if the disk cannot be used.
	Fresh bool

	journal.Options
}

// start makes p's node, for the match on the disk or else a new one.
func (k *Keeping) start(p *Peer, config engine.Config, virtual bool) (err error) {
	if k.Background == nil && virtual {
		k.Background = config.Background
	} else if k.Background == nil {
		k.Background = func(work func()) { go work() }
	}
	if !virtual {
		config.Worked = func() time.Duration { return p.worked }
	}
	var found *journal.Found
	if !k.Fresh {
		found, err = journal.Load(k.Disk)
	}
	if err != nil {
		return fmt.Errorf("its match cannot be taken up: %w", err)
	}
	if found != nil {
		return k.recover(p, config, found)
	}
	if s, ok := config.Listener.(Supervisor); ok && !k.Fresh && s.Begun() {
		// Starting it again would give whoever was losing a second try.
		return fmt.Errorf("%w: the node that ran it had not kept it", engine.ErrLost)
	}
	// A game that cannot start leaves the disk as it was.
	p.node = engine.New(config)
	if err := p.node.Err(); err != nil {
		return err
	}
	j, err := journal.Begin(k.Disk, config.Setup, k.Options)
	if err != nil && k.Fresh {
		k.Abandoned(err)
		return k.Disk.Close()
	}
	if err == nil {
		p.keep(j, 0)
	}
	return err
}

func (k *Keeping) recover(p *Peer, config engine.Config, found *journal.Found) error {
	if found.Setup.Topology != ledger.Server {
		return errors.New("it holds a relay's match, which a server cannot take up")
	}
	if err := found.Setup.Differs(config.Identity); err != nil {
		return fmt.Errorf("it holds a match that this build cannot take up: %w", errors.Join(engine.ErrIncompatible, err))
	}
	p.node = engine.Recover(config, &found.Recovery)
	if err := p.node.Err(); err != nil {
		return fmt.Errorf("its match cannot be taken up: %w", err)
	}
	j, err := journal.Continue(k.Disk, found, k.Options)
	if err == nil {
		p.recovered = true
		p.keep(j, p.node.Head().Index)
	}
	return err
}

// keep has j keep the match, which an earlier process had played up to a frame.
func (p *Peer) keep(j *journal.Journal, played ledger.Index) {
	p.node.UseJournal(j)
	p.closeJournal = func(released bool) error {
		if released && !j.Keeps() {
			p.node.Close("it is stopping, and could not keep the match")
			return errors.Join(errors.New("the match was no longer kept, so it has been ended"), j.Close(true))
		}
		if released {
			p.node.Abandon("the server is restarting")
		}
		// A build that fails on frames which another has run is no reason to lose the match.
		_, confirmed := p.node.Confirmed()
		return j.Close(!released && confirmed.Index >= played)
	}
}
