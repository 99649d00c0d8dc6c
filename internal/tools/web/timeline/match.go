package timeline

import (
	"cmp"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/virtual"
)

// The lanes, from the top of the page.
const (
	laneA = iota
	laneServer
	laneB
)

const (
	slice          = time.Millisecond
	bytesPerSecond = 48 << 10

	// warmUp passes before the page sees anything, so that it opens on steady
	// play. The last part of it is reported, to fill the chart.
	warmUp  = 4 * time.Second
	prelude = 1500 * time.Millisecond
)

// A match is the three peers and their network.
type match struct {
	rules   rules
	network *virtual.Network
	lanes   [3]*lane
	owed    time.Duration // less than a slice, carried to the next run

	story   func() string
	script  []cue
	repairs int
	hurry   float64 // the least speed, while the script passes over a dull stretch

	packets packets
	flights []flight
	marks   []mark
}

func newMatch(r rules, roundTrips [2]time.Duration) (*match, error) {
	m := &match{rules: r, network: virtual.New(1, virtual.Conditions{BytesPerSecond: bytesPerSecond}), story: r.story}
	names := []string{laneA: "a", laneServer: "server", laneB: "b"}
	seats := []lockstep.Seat{laneA: 0, laneServer: lockstep.NoSeat, laneB: 1}
	for i, name := range names {
		m.lanes[i] = &lane{index: i, match: m, host: m.network.Host(name), seat: seats[i], ranOn: map[press]lockstep.Tick{}}
	}
	m.setRoundTrips(roundTrips)
	m.network.Watch(func(f virtual.Flight) {
		m.flights = append(m.flights, flight{
			slices.Index(names, f.From), slices.Index(names, f.To),
			milliseconds(f.Sent), milliseconds(f.Arrives), f.Stream, f.Lost, false,
		})
	})

	for i, l := range m.lanes {
		options := r.options()
		options.Token = names[i]
		var err error
		if i == laneServer {
			unseen := new(lane).game()
			options.RecordDetail, options.Record = true, func(r *lockstep.Record) { m.packets.record(unseen, r) }
			l.peer, err = lockstep.Serve(l.game(), l.host.Listen(), options)
		} else {
			options.Seats = []lockstep.Seat{l.seat}
			l.peer, err = lockstep.Join(l.game(), l.host.Dialer(names[laneServer]), options)
		}
		if err != nil {
			return nil, err
		}
		l.peer.SetPilot(l.sample)
	}
	m.run(warmUp - prelude)
	m.flights, m.marks = nil, nil
	m.run(prelude)
	return m, nil
}

func (r rules) options() lockstep.Options {
	options := lockstep.Options{Virtual: true, Match: lockstep.Match{Players: 2}}
	if r.Barrier {
		options.Match.Mode, options.Delay = lockstep.ModeBarrier, cmp.Or(r.Ticks, lockstep.Zero)
	} else {
		options.Match.Buffer = (time.Duration(r.Ticks) * time.Second / tickRate).Truncate(time.Millisecond)
	}
	if r.Predict {
		options.Predict = 20
	}
	return options
}

func (m *match) setRoundTrips(roundTrips [2]time.Duration) {
	for i, client := range []*lane{m.lanes[laneA], m.lanes[laneB]} {
		set := func(c *virtual.Conditions) { c.RTT = roundTrips[i] }
		m.network.Change(client.host, m.lanes[laneServer].host, set)
		m.network.Change(m.lanes[laneServer].host, client.host, set)
	}
}

func (m *match) run(d time.Duration) {
	for m.owed += d; m.owed >= slice; m.owed -= slice {
		m.network.AdvanceTo(m.network.Now() + slice)
		m.playScript()
		for _, l := range m.lanes {
			l.update(slice)
		}
	}
}

func (m *match) mark(what mark) {
	what.AtMs = milliseconds(m.network.Now())
	m.marks = append(m.marks, what)
}

func (m *match) report() report {
	r := report{NowMs: milliseconds(m.network.Now()), Story: m.story(), Flights: m.flights, Marks: m.marks}
	m.flights, m.marks = nil, nil
	for _, l := range m.lanes {
		r.Lanes = append(r.Lanes, l.report())
	}
	return r
}
