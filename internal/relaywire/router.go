package relaywire

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
)

const (
	// stagger is how long a node has to answer before another is asked too.
	stagger = 300 * time.Millisecond

	searchTime = 15 * time.Second
	maxNodes   = 8
)

// errUninvited matches a listener's refusal of an invite's secret.
var errUninvited = &transport.RefusedError{Code: "secret", Cause: errors.New("the invite's secret is wrong")}

// A Router finds the node that owns a room, wherever the room has moved. It is
// safe for concurrent use.
type Router struct {
	dialer transport.Dialer
	err    error

	mu      sync.Mutex
	room    invite.Invite   // its address is the one that we were given
	nodes   []invite.Invite // the likeliest owner first
	pass    string
	dialing sync.Mutex // a Dialer need not be safe for concurrent use
}

// NewRouter returns a router for the room in an invite. A pass that is not
// empty replaces any in the invite.
func NewRouter(dialer transport.Dialer, roomInvite, pass string) *Router {
	room, err := invite.Parse(roomInvite)
	if err != nil {
		err = &transport.RefusedError{Cause: err}
	}
	pass = cmp.Or(pass, ParseRequest(room.Service).Pass)
	return &Router{dialer: dialer, err: err, room: room, nodes: []invite.Invite{room}, pass: pass}
}

// Invite leads to a service of the room, at the likeliest owner.
func (r *Router) Invite(kind string) invite.Invite {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.at(r.nodes[0], kind, "")
}

func (r *Router) at(node invite.Invite, kind, argument string) invite.Invite {
	to := r.room
	to.Address, to.Pin, to.Secret, to.Plaintext = node.Address, node.Pin, node.Secret, node.Plaintext
	to.Service = Request{Kind: kind, Pass: r.pass, Argument: argument}.String()
	return to
}

// learn puts the owner first, and keeps the node that we were given, since that
// may be a name which outlives every node.
func (r *Router) learn(owner invite.Invite, others []invite.Invite) {
	r.room.Room = cmp.Or(owner.Room, r.room.Room)
	known := slices.Concat([]invite.Invite{owner}, others[:min(len(others), maxNodes)], []invite.Invite{r.room})
	r.nodes = nil
	for _, node := range known {
		if !slices.ContainsFunc(r.nodes, func(n invite.Invite) bool { return n.Address == node.Address }) {
			r.nodes = append(r.nodes, node)
		}
	}
}

func (r *Router) welcomed(owner invite.Invite, welcome Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	owner.Room = welcome.Get("room")
	r.room.Game, r.pass = cmp.Or(welcome.Get("game"), r.room.Game), cmp.Or(welcome.Get("pass"), r.pass)
	r.learn(owner, append(sparesIn(welcome), r.nodes...))
}

func sparesIn(m Message) (spares []invite.Invite) {
	for _, text := range m.Values["node"] {
		if node, err := invite.Parse(text); err == nil {
			spares = append(spares, node)
		}
	}
	return spares
}

// Hear takes note of m if it is news of the nodes: other spares, or the owner's
// new certificate.
func (r *Router) Hear(m Message) {
	if m.Kind != Nodes {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	owner := r.nodes[0]
	if self, err := invite.Parse(m.Get("self")); err == nil && self.Address == owner.Address {
		owner.Pin = self.Pin
	}
	r.learn(owner, append(sparesIn(m), r.nodes...))
}

// Follow takes note of the room's new owner, if err is a relay's word of that.
func (r *Router) Follow(err error) (owner invite.Invite, moved bool) {
	closed, ok := errors.AsType[*transport.ClosedError](err)
	if !ok || !strings.HasPrefix(closed.Reason, MovedPrefix) {
		return owner, false
	}
	owner, err = invite.Parse(closed.Reason[len(MovedPrefix):])
	if err != nil {
		return owner, false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.learn(owner, r.nodes)
	return owner, true
}

// An attempt is the search's dealings with one node.
type attempt struct {
	node   invite.Invite
	pipe   *Pipe // nil between tries
	began  time.Time
	barred bool // its certificate or our secret is wrong, so it is not the node that we knew
}

type search struct {
	*Router
	kind, argument   string
	wake             chan struct{}
	attempts         map[string]*attempt
	lastErr, refusal error
}

// Open connects to a service of the room, and returns the relay's welcome.
func (r *Router) Open(ctx context.Context, kind, argument string) (*Pipe, Message, error) {
	if r.err != nil {
		return nil, Message{}, r.err
	}
	s := &search{Router: r, kind: kind, argument: argument, wake: make(chan struct{}, 1), attempts: map[string]*attempt{}}
	defer s.abandon()
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	ticker := time.NewTicker(stagger)
	defer ticker.Stop()
	err := s.tryNext()
	for err == nil {
		select {
		case <-ticker.C:
			err = s.tryNext()
		case <-ctx.Done():
			err = cmp.Or(s.lastErr, fmt.Errorf("no relay answered: %w", ctx.Err()))
		case <-s.wake:
			var pipe *Pipe
			var welcome Message
			pipe, welcome, err = s.poll()
			if pipe != nil {
				return pipe, welcome, nil
			}
		}
	}
	return nil, Message{}, err
}

// tryNext asks the node that has been left alone for longest. A room that has
// no code yet is asked of one node at a time, or it would be made twice.
func (s *search) tryNext() error {
	s.mu.Lock()
	nodes := s.nodes
	if s.room.Room == "" {
		nodes = nodes[:1]
	}
	s.mu.Unlock()
	var next *attempt
	barred := 0
	for _, node := range nodes {
		a := s.attemptAt(node)
		if a.barred {
			barred++
		} else if a.pipe == nil && (next == nil || a.began.Before(next.began)) {
			next = a
		}
	}
	if barred == len(nodes) {
		return s.refusal
	}
	if next != nil {
		s.dial(next)
	}
	return nil
}

func (s *search) attemptAt(node invite.Invite) *attempt {
	key := invite.Invite{Address: node.Address, Pin: node.Pin, Secret: node.Secret}.String()
	if s.attempts[key] == nil {
		s.attempts[key] = &attempt{node: node}
	}
	return s.attempts[key]
}

func (s *search) dial(a *attempt) {
	s.mu.Lock()
	to := s.at(a.node, s.kind, s.argument)
	s.mu.Unlock()
	s.dialing.Lock()
	defer s.dialing.Unlock()
	a.pipe, a.began = &Pipe{Conn: s.dialer.Dial(to.String())}, time.Now()
	a.pipe.Conn.Notify(Waker(s.wake))
	Waker(s.wake)()
}

// Waker returns a function that signals a channel of capacity one.
func Waker(wake chan struct{}) func() {
	return func() {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

func (s *search) poll() (*Pipe, Message, error) {
	for _, a := range s.attempts {
		pipe := a.pipe
		if pipe == nil {
			continue
		}
		if m, ok := pipe.Receive(); ok && m.Kind == Welcome {
			a.pipe = nil
			s.welcomed(a.node, m)
			return pipe, m, nil
		}
		if err := pipe.Err(); err != nil {
			a.pipe = nil
			pipe.Conn.Close("")
			if err := s.failed(a, err); err != nil {
				return nil, Message{}, err
			}
		}
	}
	return nil, Message{}, nil
}

// failed follows a redirection, and returns the errors that end the search.
func (s *search) failed(a *attempt, err error) error {
	owner, moved := s.Follow(err)
	_, spoken := errors.AsType[*transport.ClosedError](err)
	_, refused := errors.AsType[*transport.RefusedError](err)
	switch {
	case errors.Is(err, ErrMalformed):
		return &transport.RefusedError{Cause: fmt.Errorf("%s is not a relay", a.node.Address)}
	case spoken && refused && !errors.Is(err, errUninvited):
		return err
	case moved:
		if next := s.attemptAt(owner); next.pipe == nil && !next.barred && time.Since(next.began) > stagger {
			s.dial(next)
		}
	case refused:
		a.barred, s.refusal = true, err
	default:
		s.lastErr = err
	}
	return nil
}

func (s *search) abandon() {
	for _, a := range s.attempts {
		if a.pipe != nil {
			a.pipe.Conn.Close("")
		}
	}
}
