package racer

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
)

const (
	roadHalfWidth = 7 * fixed.One
	wallOffset    = 9 * fixed.One // from the middle of the road
	nodeSpacing   = 4 * fixed.One
	checkpoints   = 6 // the first is the finish line
)

// A circuit is a closed curve, given by the control points of a B-spline in
// tens of metres. The race starts beside the second of them.
type circuit struct {
	name   string
	points [][2]int
}

var circuits = [...]circuit{
	{"meadow", [][2]int{
		{4, 0}, {11, 0}, {18, 0}, {25, 0}, {28, 6}, {24, 11}, {18, 7}, {13, 8}, {14, 14}, {8, 17}, {1, 15}, {2, 9}, {-3, 6}, {-3, 0},
	}},
	{"canyon", [][2]int{
		{21, 18}, {14, 18}, {7, 18}, {-1, 18}, {-2, 11}, {6, 12}, {9, 8}, {3, 5}, {1, -1}, {9, -2}, {14, 4}, {15, 12}, {22, 11},
		{20, 3}, {26, 0}, {31, 5}, {28, 12}, {29, 18},
	}},
	{"harbour", [][2]int{
		{0, 5}, {0, 11}, {0, 16}, {0, 21}, {7, 21}, {7, 14}, {13, 14}, {14, 21}, {22, 21}, {28, 16}, {27, 9}, {19, 10}, {16, 6},
		{23, 3}, {21, -3}, {13, -2}, {8, 3}, {5, -2}, {0, -2},
	}},
}

func circuitNames() []string {
	var names []string
	for _, c := range circuits {
		names = append(names, c.name)
	}
	return names
}

// Track is the middle of the road, as evenly spaced nodes from the finish line on.
type Track struct {
	Circuit int
	Nodes   []Node
}

// Node is one point along a [Track].
type Node struct {
	Position, Forward fixed.Vec2
	Bend              fixed.Num // 1/radius, positive to the right
}

// beside returns the point at an offset to the driver's right.
func (n Node) beside(offset fixed.Num) fixed.Vec2 {
	return n.Position.Add(n.Forward.Perp().Scale(offset))
}

// node takes any number, so that a car's count of nodes can run on from lap to lap.
func (t *Track) node(number int) Node {
	count := len(t.Nodes)
	return t.Nodes[(number%count+count)%count]
}

func (t *Track) checkpoint(number int) int { return number * len(t.Nodes) / checkpoints }

// wall returns a closed line beside the road. A chain is solid from one side, so
// the two walls run in opposite directions.
func (t *Track) wall(offset fixed.Num) []fixed.Vec2 {
	var points []fixed.Vec2
	for number := range len(t.Nodes) + 1 {
		points = append(points, t.node(number).beside(offset))
	}
	if offset < 0 {
		slices.Reverse(points)
	}
	return points
}

func newTrack(number int) Track {
	curve := circuits[number].curve()
	var length fixed.Num
	for i := range curve[1:] {
		length += curve[i].Dist(curve[i+1])
	}
	count := int(length / nodeSpacing)
	track := Track{Circuit: number}
	var passed fixed.Num
	for i := range curve[1:] {
		step := curve[i].Dist(curve[i+1])
		if due := length / fixed.Num(count) * fixed.Num(len(track.Nodes)); due < passed+step && len(track.Nodes) < count {
			track.Nodes = append(track.Nodes, Node{
				Position: curve[i].MoveToward(curve[i+1], due-passed),
				Forward:  curve[i+1].Sub(curve[i]).Normalize(),
			})
		}
		passed += step
	}
	for i := range track.Nodes {
		track.Nodes[i].Bend = track.node(i - 1).Forward.Cross(track.node(i + 1).Forward).Div(2 * nodeSpacing)
	}
	return track
}

// curve samples the spline finely, by de Boor's repeated interpolation, and ends where it began.
func (c circuit) curve() []fixed.Vec2 {
	const samples = 64
	var curve []fixed.Vec2
	for span := range c.points {
		for sample := range samples {
			var p [4]fixed.Vec2
			for i := range p {
				point := c.points[(span+i)%len(c.points)]
				p[i] = fixed.V2(10*point[0], 10*point[1])
			}
			t := fixed.Ratio(sample, samples)
			for degree := 3; degree > 0; degree-- {
				for i := range degree {
					p[i] = p[i].Lerp(p[i+1], (t+fixed.FromInt(degree-1-i))/fixed.Num(degree))
				}
			}
			curve = append(curve, p[0])
		}
	}
	return append(curve, curve[0])
}
