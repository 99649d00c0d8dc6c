//go:build !js

package profiler

import (
	"time"
	"unsafe"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
)

var partNames = [core.PartCount]string{
	core.PartStep: "step", core.PartSaving: "saving", core.PartHashing: "hashing",
	core.PartBots: "bots", core.PartDirector: "director", core.PartDraw: "draw",
}

// A probe times one peer. It implements [core.Probe].
type probe struct {
	profile *Profile
	plan    *codec.Plan
	tree    tree
	parts   [core.PartCount]*section
	recent  [rememberedTicks]tickCost // guarded by the profile's lock

	// These are of the part in progress.
	part     core.Part
	outer    unsafe.Pointer // the goroutine's labels before it
	began    time.Duration
	tick     core.Tick
	laps     []time.Duration // when each field was done
	recordAt func(field int)

	// A rollback is told from other work by its going back on the state that ran the newest tick.
	live        core.State
	newest      core.Tick
	rollingBack bool

	// These are guarded by the tree's lock.
	ticks, rerunTicks int
	rollbackTime      time.Duration
}

func newProbe(profile *Profile, plan *codec.Plan) *probe {
	p := &probe{profile: profile, plan: plan}
	for part, name := range partNames {
		p.parts[part] = p.tree.add(nil, name)
	}
	for _, field := range plan.Fields() {
		p.tree.add(p.parts[core.PartSaving], field)
		p.tree.add(p.parts[core.PartHashing], field)
	}
	p.laps = make([]time.Duration, len(plan.Fields()))
	p.recordAt = func(field int) { p.laps[field] = now() }
	return p
}

func (p *probe) BeginStep(s core.State, tick core.Tick) {
	p.tick, p.rollingBack = tick, s == p.live && tick <= p.newest
	if tick > p.newest {
		p.live = s
	}
	p.Begin(core.PartStep)
}

func (p *probe) Begin(part core.Part) {
	if part != core.PartStep && part != core.PartSaving {
		p.rollingBack = false
	}
	p.part, p.outer = part, currentLabels()
	setLabels(p.parts[part].labels)
	p.began = now()
}

func (p *probe) End() {
	took := now() - p.began
	setLabels(p.outer)
	cost := p.account(took)
	if p.part == core.PartStep {
		p.profile.noteTick(p, cost)
	}
}

func (p *probe) account(took time.Duration) tickCost {
	p.tree.mu.Lock()
	defer p.tree.mu.Unlock()
	root := p.parts[p.part]
	if p.part == core.PartSaving || p.part == core.PartHashing {
		last := p.began
		for field, at := range p.laps {
			if at >= last {
				root.children[field].spend(at - last)
				last = at
			}
		}
	}
	root.spend(took)
	if p.rollingBack {
		p.rollbackTime += took
	}
	switch {
	case p.part != core.PartStep:
	case p.tick > p.newest:
		p.newest = p.tick
		p.ticks++
	case p.rollingBack:
		p.rerunTicks++
	}
	cost := tickCost{tick: p.tick, took: took}
	cost.culprit, cost.culpritTook = p.tree.settle(root.calls - 1)
	return cost
}

func (p *probe) Copy(dst, src core.State) {
	p.rollingBack = p.rollingBack || dst == p.live
	p.Begin(core.PartSaving)
	defer p.End()
	p.plan.CopyByField(dst, src, p.recordAt)
}

func (p *probe) Hash(s core.State, fields []uint64) uint64 {
	p.Begin(core.PartHashing)
	defer p.End()
	return p.plan.HashByField(s, fields, p.recordAt)
}
