package harness

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/report"
)

// A launcher starts processes, and has each pass its records to the offline log.
type launcher struct {
	world    *world
	log      *offlineLog
	findings *findings

	pilot func(*core.Pilot)
	steps report.Histogram // the real times of the first process's steps
}

// optionsFor returns what p's next life starts with, and opens its listener.
func (l *launcher) optionsFor(p *process) lockstep.Options {
	options := l.world.scenario.Options
	options.Match = l.world.rules
	options.Name, options.Virtual, options.RecordDetail = "peer "+p.id, true, l.world.scenario.Audit
	options.Record, options.KeyframeTicks, options.StateDir = nil, 0, ""
	options.Seats, options.Spectate = []lockstep.Seat{p.seat}, p.seat == lockstep.NoSeat
	if options.Spectate {
		options.Seats = nil
	}
	options.Wake = func() { l.world.wake(p) }
	if p == l.world.processes[0] {
		options.Measure = l.steps.Add
	}
	if p.token != "" && !options.Spectate {
		// A returning player has only its old invite, and what its last life kept.
		if hosts := p.peer.Hosts(); len(hosts) > 0 {
			p.hosts = hosts
		}
	} else {
		// A newcomer is invited by the present host, who may be about to go.
		host := l.world.host()
		p.token, p.invite = fmt.Sprintf("%016x%016x", l.world.dice.Next(), l.world.dice.Next()), host.address
		if host.peer != nil && l.world.began != never {
			p.hosts = host.peer.Hosts()
			if !host.admitted {
				p.hosts = host.hosts // it has restarted, and knows only what it kept
			}
		}
	}
	options.Token, options.Hosts, options.Dialer = p.token, p.hosts, p.host.Dialer(p.invite)
	options.Create = l.world.rules.Topology == lockstep.TopologyRelay && !options.Spectate && l.world.began == never
	if l.world.find(standbyID) != nil {
		options.Dialer, options.Hosts = p.host.Dialer(relayID), []string{standbyID}
	}
	if p.id == serverID && !p.creates {
		options.Listener = p.host.ListenAgain()
	} else if p.creates || p.isRelay() || l.world.playerHosted() && !options.Spectate {
		options.Listener = p.host.Listen()
		p.address = options.Listener.Address()
	}
	if l.world.scenario.Configure != nil {
		l.world.scenario.Configure(p.id, &options)
		options = options.WithDefaults(l.world.game.Defaults)
	}
	return options
}

func (l *launcher) start(p *process) (err error) {
	options, creates := l.optionsFor(p), p.creates
	p.creates = false
	if p.peer != nil {
		p.past.Add(p.peer.ConfirmedTick(), p.peer.Stats())
		l.findings.retire(p, l.world.now())
	}
	own := options.Record
	options.Record = func(r *lockstep.Record) {
		l.log.record(p, r)
		if own != nil {
			own(r)
		}
	}

	// Starting a little apart keeps the peers' updates out of phase, as real ones are.
	now := l.world.now()
	p.life = life{
		options: options, unpausedAt: -never, authorityAt: -never, quarantinedAt: -never, sampledAt: now,
		started: now, clock: now, updated: now, due: now + time.Duration(l.world.dice.Below(int64(10*time.Millisecond))),
	}
	switch {
	case p.isRelay():
		p.relay = l.newRelay(p, options)
		p.node, p.running = p.relay, true
		return nil
	case p.id == serverID && l.world.disk != nil:
		p.peer, err = core.ServeKeeping(l.world.game, options.Listener, options, l.world.disk.keeping(l.findings.fail))
	case p.id == serverID:
		p.peer, err = core.Serve(l.world.game, options.Listener, options)
	case creates:
		p.peer, err = core.Host(l.world.game, options.Listener, options)
	default:
		p.peer, err = core.Join(l.world.game, options.Dialer, options)
	}
	if err != nil {
		return err
	}
	if probe := l.world.scenario.Probe; probe != nil {
		core.SetProbe(p.peer, probe(p.id))
	}
	p.peer.SetPilot(l.pilot)
	p.node, p.running = p.peer, true
	return nil
}

func (l *launcher) newRelay(p *process, options lockstep.Options) *lockstep.Relay {
	return lockstep.NewRelay(options.Listener, lockstep.RelayOptions{
		Record: options.Record, Wake: options.Wake, MaxSpectators: options.MaxSpectators, MaxStateBytes: l.world.scenario.MaxStateBytes,
		Clustered: l.world.find(standbyID) != nil, Resume: p.id == standbyID, Leased: func() bool { return !l.world.replaced(p) },
	})
}
