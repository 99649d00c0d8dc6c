package navmesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/rng"
)

func connected(t testing.TB, m *Mesh, from, to Point) bool {
	t.Helper()
	path := find(t, m, from, to, Filter{})
	return path.Status == Complete && path.Waypoints[len(path.Waypoints)-1].Point.Position.Within(to.Position, fixed.One/5)
}

// clearance returns how near any wall of the mesh comes to the shapes, or to the edge of a square floor.
func clearance(m *Mesh, shapes []geom.Shape, side fixed.Num) float64 {
	least := fixed.Max
	for _, id := range m.AppendPolygons(nil) {
		corners := m.AppendCorners(nil, id)
		for i, corner := range corners {
			a, b := flatten(corner.Position), flatten(corners[(i+1)%len(corners)].Position)
			if corner.Position.Y > fixed.Half {
				continue
			}
			least = min(least, a.X, a.Y, side-a.X, side-a.Y)
			for _, shape := range shapes {
				if edge := geom.Segment(a, b); edge.Bounds().Grow(2 * fixed.One).Overlaps(shape.Bounds()) {
					least = min(least, geom.Distance(edge, shape).Distance)
				}
			}
		}
	}
	return least.Float()
}

func TestTheMeshKeepsTheRadiusLessOneCellFromEveryWallAndDrop(t *testing.T) {
	for seed := range seeds(10) {
		dice := rand.New(rand.NewPCG(seed, 2))
		s := clutter(dice, 30, 14)
		options := Options{Radius: fixed.Ratio(30+dice.IntN(90), 100), Cell: fixed.Ratio(15+dice.IntN(15), 100), TileCells: 16 + dice.Int32N(49)}
		edited := openFloor(t, 30, options)
		for _, wall := range s.walls {
			if _, err := edited.AddObstacle(Obstacle{Shape: wall}); err != nil {
				t.Fatal(err)
			}
		}
		checkSound(t, edited)
		for name, m := range map[string]*Mesh{"triangles": s.bake(t, options), "shapes": openFloor(t, 30, options, s.walls...), "obstacles": edited} {
			if got, want := clearance(m, s.walls, 30*fixed.One), (options.Radius - options.Cell).Float(); got < want-1e-4 {
				t.Errorf("seed %d, %s: the clearance is %.3f, want %.3f", seed, name, got, want)
			}
		}
	}
}

func TestTheMeshCoversGroundThatIsWellClearOfWalls(t *testing.T) {
	for seed := range seeds(4) {
		s, stream := clutter(rand.New(rand.NewPCG(seed, 3)), 40, 25), rng.New(seed, "")
		m := s.bake(t, Options{})
		const margin = 0.6 + 4*0.3
		for range 2000 {
			p := fixed.Vec2{X: stream.NumRange(num(margin), num(40-margin)), Y: stream.NumRange(num(margin), num(40-margin))}
			tight := slices.ContainsFunc(s.walls, func(wall geom.Shape) bool { return wall.Rounded(num(margin)).Contains(p) })
			if height, found := m.Height(fixed.Vec3{X: p.X, Z: p.Y}); !tight && (!found || height != 0) {
				t.Fatalf("seed %d: no ground at %v", seed, p)
			}
		}
	}
}

func TestStepsSlopesAndCeilingsAreJudgedByTheAgent(t *testing.T) {
	step := func(height float64) *scene {
		return new(scene).floor(0, 0, 20, 10, 0).prism(rectangle(10, 0, 20, 10), 0, height)
	}
	slope := func(degrees float64) *scene {
		top := 4 * math.Tan(degrees*math.Pi/180)
		return new(scene).floor(0, 0, 8, 10, 0).ramp(8, 0, 12, 10, 0, top).floor(12, 0, 20, 10, top)
	}
	beam := func(height float64) *scene { return new(scene).floor(0, 0, 20, 10, 0).floor(9, 0, 11, 10, height) }
	stairs := new(scene).floor(0, 0, 20, 10, 0)
	for i := range 12 {
		stairs.prism(rectangle(8+0.25*float64(i), 0, 20, 10), 0, 0.2*float64(i+1))
	}
	for name, c := range map[string]struct {
		scene   *scene
		options Options
		want    bool
	}{
		"a step of exactly the climb":  {step(0.8), Options{}, true},
		"a step just higher":           {step(0.81), Options{}, false},
		"a kerb, with no climb":        {step(0.1), Options{Climb: None}, false},
		"exactly the steepest slope":   {slope(45), Options{}, true},
		"a slope just steeper":         {slope(46), Options{}, false},
		"a slope, with no climb":       {slope(40), Options{Climb: None}, true},
		"a steep slope that's allowed": {slope(70), Options{Slope: num(1.3)}, true},
		"a short, steep bank":          {new(scene).floor(0, 0, 20, 10, 0).ramp(9.8, 0, 10.3, 10, 0, 1.4).floor(10.3, 0, 20, 10, 1.4), Options{}, false},
		"exactly enough headroom":      {beam(2), Options{}, true},
		"a little too little":          {beam(1.99), Options{}, false},
		"stairs finer than the cells":  {stairs, Options{Climb: num(0.45)}, true},
		"a wall with no thickness":     {new(scene).floor(0, 0, 20, 10, 0).face(v3(9, 0, 0), v3(9, 3, 0), v3(9, 3, 10), v3(9, 0, 10)), Options{Radius: None}, false},
	} {
		m := c.scene.bake(t, c.options)
		height, _ := m.Height(v3(17, 100, 5))
		if got := connected(t, m, at(3, 0, 5), at(17, height.Float(), 5)); got != c.want {
			t.Errorf("%s: passable is %v", name, got)
		}
	}
}

func TestASpiralRampIsWalkedFromBottomToTop(t *testing.T) {
	s := new(scene)
	const segments, rise = 24, 3.0
	point := func(i int, radius float64) fixed.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / segments)
		return v3(radius*cos, rise*float64(i)/segments, radius*sin)
	}
	for i := range 5 * segments {
		s.face(point(i, 2), point(i+1, 2), point(i+1, 6), point(i, 6))
	}
	for _, tileCells := range []int32{16, 64} {
		m := s.bake(t, Options{TileCells: tileCells})
		from, to := Point{Position: point(2, 4)}, Point{Position: point(5*segments-2, 4)}
		if length := find(t, m, from, to, Filter{}).Length(); !connected(t, m, from, to) || !near(length, 4.83*2*math.Pi*2.8, 8) {
			t.Errorf("tiles of %d: the path is %v long", tileCells, length)
		}
	}
}

func TestTheOrderWindingAndRepetitionOfTrianglesLeaveNoTrace(t *testing.T) {
	clean, messy, dice := house(), house(), rand.New(rand.NewPCG(4, 4))
	messy.triangles = slices.Repeat(messy.triangles, 2000)
	for i, c := range messy.triangles {
		messy.triangles[i] = [...][3]int32{c, {c[1], c[2], c[0]}, {c[0], c[2], c[1]}}[dice.IntN(3)]
	}
	messy.face(v3(3, 1, 3), v3(3, 1, 3), v3(3, 1, 3)).face(v3(0, 1, 0), v3(10, 1, 10), v3(20, 1, 20)).face(v3(1, 1, 1), v3(1, 1, 1), v3(9e5, 0, 0))
	messy.vertices = append(messy.vertices, v3(-9e8, 0, 0))
	dice.Shuffle(len(messy.triangles), func(i, j int) { messy.triangles[i], messy.triangles[j] = messy.triangles[j], messy.triangles[i] })
	if clean.bake(t, Options{}).Checksum() != messy.bake(t, Options{}).Checksum() {
		t.Error("the meshes differ")
	}
}

func TestOneSidedTrianglesAreWalkedOnlyFromTheFront(t *testing.T) {
	s := new(scene).floor(0, 0, 10, 10, 0).floor(30, 0, 20, 10, 0)
	m := s.bake(t, Options{OneSided: true})
	_, front := m.Height(v3(5, 0, 5))
	if _, back := m.Height(v3(25, 0, 5)); !front || back {
		t.Errorf("the front is walkable: %v; the back: %v", front, back)
	}
}

func TestTrianglesCarryTheirAreas(t *testing.T) {
	s := new(scene).floor(0, 0, 10, 10, 0).floor(10, 0, 20, 10, 0).floor(20, 0, 30, 10, 0)
	m := s.bake(t, Options{Areas: []Area{0, 0, mud, mud, Unwalkable, Unwalkable}})
	for x, want := range map[float64]Area{5: 0, 15: mud, 25: Unwalkable} {
		if p, _ := m.Nearest(v3(x, 0, 5), fixed.One, Filter{}); m.Area(p.Polygon) != want {
			t.Errorf("at %v the area is %d, want %d", x, m.Area(p.Polygon), want)
		}
	}
}

func TestALevelFarFromTheOriginGivesTheSamePaths(t *testing.T) {
	home, moved, offset := house(), house(), v3(-7e8, 3e6, 9e8)
	for i := range moved.vertices {
		moved.vertices[i] = moved.vertices[i].Add(offset)
	}
	from, to := v3(2, 0, 28), v3(35, 4, 15)
	want := find(t, home.bake(t, Options{}), Point{Position: from}, Point{Position: to}, Filter{})
	got := find(t, moved.bake(t, Options{}), Point{Position: from.Add(offset)}, Point{Position: to.Add(offset)}, Filter{})
	if got.Status != Complete || got.Length() != want.Length() {
		t.Errorf("%v, %v long; want %v", got.Status, got.Length(), want.Length())
	}
}

// soup is triangles of every size and tilt, thrown into a box.
func soup(dice *rand.Rand, count int) *scene {
	s := new(scene)
	for range count {
		size, flat := 1+dice.IntN(3000), dice.IntN(8)
		centre := fixed.V3(dice.IntN(30), dice.IntN(12), dice.IntN(30))
		corner := func() fixed.Vec3 {
			offset := func() fixed.Num { return fixed.Ratio(dice.IntN(size)-size/2, 100) }
			return centre.Add(fixed.Vec3{X: offset(), Y: offset() >> flat, Z: offset()})
		}
		s.face(corner(), corner(), corner())
	}
	return s
}

func TestASoupOfTrianglesGivesASoundMeshOnWhichEveryPathCanBeWalked(t *testing.T) {
	for seed := range seeds(8) {
		dice, stream := rand.New(rand.NewPCG(seed, 5)), rng.New(seed, "")
		m := soup(dice, 80).bake(t, Options{Radius: [...]fixed.Num{None, 0, num(0.2)}[seed%3], Cell: num(0.3), TileCells: 16 + dice.Int32N(49)})
		for range 5 {
			if _, err := m.AddObstacle(Obstacle{Shape: randomShape(dice, 30), Area: Area(dice.IntN(3))}); err != nil {
				t.Fatal(err)
			}
			checkSound(t, m)
		}
		filter := Filter{Costs: [MaxAreas]fixed.Num32{1: 3 * fixed.One32}}
		for range 40 {
			from, _ := m.RandomPoint(&stream, filter)
			to, _ := m.RandomPointNear(&stream, from, 20*fixed.One, filter)
			if path := find(t, m, from, to, filter); path.Status != Complete {
				t.Fatalf("seed %d: from %v to %v: %v", seed, from, to, path.Status)
			}
		}
	}
}

func TestABadLevelIsRefusedWithItsCause(t *testing.T) {
	small, tower, heap := new(scene).floor(0, 0, 9, 9, 0), new(scene), new(scene)
	for i := range 300 {
		tower.floor(0, 0, 1, 1, 3*float64(i))
		heap.floor(0, 0, 2000, 2000, float64(i)/100)
	}
	for want, c := range map[string]struct {
		scene   *scene
		options Options
	}{
		"16667 × 30 × 1 cells":        {new(scene).floor(0, 0, 5000, 9, 0), Options{}},
		"10000 × 10000 × 1 cells":     {new(scene).floor(0, 0, 3000, 3000, 0), Options{}},
		"30 × 30 × 20000 cells":       {new(scene).floor(0, 0, 9, 9, 0).floor(0, 0, 9, 9, 6000), Options{}},
		"must lie within":             {new(scene).floor(-2e9, 0, 2e9, 9, 0), Options{}},
		"tiles, and the limit is":     {new(scene).floor(0, 0, 2000, 2000, 0), Options{TileCells: 16}},
		"cells between them":          {heap, Options{}},
		"more than 256 floors":        {tower, Options{}},
		"triangle 0 uses vertex 7":    {&scene{triangles: [][3]int32{{7, 8, 9}}}, Options{}},
		"1 areas for 2 triangles":     {small, Options{Areas: []Area{1}}},
		"triangle 1 has area 40":      {small, Options{Areas: []Area{1, 40}}},
		"must not be negative":        {small, Options{Radius: num(-0.5)}},
		"from 1/1024 to 1024":         {small, Options{Cell: 3 * fixed.Epsilon}},
		"more than 32 cells":          {small, Options{Cell: num(0.01)}},
		"less than the height":        {small, Options{Climb: num(2)}},
		"slope is 45 radians":         {small, Options{Slope: 45 * fixed.One}},
		"TileCells is 100":            {small, Options{TileCells: 100}},
		"area 1 costs 0.5":            {small, Options{Costs: [MaxAreas]fixed.Num32{1: fixed.One32 / 2}}},
		"obstacle 0 has its bottom":   {small, Options{Obstacles: []Obstacle{{Bottom: fixed.One}}}},
		"obstacle 0 reaches more tha": {small, Options{Obstacles: []Obstacle{{Shape: rectangle(0, 0, 1e6, 1)}}}},
	} {
		if _, err := Bake(c.scene.vertices, c.scene.triangles, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAMeshWithNoGroundAnswersEveryQuery(t *testing.T) {
	for _, m := range []*Mesh{{}, new(scene).bake(t, Options{}), new(scene).floor(0, 0, 1, 1, 0).bake(t, Options{}), baked(t)(BakeGrid(new(nav.Grid), fixed.One, Options{}))} {
		stream, p := rng.New(1, ""), Point{Polygon: 0x10001}
		_, nearest := m.Nearest(p.Position, fixed.Max, Filter{})
		_, height := m.Height(p.Position)
		_, anywhere := m.RandomPoint(&stream, Filter{})
		_, nearby := m.RandomPointNear(&stream, p, fixed.One, Filter{})
		moved := m.Move(p, v2(1, 1), Filter{}) != Point{} || !m.Raycast(p, v3(1, 1, 1), Filter{}).Blocked
		listed := len(m.AppendWalls(nil, p, fixed.One, Filter{})) + len(m.AppendCorners(nil, p.Polygon))
		if nearest || height || anywhere || nearby || moved || listed != 0 || find(t, m, p, p, Filter{}).Status != NoPath {
			t.Error("a query found ground")
		}
	}
}
