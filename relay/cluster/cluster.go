// Package cluster lets relays share their rooms through NATS JetStream.
//
// Each room has an entry in a key-value bucket that names its owner, and is
// changed only by compare-and-swap. Each node holds a lease by a heartbeat. When
// a lease runs out, the next node that is asked for one of its rooms hands that
// room to a live node.
//
// The lease only picks the candidate. The players' peers grant it the epoch, so
// a match is safe even if a node is wrongly taken for dead. No match traffic
// passes through NATS, and running matches do not need it.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/lockstep/lockstep/internal/directory"
	"github.com/lockstep/lockstep/relay"
)

// Entries outlive an outage of NATS of some minutes, and those that a dead node
// left behind then go.
const entryLife = 20 * directory.RenewInterval

// Options configure a connection to a cluster. The zero value is ready to use.
type Options struct {
	// Name keeps apart clusters that share a NATS. The default is "lockstep".
	Name string

	// Replicas is how many NATS servers hold the directory, if this node is the
	// one to create it. The default is 1.
	Replicas int

	// NATS adds credentials, TLS settings and the like.
	NATS []nats.Option

	// Logger defaults to none.
	Logger *slog.Logger
}

var validName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Connect reaches NATS at a URL, or at several with commas between. NATS must
// be up now; later outages are ridden out. The result is for relay.Options.
func Connect(ctx context.Context, url string, options Options) (*relay.Cluster, error) {
	name, log := cmp.Or(options.Name, "lockstep"), cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	if !validName.MatchString(name) {
		return nil, fmt.Errorf("the cluster name %q must be 1 to 64 letters, digits, - or _", name)
	}
	conn, err := nats.Connect(url, append([]nats.Option{
		nats.Name("lockstep relay"),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(heartbeat / 2),
		nats.PingInterval(2 * time.Second),
		// A heartbeat that was buffered through an outage would be a lie.
		nats.ReconnectBufSize(-1),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("NATS is unreachable", "error", err) }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("NATS is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS error", "error", err) }),
	}, options.NATS...)...)
	if err != nil {
		if strings.Contains(err.Error(), "@") || strings.HasPrefix(err.Error(), "parse ") {
			err = errors.New("the URL is malformed") // The cause would show its password.
		}
		return nil, fmt.Errorf("cannot reach NATS: %w", err)
	}
	d := &natsDirectory{
		leases: newLeases(conn, name),
		bucket: jetstream.KeyValueConfig{Bucket: name + "-rooms", TTL: entryLife, Replicas: max(options.Replicas, 1)},
	}
	if d.streams, err = jetstream.New(conn); err == nil {
		d.rooms, err = d.openBucket(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("cannot open the room directory (is JetStream enabled?): %w", err)
	}
	shared := new(relay.Cluster)
	directory.Attach(shared, d)
	return shared, nil
}

type natsDirectory struct {
	*leases
	streams jetstream.JetStream
	bucket  jetstream.KeyValueConfig
	rooms   jetstream.KeyValue
}

func (d *natsDirectory) openBucket(ctx context.Context) (jetstream.KeyValue, error) {
	rooms, err := d.streams.KeyValue(ctx, d.bucket.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		return d.streams.CreateKeyValue(ctx, d.bucket)
	}
	return rooms, err
}

func (*natsDirectory) Shared() bool { return true }

var errUnreachable = errors.New("NATS is unreachable")

// call runs an operation on the bucket. If NATS has come back without its data,
// it makes the bucket again, and the owners' renewals refill it.
func (d *natsDirectory) call(ctx context.Context, operation func() error) error {
	if !d.conn.IsConnected() {
		return errUnreachable
	}
	err := operation()
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrNoStreamResponse) {
		if _, err = d.openBucket(ctx); err == nil {
			err = operation()
		}
	}
	if errors.Is(err, jetstream.ErrKeyExists) || errors.Is(err, jetstream.ErrKeyRevisionMismatch) {
		return directory.ErrConflict
	}
	return err
}

func (d *natsDirectory) Get(ctx context.Context, code string) (entry []byte, revision uint64, err error) {
	err = d.call(ctx, func() error {
		stored, err := d.rooms.Get(ctx, code)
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
	err = d.call(ctx, func() (err error) {
		if revision == 0 {
			next, err = d.rooms.Create(ctx, code, entry)
		} else {
			next, err = d.rooms.Update(ctx, code, entry, revision)
		}
		return err
	})
	return next, err
}

func (d *natsDirectory) Delete(ctx context.Context, code string, revision uint64) error {
	return d.call(ctx, func() error { return d.rooms.Delete(ctx, code, jetstream.LastRevision(revision)) })
}
