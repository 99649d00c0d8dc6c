package engine

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/member"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/sequencer"
)

// A Node is one process's part in a match. The member's methods are not to be called on a relay, which has none.
type Node struct {
	*member.Member
	Sequencer *sequencer.Sequencer // nil unless this node hosts or stands for election
	env       node.Env
	halves    halves
	callers   callers
	quiet     atomic.Bool  // packets can wait for the next frame
	begin     func()       // if set, runs in the first update, once the Process is settled
	keptFrom  ledger.Index // the head when it was given its journal
	err       error
}

// New returns a node. If it cannot start, Err says why.
func New(config node.Config) *Node {
	n := &Node{env: node.Env{Config: config}}
	n.halves.node, n.callers.env = n, &n.env
	n.env.Stop, n.env.Finish, n.env.Router = n.stop, n.Close, &n.halves
	if config.Wake != nil {
		n.env.Notify = func() {
			if !n.quiet.Load() {
				config.Wake()
			}
		}
		if config.Listener != nil {
			config.Listener.Notify(config.Wake)
		}
	}
	if n.env.IsRelay() {
		n.Sequencer = sequencer.New(&n.env)
		return n
	}
	n.Member = member.New(&n.env, &n.halves)
	if config.Host {
		if err := n.Create(config.Setup); err != nil {
			n.env.Stopped, n.err = true, err
			return n
		}
		n.Sequencer = sequencer.New(&n.env)
		n.Sequencer.Found()
	}
	return n
}

// Update does all that is due by now, which is the time since the first call.
func (n *Node) Update(now time.Duration) {
	env, m := &n.env, n.Member
	if env.Stopped {
		return
	}
	env.BeginUpdate(now)
	if env.Journal != nil {
		n.commit()
	}
	if env.Stopped {
		return
	}
	if env.Updates == 1 && n.begin != nil {
		n.begin()
	}
	if env.Updates == 1 && env.Host {
		m.Connect(n.callers.pipe())
	}
	n.callers.accept()
	n.callers.serve(n.Member, n.Sequencer)
	// Each step may stop the node, or make or end the sequencer.
	if n.Sequencer != nil {
		n.halves.toSequencer().Receive()
	}
	if m != nil && !env.Stopped {
		m.Receive()
		m.Act()
	}
	if n.Sequencer != nil && !env.Stopped {
		n.halves.toSequencer().Act()
		n.halves.forgetDissolved()
		if env.Journal != nil && n.ticksAreSlow() {
			env.Journal.Write()
		}
		if m != nil && !env.Stopped {
			m.ReceiveLocal()
		}
	}
	if m == nil {
		n.noteQuiet()
	} else if !env.Stopped {
		m.Play()
	}
	if env.Journal != nil {
		env.Journal.Write()
	}
}

func (n *Node) noteQuiet() {
	if quiet := len(n.callers.list) == 0 && n.Sequencer.Quiet(); quiet != n.quiet.Load() {
		n.quiet.Store(quiet)
	}
}

// Idle returns how long Update has nothing to do, unless a packet arrives.
func (n *Node) Idle() time.Duration {
	if n.env.Busy {
		return 0
	}
	idle := 50 * time.Millisecond
	if n.Sequencer != nil {
		idle = min(idle, n.Sequencer.Idle())
	}
	if n.Member != nil {
		idle = min(idle, n.Member.Idle())
	}
	return max(idle, 0)
}

// Close leaves the match for good.
func (n *Node) Close(reason string) {
	var finished bool
	if n.Member != nil {
		finished = n.Status().Final
	} else {
		finished = n.Sequencer.Over()
	}
	if finished {
		n.stop(nil, reason)
	} else {
		n.stop(fmt.Errorf("%w: %s", protocol.ErrClosed, reason), reason)
	}
}

// Abandon stops a relay or a server without a word to its peers, who then look for a successor.
func (n *Node) Abandon(reason string) {
	if !n.env.Stopped {
		n.Sequencer.Dissolve(reason)
		n.stop(fmt.Errorf("%w: %s", protocol.ErrClosed, reason), reason)
	}
}

func (n *Node) stop(err error, reason string) {
	if n.env.Stopped {
		return
	}
	n.env.Stopped, n.err = true, err
	if n.Sequencer != nil {
		n.halves.toSequencer().Resign(reason)
		n.halves.forgetDissolved()
	}
	if n.Member != nil {
		n.Leave(reason)
	}
	n.callers.close(reason)
	n.env.Emit(model.Event{Kind: model.EventStopped, Seat: model.NoSeat, Err: err})
}

// Err returns why the node stopped early, or nil.
func (n *Node) Err() error { return n.err }

// NextEvent returns the oldest event that it has not returned yet.
func (n *Node) NextEvent() (model.Event, bool) { return n.env.Events.Next() }
