package nav

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
)

// roomAlong measures, with package geom, how near a segment comes to any wall.
func roomAlong(grid *Grid, from, to fixed.Vec2) float64 {
	least := math.Inf(1)
	for y := -1; y <= grid.Height(); y++ {
		for x := -1; x <= grid.Width(); x++ {
			if !grid.Passable(Cell{x, y}) {
				wall := geom.BoxBetween(fixed.V2(x, y), fixed.V2(x+1, y+1)).Shape()
				least = min(least, geom.Distance(geom.Segment(from, to), wall).Distance.Float())
			}
		}
	}
	return least
}

func scattered(t *testing.T, dice *rand.Rand) (_ *Grid, point func() fixed.Vec2, radius fixed.Num) {
	grid, err := NewGrid(24, 18)
	if err != nil {
		t.Fatal(err)
	}
	for range 14 {
		corner := randomCell(dice, &grid)
		grid.Fill(corner, Cell{corner.X + dice.IntN(3), corner.Y + dice.IntN(3)}, []uint8{Wall, Wall, Wall, 5}[dice.IntN(4)])
	}
	point = func() fixed.Vec2 {
		return fixed.Vec2{X: fixed.Ratio(dice.IntN(24*8), 8), Y: fixed.Ratio(dice.IntN(18*1000), 1000)}
	}
	return &grid, point, fixed.Ratio(1+dice.IntN(16), 10)
}

func TestCanWalkAgreesWithTheDistanceToTheWalls(t *testing.T) {
	dice, clear := rand.New(rand.NewPCG(4, 4)), 0
	for range 1500 {
		grid, point, radius := scattered(t, dice)
		from := point()
		to := from.Lerp(point(), fixed.Ratio(dice.IntN(4), 3))
		spare, got := roomAlong(grid, from, to)-radius.Float(), grid.CanWalk(from, to, radius)
		if math.Abs(spare) > 1e-4 && got != (spare > 0) {
			t.Fatalf("from %v to %v at radius %v: %v, with %g to spare", from, to, radius, got, spare)
		}
		if got {
			clear++
		}
	}
	if clear < 200 {
		t.Errorf("only %d walks were clear", clear)
	}
}

func TestGoldenWideRoutesKeepClearOfWalls(t *testing.T) {
	dice, arrivals, results := rand.New(rand.NewPCG(5, 5)), 0, uint32(0)
	var warm Finder
	for range 400 {
		grid, point, radius := scattered(t, dice)
		from, to, options := point(), point(), RouteOptions{Radius: radius}
		warm.AppendRoute(nil, grid, to, from, options)
		route, arrived := warm.AppendRoute(nil, grid, from, to, options)
		if cold, _ := new(Finder).AppendRoute(nil, grid, from, to, options); !slices.Equal(route, cold) {
			t.Fatalf("a used finder gives %v, and a new one %v", route, cold)
		}
		for i := 1; i < len(route); i++ {
			if room := roomAlong(grid, route[i-1], route[i]); room < radius.Float()-1e-4 {
				t.Fatalf("%v passes %g from a wall, at radius %v", route, room, radius)
			}
		}
		if arrived {
			arrivals++
		}
		if arrived != (route[len(route)-1] == to) || grid.Fits(from, radius) && route[0] != from {
			t.Fatalf("from %v to %v: %v, %v", from, to, route, arrived)
		}
		results = crc32.Update(results, crc32.IEEETable, fmt.Append(nil, route))
	}
	if arrivals < 150 || results != 0x64772c6e {
		t.Errorf("%d arrivals, results %#x", arrivals, results)
	}
}

func TestAnAgentTakesAGapExactlyWhenItFits(t *testing.T) {
	var finder Finder
	for gap := 1; gap <= 5; gap++ {
		grid, _ := NewGrid(30, 40)
		grid.Fill(Cell{14, 0}, Cell{15, 29}, Wall)
		grid.Fill(Cell{14, 10}, Cell{15, 9 + gap}, Open)
		for radius := fixed.Num(0); radius <= 3*fixed.One; radius += fixed.One / 8 {
			route, arrived := finder.AppendRoute(nil, &grid, fixed.V2(4, 4), fixed.V2(26, 5), RouteOptions{Radius: radius})
			roundabout := slices.ContainsFunc(route, func(p fixed.Vec2) bool { return p.Y >= 30*fixed.One })
			if !arrived || roundabout != (2*radius > fixed.FromInt(gap)) {
				t.Errorf("radius %v and a gap of %d: %v", radius, gap, route)
			}
		}
	}
}

func TestAWideRouteKeepsToTheRoadAndOutOfCracks(t *testing.T) {
	grid, _ := NewGrid(20, 20)
	grid.Fill(Cell{5, 0}, Cell{14, 12}, 50)
	var finder Finder
	options := RouteOptions{Radius: fixed.One}
	route, _ := finder.AppendRoute(nil, &grid, fixed.V2(2, 2), fixed.V2(18, 2), options)
	for i := 1; i < len(route); i++ {
		if cost := grid.CostAlong(route[i-1], route[i], options.Radius); cost != Open {
			t.Errorf("%v crosses ground of cost %d", route, cost)
		}
	}
	if cost := grid.CostAlong(fixed.V2(2, 2), fixed.V2(18, 2), 0); cost != 50 {
		t.Errorf("a walk between two rows of swamp costs %d", cost)
	}
	for i := range 20 {
		grid.Set(Cell{i, i}, Wall)
	}
	if route, arrived := finder.AppendRoute(nil, &grid, fixed.V2(2, 4), fixed.V2(4, 2), RouteOptions{}); arrived {
		t.Errorf("a point slipped between corners: %v", route)
	}
}

func TestRoutesOffTheGridOrWithNoRoomEndSafely(t *testing.T) {
	grid, _ := NewGrid(9, 9)
	var finder Finder
	far := fixed.Vec2{X: fixed.Max, Y: math.MinInt64}
	route, arrived := finder.AppendRoute(nil, &grid, far.Neg(), far, RouteOptions{Radius: fixed.One})
	if arrived || len(route) != 2 || route[1] != fixed.V2(8, 1) {
		t.Errorf("got %v, %v", route, arrived)
	}
	for _, radius := range []fixed.Num{5 * fixed.One, fixed.Max} {
		if route, _ := finder.AppendRoute(nil, &grid, fixed.V2(4, 4), far, RouteOptions{Radius: radius}); route != nil {
			t.Errorf("radius %v: got %v", radius, route)
		}
	}
	if route, _ := finder.AppendRoute(nil, new(Grid), far, far, RouteOptions{}); route != nil {
		t.Errorf("the zero grid gave %v", route)
	}
}
