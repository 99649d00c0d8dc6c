package player

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/view"
)

// A fakePage counts what it is sent.
type fakePage struct {
	messages           chan []byte
	pictures, statuses int
}

func (p *fakePage) Messages() <-chan []byte { return p.messages }
func (p *fakePage) SendText([]byte)         { p.statuses++ }
func (p *fakePage) SendPicture([]byte)      { p.pictures++ }

type counts struct{ HeldTicks, Shots int }

type trigger struct{ Held bool }

type shot struct{}

var clicker = lockstep.Game[counts, trigger]{
	Name: "clicker", Version: "1", TickRate: 10,
	New: func(lockstep.Setup) (*counts, error) { return new(counts), nil },
	Step: func(c *counts, f *lockstep.Frame[trigger]) {
		if f.Inputs[0].Held {
			c.HeldTicks++
		}
	},
	Commands: []lockstep.Command[counts, trigger]{
		lockstep.PlayerCommand("shot", func(c *counts, _ *lockstep.Frame[trigger], _ lockstep.Seat, _ shot) error {
			c.Shots++
			return nil
		}),
	},
	Controls: func(p *lockstep.Pilot[counts, trigger], d *view.Device) {
		p.Input.Held = d.Down("Space")
		if d.Pressed("Space") {
			_ = p.Send(shot{})
		}
	},
}

type rig struct {
	*Screen
	page *fakePage
	now  time.Time
}

func newRig(t testing.TB) *rig {
	peer, err := core.Host(clicker.Untyped(), nil, lockstep.Options{Virtual: true})
	if err != nil {
		t.Fatal(err)
	}
	page := &fakePage{messages: make(chan []byte, 8)}
	r := &rig{Screen: NewScreen(peer.Game(), peer, page), page: page, now: time.Unix(1000, 0)}
	r.run(time.Second)
	return r
}

func (r *rig) run(d time.Duration) {
	for end := r.now.Add(d); r.now.Before(end); r.now = r.now.Add(10 * time.Millisecond) {
		r.Before()
		r.peer.Update(r.now)
		for event := range r.peer.Events() {
			r.Event(event)
		}
		r.After(r.now)
	}
}

func TestEveryTapBetweenTwoTicksReachesTheGameOnce(t *testing.T) {
	r := newRig(t)
	const taps = 10
	for range taps { // 410 ms apart, so they land at every phase of a tick
		r.page.messages <- []byte(`{"Device": {"Keys": [{"Key": "Space", "Down": true}, {"Key": "Space"}]}}`)
		r.run(410 * time.Millisecond)
	}
	r.run(time.Second)
	if got := *r.peer.State().(*counts); got != (counts{taps, taps}) {
		t.Errorf("%d taps gave %+v", taps, got)
	}
}

func TestADoubleTapInOneReportReachesTheGameTwice(t *testing.T) {
	r := newRig(t)
	const tap = `{"Key": "Space", "Down": true}, {"Key": "Space"}`
	r.page.messages <- []byte(`{"Device": {"Keys": [` + tap + `, ` + tap + `]}}`)
	r.run(time.Second)
	if got := *r.peer.State().(*counts); got != (counts{2, 2}) {
		t.Errorf("two taps gave %+v", got)
	}
}

func TestAPageThatDrawsNothingIsSentNothingAndHoldsUpNoTick(t *testing.T) {
	r := newRig(t)
	r.run(patience)
	statuses, tick := r.page.statuses, r.peer.Tick()
	r.run(30 * time.Second)
	if r.page.pictures != maxUnshown || r.page.statuses != statuses || r.peer.Tick() != tick+300 {
		t.Errorf("%+v after %d statuses, and %d ticks in 30 s", r.page, statuses, r.peer.Tick()-tick)
	}
	r.page.messages <- []byte(`{"Shown": {}}`)
	r.run(50 * time.Millisecond)
	if r.page.pictures != maxUnshown+1 || r.page.statuses == statuses {
		t.Errorf("%+v once the page draws again", r.page)
	}
}

func TestOnlyADemoLetsThePageCorruptTheState(t *testing.T) {
	r := newRig(t)
	r.page.messages <- []byte(`{"Action": "corrupt"}`)
	r.run(time.Second)
	if *r.peer.State().(*counts) != (counts{}) {
		t.Errorf("the state is %+v", r.peer.State().(*counts))
	}
}

func TestALobbyOffersNoSettingThatNamesAFile(t *testing.T) {
	offered := offeredSettings([]lockstep.Setting{lockstep.FileSetting("map", "the level"), lockstep.BoolSetting("fog", true, "")})
	if len(offered) != 1 || offered[0].Name != "fog" {
		t.Errorf("offered %+v", offered)
	}
}

func FuzzNoMessageStopsThePeer(f *testing.F) {
	f.Add(`{"Device": {"Clicks": [{"Button": "MouseLeft"}], "Stick": {"X": 1e308}}, "Shown": {"Reach": {"X": -1}}}`)
	f.Add(`{"Conditions": {"RTTMs": 1}, "Action": "cut", "Lobby": {"Do": "start"}}`)
	f.Add(`{"Device": [`)
	f.Fuzz(func(t *testing.T, text string) {
		r := newRig(t)
		r.page.messages <- []byte(text)
		r.run(200 * time.Millisecond)
		if r.peer.Done() {
			t.Errorf("the peer stopped: %v", r.peer.Err())
		}
	})
}
