package navmesh

import (
	"bytes"
	"compress/zlib"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/rng"
)

// A patrol is a game's state in miniature: a guard follows paths while crates come and go.
type patrol struct {
	Mesh    Mesh
	Terrain Terrain
	Finder  Finder
	Search  Search
	Path    Path
	Guard   Point
	Crates  []ObstacleID
	Dice    rng.Stream
}

var patrolFilter = Filter{Costs: [MaxAreas]fixed.Num32{mud: 5 * fixed.One32 / 2}}

func newPatrol(t testing.TB) (*patrol, *codec.Plan) {
	t.Helper()
	plan, err := codec.For[patrol]()
	if err != nil {
		t.Fatal(err)
	}
	s, dice := house(), rand.New(rand.NewPCG(11, 11))
	for range 6 {
		s.prism(randomShape(dice, 30), 0, 0.5)
	}
	p := &patrol{Mesh: *s.bake(t, Options{TileCells: 32, Obstacles: []Obstacle{{Shape: rectangle(12, 8, 30, 14), Area: mud}}}), Guard: at(2, 0, 2)}
	if _, err := p.Mesh.AddLink(Link{From: v3(30, 4, 19.5), To: v3(30, 0, 23), OneWay: true}); err != nil {
		t.Fatal(err)
	}
	p.Terrain, err = p.Mesh.Sample(SampleOptions{CellSize: 2 * fixed.One})
	if err != nil {
		t.Fatal(err)
	}
	return p, plan
}

func (p *patrol) step() {
	m := &p.Mesh
	if p.Dice.IntN(6) == 0 {
		place, _ := m.RandomPointNear(&p.Dice, p.Guard, 9*fixed.One, patrolFilter)
		id, _ := m.AddObstacle(Obstacle{Shape: geom.Circle(flatten(place.Position), fixed.One), Bottom: place.Position.Y, Top: place.Position.Y + fixed.One})
		p.Crates = append(p.Crates, id)
	}
	if len(p.Crates) > 4 {
		m.RemoveObstacle(p.Crates[0])
		p.Crates = slices.Delete(p.Crates, 0, 1)
	}
	if !p.Search.Running() && (len(p.Path.Waypoints) < 2 || m.Stale(&p.Path)) {
		goal, _ := m.RandomPoint(&p.Dice, patrolFilter)
		p.Search.Start(p.Guard, goal, patrolFilter)
	}
	if p.Finder.Continue(&p.Search, &p.Path, m, 12) == Searching || len(p.Path.Waypoints) < 2 {
		return
	}
	way := flatten(p.Path.Waypoints[1].Point.Position.Sub(p.Guard.Position))
	p.Guard = m.Move(p.Guard, way.ClampLen(fixed.One), patrolFilter)
	if way.Len() <= fixed.One || p.Path.Waypoints[0].Link != 0 {
		p.Guard, p.Path.Waypoints = p.Path.Waypoints[1].Point, slices.Delete(p.Path.Waypoints, 0, 1)
	}
}

func TestGoldenPatrol(t *testing.T) {
	p, plan := newPatrol(t)
	var results uint32
	for range 300 {
		p.step()
		hit := p.Mesh.Raycast(p.Guard, fixed.V3(20, 0, 15), patrolFilter)
		results = crc32.Update(results, crc32.IEEETable, []byte(p.Guard.Position.String()+p.Path.Length().String()+hit.Fraction.String()))
	}
	const wantResults, wantSaved = 0xa1f29b97, 0x7d32f6aa
	if saved := crc32.ChecksumIEEE(plan.Append(nil, p)); results != wantResults || saved != wantSaved {
		t.Errorf("results %#x and saved state %#x, want %#x and %#x", results, saved, uint32(wantResults), uint32(wantSaved))
	}
}

func TestGoldenSoup(t *testing.T) {
	plan, err := codec.For[Mesh]()
	if err != nil {
		t.Fatal(err)
	}
	const want = 0x821d99a6
	if got := crc32.ChecksumIEEE(plan.Append(nil, soup(rand.New(rand.NewPCG(12, 12)), 100).bake(t, Options{}))); got != want {
		t.Errorf("the mesh's checksum is %#x, want %#x", got, uint32(want))
	}
}

func TestObstaclesAndAHalfDoneSearchHaveTheSameFutureAfterALoadOrARollback(t *testing.T) {
	straight, plan := newPatrol(t)
	rolledBack, _ := newPatrol(t)
	joiner, _ := newPatrol(t)
	var snapshot patrol
	searching := 0
	for tick := range 120 {
		straight.step()
		plan.Copy(&snapshot, rolledBack)
		addObstacle(t, &rolledBack.Mesh, Obstacle{Shape: geom.Circle(flatten(rolledBack.Guard.Position), 2*fixed.One)})
		rolledBack.step()
		plan.Copy(rolledBack, &snapshot)
		rolledBack.step()
		saved := plan.Append(nil, joiner)
		joiner = new(patrol)
		if err := plan.Decode(saved, joiner); err != nil {
			t.Fatal(err)
		}
		joiner.step()
		if want := plan.Hash(straight); plan.Hash(rolledBack) != want || plan.Hash(joiner) != want {
			t.Fatalf("tick %d: %v %v", tick, plan.Diff(straight, rolledBack, 3), plan.Diff(straight, joiner, 3))
		}
		if straight.Search.Running() {
			searching++
		}
	}
	if flaws := plan.Audit(straight, rolledBack); len(flaws) > 0 || searching < 10 {
		t.Errorf("flaws %v; a search was running on %d ticks", flaws, searching)
	}
}

func FuzzLoadedState(f *testing.F) {
	p, plan := newPatrol(f)
	for range 40 {
		p.step()
	}
	for !p.Search.Running() {
		p.step()
	}
	saved, dice := plan.Append(nil, p), rand.New(rand.NewPCG(13, 13))
	for range seeds(300) {
		// The heights, which come first, cannot do much harm.
		f.Add(uint32(len(saved)-1-dice.IntN(len(saved)/4)), byte(1<<dice.IntN(8)))
	}
	f.Fuzz(func(t *testing.T, place uint32, flip byte) {
		damaged := slices.Clone(saved)
		damaged[place%uint32(len(damaged))] ^= flip
		var loaded patrol
		if plan.Decode(damaged, &loaded) != nil {
			return
		}
		for range 20 {
			loaded.step()
		}
		loaded.Terrain.Height(flatten(loaded.Guard.Position))
		if err := loaded.Mesh.StateLoaded(); err != nil {
			t.Errorf("a state that loaded became one that does not: %v", err)
		}
	})
}

func savedPatrol(t testing.TB) (*Mesh, []byte) {
	p, _ := newPatrol(t)
	for range 40 {
		p.step()
	}
	file, err := p.Mesh.Save()
	if err != nil {
		t.Fatal(err)
	}
	return &p.Mesh, file
}

func TestASavedMeshLoadsBitForBit(t *testing.T) {
	m, file := savedPatrol(t)
	plan, _ := codec.For[Mesh]()
	if loaded := baked(t)(Load(file)); plan.Hash(loaded) != plan.Hash(m) {
		t.Error(plan.Diff(m, loaded, 5))
	}
}

func TestADamagedFileIsRefused(t *testing.T) {
	_, file := savedPatrol(t)
	flipped := slices.Clone(file)
	flipped[len(flipped)-1] ^= 1
	for want, damaged := range map[string][]byte{
		"not a saved": []byte("v 0 0 0"), "later version": []byte(fileKind + "2\n"), "cut short": file[:len(file)/2], "checksum": flipped,
	} {
		if _, err := Load(damaged); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// FuzzLoad changes what is under the compression, whose checksum would hide the rest.
func FuzzLoad(f *testing.F) {
	m := baked(f)(BakeShapes(geom.Box{Max: v2(7, 4)}, []geom.Shape{geom.Circle(v2(3, 2), fixed.One/4)}, Options{TileCells: 16}))
	addObstacle(f, m, Obstacle{Shape: rectangle(5, 1, 6, 2)})
	_, _ = m.AddLink(Link{From: v3(1, 0, 1), To: v3(6, 0, 3)})
	file, _ := m.Save()
	reader, _ := zlib.NewReader(bytes.NewReader(file[len(fileMagic):]))
	contents, _ := io.ReadAll(reader)
	f.Add(contents)
	f.Fuzz(func(t *testing.T, contents []byte) {
		file := bytes.NewBufferString(fileMagic)
		packer, _ := zlib.NewWriterLevel(file, zlib.NoCompression)
		_, _ = packer.Write(contents)
		_ = packer.Close()
		if m, err := Load(file.Bytes()); err == nil {
			new(Finder).Find(new(Path), &m, at(1, 0, 1), at(6, 0, 3), Filter{})
			if err := m.StateLoaded(); err != nil {
				t.Error(err)
			}
		}
	})
}
