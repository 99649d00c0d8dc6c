package geom3d

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
	"github.com/lockstep/lockstep/state"
)

// MaxHullPoints is the most corners that a hull keeps.
const MaxHullPoints = 128

// maxFaceCorners is the most corners of one face that contacts are clipped to.
const maxFaceCorners = 32

// Hull returns the smallest convex shape around points, which may repeat or lie
// inside. If more than [MaxHullPoints] are corners, it keeps those that matter
// most. It refuses points beyond [MaxExtent], and a set that is flat: thinner
// than about 1/4,000 of its length.
func Hull(points []fixed.Vec3) (Shape, error) {
	if err := checkPoints("hull", points); err != nil {
		return Shape{}, err
	}
	w, err := wrap(points)
	if err != nil {
		return Shape{}, err
	}
	var p polytope
	for _, corner := range corners(w.facets) {
		p.form.Vertices = append(p.form.Vertices, points[corner])
	}
	if err := p.StateLoaded(); err != nil {
		return Shape{}, err
	}
	return Shape{kind: KindHull, hull: state.Freeze(p)}, nil
}

// polytope is a hull. Only its vertices are saved, and the rest follows from them.
type polytope struct {
	form struct{ Vertices []fixed.Vec3 }

	faces       []face
	edges       []edge
	triangles   [][3]int32
	mass        Mass
	innerRadius fixed.Num
}

type face struct {
	normal fixed.Vec3
	offset fixed.Num
	loop   []int32 // counterclockwise from outside
}

// edge is where two faces meet. A plane through it has the whole shape behind
// it if it has both wings behind it.
type edge struct {
	from, to  int32
	direction fixed.Vec3
	wings     [2]fixed.Vec3 // from the edge into each face
}

// cube gives every box its faces and edges. Bits 0, 1 and 2 of a vertex's index
// are set where X, Y and Z are positive.
var cube = func() *polytope {
	p := new(polytope)
	for i := range 8 {
		p.form.Vertices = append(p.form.Vertices, boxCorner(splat(fixed.One), int32(i)))
	}
	if err := p.StateLoaded(); err != nil {
		panic(err)
	}
	return p
}()

func boxCorner(half fixed.Vec3, i int32) fixed.Vec3 {
	return fixed.Vec3{X: half.X * fixed.Num(i&1*2-1), Y: half.Y * fixed.Num(i&2-1), Z: half.Z * fixed.Num(i&4/2-1)}
}

// StateForm implements [state.Former].
func (p *polytope) StateForm() (form any, version int) { return &p.form, 1 }

// StateRestored implements [state.Former]. Nothing is copied over a frozen value.
func (p *polytope) StateRestored() {}

// StateLoaded implements [state.Former].
func (p *polytope) StateLoaded() error {
	vertices := p.form.Vertices
	if len(vertices) > MaxHullPoints {
		return fmt.Errorf("geom3d: a hull has %d corners, and the most is %d", len(vertices), MaxHullPoints)
	}
	if err := checkPoints("hull", vertices); err != nil {
		return err
	}
	w, err := wrap(vertices)
	if err != nil {
		return err
	}
	*p = polytope{form: p.form}
	slices.SortStableFunc(w.facets, func(a, b facet) int { return cmp.Compare(b.area, a.area) })
	for _, f := range w.facets {
		p.triangles = append(p.triangles, f.corners)
	}
	p.findEdges(p.findFaces(w))
	p.mass, p.innerRadius = hullMass(vertices, p.triangles), fixed.Max
	for _, f := range p.faces {
		p.innerRadius = min(p.innerRadius, f.offset-fast.Dot(f.normal, p.mass.Center))
	}
	return nil
}

// findFaces joins coplanar facets, the largest first, and returns the face of each.
func (p *polytope) findFaces(w *wrapping) []int {
	vertices := p.form.Vertices
	faceOf := slices.Repeat([]int{-1}, len(w.facets))
	for i := range w.facets {
		if faceOf[i] >= 0 {
			continue
		}
		seed := &w.facets[i]
		var members []facet
		for j := i; j < len(w.facets); j++ {
			if faceOf[j] < 0 && w.coplanar(seed, &w.facets[j]) {
				faceOf[j] = len(p.faces)
				members = append(members, w.facets[j])
			}
		}
		f := face{
			normal: normalOf(vertices[seed.corners[0]], vertices[seed.corners[1]], vertices[seed.corners[2]]),
			offset: fixed.Min,
			loop:   w.outline(corners(members), seed.normal),
		}
		if fast.Dot(f.normal, unit(seed.normal.raw())) < fixed.Half {
			f.normal = unit(seed.normal.raw()) // a sliver that only the grid gave an area
		}
		for _, v := range vertices {
			f.offset = max(f.offset, fast.Dot(f.normal, v))
		}
		if n := len(f.loop); n > maxFaceCorners {
			for k := range maxFaceCorners {
				f.loop[k] = f.loop[k*n/maxFaceCorners]
			}
			f.loop = f.loop[:maxFaceCorners]
		}
		p.faces = append(p.faces, f)
	}
	return faceOf
}

func (p *polytope) findEdges(faceOf []int) {
	leftOf := make(map[[2]int32]int, 3*len(p.triangles))
	for i, t := range p.triangles {
		for k, from := range t {
			to := t[(k+1)%3]
			leftOf[[2]int32{from, to}] = faceOf[i]
			if right, seen := leftOf[[2]int32{to, from}]; seen && right != faceOf[i] {
				direction := unit(p.form.Vertices[to].Sub(p.form.Vertices[from]))
				p.edges = append(p.edges, edge{from, to, direction, [2]fixed.Vec3{
					fast.Cross(p.faces[faceOf[i]].normal, direction), fast.Cross(direction, p.faces[right].normal),
				}})
			}
		}
	}
}
