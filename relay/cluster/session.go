package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

const (
	// Entries outlive an outage of NATS of some minutes, and those that a dead
	// node left behind then go.
	entryLife = 20 * directory.RenewInterval

	openTimeout = 10 * time.Second

	// An account that requires a size for each stream is asked for the largest
	// of these that it allows, by halves.
	largestBucketBytes  = 256 << 20
	smallestBucketBytes = 256 << 10
)

// JetStream's error codes, which the client does not name.
const (
	codeAccountLimit  jetstream.ErrorCode = 10002
	codeNoPlacement   jetstream.ErrorCode = 10005
	codeNoResources   jetstream.ErrorCode = 10023
	codeNoStorage     jetstream.ErrorCode = 10047
	codeSizeRequired  jetstream.ErrorCode = 10113
	codeSizeOverLimit jetstream.ErrorCode = 10122
)

// A session is one connection to NATS, with the room directory open on it.
type session struct {
	conn    *nats.Conn
	streams jetstream.JetStream
	bucket  jetstream.KeyValueConfig
	rooms   jetstream.KeyValue

	// refused says that NATS has turned our credentials down since it last took them.
	refused atomic.Bool
}

func dial(ctx context.Context, url string, options Options) (*session, error) {
	s := &session{bucket: jetstream.KeyValueConfig{Bucket: options.Name + "-rooms", TTL: entryLife, Replicas: max(options.Replicas, 1)}}
	log := options.Logger
	// A refusal repeats at each reconnection.
	spaced := rate.Sometimes{First: 3, Interval: 10 * time.Second}
	conn, err := nats.Connect(url, append([]nats.Option{
		nats.Name("lockstep relay"),
		nats.MaxReconnects(-1),
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(heartbeatInterval / 2),
		nats.PingInterval(2 * time.Second),
		// A heartbeat that was buffered through an outage would be a lie.
		nats.ReconnectBufSize(-1),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("NATS is unreachable", "error", err) }),
		nats.ReconnectHandler(func(*nats.Conn) {
			s.refused.Store(false)
			log.Info("NATS is back")
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if isAny(err, nats.ErrAuthorization, nats.ErrAuthExpired, nats.ErrAuthRevoked, nats.ErrAccountAuthExpired) {
				s.refused.Store(true)
			}
			spaced.Do(func() { log.Warn("NATS error", "error", err) })
		}),
	}, options.NATS...)...)
	if err != nil {
		if strings.Contains(err.Error(), "@") || strings.HasPrefix(err.Error(), "parse ") {
			err = errors.New("the URL is malformed") // The cause would show its password.
		}
		return nil, fmt.Errorf("cannot reach NATS: %w", err)
	}
	s.conn = conn
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	s.streams, err = jetstream.New(conn)
	if err == nil {
		s.rooms, err = s.openBucket(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("cannot open the room directory (is JetStream enabled?): %w", err)
	}
	return s, nil
}

func isAny(err error, kinds ...error) bool {
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

// mayPass reports whether an error of dial's is that of a NATS which is down or starting.
func mayPass(err error) bool {
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		disabled := isAny(err, jetstream.ErrJetStreamNotEnabled, jetstream.ErrJetStreamNotEnabledForAccount)
		return refusal.ErrorCode == codeNoPlacement || refusal.Code == http.StatusServiceUnavailable && !disabled
	}
	if _, malformed := errors.AsType[*net.AddrError](err); malformed {
		return false
	}
	_, network := errors.AsType[*net.OpError](err)
	_, unnamed := errors.AsType[*net.DNSError](err)
	return network || unnamed || isAny(err, nats.ErrNoServers, nats.ErrTimeout, nats.ErrConnectionClosed, context.DeadlineExceeded, io.EOF)
}

// err gives no address of NATS's, since players may read it.
func (s *session) err() error {
	switch {
	case s.conn.IsConnected():
		return nil
	case s.refused.Load():
		return errors.New("NATS is unreachable: it has refused this relay's credentials")
	}
	return errors.New("NATS is unreachable")
}

func (s *session) openBucket(ctx context.Context) (jetstream.KeyValue, error) {
	rooms, err := s.streams.KeyValue(ctx, s.bucket.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		rooms, err = s.createBucket(ctx)
	}
	if errors.Is(err, jetstream.ErrBucketExists) {
		return s.streams.KeyValue(ctx, s.bucket.Bucket) // Another node was first.
	}
	return rooms, err
}

func (s *session) createBucket(ctx context.Context) (jetstream.KeyValue, error) {
	config := s.bucket
	rooms, err := s.streams.CreateKeyValue(ctx, config)
	for config.MaxBytes = largestBucketBytes; config.MaxBytes >= smallestBucketBytes && wantsAnotherSize(err); config.MaxBytes /= 2 {
		rooms, err = s.streams.CreateKeyValue(ctx, config)
	}
	return rooms, err
}

func wantsAnotherSize(err error) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains([]jetstream.ErrorCode{
		codeSizeRequired, codeSizeOverLimit, codeAccountLimit, codeNoStorage, codeNoResources,
	}, refusal.ErrorCode)
}
