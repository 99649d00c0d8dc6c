package level

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/internal/platform/textfile"
	"github.com/lockstep/lockstep/kit/fixed"
)

// An objReader reads the statements of a Wavefront OBJ file in order.
type objReader struct {
	out      *builder
	vertices []fixed.Vec3
	names    Part
	corners  []fixed.Vec3
	splitter splitter
}

func readOBJ(b *builder, text []byte) error {
	r := objReader{out: b}
	var statement []byte
	for number, line := range textfile.Lines(text) {
		if line[0] == '#' {
			continue
		}
		statement = append(statement, line...)
		if line[len(line)-1] == '\\' {
			statement[len(statement)-1] = ' '
			continue
		}
		if err := r.statement(string(statement)); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		statement = statement[:0]
	}
	if len(statement) > 0 {
		return errors.New("the last line ends with a backslash, so the file is cut short")
	}
	return nil
}

func (r *objReader) statement(line string) error {
	keyword, rest := line, ""
	if at := strings.IndexAny(line, " \t"); at >= 0 {
		keyword, rest = line[:at], strings.TrimSpace(line[at:])
	}
	values, _, _ := strings.Cut(rest, "#") // a name may hold a #, as in "Material #25"
	names := r.names
	switch keyword {
	case "v":
		return r.vertex(values)
	case "f", "fo":
		return r.face(values)
	case "o":
		names.Object, names.Group = validName(rest), ""
	case "g":
		names.Group = validName(rest)
	case "usemtl":
		names.Material = validName(rest)
	case "surf":
		return errors.New("free-form (NURBS) surfaces can't be read; convert them to a mesh")
	case "vt", "vn", "vp", "vc", "s", "mg", "l", "p", "mtllib", "maplib", "usemap", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj",
		"cstype", "deg", "bmat", "step", "curv", "curv2", "parm", "trim", "hole", "scrv", "sp", "con", "end", "ctech", "stech":
		// Appearance, points and curves: nothing that has an area.
	default:
		return fmt.Errorf("%.40q is not an OBJ statement", keyword)
	}
	if names != r.names {
		r.names = names
		r.out.begin(names)
	}
	return nil
}

func validName(name string) string { return strings.ToValidUTF8(name, "\uFFFD") }

// vertex ignores what follows x, y and z: a weight for curves, or a colour.
func (r *objReader) vertex(values string) error {
	if len(r.vertices) == MaxVertices {
		return errTooManyVertices
	}
	var xyz [3]fixed.Num
	count := 0
	for field := range strings.FieldsSeq(values) {
		n, err := fixed.Parse(field)
		if err != nil {
			return err
		}
		xyz[count] = n
		count++
		if count == len(xyz) {
			r.vertices = append(r.vertices, fixed.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]})
			return nil
		}
	}
	return fmt.Errorf("a vertex needs 3 numbers, and this has %d", count)
}

func (r *objReader) face(values string) error {
	r.corners = r.corners[:0]
	for field := range strings.FieldsSeq(values) {
		if len(r.corners) == MaxCorners {
			return fmt.Errorf("a face has more than %d corners", MaxCorners)
		}
		text, _, _ := strings.Cut(field, "/")
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return fmt.Errorf("%.40q is not the number of a vertex", field)
		}
		index := number - 1
		if number < 0 {
			index = int64(len(r.vertices)) + number
		}
		if index < 0 || index >= int64(len(r.vertices)) {
			return fmt.Errorf("a face uses vertex %d, but the vertices above it are numbered 1 to %d", number, len(r.vertices))
		}
		r.corners = append(r.corners, r.vertices[index])
	}
	if len(r.corners) < 3 {
		return fmt.Errorf("a face needs 3 corners, and this has %d", len(r.corners))
	}
	return r.splitter.split(r.corners, r.out.triangle)
}
