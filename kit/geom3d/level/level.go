package level

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/lockstep/lockstep/internal/platform/textfile"
	"github.com/lockstep/lockstep/kit/fixed"
)

// A level beyond one of these limits is refused.
const (
	MaxFileBytes  = 256 << 20             // of a file together with its buffers
	MaxTriangles  = 1 << 22               // with every instance counted
	MaxVertices   = 1 << 23               // of an OBJ file
	MaxNodes      = 1 << 20               // of a glTF scene, with its instances and primitives
	MaxCorners    = 4096                  // of one OBJ face
	MaxCoordinate = 1_000_000 * fixed.One // from the origin, along each axis
)

// A Level is a set of triangles in world space, with +Y up.
type Level struct {
	// Vertices are all different, and each belongs to a triangle, so triangles
	// that meet share indices even where the file repeats a vertex.
	Vertices []fixed.Vec3
	// Triangles index Vertices, counterclockwise when seen from the front.
	Triangles [][3]int32
	// Parts divide Triangles into runs, in order and with no gap.
	Parts []Part
	// Markers are a glTF scene's named nodes that have no mesh.
	Markers []Marker
}

// A Part is a run of triangles of one object and one material. A name that the
// file doesn't give is empty.
type Part struct {
	Object   string // the "o" line of an OBJ file, or the name of a glTF node
	Group    string // the "g" line, or the name of the node's parent
	Material string
	// The part is Triangles[First : First+Count].
	First, Count int32
}

// A Marker is a named place, such as a Blender empty that marks a spawn point.
type Marker struct {
	Name     string
	Position fixed.Vec3
	// Forward and Up are the node's +Z and +Y axes, with length 1.
	Forward, Up fixed.Vec3
}

// Options change the space that a file is read into. The zero value changes nothing.
type Options struct {
	// Scale multiplies every coordinate: fixed.One/100 reads centimetres as metres. Zero means 1.
	Scale fixed.Num
	// ZUp says that +Z is up in the file. Its point (x, y, z) becomes (x, z, -y).
	ZUp bool
}

// Load reads an .obj, .gltf or .glb file. A glTF file's buffers may be separate
// files, in its folder or below it.
func Load(path string, options Options) (*Level, error) {
	data, err := readFile(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	level, err := parse(data, options, filesBeside(path, MaxFileBytes-len(data)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return level, nil
}

// Parse reads a level from the bytes of one file, and tells the formats apart by
// their contents. It opens no file, so a simulation may call it. For a .gltf
// whose buffers are separate files, give it the result of [Pack].
func Parse(data []byte, options Options) (*Level, error) {
	return parse(data, options, func(name string) ([]byte, error) {
		return nil, fmt.Errorf("%q is a separate file; use level.Load or level.Pack, or export a .glb", name)
	})
}

// Pack returns a level's geometry as one small file for [Parse], which suits a
// match setting. Textures, normals and animations are left out.
func Pack(path string) ([]byte, error) {
	level, err := Load(path, Options{})
	if err != nil {
		return nil, err
	}
	return level.pack(), nil
}

// An opener returns the contents of a file that a level names.
type opener func(name string) ([]byte, error)

func parse(data []byte, options Options, open opener) (*Level, error) {
	if options.Scale < 0 {
		return nil, fmt.Errorf("the scale is %v, and must be positive", options.Scale)
	}
	if len(data) > MaxFileBytes {
		return nil, errTooLarge
	}
	b := newBuilder(options)
	if err := read(b, data, open); err != nil {
		return nil, err
	}
	if len(b.level.Triangles) == 0 {
		return nil, errors.New("the level has no faces")
	}
	return b.level, nil
}

func read(b *builder, data []byte, open opener) error {
	switch {
	case bytes.HasPrefix(data, []byte(glbMagic)):
		return readGLB(b, data, open)
	case bytes.HasPrefix(data, []byte(packMagic)):
		return readPacked(b, data)
	}
	if name := otherFormat(data); name != "" {
		return fmt.Errorf("this is %s; a level is an OBJ or glTF file", name)
	}
	text, err := textfile.Clean(data)
	if err != nil {
		return fmt.Errorf("this is neither an OBJ nor a glTF file: %w", err)
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return readGLTF(b, text, nil, open)
	}
	return readOBJ(b, text)
}

// otherFormat names the files that people most often have in place of a level.
func otherFormat(data []byte) string {
	for _, format := range [][2]string{
		{"Kaydara FBX", "an FBX file"}, {"; FBX", "an FBX file"}, {"BLENDER", "a .blend file"},
		{"\x28\xb5\x2f\xfd", "a zstd file, such as a .blend"}, {"\x1f\x8b", "a gzip file"}, {"PK\x03\x04", "a zip or USDZ file"},
		{"solid ", "an STL file"}, {"ply", "a PLY file"}, {"#usda", "a USD file"}, {"PXR-USDC", "a USD file"},
		{"<", "an XML or HTML file, such as COLLADA"}, {"version https://git-lfs", "a Git LFS pointer, whose file was not fetched"},
	} {
		if bytes.HasPrefix(data, []byte(format[0])) {
			return format[1]
		}
	}
	return ""
}

var errTooLarge = fmt.Errorf("the level's files hold more than %d MB", MaxFileBytes>>20)

func readFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	return data, err
}

// filesBeside keeps to the level's folder, as what it reads may be sent to other players.
func filesBeside(path string, bytesLeft int) opener {
	return func(name string) ([]byte, error) {
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%q is outside the level's folder", name)
		}
		data, err := readFile(filepath.Join(filepath.Dir(path), name), bytesLeft)
		bytesLeft -= len(data)
		return data, err
	}
}

// Bounds returns the corners of the box around the level's triangles.
func (l *Level) Bounds() (low, high fixed.Vec3) {
	if len(l.Vertices) > 0 {
		low, high = l.Vertices[0], l.Vertices[0]
	}
	for _, v := range l.Vertices {
		low = fixed.Vec3{X: min(low.X, v.X), Y: min(low.Y, v.Y), Z: min(low.Z, v.Z)}
		high = fixed.Vec3{X: max(high.X, v.X), Y: max(high.Y, v.Y), Z: max(high.Z, v.Z)}
	}
	return low, high
}

// Object returns the parts whose Object or Group is name, as a level of their own.
func (l *Level) Object(name string) (*Level, error) {
	object := l.Select(func(p Part) bool { return p.Object == name || p.Group == name })
	if len(object.Parts) == 0 {
		return nil, fmt.Errorf("the level has no object or group named %q", name)
	}
	return object, nil
}

// Select returns the parts that keep accepts, as a level of their own with no markers.
func (l *Level) Select(keep func(Part) bool) *Level {
	b := newBuilder(Options{})
	for _, part := range l.Parts {
		if !keep(part) {
			continue
		}
		b.begin(part)
		for _, t := range l.Triangles[part.First : part.First+part.Count] {
			b.add(l.Vertices[t[0]], l.Vertices[t[1]], l.Vertices[t[2]])
		}
	}
	return b.level
}
