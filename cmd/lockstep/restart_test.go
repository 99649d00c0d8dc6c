//go:build unix

package main

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/core/journal"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/platform/atomicfile"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/transport/auto"
)

var full = flag.Bool("full", false, "kill the server 100 times")

// A restartedMatch is a server process with a state folder, and two players in the test's own process.
type restartedMatch struct {
	machine
	line, invite, state string
	server              *process
	players             []*core.Peer
	durable             map[int][]byte // the frames that any player has recorded
}

func (m *restartedMatch) await(what string, holds func() bool) {
	m.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(200 * time.Microsecond) {
		for _, p := range m.players {
			p.Update(time.Now())
			if p.Err() != nil || time.Now().After(deadline) {
				m.t.Fatalf("waiting for %s, a player is %v on tick %d: %v\n%s", what, p.Phase(), p.Tick(), p.Err(), m.server.log())
			}
		}
	}
}

func (m *restartedMatch) play(d time.Duration) {
	end := time.Now().Add(d)
	m.await("time to pass", func() bool {
		time.Sleep(4 * time.Millisecond)
		return time.Now().After(end)
	})
}

func (m *restartedMatch) record(r *lockstep.Record) {
	if r.Kind != lockstep.RecordFrame {
		return
	}
	if earlier, seen := m.durable[r.Index]; seen && !bytes.Equal(earlier, r.Frame) {
		m.t.Errorf("two frames %d were durable", r.Index)
	}
	m.durable[r.Index] = bytes.Clone(r.Frame)
}

func (m *restartedMatch) writing(kind string) bool {
	return len(nettest.Must(filepath.Glob(filepath.Join(m.state, kind+"*"+atomicfile.DraftSuffix)))) > 0
}

// checkFolder holds the folder's log against what the players have seen as durable, and returns its last tick.
func (m *restartedMatch) checkFolder() lockstep.Tick {
	// Loading syncs the log, and opening the folder clears its drafts, so both are done to a copy.
	copied := filepath.Join(m.folder, "copy")
	if err := errors.Join(os.RemoveAll(copied), os.CopyFS(copied, os.DirFS(m.state))); err != nil {
		m.t.Fatal(err)
	}
	disk := nettest.Must(journal.OpenFolder(copied))
	defer disk.Close()
	frames := nettest.Must(journal.Load(disk)).Frames
	last := frames[len(frames)-1]
	for _, f := range frames {
		if seen, ok := m.durable[int(f.Index)]; ok && !bytes.Equal(seen, f.Data) {
			m.t.Fatalf("the folder has another frame %d", f.Index)
		}
	}
	for _, p := range m.players {
		if _, beyond := m.durable[int(last.Index)+1]; beyond || p.Stats().DurableTick > lockstep.Tick(last.Tick) {
			m.t.Fatalf("the folder ends with tick %d, and tick %d was durable", last.Tick, p.Stats().DurableTick)
		}
	}
	return lockstep.Tick(last.Tick)
}

// restart returns how long it took until both players had confirmed a new tick.
func (m *restartedMatch) restart(last lockstep.Tick) time.Duration {
	began, epoch := time.Now(), m.players[0].Stats().Epoch
	m.server = m.start("serve " + m.line)
	var serving, stalled time.Duration
	polled := time.Now()
	m.await("play to be back", func() bool {
		stalled, polled = max(stalled, time.Since(polled)), time.Now()
		if serving == 0 && strings.Contains(m.server.log(), "took up the match") {
			serving = time.Since(began)
		}
		return !slices.ContainsFunc(m.players, func(p *core.Peer) bool {
			return p.Stats().Epoch <= epoch || p.ConfirmedTick() <= last || p.Phase() != lockstep.PhasePlaying
		})
	})
	took := time.Since(began)
	if took > 3*time.Second {
		m.t.Logf("a restart took %v; the server was up after %v, and this process once stalled for %v\n%s", took, serving, stalled, m.server.log())
	}
	return took
}

func TestAKilledServerTakesItsMatchUp(t *testing.T) {
	m := &restartedMatch{machine: newMachine(t), durable: map[int][]byte{}}
	kills, agents := 3, "500"
	if *full {
		kills, agents, m.ctx = 100, "2000", t.Context()
	}
	m.state = filepath.Join(m.folder, "state")
	m.line = "horde --players 2 --set prefill=true --set agents=" + agents + " --state-dir " + m.state + " --record " + filepath.Join(m.folder, "match.replay")
	m.server, m.invite = m.serve(m.line)
	m.invite = strings.TrimSpace(strings.TrimPrefix(m.invite, "join "))
	for range 2 {
		dialer, game := auto.Dialer(m.invite), horde.Game.Untyped()
		defer dialer.Close()
		p := nettest.Must(core.Join(game, dialer, lockstep.Options{Record: m.record}))
		defer p.Close()
		p.SetPilot(game.Bot)
		m.players = append(m.players, p)
	}
	m.await("the start", func() bool { return m.players[0].Stats().DurableTick > 0 })

	dice, midWrite := rand.New(rand.NewPCG(1, 2)), 0
	var took []time.Duration
	for kill := range kills {
		m.play(time.Duration(dice.Int64N(int64(2 * time.Second))))
		if kill%3 == 0 {
			// A new server writes a log file and then a keyframe, and dies in the middle of one.
			m.server.kill()
			m.server = m.start("serve " + m.line)
			kind, patience := []string{"keyframe", "log"}[kill%2], time.Now().Add(3*time.Second)
			m.await("a write", func() bool { return m.writing(kind) || time.Now().After(patience) })
		}
		m.server.kill()
		if m.writing("") {
			midWrite++
		}
		m.play(time.Duration(dice.Int64N(int64(time.Second) * int64(1+kill%4))))
		took = append(took, m.restart(m.checkFolder()))
	}
	slices.Sort(took)
	t.Logf("%d kills, %d in the middle of a file; play was back after %v at the median, and %v at most", kills, midWrite, took[kills/2], took[kills-1])

	if err := m.server.command.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	m.await("the server to let go", func() bool { return strings.Contains(m.server.log(), "the match is kept in") })
	if err := m.server.command.Wait(); err != nil {
		t.Fatal(err)
	}
	m.restart(m.checkFolder())
	m.server.await(m.invite)
	m.server.interrupt()
	m.await("the end", func() bool { return m.players[0].Done() && m.players[1].Done() })
	r := m.server.result()
	for _, p := range m.players {
		if stats := p.Stats(); stats.Hash.String() != r.FinalHash || stats.Mismatches != 0 {
			t.Errorf("a player ends with %v after %d mismatches, and the server with %s", stats.Hash, stats.Mismatches, r.FinalHash)
		}
	}
	if left := nettest.Must(filepath.Glob(filepath.Join(m.state, "*-*"))); len(left) > 0 {
		t.Errorf("the match has left %v", left)
	}
	checkJoinedRecordings(t, m.folder, r.FinalHash)
}

func checkJoinedRecordings(t *testing.T, folder, finalHash string) {
	var parts []*replay.File
	for _, path := range nettest.Must(filepath.Glob(filepath.Join(folder, "match*.replay"))) {
		if part, err := replay.Open(path); err == nil { // one that was killed at once may have nothing
			defer part.Close()
			parts = append(parts, part)
		}
	}
	var joined bytes.Buffer
	path := filepath.Join(folder, "joined")
	if err := errors.Join(replay.Join(&joined, parts...), os.WriteFile(path, joined.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	whole := nettest.Must(replay.Open(path))
	defer whole.Close()
	if v := nettest.Must(replay.Verify(t.Context(), horde.Game, whole)); v.Divergence != nil || v.Trusted != 0 || v.Final.Hash().String() != finalHash {
		t.Errorf("%+v", v)
	}
}
