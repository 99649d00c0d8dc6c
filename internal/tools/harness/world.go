package harness

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/virtual"
)

const never = time.Duration(math.MaxInt64)

// A world is the simulated machines of one match, with their network and their
// clock. The other parts act on it, and it knows none of them.
type world struct {
	game     *core.Game
	scenario Scenario
	rules    lockstep.Match // with the defaults filled in
	network  *virtual.Network
	dice     virtual.Dice

	// processes has the players by seat, the spectators, and then any server or relay.
	processes []*process
	lastHost  *process
	disk      *disk // the server's, if it is to keep its match

	began  time.Duration // of the first tick, or never
	ending bool          // the authority is being asked to end the match
}

func newWorld(game *core.Game, scenario Scenario, faults []fault) (*world, error) {
	seed := scenario.Options.Match.Seed
	w := &world{game: game, scenario: scenario, began: never, network: virtual.New(seed, scenario.Link), dice: virtual.Dice(^seed)}
	if scenario.OnPacket != nil {
		w.network.Watch(scenario.OnPacket)
	}
	if err := w.addProcesses(faults); err != nil {
		return nil, err
	}
	setup, err := core.NewSetup(game, w.scenario.Options.Match)
	if err != nil {
		return nil, err
	}
	w.rules = setup.Match()
	return w, nil
}

func (w *world) now() time.Duration     { return w.network.Now() }
func (w *world) elapsed() time.Duration { return max(w.now()-w.began, 0) }

// addProcesses makes a process for each peer that the scenario names. A join fault may
// name a seat or a spectator beyond those that start.
func (w *world) addProcesses(faults []fault) error {
	rules := &w.scenario.Options.Match
	players := cmp.Or(rules.Players, w.game.MinSeats, 1)
	if players < 1 || players > lockstep.MaxSeats {
		return fmt.Errorf("a match has 1 to %d players, not %d", lockstep.MaxSeats, players)
	}
	seats, spectators := max(players, rules.Seats), w.scenario.Spectators
	var late []string
	for _, f := range faults {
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
		p := w.add(strconv.Itoa(seat), lockstep.Seat(seat))
		p.late = seat >= players || slices.Contains(late, p.id)
		if !p.late {
			rules.Players++
		}
	}
	for number := range spectators {
		p := w.add("s"+strconv.Itoa(number), lockstep.NoSeat)
		p.late = number >= w.scenario.Spectators || slices.Contains(late, p.id)
	}
	switch rules.Topology {
	case lockstep.TopologyServer:
		w.lastHost = w.add(serverID, lockstep.NoSeat)
		restarts := func(f fault) bool { return f.what == "rejoin" && (f.who[0] == serverID || f.who[0] == hostID) }
		if w.scenario.Options.StateDir != "" || slices.ContainsFunc(faults, restarts) {
			w.disk = newDisk(w.network.Now, virtual.Dice(rules.Seed+1))
		}
	case lockstep.TopologyRelay:
		w.lastHost = w.add(relayID, lockstep.NoSeat)
		if slices.Contains(late, standbyID) {
			w.add(standbyID, lockstep.NoSeat).late = true
		}
	default:
		w.lastHost = w.processes[0]
	}
	w.lastHost.creates = true
	if w.lastHost.late || rules.Players == 0 {
		return fmt.Errorf("seat 0 cannot join late in this %v match: nobody would be there to start it", rules.Topology)
	}
	if trace := w.scenario.Trace; trace != nil {
		last := w.processes[seats-1]
		last.host.SetTraces(trace.up, trace.down)
		last.faults.periods = []period{{cause: "trace", to: never}}
	}
	for _, f := range faults {
		if err := w.checkWho(f); err != nil {
			return err
		}
	}
	return nil
}

func (w *world) add(id string, seat lockstep.Seat) *process {
	p := &process{id: id, address: id, seat: seat, host: w.network.Host(id), speed: normalSpeed}
	p.past.ID = id
	w.processes = append(w.processes, p)
	return p
}

func (w *world) checkWho(f fault) error {
	for _, id := range append(slices.Clip(f.who), cmp.Or(f.to, hostID)) {
		if w.find(id) != nil || id == everyID && len(f.who) == 1 {
			continue
		}
		var ids []string
		for _, p := range w.processes {
			ids = append(ids, p.id)
		}
		return fmt.Errorf("fault %q: there is no peer %q; this match has %s and host", f.text, id, strings.Join(ids, ", "))
	}
	if f.what == "votekick" && f.count >= w.scenario.Options.Match.Seats {
		return fmt.Errorf("fault %q: there is no seat %d", f.text, f.count)
	}
	return nil
}

// find returns nil if no process has that id.
func (w *world) find(id string) *process {
	if id == hostID {
		return w.host()
	}
	for _, p := range w.processes {
		if p.id == id {
			return p
		}
	}
	return nil
}

// host returns the sequencer. While a deposed one has yet to hear of it, the
// higher epoch counts.
func (w *world) host() *process {
	epoch := -1
	for _, p := range w.processes {
		if p.running && (p.peer == nil || p.peer.IsHost()) && p.node.Stats().Epoch > epoch {
			w.lastHost, epoch = p, p.node.Stats().Epoch
		}
	}
	return w.lastHost
}

func (w *world) playerHosted() bool {
	return w.rules.Topology == lockstep.TopologyListen || w.rules.Topology == lockstep.TopologyMesh
}

// disturbed reports whether, from some time on, a fault has acted on p, on its sequencer,
// or on so many players that a sequencer who answers to them may have had no quorum.
func (w *world) disturbed(p *process, from time.Duration) bool {
	troubled := 0
	for _, q := range w.processes {
		t := &q.faults
		if t.hostedAt != 0 && t.hostedAt >= from-2*recoveryTime && t.since(from, func(s period) bool { return s.shared }) {
			return true
		}
		if q.seat != lockstep.NoSeat && (t.since(from, anyPeriod) || t.votedOn) {
			troubled++
		}
	}
	replaceable := w.playerHosted() || w.find(standbyID) != nil
	return p.faults.since(from, anyPeriod) || replaceable && 2*troubled > w.rules.Players
}

// answers reports whether the process that listened at an address has stayed in the match.
func (w *world) answers(address string) bool {
	return slices.ContainsFunc(w.processes, func(p *process) bool { return p.address == address && p.left == "" })
}

func (w *world) wake(p *process) {
	if w.scenario.UpdateEvery == lockstep.Auto {
		p.due = min(p.due, max(w.now(), p.updated+updateGap, p.frozenUntil))
	}
}

// replaced reports whether p is a relay whose lease has passed to the standby.
// A scenario in which the standby joins has a cluster of two relays. The lease
// is the first one's until then, and it hears that it has lost it as soon as
// no fault silences it.
func (w *world) replaced(p *process) bool {
	standby := w.find(standbyID)
	return p.id == relayID && standby != nil && standby.node != nil
}
