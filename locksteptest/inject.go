package locksteptest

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

// Inject makes a fault happen now. It is written without its time, as in
// "1,outage=3s". To join, a seat must be one of Match.Seats beyond Match.Players.
// The error says why the fault is malformed or can have no effect.
func (m *Match[S, I]) Inject(text string) error {
	f, err := parseFault(m.Elapsed().String() + "," + text)
	if err != nil {
		return err
	}
	if err := m.checkWho(f); err != nil {
		return err
	}
	return m.inject(f)
}

func (m *Match[S, I]) inject(f fault) error {
	text, p := f.text, m.find(f.who[0]) // nil for "all"
	if f.who[0] == hostID {
		if f.what == "rejoin" && m.downHost != nil {
			p = m.downHost
		}
		text += " (peer " + p.id + ")"
	}
	m.host().trouble.hostedAt = m.Now()
	victims := m.victims(f, p)
	var note string
	var err error
	if faultKinds[f.what].onLinks {
		m.changeLinks(f, p)
	} else {
		note, err = m.changeProcess(f, p)
	}
	if err != nil {
		note = "no effect: " + err.Error()
	} else {
		m.counts[f.what]++
		m.blame(f, victims)
	}
	if note != "" {
		text += ": " + note
	}
	m.injected = append(m.injected, injection{m.Elapsed(), text})
	return err
}

func (m *Match[S, I]) changeLinks(f fault, p *process[S, I]) {
	type path struct{ from, to *virtual.Host }
	var paths []path
	switch {
	case p == nil:
		paths = []path{{}}
	case f.to != "":
		paths = []path{{p.host, m.find(f.to).host}}
	case f.what == "partition":
		inside := func(p *process[S, I]) bool {
			return slices.ContainsFunc(f.who, func(id string) bool { return m.find(id) == p })
		}
		for _, a := range m.processes {
			for _, b := range m.processes {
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
			m.network.Cut(path.from, path.to, f.length)
		} else {
			m.network.Change(path.from, path.to, f.edit)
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

func (m *Match[S, I]) changeProcess(f fault, p *process[S, I]) (note string, err error) {
	switch {
	case f.what == "speed":
		p.windClock(m.Now())
		p.speed = time.Duration(math.Round(f.factor * normalSpeed))
		m.wake(p)
		return "", nil
	case f.what == "join" || f.what == "rejoin":
		return "", m.restart(f, p)
	case !p.running:
		return "", errors.New("the peer is not running")
	case f.what == "freeze":
		p.frozenUntil = max(p.frozenUntil, m.Now()+f.length)
		p.due = max(p.due, p.frozenUntil)
		return "", nil
	case f.what == "crash" || f.what == "quit":
		m.halt(f, p)
		return "", nil
	case p.peer == nil:
		return "", errors.New("a relay has no game")
	case f.what == "corrupt":
		note = p.peer.Corrupt(m.dice.Next())
		if note == "" {
			return "", errors.New("the peer has no state to corrupt")
		}
		p.corrupted, p.corruptedAfter = true, p.peer.Stats().Recoveries
		p.trouble.corruptions = append(p.trouble.corruptions, corruption{p.peer.ConfirmedTick(), unrepaired})
		return note, nil
	}
	id, err := p.peer.Send(p.seat, m.request(f))
	p.orders = append(p.orders, id)
	m.wake(p)
	return "", err
}

func (m *Match[S, I]) restart(f fault, p *process[S, I]) error {
	switch {
	case p.id == serverID || p.id == relayID || p.id == standbyID && p.node != nil:
		return fmt.Errorf("a %s cannot return to its match", p.id)
	case m.log.ended != 0:
		return errors.New("the match is over")
	case p.running && f.what == "join":
		return errors.New("the peer is already running")
	case p.running:
		m.halt(fault{what: "crash", who: f.who}, p)
	}
	p.trouble.end(causeDown, m.Now())
	if p.id == standbyID {
		m.find(relayID).trouble.end(causeDown, m.Now())
	}
	if m.downHost == p {
		m.downHost = nil
	}
	return m.start(p)
}

func (m *Match[S, I]) halt(f fault, p *process[S, I]) {
	if f.who[0] == hostID {
		m.downHost = p
	}
	p.running = false
	if f.what == "crash" {
		p.left = "crashed"
		p.host.Crash()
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
func (m *Match[S, I]) request(f fault) any {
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
		m.processes[f.count].trouble.votedOn = true
		return lockstep.VoteKick{Seat: lockstep.Seat(f.count)}
	}
	// One byte over the limit is refused as surely as a gigabyte.
	size := min(f.count, m.rules.Limits.CommandBytes+1)
	return lockstep.Filler{Data: noise(&m.dice, size)}
}

// noise returns bytes that do not compress.
func noise(dice *virtual.Dice, size int) []byte {
	data := make([]byte, 0, size+8)
	for len(data) < size {
		data = binary.LittleEndian.AppendUint64(data, dice.Next())
	}
	return data[:size]
}
