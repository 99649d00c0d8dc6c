package rally

import (
	"math"
	"math/rand/v2"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
)

// A theme is the look of one circuit.
type theme struct {
	title                     string
	zenith, horizon, sunColor view.Color
	sun                       view.Vec3
	low, high, cliff, verge   view.Color // of the land
	tarmac, leaves, dust      view.Color
}

var themes = []theme{
	{"Meadow", 0x3f7fdcff, 0xcfe2f0ff, 0xfff3dcff, view.V3(-0.5, 0.7, 0.45), 0x4f8f3aff, 0x93b84cff, 0x7d7a5cff, 0xa8946aff, 0x5c5d66ff, 0x2f7040ff, 0xcdbf9cff},
	{"Ridge", 0x4a62b0ff, 0xf6c79aff, 0xffe0b0ff, view.V3(0.75, 0.42, 0.4), 0xb4884aff, 0xd9b168ff, 0xa5573aff, 0xc99a66ff, 0x96603fff, 0x627a38ff, 0xe6bb8aff},
	{"Clover", 0x4f83c8ff, 0xdde7f2ff, 0xf4ecdcff, view.V3(0.4, 0.5, -0.7), 0xc3d2e2ff, 0xeef2f8ff, 0x7d8796ff, 0xa9b4c2ff, 0x616a7aff, 0x2c5c52ff, 0xffffffff},
}

// scenery is all that stands still on a circuit. It is built once, as a few large meshes.
type scenery struct {
	theme
	track              *Track
	heights            []fixed.Num
	land               view.Mesh
	road, woods, props model
	minimap            view.Tiles
	dice               *rand.Rand
}

func newScenery(track *Track) *scenery {
	heights, fromRoad := track.land()
	s := &scenery{theme: themes[track.Circuit], track: track, heights: heights, dice: rand.New(rand.NewPCG(1, uint64(track.Circuit)))}
	s.buildLand(fromRoad)
	s.buildRoad()
	s.buildMountains()
	for _, prop := range track.Props {
		s.buildProp(prop)
	}
	return s
}

func (s *scenery) draw(scene *view.Scene) {
	scene.Sky, scene.Ground, scene.Tiles = s.zenith, s.horizon, &s.minimap
	scene.Camera.Minimap = true
	space := &scene.Space
	space.Sun, space.SunColor, space.Haze, space.ShadowDistance = s.sun, s.sunColor, 560, 130
	space.Add(view.Solid{Mesh: &s.road.Mesh, Grain: 0.3})
	space.Add(view.Solid{Mesh: &s.woods.Mesh})
	space.Add(view.Solid{Mesh: &s.props.Mesh, Grain: 0.15})
	space.Add(view.Solid{Mesh: &s.land, Grain: 0.35})
}

// onLand returns the point of the land's triangles that is under or over p.
func (s *scenery) onLand(p view.Vec3) view.Vec3 {
	cell := func(coordinate float64) (int, float64) {
		whole, part := math.Modf(min(max((coordinate+landHalf.Float())/landCell.Float(), 0), landColumns-1.001))
		return int(whole), part
	}
	column, u := cell(p.X)
	row, v := cell(p.Z)
	height := func(x, z int) float64 { return s.heights[(row+z)*landColumns+column+x].Float() }
	side := height(1, 0)
	if v > u {
		side = height(0, 1)
	}
	p.Y = height(0, 0) + (side-height(0, 0))*max(u, v) + (height(1, 1)-side)*min(u, v)
	return p
}

func (s *scenery) buildLand(fromRoad []fixed.Num) {
	s.land.Smooth = true
	s.minimap = view.Tiles{
		Origin: view.V(-landHalf.Float(), -landHalf.Float()), CellSize: landCell.Float(), Width: landColumns, Height: landColumns,
		Cells: make([]uint8, len(fromRoad)), Palette: []view.Tile{{}, {Color: view.Gray}},
	}
	for i, distance := range fromRoad {
		column, row := i%landColumns, i/landColumns
		p := s.onLand(view.Vec3Of(landPoint(column, row)))
		slope := math.Hypot(s.onLand(p.Add(view.V3(2, 0, 0))).Y-p.Y, s.onLand(p.Add(view.V3(0, 0, 2))).Y-p.Y) / 2
		patch := math.Sin(p.X/17+2*math.Sin(p.Z/23)) * math.Sin(p.Z/13)
		color := s.low.Mix(s.high, 0.45+p.Y/22+patch/4+s.dice.Float64()/8).Mix(s.cliff, 2.5*(slope-0.35))
		s.land.Vertices = append(s.land.Vertices, p)
		s.land.Colors = append(s.land.Colors, color.Mix(s.verge, (roadHalfWidth.Float()+4-distance.Float())/3))
		if at := int32(i); column > 0 && row > 0 {
			s.land.Triangles = append(s.land.Triangles, [3]int32{at - landColumns - 1, at - 1, at}, [3]int32{at - landColumns - 1, at, at - landColumns})
		}
		if distance < roadHalfWidth {
			s.minimap.Cells[i] = 1
		}
		// No car gets this far before it is rescued, so these trees need no bodies.
		if distance == fixed.Max && s.dice.Float64() < 0.02+0.05*patch {
			s.buildTree(p, 0.9+s.dice.Float64())
		}
	}
}

// paint lays a color on the land from one place along the road to another, counted
// in nodes, and between two distances from its middle. Higher layers cover lower ones.
func (s *scenery) paint(color view.Color, from, to, left, right float64, layer int) {
	corner := func(along, lane float64) view.Vec3 {
		node := math.Floor(along)
		a, b := s.track.node(int(node)).beside(fixed.FromFloat(lane)), s.track.node(int(node)+1).beside(fixed.FromFloat(lane))
		return s.onLand(view.Vec3Of(a).Lerp(view.Vec3Of(b), along-node)).Add(view.Vec3{Y: 0.03 + 0.015*float64(layer)})
	}
	s.road.face(color, corner(from, left), corner(from, right), corner(to, right), corner(to, left))
}

func (s *scenery) buildRoad() {
	const strips = 8
	edge := roadHalfWidth.Float()
	for half := range 2 * len(s.track.Nodes) {
		from, to := float64(half)/2, float64(half+1)/2
		for strip := range strips {
			left := edge * (2*float64(strip)/strips - 1)
			worn := 0.1 * (1 - math.Abs(left+edge/strips)/edge)
			s.paint(s.tarmac.Mix(view.Black, worn), from, to, left, left+2*edge/strips, 0)
		}
		if half%4 == 0 && half > 0 {
			s.paint(s.tarmac.Mix(view.White, 0.6), from, to, -0.1, 0.1, 1)
		}
		color, width := s.tarmac.Mix(view.White, 0.7), 0.25
		if s.track.node(half/2).Bend.Abs() > one/110 {
			color, width = [2]view.Color{0xd8382eff, view.White}[half%2], 1.1
		}
		s.paint(color, from, to, edge, edge+width, 0)
		s.paint(color, from, to, -edge-width, -edge, 0)
	}
	for square := range 48 {
		column, row := float64(square/3), float64(square%3)
		s.paint([2]view.Color{view.White, rubber}[square%2], row/4-0.375, row/4-0.125, edge*(column/8-1), edge*(column/8-0.875), 1)
	}
}

// buildMountains closes the view beyond the land's rim.
func (s *scenery) buildMountains() {
	const peaks = 34
	for i := range peaks {
		way := view.Turn(skyward, 2*math.Pi*(float64(i)+s.dice.Float64())/peaks).Rotate(view.V3(1, 0, 0))
		height := 45 + 60*s.dice.Float64()
		radius := height * (1.3 + s.dice.Float64()/2)
		foot := way.Scale(landHalf.Float()/max(math.Abs(way.X), math.Abs(way.Z)) + radius + 60*s.dice.Float64())
		snowLine := foot.Add(view.Vec3{Y: height * 0.72})
		s.woods.band(s.cliff.Mix(s.low, s.dice.Float64()/2), 7, foot, snowLine, way, radius, radius*0.24)
		s.woods.band(s.cliff.Mix(view.White, (height-60)/30), 7, snowLine, foot.Add(view.Vec3{Y: height}), way, radius*0.24, 0)
	}
}

func (s *scenery) buildTree(foot view.Vec3, size float64) {
	at := func(height float64) view.Vec3 { return foot.Add(view.Vec3{Y: height * size}) }
	across := view.Turn(skyward, s.dice.Float64()).Rotate(view.V3(1, 0, 0))
	color := s.leaves.Mix(s.high, s.dice.Float64()/4)
	s.woods.band(0x6b4a32ff, 5, at(-1), at(2.5), across, size*0.4, size*0.25)
	s.woods.band(color.Mix(view.Black, 0.3), 7, at(2.2), at(1.7), across, 2.3*size, 0) // closes the underside
	for tier := range 3 {
		rise := float64(tier)
		s.woods.band(color.Mix(s.high, rise/9), 7, at(2.2+1.6*rise), at(5.4+1.4*rise), across, (2.3-0.55*rise)*size, 0)
	}
}

func (s *scenery) buildProp(prop Prop) {
	half, position := view.Vec3Of(prop.Half), view.Vec3Of(prop.At.Position)
	m := &s.props
	first := len(m.Vertices)
	switch prop.Kind {
	case Tree:
		s.buildTree(position, half.Y/3)
	case Rock:
		m.hull(s.cliff.Mix(view.Gray, 0.6), 0,
			rib{-1.1 * half.Z, -half.Y, 0.5 * half.Y, 1.1 * half.X, 0.6 * half.X},
			rib{-0.2 * half.Z, -half.Y, 1.15 * half.Y, 1.3 * half.X, 0.7 * half.X},
			rib{1.1 * half.Z, -half.Y, 0.7 * half.Y, 1.1 * half.X, 0.5 * half.X})
	case Post:
		m.box(0xd8382eff, view.Vec3{}, half)
	case Beam:
		const columns = 28
		for i := range 2 * columns {
			square := view.V3(half.X/columns, half.Y/2, half.Z)
			center := view.V3(float64(i/2*2+1)*square.X-half.X, float64(i%2*2-1)*square.Y, 0)
			m.box([2]view.Color{view.White, rubber}[(i/2+i)%2], center, square)
		}
	case Ramp:
		m.box(0xf0b429ff, view.Vec3{}, half)
		for z := -half.Z; z < half.Z-2.5; z += 2.2 {
			top := half.Y + 0.02
			tip, notch := view.V3(0, top, z+2.6), view.V3(0, top, z+1.6)
			m.face(rubber, view.V3(-half.X, top, z), view.V3(-half.X, top, z+1), tip, notch)
			m.face(rubber, view.V3(half.X, top, z), notch, tip, view.V3(half.X, top, z+1))
		}
	}
	for i := first; i < len(m.Vertices); i++ {
		m.Vertices[i] = position.Add(view.QuatOf(prop.At.Rotation).Rotate(m.Vertices[i]))
	}
}
