package member

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

const (
	// redialRest is how long an address rests after a call to it has failed.
	redialRest = 400 * time.Millisecond
	maxLeads   = 2 * ledger.MaxSeats
	// localAddress stands for the node's own sequencer.
	localAddress = "\x00"
)

// A search finds a sequencer. It says hello at every address that it knows. A
// node that has a sequencer answers with a welcome or a ballot; any other counts
// the hello toward standing for election itself.
type search struct {
	node      *node.Env
	hosting   Hosting
	log       *memberLog
	session   *session
	confirmed *confirmedState
	result    *result

	attempts []*attempt
	leads    []string // addresses that it has been told of

	servedAt  time.Duration // when a sealing sequencer was last heard
	restUntil time.Duration
	candidacy election.Candidacy
	address   string // of upstream
	origin    string // what the host at the invite's address advertises
	path      pathSpeed
	announced bool // the game has been told that it is disconnected
	lastErr   error
}

// An attempt is a connection to an address that may have a sequencer.
type attempt struct {
	*link.Link
	link.Introduction
	address string
	retryAt time.Duration
}

func (s *search) call(conn transport.Conn, address string) {
	n := s.node
	l := n.NewLink(conn)
	l.Limit = func(byte) int { return n.MaxStateBytes }
	s.attempts = append(s.attempts, &attempt{Link: l, Introduction: link.Introduce(l, s.session.hello().Message(), address), address: address})
	l.Flush()
}

// served notes that a sequencer that is sealing has been heard.
func (s *search) served() { s.servedAt, s.lastErr = s.node.Now, nil }

func (s *search) readRefusal(l *link.Link, err error) {
	// That one place has lost the match does not end a search with others to try.
	noOtherPlace := len(s.leads) == 0 || errors.Is(err, protocol.ErrRefused)
	if s.log.head != nil {
		noOtherPlace = !s.node.Match.PlayerHosted()
	}
	if l == s.session.upstream || errors.Is(err, protocol.ErrRemoved) || noOtherPlace {
		s.giveUp(err)
	}
	s.lastErr = err
}

func (s *search) readRedirect(l *link.Link, addresses []string) {
	byInvite := slices.ContainsFunc(s.attempts, func(c *attempt) bool { return c.Link == l && c.address == "" })
	if byInvite && slices.Contains(addresses, s.origin) {
		s.origin = "" // it wants to be called by the address that it advertises
	}
	for _, a := range addresses {
		if a != "" && len(a) <= ledger.MaxTextBytes && len(s.leads) < maxLeads && !slices.Contains(s.leads, a) {
			s.leads = append(s.leads, a)
		}
	}
}

// follow makes l the member's upstream.
func (s *search) follow(l *link.Link) {
	if s.log.head == nil && !l.Local {
		s.path.answered(s.node.Now - l.Opened)
	}
	// A candidate goes on looking, in order to meet its rivals.
	if own := s.hosting.Status(); !l.Local || !own.State.Electing() || own.Renewal {
		s.restUntil = s.node.Now + s.path.rest()
	}
	if s.session.upstream == l {
		return
	}
	s.session.attach(l)
	if !l.Local {
		s.hosting.Dissolve("another peer is the host now")
	}
	s.attempts = slices.DeleteFunc(s.attempts, func(c *attempt) bool {
		if c.Link == l {
			s.address = c.address
		}
		return c.Link == l
	})
	if !l.Local {
		s.closeAttempts(true)
	}
}

// noteHost remembers what the host who has just welcomed the member advertises, if the invite led to it.
func (s *search) noteHost(l *link.Link, host *ledger.Member) {
	if s.address == "" && host != nil && !l.Local {
		s.origin = host.Address
	}
}

// closeAttempts ends the search. Unless all is set it spares a call to the
// present sequencer, which may already have replaced upstream with it.
func (s *search) closeAttempts(all bool) {
	s.candidacy = election.Candidacy{}
	s.attempts = slices.DeleteFunc(s.attempts, func(c *attempt) bool {
		alive := c.Conn != nil && c.Silence() < s.path.patience() && c.Err() == nil
		spared := !all && alive && (c.Local || s.isUpstream(c.address))
		if !spared {
			c.Close("")
		}
		return !spared
	})
}

func (s *search) isUpstream(address string) bool {
	host := s.log.head.Member(s.session.host)
	return address == s.address || host != nil && address == host.Address
}

// lost gives up the present sequencer.
func (s *search) lost(err error) {
	s.session.disconnect("")
	s.lastErr, s.restUntil = err, 0
}

func (s *search) giveUp(err error) {
	if s.result.held() {
		s.result.finalize()
	}
	if s.result.final {
		err = nil
	}
	s.node.Stop(err, "it gave up")
}

// tend looks for a sequencer unless the present one is serving.
func (s *search) tend() {
	n := s.node
	if l := s.session.upstream; l != nil && (l.Measured > 0 || l.Local) {
		s.path.measured(l.RTT)
	}
	for _, c := range s.attempts {
		c.Flush()
		if c.Inbox.Receiving() && n.Now-c.SentAt > protocol.SilenceLimit/4 {
			c.SentAt = n.Now
			c.SendDatagram(link.StillHere)
		}
		s.servedAt = max(s.servedAt, s.progress(c.Link))
	}
	if s.session.hosted() && s.session.open() && s.hosting.Status().State == election.Sealing {
		s.servedAt = n.Now
	}
	silence := n.Now - s.servedAt
	if s.session.upstream != nil && (silence < protocol.SilenceLimit || n.Now < s.restUntil) {
		if len(s.attempts) > 0 {
			s.closeAttempts(false)
		}
		if s.announced && silence < protocol.SilenceLimit {
			s.announced = false
			n.Emit(model.Event{Kind: model.EventConnected, Seat: s.session.seat()})
		}
		return
	}
	switch {
	case s.log.head == nil && silence > n.ConnectTimeout:
		s.giveUp(s.failure(fmt.Sprintf("no match could be joined within %v", n.ConnectTimeout)))
		return
	case s.log.head == nil:
	case s.result.final || s.result.standsAlone(silence):
		s.giveUp(nil)
		return
	case silence > n.Match.RejoinWindow:
		s.expire()
		return
	case !s.announced && s.session.epoch != 0:
		s.announced = true
		n.Emit(model.Event{Kind: model.EventDisconnected, Seat: s.session.seat(), Err: s.lastErr})
	}
	s.dial()
	if !n.Stopped && s.log.head != nil {
		s.considerStanding()
	}
}

// progress returns when l last brought some of a first setup, which may be large.
func (s *search) progress(l *link.Link) time.Duration {
	if s.log.head == nil && l.Inbox.Receiving() {
		return l.Streamed
	}
	return pacing.Never
}

func (s *search) failure(what string) error {
	if s.lastErr != nil {
		what += ": " + protocol.Printable(s.lastErr.Error())
	}
	return fmt.Errorf("%w: %s", protocol.ErrLost, what)
}

// dial keeps one attempt at each address.
func (s *search) dial() {
	n := s.node
	s.attempts = slices.DeleteFunc(s.attempts, func(c *attempt) bool {
		if c.Conn == nil {
			return n.Now >= c.retryAt
		}
		err := c.Err()
		if err == nil && c.Silence() < s.path.patience() {
			return false
		}
		if err != nil {
			s.lastErr = err
		} else if s.lastErr == nil && s.log.head == nil {
			s.lastErr = fmt.Errorf("no answer came within %v", s.path.patience())
		}
		c.Close("")
		c.retryAt = n.Now + redialRest*time.Duration(wire.Bit(err != nil))
		return false
	})
	var refused *transport.RefusedError
	if errors.As(s.lastErr, &refused) && len(s.leads) == 0 && (s.log.head == nil || !n.Match.PlayerHosted()) {
		s.giveUp(fmt.Errorf("%w: %w", protocol.ErrRefused, s.lastErr))
		return
	}
	if n.Dialer == nil {
		return
	}
	addresses := slices.Concat(s.hosts(), s.leads)
	if !n.Host {
		// The invite's address goes first, and in place of the one that its host
		// advertises, which may not be reachable from here.
		addresses = slices.Insert(slices.DeleteFunc(addresses, func(a string) bool { return a == s.origin }), 0, "")
	}
	up := s.session.upstream
	hearsUpstream := up != nil && !up.Local && up.Silence() < protocol.SilenceLimit && s.log.head != nil
	for _, a := range addresses {
		answering := hearsUpstream && s.isUpstream(a)
		if !answering && !s.covers(a) && (n.Listener == nil || a != n.Listener.Address()) {
			s.call(n.Dialer.Dial(a), a)
		}
	}
}

// hosts returns the addresses in the roster at which there may be a sequencer.
func (s *search) hosts() []string {
	if s.log.head == nil {
		return nil
	}
	return ledger.HostsOf(s.log.head.Setup, s.log.head.Roster, s.session.id)
}

// covers reports whether an attempt is already at an address.
func (s *search) covers(address string) bool {
	return slices.ContainsFunc(s.attempts, func(c *attempt) bool { return c.address == address })
}
