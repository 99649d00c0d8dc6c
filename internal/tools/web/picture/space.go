package picture

// The 3D part of a picture lies between its instances and its cells. Every field is 4 bytes.
//
//	solids   position × 3, rotation × 4, size × 3, color, (gloss, glow, grain, 0),
//	         form, index of the parent, index in the previous picture
//	lines    from × 3, to × 3, color
//	meshes   for each in NewMeshes: vertices × 3, triangles × 3, colors
//
// A form is a view.SolidKind or the number of a mesh, and an absent index is -1.
// The page does the interpolation and works out the normals, since this code is
// in every game's download, 2D or 3D.

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/lockstep/lockstep/view"
)

// firstMesh is the number of the first mesh, above every view.SolidKind.
const firstMesh = 256

type spaceHeader struct {
	Camera               view.Camera3
	Sun                  view.Vec3
	SunColor             view.Color
	Haze, ShadowDistance float64
	Corrected            bool
	Solids, Lines        int
	NewMeshes            []meshHeader
	Bursts               []view.Burst3
	Labels               []spaceLabel
}

type meshHeader struct {
	Form, Vertices, Triangles, Colors int
	Smooth                            bool
}

type spaceLabel struct {
	Solid int32
	Pos   view.Vec3
	Text  string
	Color view.Color
}

// A spaceEncoder remembers what the page was last sent. The page keeps just
// the meshes that the last picture used.
type spaceEncoder struct {
	before, now         table
	hadForms, forms     map[*view.Mesh]int
	meshCount           int
	objects, meshBuffer []byte
}

// encode fills objects and meshBuffer. It returns nil for a 2D scene.
func (e *spaceEncoder) encode(space *view.Space, moment Moment) (*spaceHeader, error) {
	if len(space.Solids)+len(space.Lines) == 0 && space.Camera == (view.Camera3{}) {
		*e = spaceEncoder{}
		return nil, nil
	}
	head := &spaceHeader{
		Camera: space.Camera, Sun: space.Sun, SunColor: space.SunColor, Haze: space.Haze, ShadowDistance: space.ShadowDistance,
		Corrected: moment.Corrected, Solids: len(space.Solids), Lines: len(space.Lines),
		Bursts: space.Bursts[max(len(space.Bursts)-maxBursts, 0):],
	}
	e.before, e.now = e.now, e.before
	e.now.reset()
	for i := range space.Solids {
		e.now.put(space.Solids[i].ID, trail{})
	}
	e.hadForms, e.forms = e.forms, map[*view.Mesh]int{}
	e.objects, e.meshBuffer = e.objects[:0], e.meshBuffer[:0]
	for i := range space.Solids {
		if err := e.solid(head, &space.Solids[i], i); err != nil {
			// The page gets no picture, so the next must stand alone.
			*e = spaceEncoder{}
			return nil, fmt.Errorf("solid %d of the scene: %w", i, err)
		}
	}
	for _, line := range space.Lines {
		e.objects = appendFloats(e.objects, line.From.X, line.From.Y, line.From.Z, line.To.X, line.To.Y, line.To.Z)
		e.objects = binary.BigEndian.AppendUint32(e.objects, uint32(line.Color))
	}
	for _, l := range space.Labels[:min(len(space.Labels), maxLabels)] {
		if solid := e.now.position(l.Follows); solid >= 0 || l.Follows == 0 {
			head.Labels = append(head.Labels, spaceLabel{solid, l.Pos, l.Text, l.Color})
		}
	}
	return head, nil
}

func (e *spaceEncoder) solid(head *spaceHeader, s *view.Solid, index int) error {
	parent := e.now.position(s.Parent)
	if s.Parent != 0 && (parent < 0 || int(parent) >= index) {
		return fmt.Errorf("its Parent %#x is not the ID of an earlier solid", s.Parent)
	}
	form := int(min(s.Kind, view.Pill))
	if s.Mesh != nil {
		form = max(e.forms[s.Mesh], e.hadForms[s.Mesh])
		if form == 0 {
			form = firstMesh + e.meshCount
			if err := e.mesh(head, s.Mesh, form); err != nil {
				return err
			}
		}
		e.forms[s.Mesh] = form
	}
	out := appendFloats(e.objects, s.Pos.X, s.Pos.Y, s.Pos.Z, s.Rotation.X, s.Rotation.Y, s.Rotation.Z, s.Rotation.W, s.Size.X, s.Size.Y, s.Size.Z)
	out = binary.BigEndian.AppendUint32(out, uint32(s.Color))
	out = append(out, fraction(s.Gloss), fraction(s.Glow), fraction(s.Grain), 0)
	e.objects = appendInts(out, [3]int32{int32(form), parent, e.before.position(s.ID)})
	return nil
}

func (e *spaceEncoder) mesh(head *spaceHeader, m *view.Mesh, form int) error {
	if len(m.Colors) != 0 && len(m.Colors) != len(m.Vertices) {
		return fmt.Errorf("its Mesh has %d Vertices but %d Colors", len(m.Vertices), len(m.Colors))
	}
	e.meshCount++
	head.NewMeshes = append(head.NewMeshes, meshHeader{form, len(m.Vertices), len(m.Triangles), len(m.Colors), m.Smooth})
	for _, v := range m.Vertices {
		e.meshBuffer = appendFloats(e.meshBuffer, v.X, v.Y, v.Z)
	}
	for i, t := range m.Triangles {
		if min(t[0], t[1], t[2]) < 0 || int(max(t[0], t[1], t[2])) >= len(m.Vertices) {
			return fmt.Errorf("triangle %d of its Mesh is %v, but there are %d Vertices", i, t, len(m.Vertices))
		}
		e.meshBuffer = appendInts(e.meshBuffer, t)
	}
	for _, color := range m.Colors {
		e.meshBuffer = binary.BigEndian.AppendUint32(e.meshBuffer, uint32(color))
	}
	return nil
}

func appendFloats(dst []byte, values ...float64) []byte {
	for _, value := range values {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(finite(value))))
	}
	return dst
}

func appendInts(dst []byte, values [3]int32) []byte {
	for _, value := range values {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(value))
	}
	return dst
}
