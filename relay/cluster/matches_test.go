package cluster

import (
	"bytes"
	"errors"
	"testing"

	"github.com/lockstep/lockstep/internal/core/journal"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/relay/internal/directory"
)

func TestOnlyTheLastNodeToOpenAFileCanAddToIt(t *testing.T) {
	nats := natstest.Start(t)
	shared := nettest.Must(Connect(t.Context(), nats.URL(), Options{}))
	defer shared.Close()
	keeper := directory.Of(shared).(directory.MatchKeeper)
	first, second, large := keeper.MatchStore("a"), keeper.MatchStore("a"), bytes.Repeat([]byte("0123456789"), 300_000)
	if names, err := first.List(); len(names) != 0 || err != nil {
		t.Fatal(names, err)
	}
	if err := errors.Join(first.Create("setup-1", large), first.Create("log-1", []byte("a")), first.Create("log-2", []byte("a"))); err != nil {
		t.Fatal(err)
	}
	old := nettest.Must(first.Open("log-1"))
	nettest.Must(old.Write([]byte("b")))
	nettest.Must(nettest.Must(second.Open("log-1")).Write([]byte("c")))
	nettest.Must(second.Open("log-2"))
	_, lateWrite := old.Write([]byte("x"))
	_, lateOpen := nettest.Must(first.Open("log-2")).Write([]byte("x"))
	for i, err := range []error{lateWrite, lateOpen, second.Create("log-1", nil)} {
		if !errors.Is(err, journal.ErrTaken) {
			t.Errorf("case %d: %v", i, err)
		}
	}
	if log := nettest.Must(second.Read("log-1")); string(log) != "abc" || !bytes.Equal(nettest.Must(second.Read("setup-1")), large) {
		t.Errorf("the log is %q, or the setup differs", log)
	}
	if err := second.Remove("log-1"); err != nil || len(nettest.Must(first.List())) != 2 || len(nettest.Must(keeper.MatchStore("b").List())) != 0 {
		t.Errorf("%v, %v", nettest.Must(first.List()), err)
	}
	if _, err := old.Write(nil); !errors.Is(err, journal.ErrTaken) {
		t.Errorf("a file that its next owner removed: %v", err)
	}
	nats.Stop()
	if _, err := first.List(); !errors.Is(err, directory.ErrUnavailable) {
		t.Error(err)
	}
}
