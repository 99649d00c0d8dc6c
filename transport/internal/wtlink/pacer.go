package wtlink

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/invite"
)

// Chromium holds each handshake back for 10 ms, doubled for every one that the
// page has lost or cancelled in the last five minutes, up to a minute. The
// rests keep that count under ten for the length of a rejoin window.
const (
	failureMemory = 5 * time.Minute

	freeFailures  = 2
	shortRest     = 7 * time.Second
	cheapFailures = 8
	longRest      = 12 * time.Second

	// offlineRest allows for a browser that wrongly thinks it has no network.
	offlineRest = 30 * time.Second

	// A server is in doubt once a handshake has taken doubtAfter. One that has
	// taken stuckAfter no longer holds up the next.
	doubtAfter     = 2 * time.Second
	stuckAfter     = 20 * time.Second
	handshakeLimit = 2 * time.Minute

	// claimTime is how long a session that nobody awaits is kept for the next dial.
	claimTime = 2 * time.Second
	pacerPoll = 100 * time.Millisecond
)

// A pacer spends a page's handshakes sparingly. It cancels none: one whose dial
// has given up goes to the next dial. While a server is in doubt it makes one at
// a time, with rests between.
type pacer struct {
	handshake lanes.Connect
	offline   func(invite.Invite) bool

	mu       sync.Mutex
	servers  map[string]*pacedServer
	failures []time.Time
}

type pacedServer struct {
	outcomes         chan outcome
	running, waiting int
	began            time.Time // of the latest handshake
	lastErr          error     // nil after a success
	wasOffline       bool
}

type outcome struct {
	link *lanes.Link
	err  error
}

func (p *pacer) connect(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
	s := p.await(to)
	poll := time.NewTicker(pacerPoll)
	defer poll.Stop()
	for {
		p.startIfDue(s, to)
		select {
		case result := <-s.outcomes:
			_ = p.count(s, -1, -1) // the result has its own error
			return result.link, result.err
		case <-ctx.Done():
			return nil, cmp.Or(p.count(s, 0, -1), fmt.Errorf("WebTransport: %w", ctx.Err()))
		case <-poll.C:
		}
	}
}

// await counts a dial as waiting for its server.
func (p *pacer) await(to invite.Invite) *pacedServer {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.servers == nil {
		p.servers = map[string]*pacedServer{}
	}
	key := invite.Invite{Address: to.Address, Pin: to.Pin}.String()
	if p.servers[key] == nil {
		p.servers[key] = &pacedServer{outcomes: make(chan outcome)}
	}
	p.servers[key].waiting++
	return p.servers[key]
}

// count adds to a server's numbers, and returns its last failure.
func (p *pacer) count(s *pacedServer, running, waiting int) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.running += running
	s.waiting += waiting
	return s.lastErr
}

func (p *pacer) startIfDue(s *pacedServer, to invite.Invite) {
	p.mu.Lock()
	defer p.mu.Unlock()
	offline := p.offline(to)
	if p.due(s, offline) {
		s.running, s.began, s.wasOffline = s.running+1, time.Now(), offline
		go p.run(s, to)
	}
	s.wasOffline = s.wasOffline || offline
}

func (p *pacer) due(s *pacedServer, offline bool) bool {
	p.failures = slices.DeleteFunc(p.failures, func(at time.Time) bool { return time.Since(at) > failureMemory })
	switch since := time.Since(s.began); {
	case s.running > 0:
		trusted := s.lastErr == nil && since < doubtAfter
		return trusted && s.running < s.waiting || since > stuckAfter
	case s.lastErr == nil:
		return true
	case offline:
		return since > offlineRest
	case s.wasOffline || len(p.failures) < freeFailures:
		return true
	case len(p.failures) < cheapFailures:
		return since > shortRest
	default:
		return since > longRest
	}
}

func (p *pacer) run(s *pacedServer, to invite.Invite) {
	ctx, cancel := context.WithTimeout(context.Background(), handshakeLimit)
	link, err := p.handshake(ctx, to)
	cancel()
	p.mu.Lock()
	s.lastErr = err
	if err != nil {
		p.failures = append(p.failures, time.Now())
	}
	p.mu.Unlock()
	wait := claimTime
	if err != nil {
		wait = pacerPoll
	}
	select {
	case s.outcomes <- outcome{link, err}:
	case <-time.After(wait):
		_ = p.count(s, -1, 0)
		if link != nil {
			link.Abort()
		}
	}
}
