package harness

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/virtual"
)

// A numbered command is one that an audit follows from a player to the log.
// A directed one is the same for the director.
type numbered struct {
	Sender  uint16
	Number  uint32
	Padding []byte
	Sum     uint64
}

type directed struct{ Tick lockstep.Tick }

const (
	directorTicks  = 20
	meanCommandGap = 400 * time.Millisecond

	// sealedMemory is how many sealed frames an audit keeps to compare.
	sealedMemory = 1 << 12
)

// withAudit adds the audit's commands to a copy of a game. They leave its state
// alone, and tell the witness, if there is one, that they ran.
func withAudit(game core.Game, witness *audit) *core.Game {
	run := func(_ core.State, _ *core.Frame, _ lockstep.Seat, command any) error {
		if witness != nil {
			witness.ran(command)
		}
		return nil
	}
	// The names are in the recordings of audited matches.
	game.Commands = append(slices.Clip(game.Commands),
		core.Command{Name: "locksteptest.probe", Type: reflect.TypeFor[numbered](), Run: run},
		core.Command{Name: "locksteptest.beat", Type: reflect.TypeFor[directed](), Run: run, ServerOnly: true})
	direct := game.Director
	game.Director = func(d *core.Director) {
		if direct != nil {
			direct(d)
		}
		if d.Tick%directorTicks == 0 {
			_ = d.SendAfter(0, directed{d.Tick}) // it may be missed, but must never run twice
		}
	}
	return &game
}

// An audit is what Scenario.Audit keeps.
type audit struct {
	fail         func(check, format string, args ...any)
	senders      []*sender
	lastDirected lockstep.Tick
	sealed       []sealedFrame

	// send is Peer.Send. Tests plant bugs here.
	send func(send func(numbered) (lockstep.CommandID, error), p numbered) (lockstep.CommandID, error)
}

type sealedFrame struct {
	index, epoch int
	sum          uint64
	holder       string
}

// A sender is one life of one player's process.
type sender struct {
	id      string
	sent    uint32
	lastRan uint32
	open    map[uint32]*fate
}

// A fate is what is known of a command, until the log and its sender agree on it.
type fate struct{ ran, toldRan, toldRefused bool }

// sending is a process's side of the audit.
type sending struct {
	sender  *sender
	number  uint16
	due     time.Duration
	numbers map[lockstep.CommandID]uint32
}

func newAudit(fail func(check, format string, args ...any)) *audit {
	return &audit{
		fail: fail, sealed: make([]sealedFrame, sealedMemory),
		send: func(send func(numbered) (lockstep.CommandID, error), p numbered) (lockstep.CommandID, error) {
			return send(p)
		},
	}
}

// seal notes a sealed frame, and names a peer that holds another in its place.
func (a *audit) seal(id string, r *lockstep.Record) (other string, forked bool) {
	slot, sum := &a.sealed[(r.Index+r.Epoch*sealedMemory/8)%sealedMemory], xxh3.Hash(r.Frame)
	if slot.index != r.Index || slot.epoch != r.Epoch {
		*slot = sealedFrame{r.Index, r.Epoch, sum, id}
	}
	return slot.holder, slot.sum != sum
}

// sendDue sends the process's next numbered commands, if they are due: mostly one small one,
// sometimes a burst, and sometimes one too large for a datagram.
func (a *audit) sendDue(p *process, now time.Duration, dice *virtual.Dice) {
	own := &p.sending
	if p.seat == lockstep.NoSeat || now < own.due || !p.admitted {
		return
	}
	if own.sender == nil {
		*own = sending{sender: &sender{id: p.id, open: map[uint32]*fate{}}, number: uint16(len(a.senders)), numbers: map[lockstep.CommandID]uint32{}}
		a.senders = append(a.senders, own.sender)
	}
	own.due = now + time.Duration(dice.Below(int64(2*meanCommandGap)))
	count, size := 1, int(dice.Below(8))
	switch dice.Below(40) {
	case 0:
		count = 20
	case 1:
		size = int(dice.Below(3000))
	}
	for range count {
		padding := noise(dice, size)
		id, err := a.send(func(c numbered) (lockstep.CommandID, error) { return p.peer.Send(p.seat, c) },
			numbered{own.number, own.sender.sent + 1, padding, xxh3.Hash(padding)})
		if err != nil {
			return // and so its sender was told
		}
		own.sender.sent++
		own.numbers[id], own.sender.open[own.sender.sent] = own.sender.sent, new(fate)
	}
}

func (a *audit) ran(command any) {
	switch c := command.(type) {
	case *numbered:
		a.ranNumbered(*c)
	case *directed:
		a.ranDirected(*c)
	}
}

func (a *audit) ranNumbered(p numbered) {
	if int(p.Sender) >= len(a.senders) || xxh3.Hash(p.Padding) != p.Sum {
		a.fail(checkCommands, "a command was altered on its way")
		return
	}
	s := a.senders[p.Sender]
	fate := s.open[p.Number]
	switch {
	case fate == nil || fate.ran:
		a.fail(checkCommands, "command %d of peer %s ran twice", p.Number, s.id)
		return
	case p.Number < s.lastRan:
		a.fail(checkCommands, "command %d of peer %s ran after its command %d", p.Number, s.id, s.lastRan)
	}
	s.lastRan, fate.ran = p.Number, true
	if fate.toldRan {
		delete(s.open, p.Number)
	}
}

func (a *audit) ranDirected(b directed) {
	if b.Tick <= a.lastDirected {
		a.fail(checkCommands, "the director's command for tick %d ran after that for tick %d", b.Tick, a.lastDirected)
	}
	a.lastDirected = b.Tick
}

// judge holds what each sender was told against the log.
func (a *audit) judge(fail failFunc) {
	for _, s := range a.senders {
		for _, number := range slices.Sorted(maps.Keys(s.open)) {
			switch fate := s.open[number]; {
			case fate.toldRan:
				fail(checkCommands, "peer %s was told that its command %d ran, but it is not in the log", s.id, number)
			case fate.toldRefused && fate.ran:
				fail(checkCommands, "peer %s was told that its command %d was refused, but it ran", s.id, number)
			}
		}
	}
}

// settle takes note of what a sender is told about one of its commands.
func (s *sending) settle(event lockstep.Event) {
	number, audited := s.numbers[event.Command]
	if !audited {
		return
	}
	delete(s.numbers, event.Command)
	refused := event.Kind == lockstep.EventCommandRefused
	if fate := s.sender.open[number]; fate.ran && !refused {
		delete(s.sender.open, number)
	} else {
		fate.toldRan, fate.toldRefused = !refused, refused
	}
}
