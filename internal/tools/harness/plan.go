package harness

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/transport/lag"
)

// A torture match has faults that begin before lastFault and last up to
// longestFault. Then the network heals, and the peers have settleTime to converge.
const (
	lastFault     = 11 * time.Second
	longestFault  = 6 * time.Second
	settleTime    = 9 * time.Second
	tortureWindow = 30 * time.Second

	// A fault that is safe only while all else is well comes first, and has
	// until quietUntil to be dealt with.
	quietUntil = 6 * time.Second

	// ballastSetting, in a game that has it, adds that many bytes to the state.
	ballastSetting = "ballast"
)

// A plan draws a scenario from a seed. Unless it is doomed, it keeps to what the
// match must survive: a quorum of voters, and a second player who can dispute a wrong state.
type plan struct {
	Scenario
	dice virtual.Dice

	tickRate, minTickRate, maxTickRate int

	players []string // who start
	victims []string // at whom faults may be aimed
	server  string   // or relay; empty when a player hosts

	earliest, healed   time.Duration
	serverBack         time.Duration // after its last restart
	departures         int           // how many more players may be lost
	leavers            int           // how many may give their seats up for good
	corruptions        []time.Duration
	unseen             time.Duration // when witness is corrupted, while the others are away
	witness            string
	percentTicks       int // above 100 if a fault makes ticks go by faster
	doomed, hasBallast bool
}

// TortureScenario returns the match and faults that [Torture] plays for a seed.
func TortureScenario(game *core.Game, seed uint64) Scenario {
	return newPlan(game, seed).Scenario
}

func newPlan(game *core.Game, seed uint64) *plan {
	p := &plan{
		dice: virtual.Dice(seed), earliest: time.Second, healed: lastFault + longestFault, tickRate: game.TickRate,
		minTickRate: cmp.Or(game.MinTickRate, game.TickRate), maxTickRate: cmp.Or(game.MaxTickRate, game.TickRate),
	}
	p.Options, p.Audit = game.Defaults, true
	_, chosen := game.Defaults.Match.Settings[ballastSetting]
	p.hasBallast = !chosen && slices.ContainsFunc(game.Settings, func(s lockstep.Setting) bool { return s.Name == ballastSetting })
	p.Options.Match.Seed, p.Options.Match.ExactSeed, p.Options.Match.RejoinWindow = seed, true, tortureWindow
	p.Options.Match.PauseBudget = 2 * longestFault // whoever was to resume may be gone
	p.chooseMatch(min(max(p.between(2, 5), game.MinSeats), cmp.Or(game.MaxSeats, lockstep.MaxSeats)))
	p.chooseBots(game, seed)
	if p.percent(15) {
		p.troubleOneClient()
	} else {
		p.troubleEveryone()
	}
	p.Options.Match.Ticks = int((p.healed+settleTime)/time.Second) * game.TickRate * max(p.percentTicks, 100) / 100
	return p
}

func (p *plan) between(low, high int) int { return low + int(p.dice.Below(int64(high-low+1))) }
func (p *plan) percent(share int) bool    { return p.between(1, 100) <= share }

// span draws a time in whole milliseconds.
func (p *plan) span(low, high time.Duration) time.Duration {
	return time.Duration(p.between(int(low.Milliseconds()), int(high.Milliseconds()))) * time.Millisecond
}

func pick[T any](p *plan, choices ...T) T { return choices[p.between(0, len(choices)-1)] }

func (p *plan) add(at time.Duration, who, format string, args ...any) {
	p.Faults = append(p.Faults, fmt.Sprintf("%v,%s,%s", at, who, fmt.Sprintf(format, args...)))
}

func (p *plan) chooseMatch(players int) {
	options, match := &p.Options, &p.Options.Match
	match.Players, match.Seats = players, players
	match.Mode = pick(p, lockstep.ModePaced, lockstep.ModeBarrier)
	match.Topology = pick(p, lockstep.TopologyServer, lockstep.TopologyListen, lockstep.TopologyRelay, lockstep.TopologyMesh)
	match.Buffer = pick(p, 150*time.Millisecond, 150*time.Millisecond, 250*time.Millisecond, lockstep.Auto)
	options.Predict, options.Delay = pick(p, lockstep.Zero, lockstep.Zero, lockstep.Zero, 4, 8, 20), pick(p, lockstep.Zero, 2, 4, lockstep.Auto)
	p.Spectators = pick(p, 0, 0, 1, 2)
	p.UpdateEvery = pick(p, lockstep.Auto, 0, 16*time.Millisecond, 16*time.Millisecond)
	p.Link = lag.Conditions{RTT: p.span(0, pick[time.Duration](p, 50, 150, 300)*time.Millisecond)}
	for seat := range players {
		p.players = append(p.players, strconv.Itoa(seat))
	}
	p.departures = players - 1
	switch match.Topology {
	case lockstep.TopologyServer:
		p.server = serverID
	case lockstep.TopologyRelay:
		p.server = relayID
	default:
		p.departures = (players - 1) / 2
	}
}

// chooseBots lets the authority run the bots in half of the matches, and has them fill seats in some.
func (p *plan) chooseBots(game *core.Game, seed uint64) {
	match := &p.Options.Match
	match.HostPowers = match.HostPowers || seed%2 == 1
	runnable := game.StandIn != nil || game.Bot != nil && (match.HostPowers || p.server == serverID)
	match.FillSeats = runnable && !match.NoBots && seed%3 == 0
}

// troubleOneClient makes a match in which everyone else must never stall.
func (p *plan) troubleOneClient() {
	p.Options.Match.Mode, p.Options.Match.Buffer = lockstep.ModePaced, 150*time.Millisecond
	p.Link.RTT = min(p.Link.RTT, 120*time.Millisecond)
	p.victims = p.players[len(p.players)-1:]
	if len(p.players) == 1 && p.server == "" {
		return
	}
	for range p.between(1, 4) {
		pick(p, p.outage, p.worsen, p.freeze, p.send, p.depart)(p.span(p.earliest, lastFault))
	}
}

func (p *plan) troubleEveryone() {
	if p.percent(70) {
		p.Link.Jitter = p.span(0, 40*time.Millisecond)
		p.Link.Loss, p.Link.BurstPackets = pick(p, 0, 0.01, 0.05, 0.15), pick(p, 0, 0, 4)
		p.Link.Duplicate, p.Link.Reorder = pick(p, 0, 0.05), pick(p, 0, 0.05)
	}
	p.victims = slices.Clone(p.players)
	for number := range p.Spectators {
		p.victims = append(p.victims, "s"+strconv.Itoa(number))
	}
	if p.server == "" || p.percent(50) {
		p.victims = append(p.victims, cmp.Or(p.server, hostID))
	}
	clustered := p.server == relayID && p.percent(40)
	if clustered {
		p.departures = (len(p.players) - 1) / 2
	}
	if p.percent(30) {
		p.delicateFault(clustered)
	}
	if p.percent(4) {
		p.enlarge(clustered)
	}
	if p.percent(30) {
		p.joinLate()
	}
	episodes := []func(time.Duration){
		p.outage, p.outage, p.cutOneWay, p.partition, p.worsen, p.worsen, p.freeze, p.skewClock,
		p.depart, p.depart, p.depart, p.corrupt, p.corruptUnseen, p.pause, p.retime, p.voteKick, p.send,
	}
	for range p.between(1, 7) {
		pick(p, episodes...)(p.span(p.earliest, lastFault))
	}
	if clustered {
		p.replaceRelay(p.span(p.earliest, lastFault))
	} else if p.server == relayID && p.percent(25) {
		p.restartAll(p.span(p.earliest, lastFault))
	} else if p.server == serverID && p.percent(50) {
		p.restartServer()
	}
	p.placeCorruptions()
	if p.Link.Loss > 0 {
		p.add(p.healed, everyID, "loss=0")
	}
	if p.percent(2) && !clustered {
		p.doom()
	}
}

func (p *plan) length() time.Duration {
	return p.span(100*time.Millisecond, pick(p, time.Second, longestFault))
}

// named returns a victim who is the same peer at any time.
func (p *plan) named() string {
	if who := pick(p, p.victims...); who != hostID {
		return who
	}
	return p.players[0]
}

func (p *plan) client() string {
	if who := p.named(); who != p.server {
		return who
	}
	return pick(p, p.players...)
}

func (p *plan) player() string {
	if who := p.named(); slices.Contains(p.players, who) {
		return who
	}
	return pick(p, p.players...)
}

// delicateFault adds what is safe only while all else is well. Of two players who host,
// only one can be lost, and a relay's successor cannot bring back players who have no state.
func (p *plan) delicateFault(clustered bool) {
	at := p.span(2*time.Second, 3*time.Second)
	switch {
	case clustered:
		for _, who := range p.players {
			p.add(at, who, "rejoin")
		}
		p.earliest = quietUntil + 2*time.Second
	case p.server == "" && len(p.players) == 2:
		p.Faults = append(p.Faults, at.String()+pick(p, ",1,crash", ",1,quit", ",host,quit"))
		p.earliest, p.leavers = quietUntil, 1
	}
}

// enlarge gives a game that has a ballast setting a state that takes seconds to send, and
// spectators who need it. A relay may be unable to pass it on.
func (p *plan) enlarge(clustered bool) {
	if !p.hasBallast {
		return
	}
	bytes := pick(p, 40_000, 150_000)
	match := &p.Options.Match
	match.Settings = maps.Collect(maps.All(match.Settings))
	match.Settings[ballastSetting] = strconv.Itoa(bytes)
	if p.server == relayID && !clustered {
		p.MaxStateBytes = pick(p, 0, bytes*3/4, bytes*5/4)
	}
	for _, who := range p.players {
		p.add(0, who, "rate=%dKB", pick(p, 100, 1000))
	}
	for number := range p.between(2, 5) {
		p.add(p.span(p.earliest, lastFault), "s"+strconv.Itoa(p.Spectators+1+number), "join")
	}
	p.add(p.earliest, "s"+strconv.Itoa(p.Spectators), "join")
}

// doom destroys the match, so that everyone has to leave with a reason.
func (p *plan) doom() {
	p.doomed = true
	doomed := p.players[:len(p.players)/2+1]
	if p.server != "" {
		doomed = []string{p.server}
	}
	at := p.span(max(lastFault, p.serverBack), p.healed)
	for _, who := range doomed {
		p.add(at, who, "crash")
	}
}
