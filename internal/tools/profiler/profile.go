//go:build !js

package profiler

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
)

const (
	// A tick is judged this long after it first ran, when no rollback can change it any more.
	settleTicks     = 96
	rememberedTicks = 2 * settleTicks

	slowestTicks = 5
)

// A Profile is the times of one peer. Others in the process that run the same ticks can serve as
// witnesses: a tick counts as slow only if it was slow for all, so a pause by the operating system
// or the garbage collector is not blamed on the game.
type Profile struct {
	plan    *codec.Plan
	subject *probe

	mu      sync.Mutex
	probes  []*probe
	newest  core.Tick
	judged  core.Tick
	slowest []tickCost
}

// A tickCost is the latest run of a tick by one probe.
type tickCost struct {
	tick              core.Tick
	took, culpritTook time.Duration
	culprit           *section
}

// New starts a profile of a game. Sections are timed until it is closed.
func New(game *core.Game) (*Profile, error) {
	plan, err := codec.Of(game.State)
	if err != nil {
		return nil, err
	}
	p := &Profile{plan: plan}
	p.subject = p.addProbe()
	addUsers(1)
	return p, nil
}

// After leaves the ticks up to one out of the slowest, as they cannot be repeated.
func (p *Profile) After(tick core.Tick) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.judged, p.newest = tick, tick
}

// Subject returns the probe for the peer that the report is about.
func (p *Profile) Subject() core.Probe { return p.subject }

// Witness returns a new probe for another peer.
func (p *Profile) Witness() core.Probe { return p.addProbe() }

func (p *Profile) addProbe() *probe {
	p.mu.Lock()
	defer p.mu.Unlock()
	added := newProbe(p, p.plan)
	p.probes = append(p.probes, added)
	return added
}

// Close ends the timing, and judges the last ticks. Call it once.
func (p *Profile) Close() {
	addUsers(-1)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.judgeUpTo(p.newest)
	for _, each := range p.probes {
		each.tree.close()
	}
}

func (p *Profile) noteTick(from *probe, cost tickCost) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if cost.tick > p.newest {
		p.judgeUpTo(min(p.newest, cost.tick-min(cost.tick, settleTicks)))
		p.newest = cost.tick
	}
	if cost.tick > p.judged {
		from.recent[cost.tick%rememberedTicks] = cost
	}
}

func (p *Profile) judgeUpTo(last core.Tick) {
	p.judged = max(p.judged, p.newest-min(p.newest, rememberedTicks))
	for ; p.judged < last; p.judged++ {
		tick := p.judged + 1
		var least tickCost
		for _, each := range p.probes {
			cost := each.recent[tick%rememberedTicks]
			if cost.tick == tick && (least.tick == 0 || cost.took < least.took) {
				least = cost
			}
		}
		place, _ := slices.BinarySearchFunc(p.slowest, least, func(a, b tickCost) int { return cmp.Compare(b.took, a.took) })
		if least.tick != 0 && place < slowestTicks {
			p.slowest = slices.Insert(p.slowest, place, least)
			p.slowest = p.slowest[:min(len(p.slowest), slowestTicks)]
		}
	}
}
