package link

import (
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// An uplink sends first come, first served, from a queue that never overflows.
type uplink struct {
	bytesPerSecond int
	rtt, update    time.Duration

	// After slowAt, the round trip is slowRTT.
	slowAt, slowRTT time.Duration
}

// upload sends bytes through a throttle. It returns how long that took, and the longest
// that an input would have queued.
func (u uplink) upload(bytes uint64) (took, worst time.Duration) {
	type arrival struct {
		at    time.Duration
		bytes uint64
	}
	var t throttle
	var arrivals []arrival
	var now, freeAt time.Duration
	for sent := uint64(0); t.taken < bytes; now += u.update {
		var taken uint64
		for ; len(arrivals) > 0 && arrivals[0].at <= now; arrivals = arrivals[1:] {
			taken = arrivals[0].bytes
		}
		t.read(protocol.Receipt{Bytes: taken, Unread: u.update}, now, u.update)
		worst = max(worst, freeAt-now)
		rtt := u.rtt
		if u.slowAt != 0 && now > u.slowAt {
			rtt = u.slowRTT
		}
		for room := uint64(t.allowance()); room >= 512 && sent < bytes; {
			size := min(room, 8<<10, max(room/8, 1024), bytes-sent)
			sent, room = sent+size, room-size
			freeAt = max(freeAt, now) + time.Duration(size)*time.Second/time.Duration(u.bytesPerSecond)
			arrivals = append(arrivals, arrival{(freeAt + rtt/2 + u.update).Truncate(u.update) + rtt/2, sent})
		}
		t.note(now, sent)
	}
	return now, worst
}

func TestAThrottleFillsTheUplinkAndNotItsQueue(t *testing.T) {
	const ms = time.Millisecond
	for _, rate := range []int{64_000, 125_000, 1_250_000, 12_500_000} {
		for _, rtt := range []time.Duration{0, 30 * ms, 100 * ms, 250 * ms} {
			for _, update := range []time.Duration{4 * ms, 16 * ms, 33 * ms} {
				took, worst := uplink{bytesPerSecond: rate, rtt: rtt, update: update}.upload(uint64(20 * rate))
				if took > 30*time.Second || worst > max(130*ms, 50*ms+rtt/3+2*update) {
					t.Errorf("%d B/s, %v, updates every %v: 20 s of data took %v, and inputs queued for %v", rate, rtt, update, took, worst)
				}
			}
		}
	}
}

func TestAThrottleRecoversWhenTheRouteGetsLonger(t *testing.T) {
	u := uplink{bytesPerSecond: 125_000, rtt: 30 * time.Millisecond, update: 16 * time.Millisecond, slowAt: 2 * time.Second, slowRTT: 300 * time.Millisecond}
	if took, _ := u.upload(20 * 125_000); took > 30*time.Second {
		t.Errorf("20 s of data took %v", took)
	}
}
