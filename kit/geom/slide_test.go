package geom

import (
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

// A tiling is a map of tiles of some size, turned and moved, in which a
// character one tile wide walks. Its methods count in tiles.
type tiling struct {
	size      fixed.Num
	tilt      fixed.Rot
	origin    fixed.Vec2
	walls     []Shape
	character Shape
	position  fixed.Vec2
}

// newTiling takes the rows of a map, in which # is a wall and @ the character.
func newTiling(dice *rng.Stream, rows ...string) *tiling {
	m := &tiling{size: fixed.One, tilt: fixed.IdentityRot()}
	if dice.Bool() {
		m.size = fixed.Exp(dice.NumRange(-2*fixed.One, 4*fixed.One))
	}
	if dice.Bool() {
		m.tilt, m.origin = fixed.RotFromAngle(dice.NumRange(0, fixed.TwoPi)), dice.InDisc(1000*fixed.One)
	}
	half := m.size / 2
	tile := BoxAround(fixed.Vec2{}, fixed.Vec2{X: half, Y: half}).Shape()
	for y, row := range rows {
		for x, char := range row {
			switch at := m.origin.Add(m.toWorld(fixed.V2(x, y))); char {
			case '#':
				m.walls = append(m.walls, tile.Transform(at, m.tilt))
				last, other := len(m.walls)-1, dice.IntN(len(m.walls))
				m.walls[last], m.walls[other] = m.walls[other], m.walls[last]
			case '@':
				m.position = at
			}
		}
	}
	rounded := BoxAround(fixed.Vec2{}, fixed.Vec2{X: half / 2, Y: half / 2}).Shape().Rounded(half - half/2)
	m.character = []Shape{tile, tile, Circle(fixed.Vec2{}, half), rounded}[dice.IntN(4)].Transform(fixed.Vec2{}, m.tilt)
	return m
}

func (m *tiling) toWorld(v fixed.Vec2) fixed.Vec2 { return m.tilt.Rotate(v.Scale(m.size)) }

func (m *tiling) move(motion fixed.Vec2) Slide {
	slide := MoveAndSlide(m.character.Translate(m.position), m.toWorld(motion), m.walls)
	m.position = m.position.Add(slide.Offset)
	return slide
}

func (m *tiling) expect(t *testing.T, round int, want fixed.Vec2) {
	t.Helper()
	if got := m.position.Sub(m.origin); !got.Within(m.toWorld(want), 3*Skin) {
		t.Fatalf("round %d: with tiles of %v, %v is at %v, want %v", round, m.size, m.character, m.tilt.Unrotate(got).Div(m.size), want)
	}
}

func TestACharacterWalksIntoAndAlongACorridorOfItsOwnWidth(t *testing.T) {
	dice := rng.New(1, "corridor")
	for round := range 300 {
		m := newTiling(&dice,
			"  #####",
			"@     #",
			"#######")
		pace := fixed.Exp(dice.NumRange(-3*fixed.One, 3*fixed.One))
		if round%3 == 0 {
			pace = fixed.Ratio(1, 1+dice.IntN(4))
		}
		gravity := []fixed.Num{0, pace / 1000, pace / 5, 3 * pace}[dice.IntN(4)]
		for x := pace; x < 6*fixed.One+pace; x += pace {
			m.move(fixed.Vec2{X: pace, Y: gravity})
			m.expect(t, round, fixed.Vec2{X: min(x, 5*fixed.One), Y: fixed.One})
		}
		if normal := m.tilt.Unrotate(m.move(fixed.V2(1, 0)).Normal); !normal.Within(fixed.V2(-1, 0), Skin) {
			t.Fatalf("round %d: the end of the corridor has the normal %v", round, normal)
		}
		m.move(vec(-2.5, -1))
		m.expect(t, round, vec(2.5, 1))
	}
}

func TestACreepingCharacterPassesMouthsAndSeams(t *testing.T) {
	dice := rng.New(2, "creep")
	for round := range 40 {
		m := newTiling(&dice,
			" ###",
			"@   ",
			"####")
		step := dice.NumRange(Skin/8, Skin).Div(m.size)
		for _, seam := range []fixed.Num{0, fixed.Half, fixed.One} {
			x := seam - 30*step
			m.position = m.origin.Add(m.toWorld(fixed.Vec2{X: x, Y: fixed.One}))
			for range 100 {
				m.move(fixed.Vec2{X: step, Y: step * fixed.Num(round%2)})
			}
			m.expect(t, round, fixed.Vec2{X: x + 100*step, Y: fixed.One})
		}
	}
}

func TestLandingAtAnyAngleKeepsTheMotionAlongTheFloor(t *testing.T) {
	dice := rng.New(6, "landing")
	for round := range 300 {
		m := newTiling(&dice,
			"@",
			"############")
		height := fixed.Exp(dice.NumRange(-9*fixed.One, 0))
		m.position = m.position.Sub(m.toWorld(fixed.Vec2{Y: height}))
		steps, fall := 1+dice.IntN(20), height.Mul(dice.NumRange(fixed.One, 9*fixed.One))
		for range steps {
			m.move(fixed.Vec2{X: fixed.Ratio(10, steps), Y: fall / fixed.Num(steps)})
		}
		m.expect(t, round, fixed.V2(10, 0))
	}
}

func TestSteppingByTilesGoesWhereTheGridAllows(t *testing.T) {
	rows := []string{
		"#########",
		"#@  #   #",
		"#     # #",
		"#   ### #",
		"## ##   #",
		"#     ###",
		"## # #  #",
		"#########",
	}
	dice := rng.New(3, "maze")
	for round := range 30 {
		m, x, y := newTiling(&dice, rows...), 1, 1
		for range 200 {
			way := [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[dice.IntN(4)]
			tiles := 1 + dice.IntN(3)
			m.move(fixed.V2(tiles*way[0], tiles*way[1]))
			for ; tiles > 0 && rows[y+way[1]][x+way[0]] != '#'; tiles-- {
				x, y = x+way[0], y+way[1]
			}
			m.expect(t, round, fixed.V2(x, y))
		}
	}
}

func TestAGapThatIsTooNarrowStopsACharacter(t *testing.T) {
	for _, character := range []Shape{BoxAround(fixed.Vec2{}, vec(0.5, 0.5)).Shape(), Circle(fixed.Vec2{}, fixed.Half)} {
		const side = fixed.Half - 2*Skin
		walls := []Shape{BoxBetween(fixed.Vec2{X: fixed.One, Y: side}, vec(9, 3)).Shape(), BoxBetween(fixed.Vec2{X: fixed.One, Y: -side}, vec(9, -3)).Shape()}
		var position fixed.Vec2
		for range 100 {
			position = position.Add(MoveAndSlide(character.Translate(position), vec(0.3, 0), walls).Offset)
		}
		if position.X > fixed.One {
			t.Errorf("%v reached %v", character, position)
		}
	}
}

func TestPushingIntoACornerComesToRest(t *testing.T) {
	dice := rng.New(4, "corner")
	for round := range 300 {
		tilt, spread := fixed.RotFromAngle(dice.NumRange(0, fixed.TwoPi)), dice.NumRange(fixed.One/20, 3*fixed.Half)
		arm := func(angle fixed.Num) Shape {
			return Segment(fixed.Vec2{}, tilt.Mul(fixed.RotFromAngle(angle)).Rotate(fixed.V2(500, 0)))
		}
		walls, character := []Shape{arm(spread), arm(-spread)}, randomShape(&dice, fixed.Vec2{})
		position := tilt.Rotate(fixed.V2(200, 0))
		aim := tilt.Mul(fixed.RotFromAngle(dice.NumRange(-fixed.Half, fixed.Half).Mul(fixed.HalfPi - spread)))
		for range 20 {
			position = position.Add(MoveAndSlide(character.Translate(position), aim.Rotate(fixed.V2(-300, 0)), walls).Offset)
		}
		slide := MoveAndSlide(character.Translate(position), aim.Rotate(fixed.Vec2{X: -dice.NumRange(0, 9*fixed.One)}), walls)
		for _, wall := range walls {
			if gap := Distance(character.Translate(position), wall).Distance; slide.Offset != (fixed.Vec2{}) || (gap-Skin).Abs() > Skin/4 {
				t.Fatalf("round %d: it is %v from a wall, and moves by %v", round, gap, slide.Offset)
			}
		}
	}
}

func TestNoSizeOrSpeedLeavesARoomOrEndsInAnObstacle(t *testing.T) {
	dice := rng.New(5, "room")
	for round := range 100 {
		// The room's tiles touch only at their corners.
		m := newTiling(&dice,
			"   #   ",
			"  # #  ",
			" #   # ",
			"#  @  #",
			" #   # ",
			"  # #  ",
			"   #   ")
		middle := m.position
		m.walls = append(m.walls, Segment(middle.Add(m.toWorld(vec(1, 0))), middle.Add(m.toWorld(vec(3, 0.6)))))
		radius := []fixed.Num{0, Skin / 4, 2 * Skin, m.size / 3}[round%4]
		m.character = Circle(fixed.Vec2{}, radius)
		if radius > 0 && dice.Bool() {
			m.character = OrientedBox(fixed.Vec2{}, fixed.Vec2{X: radius, Y: radius}, dice.NumRange(0, fixed.Pi))
		}
		for range 100 {
			direction := dice.Direction()
			if dice.Bool() {
				direction = fixed.V2(dice.IntN(3)-1, dice.IntN(3)-1)
			}
			m.move(direction.Scale(fixed.Exp(dice.NumRange(-8*fixed.One, 8*fixed.One))))
			at := m.tilt.Unrotate(m.position.Sub(middle)).Div(m.size)
			for _, wall := range m.walls {
				if gap := Distance(m.character.Translate(m.position), wall).Distance; gap < 0 || at.X.Abs()+at.Y.Abs() > 3*fixed.One {
					t.Fatalf("round %d: %v is at %v, and %v from a wall", round, m.character, at, gap)
				}
			}
		}
	}
}
