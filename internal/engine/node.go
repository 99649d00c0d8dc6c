// Package engine is the protocol, as a state machine.
package engine

import (
	"errors"
	"iter"
	"time"

	"github.com/lockstep/lockstep/internal/ledger"
)

// A Node is one process's part in a match.
type Node struct{}

func New(Config) *Node                             { return &Node{} }
func (n *Node) Update(time.Duration)               {}
func (n *Node) Idle() time.Duration                { return 0 }
func (n *Node) Close(string)                       {}
func (n *Node) Abandon(string)                     {}
func (n *Node) Err() error                         { return errors.New("the engine is not built yet") }
func (n *Node) Phase() Phase                       { return PhaseStopped }
func (n *Node) NextEvent() (Event, bool)           { return Event{}, false }
func (n *Node) Stats() Stats                       { return Stats{} }
func (n *Node) Setup() *ledger.Setup               { return nil }
func (n *Node) Head() *ledger.Ledger               { return nil }
func (n *Node) Shown() (State, *ledger.Ledger)     { return nil, nil }
func (n *Node) Confirmed() (State, *ledger.Ledger) { return nil, nil }
func (n *Node) Previous() State                    { return nil }
func (n *Node) Alpha() float64                     { return 0 }
func (n *Node) ID() ledger.MemberID                { return ledger.Nobody }
func (n *Node) Sequencing() bool                   { return false }
func (n *Node) Hosts() []string                    { return nil }
func (n *Node) Send(Order) (uint64, error)         { return 0, n.Err() }
func (n *Node) Chat(string) error                  { return n.Err() }
func (n *Node) SetDelay(int)                       {}
func (n *Node) PendingInputs(int) iter.Seq[[]byte] { return func(func([]byte) bool) {} }
func (n *Node) PendingCommands() iter.Seq[*ledger.Command] {
	return func(func(*ledger.Command) bool) {}
}
