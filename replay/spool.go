package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"
)

const (
	stallAfter    = time.Second
	retryEvery    = 250 * time.Millisecond
	closePatience = 5 * time.Second

	// pieceBytes is the most that one write takes, so that a slow disk is not taken for a stalled one.
	pieceBytes = 256 << 10
)

var errStalled = errors.New("the disk has stalled")

// A Notice is news of a recording's file.
type Notice struct {
	// Text is a sentence for a log.
	Text string

	// Err is set if the news is of trouble. It is nil when that has passed, or an earlier file has moved.
	Err error
}

func logNotice(n Notice) {
	if n.Err != nil {
		slog.Error(n.Text)
	} else {
		slog.Info(n.Text)
	}
}

// A spool holds a file's bytes in memory until the disk takes them. A write that fails is tried
// again from the byte that it reached, so the file is always the start of a whole one.
type spool struct {
	w     io.Writer
	owned io.Closer // w, if it is ours
	wake  chan struct{}
	done  chan struct{}

	mu       sync.Mutex
	queue    [][]byte
	waiting  int // bytes in queue
	writes   int // that have taken any bytes
	trouble  error
	listener func(Notice)

	started, closing, abandoned bool

	notifying sync.Mutex
}

// newSpool returns one that writes nothing before start.
func newSpool(w io.Writer, owned io.Closer) *spool {
	s := &spool{w: w, owned: owned, wake: make(chan struct{}, 1), done: make(chan struct{}), listener: logNotice}
	go s.run()
	return s
}

// change makes a change under the lock, and wakes the writing goroutine.
func (s *spool) change(apply func()) {
	s.mu.Lock()
	apply()
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *spool) start() { s.change(func() { s.started = true }) }

// add takes ownership of data.
func (s *spool) add(data []byte) {
	s.change(func() { s.queue, s.waiting = append(s.queue, data), s.waiting+len(data) })
}

func (s *spool) backlog() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.waiting
}

func (s *spool) notify(n Notice) {
	s.notifying.Lock()
	defer s.notifying.Unlock()
	s.mu.Lock()
	listener, abandoned := s.listener, s.abandoned
	s.mu.Unlock()
	if !abandoned {
		listener(n)
	}
}

func (s *spool) run() {
	defer close(s.done)
	for piece := s.next(); piece != nil; piece = s.next() {
		n, err := s.write(piece)
		s.wrote(n)
		s.setTrouble(err)
		if err != nil {
			time.Sleep(retryEvery)
		}
	}
	if s.owned != nil {
		err := s.owned.Close()
		s.change(func() { s.trouble = cmp.Or(s.trouble, err) })
	}
}

// next waits for bytes to write, and returns nil when there will be no more.
func (s *spool) next() []byte {
	for {
		s.mu.Lock()
		// A file of our own is finished even after close has given up on it, if the disk comes back.
		stopped := s.abandoned && (s.owned == nil || s.trouble != nil)
		var piece []byte
		if s.started && len(s.queue) > 0 && !stopped {
			piece = s.queue[0][:min(len(s.queue[0]), pieceBytes)]
		}
		closing := s.closing
		s.mu.Unlock()
		if piece != nil || closing {
			return piece
		}
		<-s.wake
	}
}

func (s *spool) write(piece []byte) (int, error) {
	reported := make(chan struct{})
	watch := time.AfterFunc(stallAfter, func() {
		s.setTrouble(errStalled)
		close(reported)
	})
	n, err := s.w.Write(piece)
	if !watch.Stop() {
		<-reported
	}
	if n < len(piece) && err == nil {
		err = io.ErrShortWrite
	}
	return n, err
}

func (s *spool) wrote(n int) {
	if n <= 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writes, s.waiting = s.writes+1, s.waiting-n
	s.queue[0] = s.queue[0][n:]
	if len(s.queue[0]) == 0 {
		s.queue[0], s.queue = nil, s.queue[1:]
	}
}

// setTrouble reports the start and the end of each spell of trouble.
func (s *spool) setTrouble(err error) {
	s.mu.Lock()
	before := s.trouble
	s.trouble = err
	s.mu.Unlock()
	switch {
	case before == nil && err != nil:
		s.notify(Notice{Text: fmt.Sprintf("the recording can't be written, and waits in memory: %v", err), Err: err})
	case before != nil && err == nil:
		s.notify(Notice{Text: "the recording is being written again"})
	}
}

// close waits for the rest to be written, for as long as the disk goes on taking it.
func (s *spool) close() error {
	var writes int
	s.change(func() { s.closing, writes = true, s.writes })
	for {
		select {
		case <-s.done:
			return s.trouble
		case <-time.After(closePatience):
		}
		var err error
		s.change(func() {
			if s.writes == writes {
				s.abandoned = true
				err = fmt.Errorf("the last %d bytes of the recording were not written: %w", s.waiting, cmp.Or(s.trouble, errStalled))
			}
			writes = s.writes
		})
		if err != nil {
			return err
		}
	}
}
