package locksteptest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep"
)

// cast makes a process for each peer that the scenario names. A join fault may
// name a seat or a spectator beyond those that start.
func (m *Match[S, I]) cast() error {
	rules := &m.scenario.Options.Match
	players := cmp.Or(rules.Players, m.game.MinSeats, 1)
	if players < 1 || players > lockstep.MaxSeats {
		return fmt.Errorf("a match has 1 to %d players, not %d", lockstep.MaxSeats, players)
	}
	seats, spectators := max(players, rules.Seats), m.scenario.Spectators
	var late []string
	for _, f := range m.faults {
		if f.what != "join" {
			continue
		}
		late = append(late, f.who[0])
		digits, watches := strings.CutPrefix(f.who[0], "s")
		switch number, err := strconv.ParseUint(digits, 10, 8); {
		case f.who[0] == standbyID && rules.Topology == lockstep.TopologyRelay:
		case err != nil:
			return fmt.Errorf("fault %q: only a seat, a spectator or a relay's standby can join", f.text)
		case watches:
			spectators = max(spectators, int(number)+1)
		default:
			seats = max(seats, int(number)+1)
		}
	}
	rules.Players, rules.Seats = 0, seats
	rules.AllowSpeed, rules.AllowFiller = true, true // for the faults that ask for them
	for seat := range seats {
		p := m.add(strconv.Itoa(seat), lockstep.Seat(seat))
		p.late = seat >= players || slices.Contains(late, p.id)
		if !p.late {
			rules.Players++
		}
	}
	for number := range spectators {
		p := m.add("s"+strconv.Itoa(number), lockstep.NoSeat)
		p.late = number >= m.scenario.Spectators || slices.Contains(late, p.id)
	}
	switch rules.Topology {
	case lockstep.TopologyServer:
		m.lastHost = m.add(serverID, lockstep.NoSeat)
	case lockstep.TopologyRelay:
		m.lastHost = m.add(relayID, lockstep.NoSeat)
		if slices.Contains(late, standbyID) {
			m.add(standbyID, lockstep.NoSeat).late = true
		}
	default:
		m.lastHost = m.processes[0]
	}
	m.lastHost.creates = true
	if m.lastHost.late || rules.Players == 0 {
		return fmt.Errorf("seat 0 cannot join late in this %v match: nobody would be there to start it", rules.Topology)
	}
	if trace := m.scenario.Trace; trace != nil {
		last := m.processes[seats-1]
		last.host.SetTraces(trace.up, trace.down)
		last.trouble.spells = []spell{{cause: "trace", to: never}}
	}
	for _, f := range m.faults {
		if err := m.checkWho(f); err != nil {
			return err
		}
	}
	return nil
}

func (m *Match[S, I]) add(id string, seat lockstep.Seat) *process[S, I] {
	p := &process[S, I]{id: id, address: id, seat: seat, host: m.network.Host(id), speed: normalSpeed}
	p.past.ID = id
	m.processes = append(m.processes, p)
	return p
}

func (m *Match[S, I]) checkWho(f fault) error {
	for _, id := range append(slices.Clip(f.who), cmp.Or(f.to, hostID)) {
		if m.find(id) != nil || id == everyID && len(f.who) == 1 {
			continue
		}
		var ids []string
		for _, p := range m.processes {
			ids = append(ids, p.id)
		}
		return fmt.Errorf("fault %q: there is no peer %q; this match has %s and host", f.text, id, strings.Join(ids, ", "))
	}
	if f.what == "votekick" && f.count >= m.scenario.Options.Match.Seats {
		return fmt.Errorf("fault %q: there is no seat %d", f.text, f.count)
	}
	return nil
}

// find returns nil if no process has that id.
func (m *Match[S, I]) find(id string) *process[S, I] {
	if id == hostID {
		return m.host()
	}
	for _, p := range m.processes {
		if p.id == id {
			return p
		}
	}
	return nil
}

// host returns the sequencer. While a deposed one has yet to hear of it, the
// higher epoch counts.
func (m *Match[S, I]) host() *process[S, I] {
	epoch := -1
	for _, p := range m.processes {
		if p.running && (p.peer == nil || p.peer.IsHost()) && p.node.Stats().Epoch > epoch {
			m.lastHost, epoch = p, p.node.Stats().Epoch
		}
	}
	return m.lastHost
}

func (m *Match[S, I]) playerHosted() bool {
	return m.rules.Topology == lockstep.TopologyListen || m.rules.Topology == lockstep.TopologyMesh
}
