package harness

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Each episode adds a fault to a plan at the given time, with whatever undoes it.

func (p *plan) outage(at time.Duration) {
	p.add(at, pick(p, p.victims...), "outage=%v", p.length())
}

func (p *plan) freeze(at time.Duration) {
	p.add(at, pick(p, p.victims...), "freeze=%v", p.length())
}

func (p *plan) cutOneWay(at time.Duration) {
	if from, to := p.named(), p.named(); from != to {
		p.add(at, from+"-"+to, "outage=%v", p.length())
	}
}

func (p *plan) partition(at time.Duration) {
	group := []string{p.named()}
	if other := p.named(); other != group[0] {
		group = append(group, other)
	}
	p.add(at, strings.Join(group, "+"), "partition=%v", p.length())
}

func (p *plan) worsen(at time.Duration) {
	who, end := p.named(), at+p.length()
	change := func(format string, worse, usual any) {
		p.add(at, who, format, worse)
		p.add(end, who, format, usual)
	}
	switch p.between(0, 5) {
	case 0:
		change("rtt=%v", p.span(200*time.Millisecond, time.Second), p.Link.RTT)
	case 1:
		change("jitter=%v", p.span(50*time.Millisecond, 300*time.Millisecond), p.Link.Jitter)
	case 2:
		change("loss=%v", pick(p, 0.2, 0.4, 0.7), p.Link.Loss)
	case 3:
		change("duplicate=%v", 0.5, p.Link.Duplicate)
	case 4:
		change("reorder=%v", 0.5, p.Link.Reorder)
	default:
		change("rate=%v", pick(p, "4KB", "20KB", "100KB"), 0)
	}
}

func (p *plan) skewClock(at time.Duration) {
	who := p.named()
	p.add(at, who, "speed=%v", pick(p, 0.8, 0.95, 0.99, 1.01, 1.05))
	p.add(p.healed, who, "speed=1")
}

// mayLose reports whether the match can do without one more peer, and counts it as gone.
func (p *plan) mayLose(who string) bool {
	if who != hostID && !slices.Contains(p.players, who) {
		return who != p.server
	}
	p.departures--
	if p.departures >= 0 {
		p.leavers++
	}
	return p.departures >= 0
}

func (p *plan) depart(at time.Duration) {
	who := pick(p, p.victims...)
	if slices.Contains(p.victims, hostID) && p.percent(40) {
		who = hostID
	}
	if !p.mayLose(who) {
		return
	}
	if p.percent(8) {
		length := tortureWindow + p.span(-3*time.Second, 5*time.Second)
		p.add(at, who, "%s=%v", pick(p, "outage", "freeze"), length)
		p.healed = max(p.healed, at+length)
		return
	}
	p.add(at, who, "%s", pick(p, "crash", "crash", "quit"))
	if p.percent(70) {
		p.add(at+p.length(), who, "rejoin")
	}
}

// replaceRelay passes the lease to the standby, because the relay has died, has
// been cut off or frozen, or for no good reason.
func (p *plan) replaceRelay(at time.Duration) {
	length := p.length()
	switch p.between(0, 5) {
	case 0, 1:
		p.add(at, relayID, "crash")
	case 2:
		p.add(at, relayID, "%s=%v", pick(p, "outage", "freeze"), length)
	case 3, 4:
		p.add(at, relayID+"+"+p.client(), "partition=%v", length)
	}
	p.add(at+p.span(0, min(length, 2*time.Second)), standbyID, "join")
}

func (p *plan) joinLate() {
	at := p.span(p.earliest, lastFault)
	if last := len(p.players) - 1; last >= 3 && p.earliest < quietUntil && p.percent(70) {
		p.add(at, p.players[last], "join")
		p.victims = slices.DeleteFunc(p.victims, func(who string) bool { return who == p.players[last] })
		p.players, p.departures = p.players[:last], min(p.departures, (last-1)/2)
	} else {
		p.add(at, "s"+strconv.Itoa(p.Spectators), "join")
	}
}

// corrupt leaves the choice of a victim to placeCorruptions.
func (p *plan) corrupt(at time.Duration) { p.corruptions = append(p.corruptions, at) }

// corruptUnseen corrupts a player while all the others are out of touch.
func (p *plan) corruptUnseen(at time.Duration) {
	if p.unseen != 0 {
		return
	}
	length := p.span(time.Second, longestFault)
	if p.server != "" && p.percent(15) {
		length = p.span(longestFault, tortureWindow/2)
		p.healed = max(p.healed, at+length)
	}
	p.unseen, p.witness = at+p.span(0, length), pick(p, p.players...)
	for _, who := range p.players {
		if who != p.witness {
			p.add(at, who, "outage=%v", length)
		}
	}
}

// placeCorruptions picks the victims, once it is known who may leave. Without a server, more than
// half of the seats could go wrong in the same way, and then theirs would be the agreed state.
func (p *plan) placeCorruptions() {
	var wrong []string
	place := func(at time.Duration, who string) {
		if p.server != serverID && slices.Contains(p.players, who) && !slices.Contains(wrong, who) {
			if 2*(len(wrong)+1) > len(p.players)-p.leavers {
				return
			}
			wrong = append(wrong, who)
		}
		p.add(at, who, "corrupt")
	}
	if p.unseen != 0 {
		place(p.unseen, p.witness)
	}
	for _, at := range p.corruptions {
		place(at, p.client())
	}
}

// restartAll leaves a relay with no peer that holds the state.
func (p *plan) restartAll(at time.Duration) {
	for _, who := range p.players {
		down := at + p.span(0, 300*time.Millisecond)
		p.add(down, who, "crash")
		p.add(down+p.length(), who, "rejoin")
	}
}

// restartServer kills the server a few times, sometimes while it is still recovering.
func (p *plan) restartServer() {
	at := p.span(p.earliest, lastFault)
	for kills := p.between(1, 4); kills > 0 && at <= lastFault; kills-- {
		p.add(at, serverID, "crash")
		p.serverBack = at + p.length()
		p.add(p.serverBack, serverID, "rejoin")
		at = p.serverBack + p.span(0, pick(p, 50*time.Millisecond, time.Second, longestFault))
	}
}

func (p *plan) pause(at time.Duration) {
	p.add(at, p.player(), "pause")
	p.add(at+p.length(), p.player(), "resume")
	// In case that was lost, or overtook the pause:
	p.add(p.healed+2*time.Second, p.player(), "resume")
}

func (p *plan) retime(at time.Duration) {
	if p.percentTicks != 0 {
		return
	}
	p.percentTicks = pick(p, 50, 75, 150)
	if rate := min(max(p.tickRate*p.percentTicks/100, p.minTickRate), p.maxTickRate); rate != p.tickRate && p.percent(50) {
		p.add(at, p.player(), "tickrate=%d", rate)
	} else {
		p.add(at, p.player(), "gamespeed=%d.%02d", p.percentTicks/100, p.percentTicks%100)
		p.add(at+p.length(), p.player(), "gamespeed=1")
	}
}

func (p *plan) voteKick(at time.Duration) {
	target := p.player()
	if !p.mayLose(target) {
		return
	}
	for _, voter := range p.players {
		if voter != target && p.percent(80) {
			p.add(at+p.span(0, time.Second), voter, "votekick=%s", target)
		}
	}
}

func (p *plan) send(at time.Duration) {
	p.add(at, p.player(), "send=%dKB", pick(p, 1, 5, 30, 200))
}
