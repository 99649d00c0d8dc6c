package rally

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

// The land is a square of heights about the origin, and the road a loop on it. Lengths are in metres.
const (
	landColumns   = 161
	landCell      = 3 * fixed.One
	landHalf      = (landColumns - 1) * landCell / 2
	nodeSpacing   = 4 * fixed.One
	roadHalfWidth = 8 * fixed.One
	vergeWidth    = 24 * fixed.One // over which the road's level blends into the hills
)

// wave is a sine of some size, with so many periods in a turn.
type wave struct {
	periods     int
	size, phase fixed.Num
}

// circuit is a loop whose distance from the origin is a radius and some waves.
type circuit struct {
	radius fixed.Num
	waves  [3]wave
	hills  fixed.Num // how high they are
}

const one = fixed.One

var (
	circuitNames = []string{"meadow", "ridge", "clover"}
	circuits     = []circuit{
		{140 * one, [3]wave{{2, 28 * one, one}, {3, 20 * one, 4 * one}, {5, 6 * one, 0}}, 6 * one},
		{135 * one, [3]wave{{2, 38 * one, 3 * one}, {4, 12 * one, one}, {5, 9 * one, 2 * one}}, 9 * one},
		{135 * one, [3]wave{{3, 40 * one, 2 * one}, {2, 10 * one, 0}, {7, 3 * one, one}}, 7 * one},
	}
)

// Track is what never changes during a race.
type Track struct {
	Circuit int
	Nodes   []Node // along the middle of the road, about nodeSpacing apart, from the start line
	Props   []Prop
}

// Node is a point on the middle of the road.
type Node struct {
	Position fixed.Vec3
	Forward  fixed.Vec3 // level, and of length 1
	Bend     fixed.Num  // one over the radius of the turn; positive to the right
	Bank     fixed.Num  // the rise of the road for each metre to the right
}

var up = fixed.Vec3{Y: one}

func level(v fixed.Vec3) fixed.Vec3 { return fixed.Vec3{X: v.X, Z: v.Z} }

func (n *Node) right() fixed.Vec3 { return fixed.Vec3{X: -n.Forward.Z, Z: n.Forward.X} }

// beside returns the point of the road that is some way to the right of n.
func (n *Node) beside(lane fixed.Num) fixed.Vec3 {
	return n.Position.Add(n.right().Scale(lane)).Add(up.Scale(n.Bank.Mul(lane)))
}

// node returns a node by a number that may be negative or count several laps.
func (t *Track) node(number int) *Node {
	return &t.Nodes[(number%len(t.Nodes)+len(t.Nodes))%len(t.Nodes)]
}

// roadPose returns the place and the tilt of something that stands on the road and faces along it.
func (t *Track) roadPose(number int, lane fixed.Num) geom3d.Transform {
	n := t.node(number)
	forward := t.node(number + 1).beside(lane).Sub(t.node(number - 1).beside(lane)).Normalize()
	normal := forward.Cross(n.beside(0).Sub(n.beside(one))).Normalize()
	basis := fixed.Mat3{X: normal.Cross(forward), Y: normal, Z: forward}
	return geom3d.Transform{Position: n.beside(lane), Rotation: fixed.QuatFromMat3(basis)}
}

func (c *circuit) point(angle fixed.Num) fixed.Vec3 {
	radius := c.radius
	for _, w := range c.waves {
		radius += w.size.Mul(fixed.Sin(angle*fixed.Num(w.periods) + w.phase))
	}
	sin, cos := fixed.SinCos(angle)
	return fixed.Vec3{X: radius.Mul(cos), Z: radius.Mul(sin)}
}

// hill returns the height of the land before the road is cut. It rises toward its rim.
func (c *circuit) hill(p fixed.Vec3) fixed.Num {
	rolling := fixed.Sin(p.X/47+c.waves[0].phase).Mul(fixed.Cos(p.Z/53)) + fixed.Sin((p.X+2*p.Z)/61)/2 + fixed.Sin((2*p.X-p.Z)/29)/5
	rim := fixed.SmoothStep(landHalf-45*one, landHalf, max(p.X.Abs(), p.Z.Abs()))
	return c.hills.Mul(rolling) + 22*rim
}

// newTrack lays out the road of a circuit, starting where it is straightest.
func newTrack(number int) Track {
	const samples = 4096
	c, t := &circuits[number], Track{Circuit: number}
	var length, gone fixed.Num
	points := make([]fixed.Vec3, samples+1)
	for i := range points {
		points[i] = c.point(fixed.TwoPi * fixed.Num(i) / samples)
		length += points[i].Dist(points[max(i-1, 0)])
	}
	count := int(length / nodeSpacing)
	for i := 0; len(t.Nodes) < count; i++ {
		step := points[i].Dist(points[i+1])
		if due := length * fixed.Num(len(t.Nodes)) / fixed.Num(count); due < gone+step {
			p := points[i].Lerp(points[i+1], (due - gone).Div(step))
			t.Nodes = append(t.Nodes, Node{Position: p, Forward: points[i+1].Sub(points[i]).Normalize()})
		}
		gone += step
	}
	for i := range t.Nodes {
		n := &t.Nodes[i]
		n.Bend = t.node(i + 2).Forward.Sub(t.node(i - 2).Forward).Dot(n.right()).Div(4 * nodeSpacing)
		n.Bank = fixed.Clamp(-4*n.Bend, -one/8, one/8)
		for k := -4; k <= 4; k++ {
			n.Position.Y += c.hill(t.node(i+k).Position) / 9
		}
	}
	start := t.straightest(0, count, -8, 12)
	t.Nodes = slices.Concat(t.Nodes[start:], t.Nodes[:start])
	return t
}

// straightest returns the node from first up to end about which the road bends least.
func (t *Track) straightest(first, end, behind, ahead int) int {
	best, least := first, fixed.Max
	for i := first; i < end; i++ {
		var bends fixed.Num
		for k := behind; k <= ahead; k++ {
			bends += t.node(i + k).Bend.Abs()
		}
		if bends < least {
			best, least = i, bends
		}
	}
	return best
}

// landPoint returns where a column and a row of the land are, at height 0.
func landPoint(column, row int) fixed.Vec3 {
	return fixed.Vec3{X: fixed.Num(column)*landCell - landHalf, Z: fixed.Num(row)*landCell - landHalf}
}

// land returns, row by row, the height of each point with the road cut in, and
// its distance from the middle of the road, which is fixed.Max beyond the verge.
func (t *Track) land() (heights, fromRoad []fixed.Num) {
	const reach = int((roadHalfWidth+vergeWidth)/landCell) + 2
	heights, fromRoad = make([]fixed.Num, landColumns*landColumns), slices.Repeat([]fixed.Num{fixed.Max}, landColumns*landColumns)
	for i := range t.Nodes {
		from, to := t.node(i), t.node(i+1)
		way, column, row := level(to.Position.Sub(from.Position)), int((from.Position.X+landHalf)/landCell), int((from.Position.Z+landHalf)/landCell)
		for z := max(row-reach, 0); z <= min(row+reach, landColumns-1); z++ {
			for x := max(column-reach, 0); x <= min(column+reach, landColumns-1); x++ {
				offset := landPoint(x, z).Sub(level(from.Position))
				along := fixed.Clamp(offset.Dot(way).Div(way.LenSq()), 0, one)
				if distance := offset.Dist(way.Scale(along)); distance < fromRoad[z*landColumns+x] {
					lane := fixed.Clamp(offset.Dot(from.right()), -2*roadHalfWidth, 2*roadHalfWidth)
					fromRoad[z*landColumns+x] = distance
					heights[z*landColumns+x] = fixed.Lerp(from.beside(lane).Y, to.beside(lane).Y, along)
				}
			}
		}
	}
	for i := range heights {
		wild := fixed.SmoothStep(roadHalfWidth+landCell, roadHalfWidth+vergeWidth, fromRoad[i])
		height := fixed.Lerp(heights[i], circuits[t.Circuit].hill(landPoint(i%landColumns, i/landColumns)), wild)
		heights[i] = height.Snap(one / 256) // round numbers make a small keyframe
	}
	return heights, fromRoad
}
