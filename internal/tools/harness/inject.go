package harness

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/virtual"
)

// An injection is a fault that has happened.
type injection struct {
	at   time.Duration // since the first tick
	text string
}

// An injector makes faults happen, and notes on each process what they can explain.
type injector struct {
	world    *world
	launcher *launcher
	log      *offlineLog
	findings *findings

	pending  []fault // still to come, in order
	injected []injection
	downHost *process // the last to quit or crash as "host"
}

func (in *injector) injectDue() {
	for in.world.began != never && len(in.pending) > 0 && in.pending[0].at <= in.world.elapsed() {
		f := in.pending[0]
		in.pending = in.pending[1:]
		_ = in.inject(f) // the report says what had no effect
	}
}

func (in *injector) inject(f fault) error {
	text, p := f.text, in.world.find(f.who[0]) // nil for "all"
	if f.who[0] == hostID {
		if f.what == "rejoin" && in.downHost != nil {
			p = in.downHost
		}
		text += " (peer " + p.id + ")"
	}
	in.world.host().faults.hostedAt = in.world.now()
	victims := in.victims(f, p)
	var note string
	var err error
	if faultKinds[f.what].onLinks {
		in.changeLinks(f, p)
	} else {
		note, err = in.changeProcess(f, p)
	}
	if err != nil {
		note = "no effect: " + err.Error()
	} else {
		in.findings.counts[f.what]++
		in.blame(f, victims)
	}
	if note != "" {
		text += ": " + note
	}
	in.injected = append(in.injected, injection{in.world.elapsed(), text})
	return err
}

func (in *injector) changeLinks(f fault, p *process) {
	type path struct{ from, to *virtual.Host }
	var paths []path
	switch {
	case p == nil:
		paths = []path{{}}
	case f.to != "":
		paths = []path{{p.host, in.world.find(f.to).host}}
	case f.what == "partition":
		inside := func(p *process) bool {
			return slices.ContainsFunc(f.who, func(id string) bool { return in.world.find(id) == p })
		}
		for _, a := range in.world.processes {
			for _, b := range in.world.processes {
				if inside(a) != inside(b) {
					paths = append(paths, path{a.host, b.host})
				}
			}
		}
	default:
		paths = []path{{p.host, nil}, {nil, p.host}}
	}
	for _, path := range paths {
		if f.what == "outage" || f.what == "partition" {
			in.world.network.Cut(path.from, path.to, f.length)
		} else {
			in.world.network.Change(path.from, path.to, f.edit)
		}
	}
}

func (f *fault) edit(c *virtual.Conditions) {
	switch f.what {
	case "rtt":
		c.RTT = f.length
	case "jitter":
		c.Jitter = f.length
	case "loss":
		c.Loss = f.factor
	case "duplicate":
		c.Duplicate = f.factor
	case "reorder":
		c.Reorder = f.factor
	case "rate":
		c.BytesPerSecond = f.count
	}
}

func (in *injector) changeProcess(f fault, p *process) (note string, err error) {
	switch {
	case f.what == "speed":
		p.windClock(in.world.now())
		p.speed = time.Duration(math.Round(f.factor * normalSpeed))
		in.world.wake(p)
		return "", nil
	case f.what == "join" || f.what == "rejoin":
		return "", in.restart(f, p)
	case !p.running:
		return "", errors.New("the peer is not running")
	case f.what == "freeze":
		p.frozenUntil = max(p.frozenUntil, in.world.now()+f.length)
		p.due = max(p.due, p.frozenUntil)
		return "", nil
	case f.what == "crash" || f.what == "quit":
		in.halt(f, p)
		return "", nil
	case p.peer == nil:
		return "", errors.New("a relay has no game")
	case f.what == "corrupt":
		note = p.peer.Corrupt(in.world.dice.Next())
		if note == "" {
			return "", errors.New("the peer has no state to corrupt")
		}
		p.corrupted, p.corruptedAfter = true, p.peer.Stats().Recoveries
		p.faults.corruptions = append(p.faults.corruptions, corruption{p.peer.ConfirmedTick(), unrepaired})
		return note, nil
	}
	id, err := p.peer.Send(p.seat, in.request(f))
	p.orders = append(p.orders, id)
	in.world.wake(p)
	return "", err
}

func (in *injector) restart(f fault, p *process) error {
	switch {
	case p.id == serverID && in.world.disk == nil:
		return errors.New("the server keeps no state; set Options.StateDir to give it a simulated disk")
	case p.id == serverID && !p.running && p.left != "crashed":
		return errors.New("the server has ended its match")
	case p.id == relayID || p.id == standbyID && p.node != nil:
		return fmt.Errorf("a %s cannot return to its match", p.id)
	case in.log.ended != 0 && p.id != serverID:
		return errors.New("the match is over")
	case p.running && f.what == "join":
		return errors.New("the peer is already running")
	case p.running:
		in.halt(fault{what: "crash", who: f.who}, p)
	}
	p.faults.end(causeDown, in.world.now())
	if p.id == standbyID {
		in.world.find(relayID).faults.end(causeDown, in.world.now())
	}
	if in.downHost == p {
		in.downHost = nil
	}
	err := in.launcher.start(p)
	if p.id == serverID && (err != nil || !p.peer.Recovered()) {
		in.findings.fail(checkSurvival, "the server did not take its match up: %v", err)
	} else if p.id == serverID {
		in.findings.counts[countServerRestart]++
	}
	return err
}

func (in *injector) halt(f fault, p *process) {
	if f.who[0] == hostID {
		in.downHost = p
	}
	p.running = false
	if f.what == "crash" {
		p.left = "crashed"
		p.host.Crash()
		if p.id == serverID && in.world.disk != nil {
			in.world.disk.crash()
		}
		return
	}
	p.left = "quit"
	if p.peer != nil {
		_ = p.peer.Close() // it cannot fail
	} else {
		p.relay.Close("quit")
	}
}

// request returns the command by which a peer asks for f.
func (in *injector) request(f fault) any {
	switch f.what {
	case "pause":
		return lockstep.Pause{}
	case "resume":
		return lockstep.Resume{}
	case "tickrate":
		return lockstep.SetTickRate{Rate: f.count}
	case "gamespeed":
		return lockstep.SetSpeed{Percent: int(math.Round(f.factor * 100))}
	case "votekick":
		in.world.processes[f.count].faults.votedOn = true
		return lockstep.VoteKick{Seat: lockstep.Seat(f.count)}
	}
	// One byte over the limit is refused as surely as a gigabyte.
	size := min(f.count, in.world.rules.Limits.CommandBytes+1)
	return lockstep.Filler{Data: noise(&in.world.dice, size)}
}

// noise returns bytes that do not compress.
func noise(dice *virtual.Dice, size int) []byte {
	data := make([]byte, 0, size+8)
	for len(data) < size {
		data = binary.LittleEndian.AppendUint64(data, dice.Next())
	}
	return data[:size]
}

// victims returns those on whom a fault acts. p is nil for everyone.
func (in *injector) victims(f fault, p *process) []*process {
	inside := func(p *process) bool {
		return slices.ContainsFunc(f.who, func(id string) bool { return in.world.find(id) == p }) || f.to != "" && in.world.find(f.to) == p
	}
	switch {
	case p == nil || f.what == "partition" && inside(in.world.host()):
		return in.world.processes
	case f.what != "partition" && f.to == "":
		return []*process{p}
	}
	return slices.DeleteFunc(slices.Clone(in.world.processes), func(p *process) bool { return !inside(p) })
}

// blame notes for how long a fault troubles its victims.
func (in *injector) blame(f fault, victims []*process) {
	now := in.world.now()
	s := period{cause: f.what + " " + f.who[0] + f.to, from: now, to: now + f.length, shared: f.to == ""}
	switch f.what {
	case "pause", "resume", "tickrate", "gamespeed":
		return // they are orders of the match, and explain only their own refusal
	case "votekick":
		// A voter that is frozen or cut off casts its vote when that ends.
		s.to, victims = max(now, victims[0].faults.until()), in.world.processes[f.count:][:1]
	case "outage", "freeze", "partition":
		s.silent = true
	case "crash", "quit":
		s.cause, s.to, s.silent = causeDown, never, true
	case "corrupt":
		s.cause, s.to, s.shared = causeWrong, never, false
	case "join", "rejoin", "send":
	default:
		s.to, s.starving = never, f.starves()
	}
	for _, q := range victims {
		if s.to == never && s.cause != causeDown && s.cause != causeWrong {
			q.faults.end(s.cause, now)
		}
		if !in.restores(f) {
			q.faults.periods = append(q.faults.periods, s)
		}
	}
}

// restores reports whether a fault makes a link or a clock as good as the scenario's again.
func (in *injector) restores(f fault) bool {
	usual := in.world.scenario.Link
	changed := usual
	f.edit(&changed)
	switch f.what {
	case "speed":
		return f.factor == 1
	case "loss":
		return changed.Loss <= usual.Loss
	}
	return faultKinds[f.what].onLinks && f.what != "outage" && f.what != "partition" && changed == usual
}
