package sequencer

import (
	"bytes"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// resumePatience is how long a relay that is to take a match over waits for its
// players, before it lets a newcomer start another.
const resumePatience = 5 * time.Second

// A campaign carries an election over the connections: it sends the ballots and collects the votes.
type campaign struct {
	node    *node.Env
	office  *election.Office
	log     *sealedLog
	clients *clients
	voters  *voters
}

// ballotState is what a campaign keeps for each client.
type ballotState struct {
	balloted uint32         // the epoch of the last ballot that it was sent
	vote     *protocol.Vote // not counted yet
}

func (p *campaign) stand(epoch uint32) {
	// Any player can make a relay stand again. That must not let it stop the match, or rewrite it.
	unrivalled := p.office.State().Elected() && p.node.Leased != nil && p.node.Leased()
	p.office.Stand(epoch, p.log.head, p.node.Now)
	p.office.Election.Unrivalled = unrivalled
	p.cancelAdmissions()
}

// renew starts a renewal that deactivates some members.
func (p *campaign) renew(excused uint64) {
	p.office.Renew(excused, p.log.head, p.node.Now)
	p.cancelAdmissions()
}

func (p *campaign) cancelAdmissions() {
	for _, c := range p.clients.all {
		if c.stage == admitting {
			c.stage, c.id = greeted, ledger.Nobody
		}
	}
}

// outranked reports whether c has made a promise that keeps it from this
// sequencer. If enough voters are at hand, that calls for a new election.
func (p *campaign) outranked(c *client) bool {
	if p.office.Admits(&c.hello, c.balloted, p.clients.own.ID) {
		return false
	}
	if p.log.head == nil {
		e := p.office.Election
		inBestLog := e != nil && e.Best != nil && ledger.MemberOf(e.Best, c.key) != ledger.Nobody
		if p.believes(c) || inBestLog {
			p.stand(c.hello.Promised + 1)
		}
		return true
	}
	id, now := ledger.MemberOf(p.log.head, c.key), p.node.Now
	// While a journal has the match there are no elections, so the promise is false or the journal is another's by now.
	worthTrying := !p.node.Keeps() && p.log.head.Member(id).In() && p.voters.replaceable() && p.couldWin()
	if worthTrying && p.office.MayStandAgain(p.log.head, p.clients.own.ID, c.hello.Promised, p.clients.peers[id].upsetAt, now) {
		p.clients.peers[id].upsetAt = now
		p.stand(c.hello.Promised + 1)
	}
	return true
}

func (p *campaign) couldWin() bool {
	var present uint64
	for _, c := range p.clients.all {
		if id := ledger.VoterOf(p.log.head, c.key, c.hello.Incarnation); id != ledger.Nobody && c.stage != dropped && c.Silence() < 2*protocol.SilenceLimit {
			present |= 1 << id
		}
	}
	return election.Majority(present, p.log.head.Voters())
}

// tend sends the ballots that are due, and returns what the votes so far call for.
func (p *campaign) tend() election.Decision {
	e, n := p.office.Election, p.node
	awaited := 0
	for _, c := range p.clients.all {
		h := &c.hello
		if c.stage == dropped || h.Incarnation == 0 || h.Match != n.Match.Match {
			continue
		}
		p.takeVote(c)
		if c.balloted != e.Epoch && h.Promised <= e.Epoch {
			p.sendBallot(c, e)
		}
		excused := c.id != ledger.Nobody && e.Excused>>c.id&1 == 1
		if c.Silence() < protocol.SilenceLimit && !e.Counted(c.key) && !excused {
			awaited++
		}
	}
	own := &p.clients.own.Key
	if n.IsRelay() {
		own = nil
	}
	won := e.Won(own, p.voters.isQuorum) || n.IsRelay() && !n.Begun && e.Unclaimed(n.Now)
	return e.Decide(won, awaited, n.Match, n.IsRelay(), n.Now)
}

func (p *campaign) sendBallot(c *client, e *election.Election) {
	b := protocol.Ballot{Epoch: e.Epoch, Candidate: p.clients.own.ID, Renewal: e.Renewal}
	// Anybody can claim to have been admitted, and the ledger holds live inputs.
	if p.log.head != nil && p.log.head.Member(ledger.MemberOf(p.log.head, c.key)).In() {
		b.Ledger = p.log.head.Encode()
	}
	c.balloted = e.Epoch
	c.Send(protocol.Marshal(protocol.KindBallot, b))
}

// takeVote counts c's vote, unless it has no state and there is no other log
// yet by which to tell whether continuing from its own would strand every state.
// A stranger's vote waits for another log too.
func (p *campaign) takeVote(c *client) {
	v, e := c.vote, p.office.Election
	switch {
	case v == nil:
	case e == nil:
		c.vote = nil
	case e.Best != nil || !v.Stateless && p.believes(c):
		c.vote = nil
		e.Count(p.node.Match, c.key, c.hello.Incarnation, *v)
	}
}

// believes reports whether a relay with no log takes c's word for what the match is. A handover
// may be out of date, so anyone's word will do if none of its players comes.
func (p *campaign) believes(c *client) bool {
	n := p.node
	if !n.Resume || len(n.Handover) == 0 || p.handedOver(c) {
		return true
	}
	return n.Now-p.office.Began > resumePatience && !slices.ContainsFunc(p.clients.all, func(other *client) bool {
		return other.stage != dropped && other.hello.Match != 0 && p.handedOver(other)
	})
}

func (p *campaign) handedOver(c *client) bool {
	for key := range slices.Chunk(p.node.Handover, len(ledger.Key{})) {
		if bytes.Equal(key, c.key[:]) {
			return true
		}
	}
	return false
}
