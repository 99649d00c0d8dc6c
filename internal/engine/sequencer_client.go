package engine

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A stage is how far a client has got with joining.
type stage uint8

const (
	dropped   stage = iota
	greeted         // its hello is in
	admitting       // the log is about to give it seats
	welcomed        // it has been sent the ledger
	resumed         // it has said where its log ends
)

// A client is the sequencer's side of a connection to a member or spectator.
type client struct {
	*link
	hello     hello
	key       ledger.Key
	clientKey ledger.Key
	stage     stage
	greetedAt time.Duration
	watch     *watch

	id          ledger.MemberID
	incarnation ledger.Index
	timed       bool
	session     uint32
	hasSetup    bool
	askedSetup  bool
	balloted    uint32
	vote        *vote // not counted yet
	redirected  bool
	withheld    withheld

	acked      ledger.Index
	ackedAt    time.Duration // when it was last level, or made progress
	batched    ledger.Index  // frames up to here are on the stream
	sentHead   ledger.Index
	hostFeed   entryFeed
	referenced ledger.Index
	offers     []offered

	entries  frameLog
	intake   intake
	commands []targeted

	// A payload is announced by the message before it.
	block      *upload
	state      *stateHead
	stateBytes int

	// As a donor.
	owes    int // keyframes that it has been asked for
	granted int // the most bytes that one of them may have
	past    []segment

	transfer   *transfer
	receiving  *shipment // which is on its stream
	givenBy    uint64    // the donor of the last one
	distrusted uint64    // the donors whose keyframes it could not use
	loading    bool      // it has no usable state, or is about to replace it
	base       uint64
	askedAt    time.Duration
	pending    digest
	reply      *hashes
	rerunning  bool
	explains   bool // it may send one explanation
	chatAt     time.Duration
	final      bool
	knowsFinal bool // and it has confirmed that it heard so
}

// A targeted command waits for the frame that its entry was meant for.
type targeted struct {
	ledger.Command
	index ledger.Index
}

// greet takes over a connection whose hello has been read.
func (s *sequencer) greet(l *link, h hello, proved credentials) {
	c := &client{link: l, hello: h, key: proved.seat, clientKey: proved.client, stage: greeted, greetedAt: s.node.now, watch: new(watch), id: ledger.Nobody, askedAt: never, chatAt: never}
	c.hasSetup = h.Match != 0 || l.local
	l.limit = func(kind byte) int { return s.limit(c, kind) }
	s.clients = append(s.clients, c)
	if l.local {
		s.local = c
	}
	if len(s.clients) > maxCallers+max(s.node.MaxSpectators, 0)+ledger.MaxSeats {
		// Dropping the oldest lets a returning player through a crowd that never leaves.
		if i := slices.IndexFunc(s.clients, func(c *client) bool { return c.stage == greeted && !c.local }); i >= 0 {
			s.drop(s.clients[i], "too many connections are waiting")
		}
	}
}

// limit allows a large message only where the sequencer has asked for one.
func (s *sequencer) limit(c *client, kind byte) int {
	switch {
	case kind == kindSetup && c.askedSetup,
		kind == kindVote && c.balloted != 0:
		return s.node.MaxStateBytes
	case kind == kindState && c.owes > 0:
		return c.granted + smallMessageBytes
	case kind == kindPast && c.owes > 0, kind == kindPayload && c.state != nil:
		return c.granted
	case kind == kindPayload && c.block != nil:
		return min(s.head.Setup.MaxBlockBytes(), s.node.MaxLogBytes/2)
	}
	return smallMessageBytes
}

func (s *sequencer) readMessage(c *client, m wire.Message) {
	switch m.Kind {
	case kindSetup:
		s.readSetup(c, m.Body)
	case kindVote:
		handle(c.link, m, func(v vote) {
			c.vote = &v
			s.takeVote(c)
		})
	case kindGoodbye:
		handle(c.link, m, func(reason string) {
			if c.stage >= welcomed && s.election == nil || c.balloted != 0 {
				c.watch.goodbye = clip("left: " + printable(reason))
			}
			s.drop(c, "")
		})
	default:
		if c.incarnation == 0 && c.stage < welcomed {
			c.fail("it spoke before it was admitted")
			return
		}
		s.readAdmitted(c, m)
	}
}

func (s *sequencer) readAdmitted(c *client, m wire.Message) {
	switch m.Kind {
	case kindResume:
		handle(c.link, m, func(r resume) { s.resume(c, r) })
	case kindUpload:
		handle(c.link, m, func(b upload) {
			c.block, c.state = &b, nil
			if c.id == ledger.Nobody {
				c.fail("a spectator sent a command")
			}
		})
	case kindState:
		handle(c.link, m, func(h stateHead) {
			c.block, c.state, c.owes = nil, &h, c.owes-1
			if c.owes < 0 {
				c.fail("it sent a keyframe that nobody asked for")
			}
			c.stateBytes = len(m.Body)
			s.supply.readHead(c, &h)
		})
	case kindPayload:
		if c.block != nil {
			s.takeBlock(c, c.block.Header, m.Body)
		} else if c.state != nil {
			s.supply.take(c, c.state, m.Body)
		}
		c.block, c.state = nil, nil
	case kindHeld:
		handle(c.link, m, c.markHeld)
	case kindWantState:
		handle(c.link, m, func(w wantState) { s.supply.want(c, w) })
	case kindLoaded:
		handle(c.link, m, func(l loaded) { s.supply.loaded(c, l) })
	case kindPast:
		handle(c.link, m, func(p past) { s.supply.readPast(c, p) })
	case kindVouched:
		handle(c.link, m, func(hash mark) { s.supply.readVouched(c, hash) })
	case kindFinal:
		c.knowsFinal = c.final
	case kindReran:
		handle(c.link, m, func(r rerunReport) { s.judge.auditor.readRerun(c, r) })
	case kindResult:
		handle(c.link, m, func(result mark) { s.finish.readResult(c, result) })
	case kindHashes:
		handle(c.link, m, func(h hashes) { s.judge.auditor.readHashes(c, h) })
	case kindExplanation:
		handle(c.link, m, func(e explanation) { s.judge.auditor.explain(c, e) })
	case kindChat:
		handle(c.link, m, func(said chat) { s.relayChat(c, said.Text) })
	default:
		c.fail("it sent a message that only a sequencer may send")
	}
}

func (s *sequencer) resume(c *client, r resume) {
	if c.stage != welcomed || uint32(r.Session) != c.session%(1<<sessionBits) {
		return
	}
	if r.Head > s.head.Index+maxIndexGap {
		c.fail("it claims frames that were never sealed")
		return
	}
	c.stage, c.acked, c.batched, c.sentHead, c.ackedAt = resumed, r.Head, r.Head, 0, s.node.now
	c.base = r.State.Base
	if r.Want {
		c.watch.holds = r.State.Own
		s.supply.want(c, wantState{Base: r.State.Base, Own: r.State.Own})
	}
}

// chatBurst is how many messages a peer may send at once.
const chatBurst = 5

// spendChat reports whether an allowance of a burst, and then two per second, has a message left.
func spendChat(spentUntil *time.Duration, now time.Duration, burst int) bool {
	const cost = 500 * time.Millisecond
	next := max(*spentUntil, now-time.Duration(burst)*cost) + cost
	if next <= now {
		*spentUntil = next
	}
	return next <= now
}

// relayChat allows twice the burst that a member sends, as the network may bunch messages.
func (s *sequencer) relayChat(c *client, text string) {
	if spendChat(&c.chatAt, s.node.now, 2*chatBurst) {
		s.broadcast(message(kindChat, chat{int8(seatOf(s.head, c.id)), clip(text)}))
	}
}
