package sequencer

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// maxWaitingCommands is more than an honest member has in flight.
const maxWaitingCommands = 2 * ledger.MaxShare

// A receiver reads the clients' datagrams.
type receiver struct {
	node    *node.Env
	office  *election.Office
	log     *sealedLog
	clients *clients
	delay   *spectatorDelay
	sealer  *sealer
	digests *digests
}

// inputState is what a client has sent for the frames to come.
type inputState struct {
	entries  framelog.Log
	intake   intake
	commands []targeted
}

// A targeted command waits for the frame that its entry was meant for.
type targeted struct {
	ledger.Command
	index ledger.Index
}

func (x *receiver) read(c *client, datagram []byte) {
	r := wire.NewReader(datagram)
	h, ok := c.ReadHeader(&r, link.RouteUp, c.session, x.log.head, c.acked)
	if !ok || c.stage != resumed {
		return
	}
	now, setup := x.node.Now, x.log.head.Setup
	c.peer.heard, c.peer.follows = now, now
	if h.State {
		c.peer.ready = now
	}
	if h.Head > c.acked && h.Head <= x.log.head.Index+x.log.policy.lead() {
		c.acked, c.ackedAt = h.Head, now
	}
	if setup.Topology == ledger.Mesh && x.clients.local != nil {
		c.hostFeed.ReadAck(&r, &x.clients.local.entries, h.Head, true)
	}
	if d, ok := protocol.ReadDigest(&r, h.Head); ok && (!c.withheld.delayed || d.Index <= x.delay.released(c)) {
		x.digests.compare(c, d)
		if m, ok := protocol.ReadMilestone(&r, setup, h.Head); ok {
			x.digests.readMilestone(c, m)
		}
	}
	if !c.loading {
		c.peer.holds = c.acked
	}
	if c.id != ledger.Nobody {
		run := link.EntryRun{Setup: setup, Entries: &c.entries, Head: h.Head, Timed: c.timed, Form: ledger.Plain}
		run.Read(&r, &x.node.Network, func(i ledger.Index, entry *ledger.Frame) bool { return x.takeEntry(c, i, entry) })
	}
}

func (x *receiver) takeEntry(c *client, i ledger.Index, entry *ledger.Frame) bool {
	if x.office.Electing() || c.timed && i > x.log.head.Index+protocol.KeptEntries-2 {
		return false
	}
	if x.log.policy.peersAssemble() {
		if c.Local {
			x.sealer.addOwn(i, entry)
		}
		return true
	}
	if len(c.commands)+len(entry.Commands) > maxWaitingCommands {
		return false
	}
	if !c.timed {
		i = 0
	}
	for _, command := range entry.Commands {
		command.Member = c.id
		c.commands = append(c.commands, targeted{command, i})
	}
	return true
}

// takeCommands moves about one entry's worth of c's commands to frame i, so
// that no client can swell the frames of the others.
func (c *inputState) takeCommands(f *ledger.Frame, i ledger.Index) {
	n, bytes := 0, 0
	for ; n < len(c.commands) && c.commands[n].index <= i; n++ {
		command := &c.commands[n].Command
		bytes += protocol.CommandCost(command)
		if bytes > protocol.EntryCommandBytes && n > 0 {
			break
		}
		f.Commands = append(f.Commands, *command)
	}
	c.commands = slices.Delete(c.commands, 0, n)
}
