// Package cluster lets relays share their rooms through NATS JetStream.
//
// Each room has an entry in a key-value bucket that names its owner, and is
// changed only by compare-and-swap. Each node holds a lease by a heartbeat. When
// a lease runs out, the next node that is asked for one of its rooms hands that
// room to a live node.
//
// The lease only picks the candidate. The players' peers grant it the epoch, so
// a match is safe even if a node is wrongly taken for dead. No match traffic
// passes through NATS, and a relay's running matches do not need it.
//
// A simulating server trusts no player's log or state, so its match is kept in a
// stream. Whichever node last opened the match's log there is its only writer.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/internal/directory"
)

const (
	healthInterval = time.Second
	healthTimeout  = 3 * time.Second

	// healthKey is no room's, since it has a dot.
	healthKey = "health.probe"
)

// Options configure a connection to a cluster. The zero value is ready to use.
type Options struct {
	// Name keeps apart clusters that share a NATS. The default is "lockstep".
	Name string

	// Replicas is how many NATS servers hold the directory, if this node is the
	// one to create it. The default is 1.
	Replicas int

	// Wait makes Connect keep trying, until its context ends, while NATS is down
	// or still starting. A wrong URL's form or wrong credentials fail at once.
	Wait bool

	// NATS adds credentials, TLS settings and the like.
	NATS []nats.Option

	// Logger defaults to none.
	Logger *slog.Logger
}

var validName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Connect reaches NATS at a URL, or at several with commas between. NATS must
// be up now, unless Options.Wait is set. Later outages and refusals are ridden
// out for as long as they last. The result is for relay.Options.
func Connect(ctx context.Context, url string, options Options) (*relay.Cluster, error) {
	options.Name, options.Logger = cmp.Or(options.Name, "lockstep"), cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	if !validName.MatchString(options.Name) {
		return nil, fmt.Errorf("the cluster name %q must be 1 to 64 letters, digits, - or _", options.Name)
	}
	d := &natsDirectory{url: url, options: options}
	first, err := d.firstSession(ctx)
	if err != nil {
		return nil, err
	}
	d.session.Store(first)
	d.leases = newLeases(func() *nats.Conn { return d.session.Load().conn }, options.Name)
	life, stop := context.WithCancel(context.Background())
	d.stopWatching = stop
	d.watching.Go(func() { d.watch(life) })
	shared := new(relay.Cluster)
	directory.Attach(shared, d)
	return shared, nil
}

type natsDirectory struct {
	*leases
	url     string
	options Options

	session atomic.Pointer[session]
	trouble atomic.Pointer[error] // what the last check of its health found

	stopWatching context.CancelFunc
	watching     sync.WaitGroup
}

func (d *natsDirectory) firstSession(ctx context.Context) (*session, error) {
	for reported := ""; ; {
		s, err := dial(ctx, d.url, d.options)
		if err == nil || !d.options.Wait || !mayPass(err) {
			return s, err
		}
		if err.Error() != reported {
			reported = err.Error()
			d.options.Logger.Warn("waiting for NATS", "error", err)
		}
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(healthInterval):
		}
	}
}

// watch checks the directory, so that a fault shows before a player meets it.
func (d *natsDirectory) watch(life context.Context) {
	for {
		select {
		case <-life.Done():
			return
		case <-time.After(healthInterval):
		}
		err := d.checkHealth(life)
		if before := d.trouble.Swap(&err); err != nil && life.Err() == nil && (before == nil || *before == nil) {
			d.options.Logger.Warn("the room directory cannot be used", "error", err)
		}
	}
}

func (d *natsDirectory) checkHealth(ctx context.Context) error {
	// The client reconnects by itself, except after an error that it does not know.
	if d.session.Load().conn.IsClosed() {
		s, err := dial(ctx, d.url, d.options)
		if err != nil {
			return err
		}
		d.session.Store(s)
		d.subscribe()
		d.options.Logger.Info("NATS is back")
	}
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	return d.call(ctx, func(rooms jetstream.KeyValue) error {
		_, err := rooms.Put(ctx, healthKey, nil)
		return err
	})
}

func (d *natsDirectory) Err() error {
	if err := d.session.Load().err(); err != nil {
		return err
	}
	if found := d.trouble.Load(); found != nil && *found != nil {
		return *found
	}
	if !d.hearsItself() {
		return errors.New("this node's heartbeat does not come back from NATS")
	}
	return nil
}

func (d *natsDirectory) Close() {
	d.stopWatching()
	d.watching.Wait()
	d.leases.Close()
}

func (*natsDirectory) Shared() bool { return true }

// call runs an operation on the bucket. If NATS has come back without its data,
// it makes the bucket again, and the owners' renewals refill it.
func (d *natsDirectory) call(ctx context.Context, operation func(jetstream.KeyValue) error) error {
	s := d.session.Load()
	if err := s.err(); err != nil {
		return err
	}
	err := operation(s.rooms)
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrNoStreamResponse) {
		_, err = s.openBucket(ctx)
		if err == nil {
			err = operation(s.rooms)
		}
	}
	if errors.Is(err, jetstream.ErrKeyExists) || errors.Is(err, jetstream.ErrKeyRevisionMismatch) {
		return directory.ErrConflict
	}
	return err
}

func (d *natsDirectory) Get(ctx context.Context, code string) (entry []byte, revision uint64, err error) {
	err = d.call(ctx, func(rooms jetstream.KeyValue) error {
		stored, err := rooms.Get(ctx, code)
		if err == nil {
			entry, revision = stored.Value(), stored.Revision()
		} else if !errors.Is(err, jetstream.ErrKeyNotFound) {
			return err
		}
		return nil
	})
	return entry, revision, err
}

func (d *natsDirectory) Put(ctx context.Context, code string, entry []byte, revision uint64) (next uint64, err error) {
	err = d.call(ctx, func(rooms jetstream.KeyValue) (err error) {
		if revision == 0 {
			next, err = rooms.Create(ctx, code, entry)
		} else {
			next, err = rooms.Update(ctx, code, entry, revision)
		}
		return err
	})
	return next, err
}

func (d *natsDirectory) Delete(ctx context.Context, code string, revision uint64) error {
	return d.call(ctx, func(rooms jetstream.KeyValue) error { return rooms.Delete(ctx, code, jetstream.LastRevision(revision)) })
}
