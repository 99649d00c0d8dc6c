package crowd

import (
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

func TestSpawnedPilesSpreadAtEverySizeAndTickRate(t *testing.T) {
	for seed, c := range []struct{ agents, radius, perTick, rate, cellSize int }{
		{2, 0, 2, 240, 1}, {8, 0, 8, 60, 2}, {9, 0, 9, 30, 1}, {300, 0, 300, 1, 8}, {10_000, 0, 10_000, 10, 1},
		{10_000, 5, 10_000, 30, 4}, {3000, 10, 3000, 20, 1}, {3000, 0, 100, 60, 2}, {2000, 1, 20, 30, 1},
	} {
		s := newScene(uint64(seed), 120/c.cellSize, c.cellSize, 600/c.cellSize/c.cellSize, 0)
		spot := s.Zombies.Center(nav.Cell{X: 60 / c.cellSize, Y: 60 / c.cellSize})
		s.Field = nav.FlowField{}
		for s.Zombies.Len() < c.agents {
			if at := spot.Add(s.Dice.InDisc(fixed.FromInt(c.radius))); s.Grid.Passable(s.Zombies.Cell(at)) && (s.add(at)+1)%c.perTick == 0 {
				s.Zombies.Step(&s.Grid, c.rate)
			}
		}
		s.runFor(3, c.rate)
		z := &reloaded(t, s).Zombies
		if count := crowding(z); count > c.agents/100 || z.Len() != c.agents {
			t.Errorf("%+v: %d of %d agents overlap", c, count, z.Len())
		}
		// At one agent to the square unit they would fill a circle of this radius.
		reach := fixed.Sqrt(fixed.FromInt(c.agents).Div(fixed.Pi)) + 2*fixed.One
		for row := range z.Len() {
			if at := z.Position(row); !at.Within(spot, reach) || !s.Grid.Passable(z.Cell(at)) {
				t.Fatalf("%+v: an agent stands at %v", c, at)
			}
		}
	}
}

func TestAPileStaysOnItsSideOfAWall(t *testing.T) {
	const side = 12
	for _, agents := range []int{100, 5000} {
		s := newScene(1, side, 1, 0, 0)
		for i := range side {
			s.Grid.Set(nav.Cell{X: i, Y: side - 1 - i}, nav.Wall)
		}
		for range agents {
			s.add(fixed.V2(5, 5))
		}
		s.run(1)
		counts := map[nav.Cell]int{}
		for row := range agents {
			counts[s.Zombies.Cell(s.Zombies.Position(row))]++
		}
		for cell, count := range counts {
			if cell.X+cell.Y >= side-1 || count > max(roomy, agents/66+1) {
				t.Errorf("%d of %d agents are in cell %v", count, agents, cell)
			}
		}
	}
}

func TestAPileMovesNobodyElse(t *testing.T) {
	s := newScene(1, 30, 1, 0, 0)
	bystander := fixed.V2(16, 15)
	s.add(bystander)
	s.Field = nav.FlowField{}
	s.run(1)
	for range 500 {
		s.add(fixed.V2(15, 15))
	}
	s.run(1)
	if row, _ := s.Zombies.Find(1); s.Zombies.Position(row) != bystander {
		t.Errorf("the bystander is at %v", s.Zombies.Position(row))
	}
}

func TestAgentsThrownIntoAPileSpreadWhenLetGo(t *testing.T) {
	s := newScene(1, 50, 1, 0, 2000)
	s.Field = nav.FlowField{}
	z, middle := &s.Zombies, fixed.V2(25, 25)
	for range 60 {
		for row := range z.Len() {
			z.SetVelocity(row, middle.Sub(z.Position(row)).Normalize().Scale(30*fixed.One))
		}
		z.Step(&s.Grid, 30)
	}
	if count := crowding(z); count < 1500 {
		t.Fatalf("only %d agents are held in the pile", count)
	}
	s.runFor(5, 30)
	if crowding(z) > 20 {
		t.Errorf("%d of 2,000 agents still overlap", crowding(z))
	}
}
