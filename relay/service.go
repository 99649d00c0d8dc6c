package relay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/internal/directory"
	"github.com/lockstep/lockstep/relay/internal/outbox"
	"github.com/lockstep/lockstep/transport"
)

const (
	refusalLogsPerSecond = 10
	forgetInterval       = 10 * time.Second
	drainPoll            = 20 * time.Millisecond
)

// A Service is a running relay. Its methods are safe for concurrent use.
type Service struct {
	node
	listings listings

	// claims lets one goroutine at a time settle who owns a room. Codes share
	// the locks by hash.
	claims [64]sync.Mutex

	stop  context.CancelFunc
	close func() error

	mu    sync.Mutex
	rooms map[string]*room
}

// A node is what all the rooms and guests of one relay share. It knows none of
// them, and is safe for concurrent use.
type node struct {
	options   Options
	limits    Limits
	id        string
	listener  transport.Listener
	directory directory.Directory
	log       *slog.Logger
	metrics   *metrics
	outbox    *outbox.Outbox
	// ticketKeys is nil on a relay that asks for no tickets.
	ticketKeys atomic.Pointer[[][]byte]

	// refusalLogs keeps a flood of bad clients from becoming a flood of logs.
	refusalLogs *rate.Limiter

	quotas    quotas
	placement placement

	draining atomic.Bool
	life     context.Context
	workers  sync.WaitGroup
}

// New starts a relay that takes its clients from listener, and closes it at the
// end. The listener's Address is the relay's invite.
func New(listener transport.Listener, options Options) (*Service, error) {
	limits, err := options.Limits.withDefaults()
	err = errors.Join(err, options.check())
	if err != nil {
		return nil, err
	}
	if guarded, ok := listener.(interface{ DropSecret() }); ok && options.TicketKey != nil {
		guarded.DropSecret()
	}
	s := &Service{rooms: map[string]*room{}}
	s.node = node{
		options: options, limits: limits, id: newID(), listener: listener,
		directory:   directory.Of(cmp.Or(options.Cluster, new(Cluster))),
		log:         cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		refusalLogs: rate.NewLimiter(refusalLogsPerSecond, 10*refusalLogsPerSecond),
		quotas:      quotas{limits: limits, addresses: map[string]*usage{}},
	}
	s.metrics = newMetrics(&s.node)
	if options.TicketKey != nil {
		s.ticketKeys.Store(&[][]byte{options.TicketKey})
	}
	closeStore, err := s.openOutbox()
	if err != nil {
		return nil, err
	}
	s.life, s.stop = context.WithCancel(context.Background())
	s.close = sync.OnceValue(func() error {
		s.draining.Store(true)
		s.stop()
		s.workers.Wait()
		s.outbox.Close()
		return errors.Join(listener.Close(), closeStore())
	})
	s.directory.Answer(s.answer)
	s.directory.Join(s.describe, s.ownListings)
	s.workers.Go(s.accept)
	return s, nil
}

func (o *Options) check() error {
	if o.TicketKey != nil {
		if err := checkKey(o.TicketKey); err != nil {
			return err
		}
	}
	for _, server := range o.ICEServers {
		if err := server.check(); err != nil {
			return err
		}
	}
	if o.RecordDir != "" {
		if err := checkWritable(o.RecordDir); err != nil {
			return fmt.Errorf("cannot record matches in %s: %w", o.RecordDir, err)
		}
	}
	return nil
}

func checkWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, ".writable")
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

func (s *Service) accept() {
	wake := make(chan struct{}, 1)
	s.listener.Notify(relaywire.Waker(wake))
	ticker := time.NewTicker(forgetInterval)
	defer ticker.Stop()
	for {
		for conn := s.listener.Accept(); conn != nil && s.life.Err() == nil; conn = s.listener.Accept() {
			g := s.newGuest(conn)
			if err := s.quotas.enter(g.address); err != nil {
				conn.Close(s.reason(conn, "", err))
				continue
			}
			s.workers.Go(func() {
				if err := s.admit(g); err != nil {
					g.dismiss(err)
				}
			})
		}
		select {
		case <-wake:
		case now := <-ticker.C:
			s.quotas.forgetIdle(now)
		case <-s.life.Done():
			return
		}
	}
}

func (s *Service) describe() directory.Node {
	connections, rooms := s.quotas.totals()
	return directory.Node{ID: s.id, Address: s.listener.Address(), Load: connections + rooms, Draining: s.draining.Load()}
}

func (s *Service) allRooms() []*room {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.rooms))
}

// Drain stops taking new rooms, and returns once this node has none. In a
// cluster it hands them to other nodes at once. Otherwise it waits for their
// matches to finish, or for ctx, whose error it then returns. Call Close next.
func (s *Service) Drain(ctx context.Context) error {
	s.draining.Store(true)
	rooms := s.allRooms()
	s.log.Info("draining", "rooms", len(rooms))
	for _, r := range rooms {
		r.wake()
	}
	for len(s.allRooms()) > 0 {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(drainPoll):
		}
	}
	return nil
}

// Close stops the service and finishes its recordings. In a cluster the matches
// that are still running are left for another node to resume; otherwise they end.
func (s *Service) Close() error { return s.close() }
