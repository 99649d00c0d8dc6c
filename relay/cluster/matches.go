package cluster

// The match of a simulating server is kept in one stream for the whole cluster. Each of its files is
// a subject, and is the bodies of that subject's messages. Every message names the one that it must
// follow, so a node can add to a file only until another has done so.

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/lockstep/lockstep/internal/core/journal"
	"github.com/lockstep/lockstep/relay/internal/directory"
)

const (
	// fileLife is when the files of a match that no node took up go. Those in use are never half as old.
	fileLife = 6 * time.Hour

	// messageBytes is well within the default limit of a NATS server.
	messageBytes = 256 << 10

	callTimeout = 2 * time.Second
	readTimeout = 10 * time.Second
	retryPause  = 100 * time.Millisecond

	// writeHeader tells a node's own message from another's, when the reply to it was lost.
	writeHeader = "Lockstep-Write"

	codeStoreFailed           jetstream.ErrorCode = 10077
	codeWrongSequenceConstant jetstream.ErrorCode = 10164
)

var errForgotten = errors.New("NATS has lost the match's files")

type matchStore struct {
	directory *natsDirectory
	prefix    string // of its subjects

	life    context.Context
	close   context.CancelFunc
	patient atomic.Bool

	// created has the last message of each log file that was made and not yet opened.
	created sync.Map
}

func (d *natsDirectory) MatchStore(key string) directory.MatchStore {
	m := &matchStore{directory: d, prefix: d.options.Name + "-matches." + key + "."}
	m.life, m.close = context.WithCancel(context.Background())
	return m
}

func (m *matchStore) RideOutOutages() { m.patient.Store(true) }

func (m *matchStore) Close() error {
	m.close()
	return nil
}

// call runs an operation, which must be safe to repeat, until it has a lasting result.
func (m *matchStore) call(timeout time.Duration, operation func(context.Context, *session) error) error {
	for {
		s := m.directory.session.Load()
		err := s.err()
		if err == nil {
			ctx, cancel := context.WithTimeout(m.life, timeout)
			err = operation(ctx, s)
			cancel()
		}
		if err == nil || lasts(err) {
			return err
		}
		if !m.patient.Load() || m.life.Err() != nil {
			return fmt.Errorf("%w: %w", directory.ErrUnavailable, err)
		}
		time.Sleep(retryPause)
	}
}

// lasts reports whether an error would come again.
func lasts(err error) bool {
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok && !isAny(err, jetstream.ErrStreamNotFound, jetstream.ErrConsumerNotFound) && !outOfTurn(err) {
		return refusal.Code != http.StatusServiceUnavailable || refusal.ErrorCode == codeStoreFailed
	}
	return isAny(err, journal.ErrTaken, errForgotten, nats.ErrMaxPayload)
}

func outOfTurn(err error) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && (refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || refusal.ErrorCode == codeWrongSequenceConstant)
}

// onStream is call for an operation on the stream, which it makes if need be.
func (m *matchStore) onStream(timeout time.Duration, operation func(context.Context, jetstream.Stream) error) error {
	return m.call(timeout, func(ctx context.Context, s *session) error {
		stream, err := m.openStream(ctx, s)
		if err != nil {
			return err
		}
		return operation(ctx, stream)
	})
}

func (m *matchStore) openStream(ctx context.Context, s *session) (jetstream.Stream, error) {
	name := m.directory.options.Name + "-matches"
	stream, err := s.streams.Stream(ctx, name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	config := jetstream.StreamConfig{Name: name, Subjects: []string{name + ".>"}, MaxAge: fileLife, Discard: jetstream.DiscardNew, Replicas: s.bucket.Replicas}
	stream, err = s.streams.CreateStream(ctx, config)
	for config.MaxBytes = 4 * largestBucketBytes; config.MaxBytes >= smallestBucketBytes && wantsAnotherSize(err); config.MaxBytes /= 2 {
		stream, err = s.streams.CreateStream(ctx, config)
	}
	if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		return s.streams.Stream(ctx, name) // Another node was first.
	}
	return stream, err
}

func (m *matchStore) List() (names []string, err error) {
	err = m.onStream(callTimeout, func(ctx context.Context, stream jetstream.Stream) (err error) {
		names, err = m.list(ctx, stream)
		return err
	})
	return names, err
}

func (m *matchStore) list(ctx context.Context, stream jetstream.Stream) (names []string, err error) {
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(m.prefix+">"))
	if err != nil {
		return nil, err
	}
	for subject := range info.State.Subjects {
		names = append(names, strings.TrimPrefix(subject, m.prefix))
	}
	return names, nil
}

func (m *matchStore) Read(name string) (data []byte, err error) {
	err = m.onStream(readTimeout, func(ctx context.Context, stream jetstream.Stream) error {
		consumer, err := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			FilterSubject: m.prefix + name, AckPolicy: jetstream.AckNonePolicy, MemoryStorage: true, Replicas: 1, InactiveThreshold: readTimeout,
		})
		if err == nil {
			data, err = readAll(ctx, consumer)
		}
		return err
	})
	return data, err
}

func readAll(ctx context.Context, consumer jetstream.Consumer) (data []byte, err error) {
	const batchMessages = 128
	total, read := consumer.CachedInfo().NumPending, uint64(0)
	if total == 0 {
		return nil, errors.New("a file has just been removed")
	}
	for read < total {
		batch, err := consumer.Fetch(int(min(total-read, batchMessages)), jetstream.FetchContext(ctx))
		if err != nil {
			return nil, err
		}
		for message := range batch.Messages() {
			read++
			if about, err := message.Metadata(); err != nil || about.Sequence.Consumer != read {
				return nil, errors.New("a part of a file did not arrive")
			}
			data = append(data, message.Data()...)
		}
		if err := errors.Join(batch.Error(), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return data, nil
}

func (m *matchStore) Create(name string, data []byte) error {
	f := &matchFile{store: m, subject: m.prefix + name}
	_, err := f.Write(data)
	if err == nil && journal.IsLog(name) {
		m.created.Store(name, f.last)
	}
	return err
}

// Open takes a file over with an empty message. It does not do so for one that it has just made,
// as that would take it back from a node that has come in between.
func (m *matchStore) Open(name string) (journal.File, error) {
	f := &matchFile{store: m, subject: m.prefix + name}
	if last, own := m.created.LoadAndDelete(name); own {
		f.last = last.(uint64)
		return f, nil
	}
	return f, m.call(callTimeout, func(ctx context.Context, s *session) error {
		ack, err := s.streams.Publish(ctx, f.subject, nil)
		if err == nil {
			f.last = ack.Sequence
		}
		return err
	})
}

func (m *matchStore) Remove(name string) error {
	return m.onStream(callTimeout, func(ctx context.Context, stream jetstream.Stream) error {
		return stream.Purge(ctx, jetstream.WithPurgeSubject(m.prefix+name))
	})
}

// A matchFile has each write stored before it returns, and so has nothing to sync.
type matchFile struct {
	store   *matchStore
	subject string
	last    uint64 // the sequence number of its last message
}

func (*matchFile) Sync() error  { return nil }
func (*matchFile) Close() error { return nil }

func (f *matchFile) Write(data []byte) (int, error) {
	if len(data) == 0 {
		return 0, f.publish(nil)
	}
	for part := range slices.Chunk(data, messageBytes) {
		if err := f.publish(part); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

func (f *matchFile) publish(data []byte) error {
	id := rand.Text()
	return f.store.call(callTimeout, func(ctx context.Context, s *session) error {
		message := &nats.Msg{Subject: f.subject, Data: data, Header: nats.Header{writeHeader: {id}}}
		ack, err := s.streams.PublishMsg(ctx, message, jetstream.WithExpectLastSequencePerSubject(f.last))
		switch {
		case err == nil:
			f.last = ack.Sequence
		case outOfTurn(err):
			return f.settle(ctx, s, id, err)
		case errors.Is(err, jetstream.ErrNoStreamResponse):
			_, _ = f.store.openStream(ctx, s) // the next try shows whether NATS has come back without its data
		}
		return err
	})
}

// settle finds out why a message was refused as out of turn.
func (f *matchFile) settle(ctx context.Context, s *session, id string, refusal error) error {
	stream, err := f.store.openStream(ctx, s)
	if err != nil {
		return err
	}
	latest, err := stream.GetLastMsgForSubject(ctx, f.subject)
	switch {
	case errors.Is(err, jetstream.ErrMsgNotFound):
		others, err := f.store.list(ctx, stream)
		if err != nil {
			return err
		}
		if len(others) == 0 {
			return errForgotten
		}
	case err != nil:
		return err
	case latest.Header.Get(writeHeader) == id:
		f.last = latest.Sequence
		return nil
	case latest.Sequence == f.last:
		return refusal // an earlier try is still on its way
	case latest.Sequence < f.last:
		return errForgotten
	}
	return journal.ErrTaken
}
