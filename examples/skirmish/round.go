package skirmish

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/timer"
)

const (
	startingWorkers = 8
	intermission    = 6 * second
)

// Job is the variables of a timed task.
type Job struct {
	Does     jobKind
	Building ecs.ID
	Unit     Kind
}

type jobKind uint8

const (
	startRound jobKind = iota
	regrowCrystals
	finishBuilding
	finishSquad
)

func (w *World) runJobs(f *frame) {
	w.Jobs.Advance(func(task *timer.Task[Job]) {
		// A job may outlive its building. The id is then stale, and finds nothing.
		building, standing := w.Things.Find(task.Vars.Building)
		switch does := task.Vars.Does; {
		case does == startRound:
			w.startRound(f)
		case does == regrowCrystals:
			w.regrowCrystals()
		case does == finishBuilding && standing:
			w.finishBuilding(f, building)
		case does == finishSquad && standing:
			w.finishSquad(building, task.Vars.Unit)
		}
	})
}

func (w *World) startRound(f *frame) {
	for row := range w.Things.Query().All() {
		w.destroy(row)
	}
	w.Fog.Update()
	w.Round++
	w.RoundStart, w.Contenders, w.Over = f.Tick, 0, false
	for _, at := range *w.Terrain.Crystals.Get() {
		w.spawn(Crystal, at)
	}
	for seat := range lockstep.Seat(len(f.Inputs)) {
		w.Players[seat].Playing = false
		w.Fog.Forget(int(seat))
		if f.Status(seat).Taken() {
			w.found(f, Owner(seat))
		}
	}
}

func (w *World) seatPlayers(f *frame) {
	for seat := range lockstep.Seat(len(f.Inputs)) {
		switch playing := w.Players[seat].Playing; {
		case f.Left(seat) && playing:
			w.eliminate(f, Owner(seat))
		case f.Joined(seat) && !playing && !w.Over:
			w.found(f, Owner(seat))
		}
	}
}

// found gives a player a base and workers. One who joins a round late also gets
// barracks, towers and ore for the time that has passed.
func (w *World) found(f *frame, owner Owner) {
	p, late := w.player(owner), int(f.Tick-w.RoundStart)/second
	inward := fixed.RotToward(w.middle().Sub(p.Home))
	ahead := func(x, y int) fixed.Vec2 { return p.Home.Add(inward.Rotate(fixed.V2(x, y))) }
	*p = Player{Playing: true, Home: p.Home, Wins: p.Wins, Rally: ahead(15, 0), Ore: w.StartingOre + 25*min(late, 160)}
	w.Contenders++

	c := w.Things.Columns()
	for row := range w.Things.Query(&c.Owner).Without(&c.Legs).All() {
		if w.reaches(p.Home, row, 14*fixed.One) { // a squatter on the empty home
			w.kill(f, row)
		}
	}
	w.erect(owner, Base, p.Home)
	if late > 30 {
		for _, side := range []int{-1, 1} {
			w.erect(owner, Barracks, ahead(2, 7*side))
			w.erect(owner, Tower, ahead(8, 4*side))
		}
	}
	for i := range startingWorkers {
		w.enlist(owner, Worker, ahead(-4, i-startingWorkers/2))
	}
	p.Units = startingWorkers
}

// judge eliminates players who have no base, and ends the round when at most
// one is left. A lone player who is waiting for rivals wins nothing.
func (w *World) judge(f *frame) {
	c := w.Things.Columns()
	w.PeakUnits = max(w.PeakUnits, w.Things.Query(&c.Legs).Count())
	if w.Over {
		return
	}
	survivors, last := 0, lockstep.NoSeat
	for seat := range lockstep.Seat(len(f.Inputs)) {
		if !w.Players[seat].Playing {
			continue
		}
		if w.count(Owner(seat), Base) == 0 {
			w.eliminate(f, Owner(seat))
		} else {
			survivors, last = survivors+1, seat
		}
	}
	if survivors > 1 || w.Contenders < 2 {
		return
	}
	w.Over, w.Winner = true, last
	if last != lockstep.NoSeat {
		w.Players[last].Wins++
	}
	w.Jobs.After(intermission, Job{Does: startRound})
}

func (w *World) count(owner Owner, kind Kind) (count int) {
	c := w.Things.Columns()
	for row := range w.owned(owner, &c.Body) {
		if c.Body.Get(row).Kind == kind {
			count++
		}
	}
	return count
}

func (w *World) eliminate(f *frame, owner Owner) {
	for row := range w.owned(owner, &w.Things.Columns().Body) {
		w.kill(f, row)
	}
	w.player(owner).Playing = false
}
