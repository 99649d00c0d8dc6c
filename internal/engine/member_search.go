package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

const (
	// A connection that has said nothing for scoutTimeout, or longer on a slow
	// path, is dialled afresh, and one that failed after redialRest.
	scoutTimeout = 3 * time.Second
	redialRest   = 400 * time.Millisecond

	// A voter stands candidacySettle after it sees a majority without a
	// sequencer, and candidacyStagger later for each one of them who ranks before it.
	candidacySettle  = 120 * time.Millisecond
	candidacyStagger = 700 * time.Millisecond

	maxLeads = 2 * ledger.MaxSeats
)

// A search finds a sequencer. It says hello at every address that it knows. A
// node that has a sequencer answers with a welcome or a ballot; any other counts
// the hello toward standing for election itself.
type search struct {
	member *member
	scouts []*scout
	leads  []string // addresses that it has been told of

	servedAt   time.Duration // when a sealing sequencer was last heard
	restUntil  time.Duration
	majorityAt time.Duration
	address    string // of upstream
	origin     string // what the host at the invite's address advertises
	path       pathSpeed
	followed   uint32
	announced  bool
	lastErr    error
}

// A scout is a connection to an address that may have a sequencer.
type scout struct {
	*link
	introduction
	address string
	retryAt time.Duration
}

func (s *search) init(m *member) {
	*s = search{member: m, majorityAt: never, leads: slices.Clone(m.node.Config.Hosts)}
}

func (s *search) call(conn transport.Conn, address string) {
	n := s.member.node
	l := n.newLink(conn)
	l.limit = func(byte) int { return n.MaxStateBytes }
	s.scouts = append(s.scouts, &scout{link: l, introduction: introduce(l, s.member.hello().message(), address), address: address})
	l.flush()
}

func (s *search) receive() {
	for i := 0; i < len(s.scouts) && !s.member.node.stopped; i++ {
		l := s.scouts[i].link
		for l.nextDatagram() != nil {
			// It only shows that the other side is there.
		}
		for msg, ok := l.nextMessage(); ok; msg, ok = l.nextMessage() {
			if s.scouts[i].answer(l, msg) {
				continue
			}
			s.readMessage(l, msg)
			if s.member.upstream == l {
				s.member.receiveUpstream()
				return
			}
		}
	}
}

// readMessage deals with what a sequencer may say before it is followed.
func (s *search) readMessage(l *link, msg wire.Message) {
	m, n := s.member, s.member.node
	switch msg.Kind {
	case kindRefusal:
		// That one place has lost the match does not end a search with others to try.
		err := refusalError(msg.Body)
		if l == m.upstream || errors.Is(err, ErrRemoved) || m.head == nil && (len(s.leads) == 0 || errors.Is(err, ErrRefused)) || m.head != nil && !n.setup.PlayerHosted() {
			s.giveUp(err)
		}
		s.lastErr = err
	case kindRedirect:
		handle(l, msg, func(addresses []string) {
			if slices.Contains(addresses, s.origin) && slices.ContainsFunc(s.scouts, func(c *scout) bool { return c.link == l && c.address == "" }) {
				s.origin = "" // it wants to be called by the address that it advertises
			}
			for _, a := range addresses {
				if a != "" && len(a) <= ledger.MaxTextBytes && len(s.leads) < maxLeads && !slices.Contains(s.leads, a) {
					s.leads = append(s.leads, a)
				}
			}
		})
	case kindWantSetup:
		setup := n.setup
		if setup == nil {
			setup = n.Config.Setup
		}
		if setup != nil && l.out.Waiting() == 0 {
			l.send(wire.Message{Kind: kindSetup, Body: wire.Pack(setup.Encode(), nil)})
		}
	case kindSetup:
		m.readSetup(l, msg.Body)
	case kindWelcome:
		handle(l, msg, func(w welcome) { m.welcome(l, w) })
	case kindBallot:
		handle(l, msg, func(b ballot) { m.vote(l, b) })
	}
}

// follow makes l the member's upstream.
func (s *search) follow(l *link) {
	m := s.member
	if m.head == nil && !l.local {
		s.path.answered(m.node.now - l.opened)
	}
	// A candidate goes on looking, in order to meet its rivals.
	if q := m.node.sequencer; !l.local || q == nil || q.election == nil || q.election.renewal {
		s.restUntil = m.node.now + s.path.rest()
	}
	if m.upstream == l {
		return
	}
	if m.upstream != nil {
		m.upstream.close("it follows another sequencer")
	}
	if q := m.node.sequencer; q != nil && !l.local {
		q.dissolve("another peer is the host now")
	}
	m.upstream = l
	s.followed++
	s.scouts = slices.DeleteFunc(s.scouts, func(c *scout) bool {
		if c.link == l {
			s.address = c.address
		}
		return c.link == l
	})
	if !l.local {
		s.closeScouts(true)
	}
}

// closeScouts ends the search. Unless all is set it spares a call to the
// present sequencer, which may already have replaced upstream with it.
func (s *search) closeScouts(all bool) {
	s.majorityAt = never
	s.scouts = slices.DeleteFunc(s.scouts, func(c *scout) bool {
		spared := !all && c.conn != nil && c.silence() < s.path.patience() && c.err() == nil && (c.local || s.isUpstream(c.address))
		if !spared {
			c.close("")
		}
		return !spared
	})
}

func (s *search) isUpstream(address string) bool {
	host := s.member.head.Member(s.member.host)
	return address == s.address || host != nil && address == host.Address
}

func (s *search) lost(err error) {
	m := s.member
	m.upstream.close("")
	m.upstream, m.inSession, s.lastErr, s.restUntil = nil, false, err, 0
}

func (s *search) giveUp(err error) {
	m := s.member
	if m.result.held() {
		m.result.finalize()
	}
	if m.result.final {
		err = nil
	}
	m.node.stop(err, "it gave up")
}

func (s *search) tend() {
	m, n := s.member, s.member.node
	if l := m.upstream; l != nil && (l.measured > 0 || l.local) {
		s.path.measured(l.rtt)
	}
	for _, c := range s.scouts {
		c.flush()
		if c.inbox.Receiving() && n.now-c.sentAt > silenceLimit/4 {
			c.sentAt = n.now
			c.sendDatagram(knock)
		}
		s.servedAt = max(s.servedAt, m.progress(c.link))
	}
	if q := n.sequencer; m.hosted() && m.inSession && q != nil && !q.suspended && q.election == nil {
		s.servedAt = n.now
	}
	silence := n.now - s.servedAt
	if m.upstream != nil && (silence < silenceLimit || n.now < s.restUntil) {
		if len(s.scouts) > 0 {
			s.closeScouts(false)
		}
		if s.announced && silence < silenceLimit {
			s.announced = false
			n.emit(Event{Kind: Connected, Seat: seatOf(m.head, m.id)})
		}
		return
	}
	switch {
	case m.head == nil && silence > n.ConnectTimeout:
		s.giveUp(s.failure(fmt.Sprintf("no match could be joined within %v", n.ConnectTimeout)))
		return
	case m.head == nil:
	case m.result.final || m.result.standsAlone(silence):
		s.giveUp(nil)
		return
	case silence > n.setup.RejoinWindow:
		s.expire()
		return
	case !s.announced && m.inEpoch != 0:
		s.announced = true
		n.emit(Event{Kind: Disconnected, Seat: seatOf(m.head, m.id), Err: s.lastErr})
	}
	s.dial()
	if !n.stopped && m.head != nil {
		s.considerStanding()
	}
}

// progress returns when l last brought some of a first setup, which may be large.
func (m *member) progress(l *link) time.Duration {
	if m.head == nil && l.inbox.Receiving() {
		return l.streamed
	}
	return never
}

func (s *search) failure(what string) error {
	if s.lastErr != nil {
		what += ": " + printable(s.lastErr.Error())
	}
	return fmt.Errorf("%w: %s", ErrLost, what)
}

func (s *search) expire() {
	m, n := s.member, s.member.node
	if !n.setup.AllowFork || !n.setup.PlayerHosted() || !m.canRun() || !m.own().In() {
		what := "the sequencer did not return"
		if n.setup.PlayerHosted() {
			what = "neither the host nor enough players to elect another could be reached"
		}
		s.giveUp(s.failure(fmt.Sprintf("%s within %v", what, n.setup.RejoinWindow)))
		return
	}
	if n.sequencer != nil {
		n.sequencer.dissolve("the host goes on alone")
	}
	s.closeScouts(true)
	s.servedAt, m.promised = n.now, m.promised+1
	q := n.host()
	q.inherit(m)
	q.fork(m.promised)
}

// dial keeps one scout at each address.
func (s *search) dial() {
	m, n := s.member, s.member.node
	s.scouts = slices.DeleteFunc(s.scouts, func(c *scout) bool {
		if c.conn == nil {
			return n.now >= c.retryAt
		}
		err := c.err()
		if err == nil && c.silence() < s.path.patience() {
			return false
		}
		if err != nil {
			s.lastErr = err
		} else if s.lastErr == nil && m.head == nil {
			s.lastErr = fmt.Errorf("no answer came within %v", s.path.patience())
		}
		c.close("")
		c.retryAt = n.now + redialRest*time.Duration(flag(err != nil))
		return false
	})
	var refused *transport.RefusedError
	if errors.As(s.lastErr, &refused) && len(s.leads) == 0 && (m.head == nil || !n.setup.PlayerHosted()) {
		s.giveUp(fmt.Errorf("%w: %w", ErrRefused, s.lastErr))
		return
	}
	if n.Dialer == nil {
		return
	}
	addresses := slices.Concat(n.Hosts(), s.leads)
	if !n.Host {
		// The invite's address goes first, and in place of the one that its host
		// advertises, which may not be reachable from here.
		addresses = slices.Insert(slices.DeleteFunc(addresses, func(a string) bool { return a == s.origin }), 0, "")
	}
	for _, a := range addresses {
		answering := m.upstream != nil && !m.hosted() && m.upstream.silence() < silenceLimit && m.head != nil && s.isUpstream(a)
		if !answering && !s.covers(a) && (n.Listener == nil || a != n.Listener.Address()) {
			s.call(n.Dialer.Dial(a), a)
		}
	}
}

// covers reports whether a scout is already at an address.
func (s *search) covers(address string) bool {
	return slices.ContainsFunc(s.scouts, func(c *scout) bool { return c.address == address })
}
