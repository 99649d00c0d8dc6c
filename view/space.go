package view

// A Space is the 3D part of a [Scene]. A scene is 3D when its Space has a solid,
// a line or a camera. Its Sky and Ground then color the zenith and the horizon,
// and its Tiles and Shapes show only on the minimap.
type Space struct {
	Camera Camera3

	// Sun points toward the light. Left at zero, the sun is high and to one side.
	Sun Vec3

	// SunColor, left at zero, is a warm white. Shade is lit by the sky's colors.
	SunColor Color

	// Haze is the distance at which things are half lost in the horizon's color. Zero means clear air.
	Haze float64

	// ShadowDistance is how far round the camera's target shadows are drawn.
	// Zero means twelve times the distance from the eye to the target.
	ShadowDistance float64

	Solids []Solid
	Lines  []Line3
	Bursts []Burst3
	Labels []Label3
}

// Add appends a solid.
func (s *Space) Add(solid Solid) { s.Solids = append(s.Solids, solid) }

// Line appends a thin line, as for a path, a contact or a ray.
func (s *Space) Line(from, to Vec3, color Color) { s.Lines = append(s.Lines, Line3{from, to, color}) }

// WireBox appends the twelve edges of a box whose sides are parallel to the axes.
func (s *Space) WireBox(low, high Vec3, color Color) {
	for _, corner := range [...]Vec3{low, {low.X, high.Y, high.Z}, {high.X, low.Y, high.Z}, {high.X, high.Y, low.Z}} {
		across := low.Add(high).Sub(corner)
		s.Line(corner, Vec3{across.X, corner.Y, corner.Z}, color)
		s.Line(corner, Vec3{corner.X, across.Y, corner.Z}, color)
		s.Line(corner, Vec3{corner.X, corner.Y, across.Z}, color)
	}
}

// Burst starts an animation. Add each once, when its effect happens.
func (s *Space) Burst(burst Burst3) { s.Bursts = append(s.Bursts, burst) }

// Label appends text that stands in the world.
func (s *Space) Label(label Label3) { s.Labels = append(s.Labels, label) }

// A Camera3 says from where a [Space] is seen. The zero value frames everything,
// and lets the viewer orbit. See [Chase] for a camera that follows.
type Camera3 struct {
	Eye, Target Vec3

	// FieldOfView is the angle across the screen's shorter side, in radians. Zero means 50°.
	FieldOfView float64

	// Orbit lets the viewer turn round Target by dragging.
	Orbit bool
}

// A Solid is one drawn object of a [Space]. Solids of one Kind or Mesh are drawn
// together, so thousands cost little.
type Solid struct {
	// ID names the same object from one picture to the next, so that its
	// position and rotation are interpolated. With 0 it is drawn where it is put.
	// See [ID].
	ID uint64

	// Parent, if set, is the ID of a solid that was added earlier. Pos and Rotation
	// are then relative to that one, as a wheel is to its car. Size is not inherited.
	Parent uint64

	Pos      Vec3
	Rotation Quat

	// Size is half the extent along each axis, or the scale of a Mesh. A zero Y or Z means
	// the same as X, so Vec3{X: r} is a radius. The zero Size means 1.
	Size Vec3

	// Mesh, if set, is drawn in place of Kind.
	Mesh *Mesh

	// Color, left at zero, is white. It tints a mesh's own colors. A solid that is
	// partly transparent casts no shadow.
	Color Color

	// Gloss runs from matt at 0 to polished at 1. Glow runs from lit at 0 to
	// shining with its own color at 1. Grain mottles the surface, as suits ground.
	Gloss, Glow, Grain float32

	Kind SolidKind
}

// A SolidKind is the form of a [Solid]. Those with an axis stand along Y.
type SolidKind uint8

// The kinds of solid.
const (
	Cuboid SolidKind = iota
	Sphere
	Cylinder
	Cone // with its tip at +Y
	Pill // a capsule of radius Size.X, whose half height with its cap is Size.Y
)

// A Mesh is a surface of triangles. It is sent to the renderer when a scene has
// it and the last one did not: keep it between draws, and never edit it in place.
type Mesh struct {
	Vertices []Vec3

	// Triangles index Vertices, and are seen from the side on which they run counterclockwise.
	Triangles [][3]int32

	// Colors has one for each vertex, or none. Their opacity is ignored.
	Colors []Color

	// Smooth blends the shading of triangles that share a vertex.
	Smooth bool
}

// MeshOf converts a mesh of the simulation, such as a level's.
func MeshOf[V ~struct{ X, Y, Z N }, N Number](vertices []V, triangles [][3]int32) *Mesh {
	mesh := &Mesh{Vertices: make([]Vec3, len(vertices)), Triangles: append([][3]int32(nil), triangles...)}
	for i, v := range vertices {
		mesh.Vertices[i] = Vec3Of(struct{ X, Y, Z N }(v))
	}
	return mesh
}

// A Line3 is a line two pixels wide. It is unlit and not interpolated, and solids hide it.
type Line3 struct {
	From, To Vec3
	Color    Color
}

// A Burst3 is a [Burst] in space. Waves and marks lie level.
type Burst3 struct {
	Kind   BurstKind
	Pos    Vec3
	Radius float64
	Color  Color
	Text   string
	Shake  float64
}

// A Label3 is a line of text centered on a point in space. No solid hides it.
type Label3 struct {
	// Follows, if set, is the ID of a solid. Pos is then an offset from it, which doesn't turn with it.
	Follows uint64
	Pos     Vec3
	Text    string
	Color   Color // zero means white
}
