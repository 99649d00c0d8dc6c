package geom3d

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/state"
)

// MaxTriangles is the most triangles in a mesh or a height field. It allows a
// field of 2,049 by 2,049 heights.
const MaxTriangles = 1 << 23

// Hole is a height at which a height field has no ground: the triangles that
// would meet there are left out.
const Hole = fixed.Min

// Mesh returns the surface of some triangles, each of which is three indexes
// into vertices. Both sides of a triangle are solid. The triangles need not be
// welded, closed or wound alike, and those with no area are ignored. It copies
// its arguments, and refuses a vertex beyond [MaxExtent].
func Mesh(vertices []fixed.Vec3, triangles [][3]int32) (Shape, error) {
	return newSurface(surfaceForm{Vertices: slices.Clone(vertices), Triangles: slices.Clone(triangles)})
}

// HeightField returns the ground through a grid of points, cell apart. The
// point in column x and row z is at (x×cell, heights[z×columns+x], z×cell).
// The cell that starts there is split from that corner to the opposite one,
// into the triangles numbered 2×(z×(columns-1)+x) and the next. It copies
// heights, and refuses a point beyond [MaxExtent].
func HeightField(columns, rows int, cell fixed.Num, heights []fixed.Num) (Shape, error) {
	if columns < 2 || rows < 2 || len(heights)%columns != 0 || len(heights)/columns != rows {
		return Shape{}, fmt.Errorf("geom3d: a height field of %d by %d points has %d heights; it needs one for each, and at least 2 by 2", columns, rows, len(heights))
	}
	return newSurface(surfaceForm{Columns: int32(columns), Cell: cell, Heights: slices.Clone(heights)})
}

func newSurface(form surfaceForm) (Shape, error) {
	s := surface{form: form}
	if err := s.StateLoaded(); err != nil {
		return Shape{}, err
	}
	return Shape{kind: s.kind(), surface: state.Freeze(s)}, nil
}

// surface is a mesh or a height field, with a tree over its triangles that is not saved.
type surface struct {
	form  surfaceForm
	nodes []node
	order []int32 // of a mesh's triangles in the leaves; a field's are in their own order
}

type surfaceForm struct {
	Vertices  []fixed.Vec3
	Triangles [][3]int32

	Columns int32 // 0 for a mesh
	Cell    fixed.Num
	Heights []fixed.Num
}

func (s *surface) kind() Kind {
	if s.form.Columns == 0 {
		return KindMesh
	}
	return KindHeightField
}

// StateForm implements [state.Former].
func (s *surface) StateForm() (form any, version int) { return &s.form, 1 }

// StateRestored implements [state.Former]. Nothing is copied over a frozen value.
func (s *surface) StateRestored() {}

// StateLoaded implements [state.Former].
func (s *surface) StateLoaded() error {
	s.nodes, s.order = nil, nil
	if s.kind() == KindMesh {
		return s.loadMesh()
	}
	return s.loadField()
}

func (s *surface) loadMesh() error {
	f := &s.form
	if len(f.Triangles) > MaxTriangles {
		return fmt.Errorf("geom3d: a mesh has %d triangles, and the most is %d; split it", len(f.Triangles), MaxTriangles)
	}
	if err := checkPoints("mesh", f.Vertices); err != nil {
		return err
	}
	bounds := make([]Bounds, len(f.Triangles))
	for i, t := range f.Triangles {
		if min(t[0], t[1], t[2]) < 0 || int(max(t[0], t[1], t[2])) >= len(f.Vertices) {
			return fmt.Errorf("geom3d: triangle %d of a mesh has the vertices %v, but there are only %d, counted from 0", i, t, len(f.Vertices))
		}
		var c [3]fixed.Vec3
		s.corners(&c, int32(i))
		if normalOf(c[0], c[1], c[2]) != (fixed.Vec3{}) {
			s.order, bounds[i] = append(s.order, int32(i)), boundsOf(c[:])
		}
	}
	if len(s.order) == 0 {
		return errors.New("geom3d: a mesh needs a triangle that has an area")
	}
	s.splitMesh(bounds, 0, len(s.order), 0)
	return nil
}

func (s *surface) loadField() error {
	f := &s.form
	columns := int(f.Columns)
	if columns < 2 || len(f.Heights)%columns != 0 || len(f.Heights)/columns < 2 {
		return fmt.Errorf("geom3d: a height field has %d heights in rows of %d", len(f.Heights), columns)
	}
	rows := len(f.Heights) / columns
	if (columns-1)*(rows-1) > MaxTriangles/2 {
		return fmt.Errorf("geom3d: a height field of %d by %d points has more than %d triangles; split it", columns, rows, MaxTriangles)
	}
	if f.Cell <= 0 || f.Cell > MaxExtent/fixed.Num(max(columns, rows)-1) {
		return fmt.Errorf("geom3d: a height field of %d by %d points has cells of %v; they must be above 0, and a side at most %v", columns, rows, f.Cell, MaxExtent)
	}
	for i, h := range f.Heights {
		if h != Hole && h.Abs() > MaxExtent {
			return fmt.Errorf("geom3d: a height field has the height %v in column %d of row %d, and the most is %v", h, i%columns, i/columns, MaxExtent)
		}
	}
	s.splitField(0, 0, columns-1, rows-1)
	if root := s.nodes[0].bounds; root.Min.Y > root.Max.Y {
		return errors.New("geom3d: a height field is all holes")
	}
	return nil
}

// corners writes the corners of a triangle, and reports whether it is not a hole.
func (s *surface) corners(c *[3]fixed.Vec3, triangle int32) bool {
	f := &s.form
	if f.Columns == 0 {
		t := f.Triangles[triangle]
		c[0], c[1], c[2] = f.Vertices[t[0]], f.Vertices[t[1]], f.Vertices[t[2]]
		return true
	}
	x, z := triangle/2%(f.Columns-1), triangle/2/(f.Columns-1)
	if triangle&1 == 0 {
		c[0], c[1], c[2] = f.point(x, z), f.point(x, z+1), f.point(x+1, z+1)
	} else {
		c[0], c[1], c[2] = f.point(x, z), f.point(x+1, z+1), f.point(x+1, z)
	}
	return min(c[0].Y, c[1].Y, c[2].Y) != Hole
}

func (f *surfaceForm) point(x, z int32) fixed.Vec3 {
	return fixed.Vec3{X: fixed.Num(x) * f.Cell, Y: f.Heights[z*f.Columns+x], Z: fixed.Num(z) * f.Cell}
}

// set makes t the triangle with some corners, and reports whether it has an area.
func (t *triangle) set(corners *[3]fixed.Vec3) bool {
	t.corners, t.normal = *corners, normalOf(corners[0], corners[1], corners[2])
	return t.normal != fixed.Vec3{}
}

func (t *triangle) setPosed(corners *[3]fixed.Vec3, pose *Pose) bool {
	return t.set(&[3]fixed.Vec3{pose.apply(corners[0]), pose.apply(corners[1]), pose.apply(corners[2])})
}
