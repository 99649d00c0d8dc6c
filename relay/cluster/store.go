package cluster

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

// A streamStore keeps each value as the one message of a subject. It is a stream of its own and
// not a bucket, since a bucket keeps a marker for each key that was deleted.
type streamStore struct {
	session func() *session
	name    string

	mu     sync.Mutex
	opened jetstream.Stream
	on     *session
}

func (d *natsDirectory) Store() directory.Store {
	return &streamStore{session: d.session.Load, name: d.options.Name}
}

func (s *streamStore) subject(key string) string { return s.name + ".events." + key }

// call opens the stream at its first use, and again after a failure, in case NATS has lost it.
func (s *streamStore) call(ctx context.Context, use func(jetstream.JetStream, jetstream.Stream) error) error {
	on := s.session()
	if err := on.err(); err != nil {
		return err
	}
	s.mu.Lock()
	stream := s.opened
	if s.on != on {
		stream = nil
	}
	s.mu.Unlock()
	var err error
	if stream == nil {
		stream, err = s.open(ctx, on)
	}
	if err == nil {
		err = use(on.streams, stream)
	}
	if err != nil && !errors.Is(err, directory.ErrConflict) {
		stream = nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.opened, s.on = stream, on
	return err
}

func (s *streamStore) open(ctx context.Context, on *session) (jetstream.Stream, error) {
	config := jetstream.StreamConfig{
		Name: s.name + "-events", Subjects: []string{s.subject(">")}, Replicas: on.bucket.Replicas,
		MaxMsgsPerSubject: 1, MaxAge: directory.StoreLife, Discard: jetstream.DiscardNew,
	}
	stream, err := on.streams.Stream(ctx, config.Name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	stream, err = on.streams.CreateStream(ctx, config)
	for config.MaxBytes = largestBucketBytes; config.MaxBytes >= smallestBucketBytes && wantsAnotherSize(err); config.MaxBytes /= 2 {
		stream, err = on.streams.CreateStream(ctx, config)
	}
	return stream, err
}

func (s *streamStore) Create(ctx context.Context, key string, value []byte) error {
	return s.call(ctx, func(streams jetstream.JetStream, _ jetstream.Stream) error {
		_, err := streams.Publish(ctx, s.subject(key), value, jetstream.WithExpectLastSequencePerSubject(0))
		if isAny(err, jetstream.ErrKeyExists, jetstream.ErrKeyRevisionMismatch) {
			return directory.ErrConflict
		}
		return err
	})
}

func (s *streamStore) Set(ctx context.Context, key string, value []byte) error {
	return s.call(ctx, func(streams jetstream.JetStream, _ jetstream.Stream) error {
		_, err := streams.Publish(ctx, s.subject(key), value)
		return err
	})
}

func (s *streamStore) Get(ctx context.Context, key string) (value []byte, found bool, err error) {
	err = s.call(ctx, func(_ jetstream.JetStream, stream jetstream.Stream) error {
		message, err := stream.GetLastMsgForSubject(ctx, s.subject(key))
		if err == nil {
			value, found = message.Data, true
		} else if !errors.Is(err, jetstream.ErrMsgNotFound) {
			return err
		}
		return nil
	})
	return value, found, err
}

func (s *streamStore) Remove(ctx context.Context, key string) error {
	return s.call(ctx, func(_ jetstream.JetStream, stream jetstream.Stream) error {
		message, err := stream.GetLastMsgForSubject(ctx, s.subject(key))
		if err == nil {
			err = stream.DeleteMsg(ctx, message.Sequence)
		}
		if errors.Is(err, jetstream.ErrMsgDeleteUnsuccessful) {
			// Another node may have been first. If not, the message is still there.
			if _, again := stream.GetMsg(ctx, message.Sequence); again != nil {
				err = again
			}
		}
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return directory.ErrConflict
		}
		return err
	})
}

func (s *streamStore) Keys(ctx context.Context, first string) (keys []string, err error) {
	err = s.call(ctx, func(streams jetstream.JetStream, _ jetstream.Stream) error {
		// Info writes to its stream, which other goroutines use.
		own, err := streams.Stream(ctx, s.name+"-events")
		if err != nil {
			return err
		}
		info, err := own.Info(ctx, jetstream.WithSubjectFilter(s.subject(first+".>")))
		if err != nil {
			return err
		}
		for subject := range info.State.Subjects {
			keys = append(keys, strings.TrimPrefix(subject, s.subject("")))
		}
		return nil
	})
	return keys, err
}
