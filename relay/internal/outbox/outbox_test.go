package outbox

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

var errDown = errors.New("it is down")

// A world is a store, a backend and some nodes, in virtual time.
type world struct {
	*testing.T
	memory                          directory.MemoryStore
	storeDown, backendDown, running atomic.Bool
	dead                            sync.Map

	mu    sync.Mutex
	heard []string
}

func inWorld(t *testing.T, story func(*world)) {
	synctest.Test(t, func(t *testing.T) { story(&world{T: t}) })
}

// A flakyStore takes no writes while the world's store is down.
type flakyStore struct {
	*directory.MemoryStore
	down *atomic.Bool
}

func (s flakyStore) Create(ctx context.Context, key string, value []byte) error {
	if s.down.Load() {
		return errDown
	}
	return s.MemoryStore.Create(ctx, key, value)
}

func (s flakyStore) Set(ctx context.Context, key string, value []byte) error {
	if s.down.Load() {
		return errDown
	}
	return s.MemoryStore.Set(ctx, key, value)
}

func (w *world) node(name string) *Outbox {
	o := New(Config{
		Store: flakyStore{&w.memory, &w.storeDown}, Node: name, Shared: true, Limit: 10, Log: slog.New(slog.DiscardHandler),
		Count: func(string) {}, Neighbours: func() string { return "" }, Running: func(_, _ string) bool { return w.running.Load() },
		Health: func(node string) directory.Health {
			if _, dead := w.dead.Load(node); dead {
				return directory.Dead
			}
			return directory.Alive
		},
		Deliver: func(_ context.Context, body []byte) error {
			if w.backendDown.Load() {
				return errDown
			}
			w.mu.Lock()
			defer w.mu.Unlock()
			w.heard = append(w.heard, string(body))
			return nil
		},
	})
	w.Cleanup(o.Close)
	return o
}

func (w *world) kill(o *Outbox) {
	synctest.Wait()
	o.stop()
	o.workers.Wait()
	w.dead.Store(o.Node, true)
}

// hears waits for some minutes, and checks all that the backend has heard so far.
func (w *world) hears(want ...string) {
	w.Helper()
	time.Sleep(5 * time.Minute)
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Equal(w.heard, want) {
		w.Errorf("the backend heard %q, not %q", w.heard, want)
	}
}

func (w *world) queueIsEmpty() {
	w.Helper()
	if keys, _ := w.memory.Keys(w.Context(), queued); len(keys) > 0 {
		w.Errorf("the store still has %q", keys)
	}
}

func end(body string) Message {
	return Message{ID: "end", Match: "m", Body: []byte(body), Made: time.Now(), Last: true, Kept: true}
}

func lost() Message {
	m := end("lost")
	m.Last, m.Fallback = false, time.Minute
	return m
}

func TestOneOfTheSurvivorsDeliversWhatADeadNodeHeld(t *testing.T) {
	inWorld(t, func(w *world) {
		a := w.node("a")
		w.node("b")
		w.node("c")
		w.backendDown.Store(true)
		a.Reserve(lost())
		a.Post(end("won"), nil)
		w.kill(a)
		w.hears()
		w.backendDown.Store(false)
		w.hears("won")
		w.queueIsEmpty()
	})
}

func TestNodesThatEndOneMatchTellTheSameEnd(t *testing.T) {
	inWorld(t, func(w *world) {
		a, b := w.node("a"), w.node("b")
		a.Post(end("won"), make(chan struct{}))
		synctest.Wait()
		w.storeDown.Store(true)
		second := end("called off")
		second.Resumed = true
		b.Post(second, nil)
		w.hears()
		w.storeDown.Store(false)
		w.hears("won")
		b.Post(end("again"), nil)
		w.hears("won")
	})
}

func TestAFallbackIsSentOnlyOnceNoNodeRunsTheMatch(t *testing.T) {
	inWorld(t, func(w *world) {
		a := w.node("a")
		w.node("b")
		a.Reserve(lost())
		w.hears()
		w.running.Store(true)
		w.kill(a)
		w.hears()
		w.running.Store(false)
		w.hears("lost")
		w.queueIsEmpty()
	})
}

func TestAStoreThatIsDownKeepsNothingFromTheBackend(t *testing.T) {
	inWorld(t, func(w *world) {
		a, recorded := w.node("a"), make(chan struct{})
		w.storeDown.Store(true)
		a.Post(Message{ID: "started", Match: "m", Body: []byte("started"), Made: time.Now()}, nil)
		last := a.Post(end("won"), recorded)
		w.hears("started")
		if last.Safe() {
			w.Error("an event that is neither stored nor delivered counts as safe")
		}
		close(recorded)
		w.hears("started", "won")
		w.storeDown.Store(false)
		w.hears("started", "won")
		if over, err := w.node("b").Over(w.Context(), "m"); !over || err != nil {
			w.Errorf("whether the match is over: %t, %v", over, err)
		}
	})
}

func TestRelaysThatShareADiskKnowWhichOfThemLive(t *testing.T) {
	dir := t.TempDir()
	a, errA := OpenDisk(dir, "a")
	b, errB := OpenDisk(dir, "b")
	if err := errors.Join(errA, errB, a.Create(t.Context(), "queued.a.1", nil)); err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	if b.Health("a") != directory.Alive || !errors.Is(b.Create(t.Context(), "queued.a.1", nil), directory.ErrConflict) {
		t.Error("b does not see a, or its key")
	}
	if a.Close() != nil || b.Health("a") != directory.Dead {
		t.Error("b does not see that a has gone")
	}
}
