package horde

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"

	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/view"
)

// The setting of a 3D level is reliefMagic, the number of cells, each cell's
// height in reliefSteps of a cell, and then the grid as a Moving AI map.
const (
	reliefMagic = "\x89horde relief\n"
	reliefSteps = 32
)

// splitRelief separates a level's heights, if it has any, from its map.
func splitRelief(file []byte) (heights []int16, rest []byte, err error) {
	rest, found := bytes.CutPrefix(file, []byte(reliefMagic))
	if !found {
		return nil, file, nil
	}
	if len(rest) < 4 || uint64(len(rest)-4) < 2*uint64(binary.LittleEndian.Uint32(rest)) {
		return nil, nil, errors.New("its heights are cut short")
	}
	heights, rest = make([]int16, binary.LittleEndian.Uint32(rest)), rest[4:]
	for i := range heights {
		heights[i] = int16(binary.LittleEndian.Uint16(rest[2*i:]))
	}
	return heights, rest[2*len(heights):], nil
}

// A landscape shows a 3D level. The game is played on the grid alone, so the
// picture is drawn flat, and then lifted onto the ground.
type landscape struct {
	grid     nav.Grid
	cellSize float64
	corners  []float64 // the height of each corner of the cells
	ground   *view.Mesh
}

// landscape returns nil for a flat level.
func (w *World) landscape() *landscape {
	heights := w.Relief.Get()
	if heights == nil || len(*heights) != len(w.Grid.Costs()) {
		return nil
	}
	l := &landscape{grid: w.Grid.Clone(), cellSize: w.cellSize().Float(), ground: new(view.Mesh)}
	l.corners = make([]float64, (w.Grid.Width()+1)*(w.Grid.Height()+1))
	counts := make([]float64, len(l.corners))
	for index, height := range *heights {
		if cell := cellAt(&l.grid, index); l.grid.Passable(cell) {
			for _, corner := range l.cornersOf(cell) {
				counts[corner]++
				l.corners[corner] += (float64(height)*l.cellSize/reliefSteps - l.corners[corner]) / counts[corner]
			}
		}
	}
	for index := range *heights {
		if cell := cellAt(&l.grid, index); l.grid.Passable(cell) {
			l.addCell(cell)
		}
	}
	return l
}

// cornersOf runs counterclockwise seen from above.
func (l *landscape) cornersOf(c nav.Cell) [4]int {
	row := l.grid.Width() + 1
	first := c.Y*row + c.X
	return [...]int{first, first + row, first + row + 1, first + 1}
}

// addCell adds a cell's floor, and a cliff below each side that is a wall.
func (l *landscape) addCell(c nav.Cell) {
	var top [4]view.Vec3
	for i, corner := range l.cornersOf(c) {
		row := l.grid.Width() + 1
		top[i] = view.V3(float64(corner%row)*l.cellSize, l.corners[corner], float64(corner/row)*l.cellSize)
	}
	l.addQuad(top, [...]view.Color{view.RGB(0x46536a), view.RGB(0x4d5b73)}[(c.X/2+c.Y/2)%2])
	for i, beside := range [...]nav.Cell{{X: c.X - 1, Y: c.Y}, {X: c.X, Y: c.Y + 1}, {X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y - 1}} {
		if a, b := top[i], top[(i+1)%4]; !l.grid.Passable(beside) {
			bottom := -4 * l.cellSize
			l.addQuad([...]view.Vec3{a, view.V3(a.X, bottom, a.Z), view.V3(b.X, bottom, b.Z), b}, view.RGB(0x2b3444))
		}
	}
}

func (l *landscape) addQuad(corners [4]view.Vec3, color view.Color) {
	first := int32(len(l.ground.Vertices))
	l.ground.Vertices = append(l.ground.Vertices, corners[:]...)
	l.ground.Colors = append(l.ground.Colors, color, color, color, color)
	l.ground.Triangles = append(l.ground.Triangles, [3]int32{first, first + 1, first + 2}, [3]int32{first, first + 2, first + 3})
}

// above returns the point that is a distance above the ground.
func (l *landscape) above(at view.Vec, distance float64) view.Vec3 {
	x := min(max(at.X/l.cellSize, 0), math.Nextafter(float64(l.grid.Width()), 0))
	z := min(max(at.Y/l.cellSize, 0), math.Nextafter(float64(l.grid.Height()), 0))
	corners := l.cornersOf(nav.Cell{X: int(x), Y: int(z)})
	between := func(a, b, at float64) float64 { return a + (b-a)*(at-math.Floor(at)) }
	west, east := between(l.corners[corners[0]], l.corners[corners[1]], z), between(l.corners[corners[3]], l.corners[corners[2]], z)
	return view.V3(at.X, between(west, east, x)+distance, at.Y)
}

// lift gives each shape, burst and label of a flat picture its twin in space. The shapes stay, for the minimap.
func (l *landscape) lift(scene *view.Scene) {
	space, target := &scene.Space, l.above(scene.Camera.Center, 0)
	space.Camera = view.Camera3{Eye: target.Add(view.V3(0, 38, 24)), Target: target}
	space.ShadowDistance = 60
	space.Add(view.Solid{Mesh: l.ground, Grain: 0.3})
	for _, shape := range scene.Shapes {
		space.Add(l.solid(shape))
	}
	for _, b := range scene.Bursts {
		space.Burst(view.Burst3{Kind: b.Kind, Pos: l.above(b.Pos, 0.3), Radius: b.Radius, Color: b.Color, Text: b.Text, Shake: b.Shake})
	}
	for _, label := range scene.Labels {
		space.Label(view.Label3{Follows: label.ID, Pos: view.Vec3{Y: 2.5}, Text: label.Text, Color: label.Color})
	}
	scene.Bursts, scene.Labels = scene.Bursts[:0], scene.Labels[:0]
}

func (l *landscape) solid(shape view.Shape) view.Solid {
	radius := shape.Size.X
	solid := view.Solid{ID: shape.ID, Kind: view.Sphere, Size: view.V3(radius, radius, radius), Color: shape.Color, Glow: shape.Glow}
	switch {
	case shape.Style&(view.Flat|view.Outline) != 0:
		solid.Kind, solid.Size.Y, solid.Color, solid.Glow = view.Cylinder, 0.05, shape.Color.Alpha(0.15), 1
	case shape.Kind == view.Creature || shape.Kind == view.Triangle:
		solid.Kind, solid.Size.Y = view.Pill, 2*radius
	}
	if shape.Style&view.Flash != 0 {
		solid.Color = solid.Color.Mix(view.White, 0.6)
	}
	solid.Pos = l.above(shape.Pos, solid.Size.Y+0.05)
	return solid
}

// pointer returns where a ray meets the level of the ground at the camera's center.
func (l *landscape) pointer(ray view.Ray, center view.Vec) view.Vec {
	if point, hit := ray.AtHeight(l.above(center, 0).Y); hit {
		return view.V(point.X, point.Z)
	}
	return center
}
