package sequencer

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// A Directive is a command of a relay's backend.
type Directive struct {
	Command ledger.Command
	// Index is the frame that holds it, once one does, and Refusal what the ledger made of it.
	Index   ledger.Index
	Refusal ledger.Refusal
}

// directives puts the backend's commands in the log, one in each frame.
type directives struct {
	log     *sealedLog
	waiting []*Directive
}

func (d *directives) place(i ledger.Index, f *ledger.Frame) {
	if len(d.waiting) > 0 {
		next, id := d.waiting[0], d.log.head.Setup.ServerID()
		next.Command.Member, next.Command.Number, next.Index = id, ledger.Low(d.log.head.Next[id]), i
		f.Commands = append(f.Commands, next.Command)
	}
}

func (d *directives) sealed() {
	head := d.log.head
	if len(d.waiting) == 0 || d.waiting[0].Index != head.Index {
		return
	}
	id := head.Setup.ServerID()
	for _, o := range d.log.turn.Outcomes {
		if o.Member == id && o.Number == head.Next[id]-1 {
			d.waiting[0].Refusal = o.Refusal
		}
	}
	d.waiting = d.waiting[1:]
}

// Direct has a relay log a command as the authority.
func (s *Sequencer) Direct(d *Directive) { s.directives.waiting = append(s.directives.waiting, d) }

// Withdraw forgets a directive, unless the log has it.
func (s *Sequencer) Withdraw(d *Directive) {
	s.directives.waiting = slices.DeleteFunc(s.directives.waiting, func(other *Directive) bool { return other == d })
}

// Durable returns the latest frame that no takeover can withdraw.
func (s *Sequencer) Durable() ledger.Index { return s.office.Durable }

// FlushRecord hands a relay's recording all that is durable, without waiting for hashes.
func (s *Sequencer) FlushRecord() { s.archive.flush() }

// Claimed reports whether a member has given a result.
func (s *Sequencer) Claimed(id ledger.MemberID) bool { return s.clients.peers[id].result.Index != 0 }

// Outcome returns how the match ended, or nil until that is settled. A sequencer that
// has stopped after the start has the outcome that it had got to.
func (s *Sequencer) Outcome() *model.Outcome {
	if r := s.report; r.outcome == nil && s.node.Stopped && s.office.State().Elected() && s.log.head.Started {
		r.outcome = r.present()
	}
	return s.report.outcome
}
