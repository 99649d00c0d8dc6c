package scenarios

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/transport/lag"
)

func TestMatchIsJoinedAndPlayedOverASlowLink(t *testing.T) {
	for name, link := range map[string]lag.Conditions{
		"far":            {RTT: 1600 * ms},
		"far and lossy":  {RTT: 1600 * ms, Jitter: 200 * ms, Loss: 0.05},
		"far and narrow": {RTT: 600 * ms, BytesPerSecond: 3000},
	} {
		for _, tickRate := range []int{30, 60} {
			t.Run(fmt.Sprintf("%s at %d Hz", name, tickRate), func(t *testing.T) {
				everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
					game, s := tally.Game, scenario(mode, topology, 2, 4)
					game.TickRate, s.Link = tickRate, link
					v := stage(t, game, s)
					v.SetPilot(nil)
					v.await("the first tick", 25*time.Second, func() bool { return v.Tick() > 0 })
					v.finish()
				})
			})
		}
	}
}

func TestPeerOnAHopelessLinkPlaysOrIsToldWhyNot(t *testing.T) {
	for _, link := range []lag.Conditions{
		{RTT: 2400 * ms}, {RTT: 4 * time.Second}, {RTT: 5500 * ms}, {RTT: 8 * time.Second},
		{RTT: 600 * ms, BytesPerSecond: 1500}, {RTT: 100 * ms, BytesPerSecond: 1000}, {RTT: 100 * ms, BytesPerSecond: 600},
	} {
		t.Run(fmt.Sprintf("%v and %d bytes a second", link.RTT, link.BytesPerSecond), func(t *testing.T) {
			everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
				s := scenario(mode, topology, 2, 4)
				s.Link = link
				v := stage(t, tally.Game, s)
				v.SetPilot(nil)
				var err error
				// Joining, then 40 s of holding up the start, then a rejoin window of 60 s.
				settled := v.Await(2*time.Minute, func() bool {
					for _, id := range []string{"0", "1"} {
						if peer := v.Peer(id); peer != nil && peer.Err() != nil {
							err = peer.Err()
						}
					}
					return err != nil || v.Tick() > 0
				})
				if !settled {
					t.Fatalf("the match is still gathering:\n%v", v.Finish())
				}
				if err != nil && !strings.Contains(err.Error(), "too slow") && !strings.Contains(err.Error(), "no answer") {
					t.Errorf("the peer was told %q", err)
				}
			})
		})
	}
}

// Repeats and keepalives must leave room for the stream, which brings the result.
func TestNarrowLinkDrainsAndTheMatchEnds(t *testing.T) {
	everywhere(t, func(t *testing.T, mode lockstep.Mode, topology lockstep.Topology) {
		game, s := tally.Game, scenario(mode, topology, 2, 2)
		game.TickRate, s.Options.Predict, s.Options.Delay = 60, 8, 2
		s.Link = lag.Conditions{RTT: 600 * ms, BytesPerSecond: 3000}
		v := stage(t, game, s)
		v.SetPilot(nil)
		v.await("the last tick", time.Minute, func() bool { return v.Tick() >= 60 })
		v.await("both peers to be done", 15*time.Second, func() bool { return v.Peer("0").Done() && v.Peer("1").Done() })
		v.finish()
	})
}
