//go:build !js

package commands

import (
	"time"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/profiler"
	"github.com/lockstep/lockstep/internal/tools/web/page"
)

const panelProfileInterval = 500 * time.Millisecond

// The page's actions on the profiler.
const (
	actionStartProfile = "start-profile"
	actionStopProfile  = "stop-profile"
)

// A panelProfile is the profiler in one page's panel. It is used under its pageAccess's lock.
type panelProfile struct {
	env    *Env
	access *pageAccess
	link   page.Link

	wanted  bool
	profile *profiler.Profile // nil while it is off
	file    string            // holds the ticks that were profiled
	due     bool
	sentAt  time.Time
	view    profileView
}

// A profileView is what the page is sent. Its twin is in develop/profile.js.
type profileView struct {
	Running bool
	Problem string
	Report  *profiler.Report
}

func (p *panelProfile) act(action string) {
	switch action {
	case actionStartProfile:
		p.wanted = true
	case actionStopProfile:
		p.stop()
	}
}

func (p *panelProfile) after(now time.Time) {
	if p.wanted && p.profile == nil && p.access.session.peer.ConfirmedTick() > 0 {
		p.view, p.due = profileView{}, true
		if err := p.start(); err != nil {
			p.wanted, p.view.Problem = false, err.Error()
		}
	}
	// A page that has stopped taking pictures would not take these either, and they would fill its socket.
	periodic := p.profile != nil && now.Sub(p.sentAt) >= panelProfileInterval && p.access.screen.KeepsUp(now)
	if periodic {
		p.report()
	}
	if periodic || p.due {
		p.view.Running, p.due, p.sentAt = p.profile != nil, false, now
		page.Send(p.link, struct{ Profile profileView }{p.view})
	}
}

func (p *panelProfile) start() (err error) {
	s := p.access.session
	profile, err := profiler.New(s.game)
	if err != nil {
		return err
	}
	p.file, err = s.tap.Start(s.peer)
	if err != nil {
		profile.Close()
		return err
	}
	p.profile = profile
	profile.After(s.peer.ConfirmedTick())
	p.access.probe.Store(new(profile.Subject()))
	for _, other := range p.access.others {
		other.witness.Store(new(profile.Witness()))
	}
	return nil
}

func (p *panelProfile) report() {
	p.view.Report = p.profile.Report("", p.env.repeatIn(p.file))
}

func (p *panelProfile) stop() {
	p.wanted = false
	if p.profile == nil {
		return
	}
	p.report()
	p.profile.Close()
	p.profile, p.due = nil, true
	p.access.probe.Store(nil)
	for _, other := range p.access.others {
		other.witness.Store(nil)
	}
	finish := p.access.session.tap.Stop()
	p.env.background.Go(func() {
		if err := finish(); err != nil {
			p.env.logf("the profiled ticks were not all recorded in %s: %v", p.file, err)
		}
	})
}

// currentProbe returns what is to time the session: its own page's profile before another's.
func (b *pageAccess) currentProbe() core.Probe {
	if probe := b.probe.Load(); probe != nil {
		return *probe
	}
	if probe := b.witness.Load(); probe != nil {
		return *probe
	}
	return nil
}
