package level

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"golang.org/x/text/encoding/unicode"
)

const square = "o Floor\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nusemtl Material #25\nf 1 2 3 4\n"

func mustParse(t *testing.T, text string) *Level {
	t.Helper()
	l, err := Parse([]byte(text), Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkWhole(t, l)
	return l
}

// checkWhole holds a level to what its type promises.
func checkWhole(t *testing.T, l *Level) {
	t.Helper()
	next := int32(0)
	for _, part := range l.Parts {
		if part.First != next || part.Count <= 0 {
			t.Fatalf("parts are %+v", l.Parts)
		}
		next += part.Count
	}
	used := map[fixed.Vec3]bool{}
	for _, triangle := range l.Triangles {
		for _, index := range triangle {
			used[l.Vertices[index]] = true
		}
	}
	if int(next) != len(l.Triangles) || len(used) != len(l.Vertices) {
		t.Fatalf("parts hold %d of %d triangles, which use %d of %d vertices", next, len(l.Triangles), len(used), len(l.Vertices))
	}
	if again, err := Parse(l.pack(), Options{}); err != nil || !reflect.DeepEqual(again, l) {
		t.Fatalf("packing changes the level: %v", err)
	}
}

func corners(l *Level, triangle int) (a, b, c fixed.Vec3) {
	t := l.Triangles[triangle]
	return l.Vertices[t[0]], l.Vertices[t[1]], l.Vertices[t[2]]
}

func doubleArea(l *Level, triangle int) fixed.Vec3 {
	a, b, c := corners(l, triangle)
	return b.Sub(a).Cross(c.Sub(a))
}

func refused(t *testing.T, file, want string) {
	t.Helper()
	if _, err := Parse([]byte(file), Options{}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.70q: the error is %v, want one with %q", file, err, want)
	}
}

func TestOBJIsTheSameHoweverItIsWritten(t *testing.T) {
	want := mustParse(t, square)
	if want.Parts[0] != (Part{Object: "Floor", Material: "Material #25", Count: 2}) {
		t.Fatalf("parts are %+v", want.Parts)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(square)
	face := func(text string) string { return strings.Replace(square, "f 1 2 3 4", text, 1) }
	for _, text := range []string{
		utf16, "\uFEFF" + square, strings.ReplaceAll(square, "\n", " \r\n\r\n"), "# C:\\levels\\\n" + square,
		face("f 1/1/1 2//1 3/2 4"), face("f\t-4 -3 -2 -1 # top"), face("f 1 2 \\\n3 4"), face("f 1 2 2 3 4 1"),
		face("v 1 0 1.0e0 0.5 0.5 0.5\nv 9 9 9\nl 1 6\nf 1 2 3\ns off\nusemtl Material #25\nf 1 5 4\ng unused"),
	} {
		if got := mustParse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                              "no faces",
		square + "f 1 2 5":              "line 8: a face uses vertex 5",
		square + "f 0 1 2":              "vertex 0",
		square + "f 1 2":                "3 corners",
		square + "f 1 2 \\":             "cut short",
		square + "v 1 2":                "3 numbers",
		square + "v 1,5 0 0":            `"1,5"`,
		square + "v nan 0 0":            `"nan"`,
		square + "v 2e6 0 0\nf 1 2 5":   "from the origin",
		square + "surf 0 1 0 1 1 2 3 4": "NURBS",
		square + "f" + strings.Repeat(" 1", 5000): "4096 corners",
		"Dear reader":              `"Dear" is not an OBJ statement`,
		"Kaydara FBX Binary  \x00": "FBX",
		"version https://git-lfs":  "Git LFS",
		packMagic + "\x02":         "damaged",
	} {
		refused(t, file, want)
	}
}

// A star with random radii is concave in many places, and its area is known.
func TestConcaveFacesAreCoveredExactly(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	random := func() fixed.Num { return fixed.Num(dice.Int64N(int64(2*fixed.One))) - fixed.One }
	for range 300 {
		turn := fixed.Quat{X: random(), Y: random(), Z: random(), W: random()}.Normalize()
		var ring []fixed.Vec3
		count := 4 + dice.IntN(30)
		for i := range count {
			sin, cos := fixed.SinCos(fixed.TwoPi * fixed.Num(i) / fixed.Num(count))
			ring = append(ring, fixed.Vec3{X: cos, Y: sin}.Scale(5*fixed.One+4*random()))
		}
		var text, face string
		var want, got float64
		for i, p := range ring {
			q := ring[(i+1)%count]
			want += p.Cross(q).Z.Float()
			for half, v := range []fixed.Vec3{turn.Rotate(p), turn.Rotate(p.Lerp(q, fixed.Half))} {
				text += fmt.Sprintln("v", v.X, v.Y, v.Z)
				face += fmt.Sprint(" ", 2*i+half+1)
			}
		}
		l := mustParse(t, text+"f"+face)
		for i := range l.Triangles {
			area := doubleArea(l, i).Dot(turn.Rotate(fixed.V3(0, 0, 1))).Float()
			if area < 1e-7 {
				t.Fatalf("a triangle of a star of %d is reversed or flat: %g", count, area)
			}
			got += area
		}
		if math.Abs(got-want) > 1e-5 || len(l.Triangles) != 2*count-2 {
			t.Fatalf("%d triangles cover %g, want %d and %g", len(l.Triangles), got, 2*count-2, want)
		}
	}
}

func TestAFaceWithABridgedHoleKeepsItsHole(t *testing.T) {
	l := mustParse(t, "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\nf 1 2 3 4 1 5 6 7 8 5")
	var total fixed.Num
	for i := range l.Triangles {
		total += doubleArea(l, i).Len()
	}
	if total != 16*fixed.One {
		t.Fatalf("the area is %v, want 8", total/2)
	}
}

func TestOptionsScaleAndTurnALevel(t *testing.T) {
	l, err := Parse([]byte("v 0 0 4e6\nv 4 0 4e6\nv 0 8 4e6\nf 1 2 3"), Options{Scale: fixed.One / 4, ZUp: true})
	if err != nil {
		t.Fatal(err)
	}
	if l.Vertices[2] != fixed.V3(0, 1e6, -2) || doubleArea(l, 0) != fixed.V3(0, 2, 0) {
		t.Fatalf("vertices are %v", l.Vertices)
	}
}

func TestObjectsAreFoundByName(t *testing.T) {
	l := mustParse(t, square+"o Wall\nv 0 1 0\nf 1 2 5\n")
	wall, err := l.Object("Wall")
	if err != nil || len(wall.Triangles) != 1 {
		t.Fatal(wall, err)
	}
	checkWhole(t, wall)
	if _, err := l.Object("Roof"); err == nil {
		t.Fatal("a missing object was found")
	}
}

func TestGoldenLevels(t *testing.T) {
	sum := fnv.New64a()
	for _, file := range []string{
		"v 0.1 0.2 0.3\nv 3.333333 1e-3 0.7\nv 1.1 1.05 0.41\nv 0.2 2.9 -0.123456789012\nv -1 1 0\nf 1 2 3 4 5",
		gltf(`[{"rotation":[0.1,0.2,0.3,0.927],"scale":[1.1,-0.7,0.013],"translation":[100.1,0.2,-7.3],"children":[1,2],"name":"a"},
			{"mesh":0,"matrix":[0.3,0.1,0,0, -0.2,1.7,0.01,0, 0,0.6,31.9,0, 0.5,0.25,0.1,1]}, {"mesh":0,"rotation":[0.5,-0.1,0.7,0.5]}]`, ""),
	} {
		_, _ = fmt.Fprint(sum, *mustParse(t, file))
	}
	if got, want := sum.Sum64(), uint64(0x8b060518b0cde98d); got != want {
		t.Fatalf("hash is %#x, want %#x", got, want)
	}
}

func fuzz(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if l, err := Parse(data, Options{}); err == nil {
			checkWhole(t, l)
		}
	})
}

func FuzzOBJ(f *testing.F) { fuzz(f, square, square+"v 2 1 .5\ng a\nf -1 1/2/3 3 2 \\\n4 5") }

func FuzzPacked(f *testing.F) {
	l, err := Parse([]byte(gltf(`[{"mesh":0},{"name":"spawn"}]`, "")), Options{})
	if err != nil {
		f.Fatal(err)
	}
	fuzz(f, string(l.pack()))
}

// realFile loads a file from the folder that LOCKSTEP_MESHES names.
func realFile(t *testing.T, name string) *Level {
	folder := os.Getenv("LOCKSTEP_MESHES")
	if folder == "" {
		t.Skip("LOCKSTEP_MESHES names no folder of sample meshes")
	}
	l, err := Load(filepath.Join(folder, name), Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkWhole(t, l)
	return l
}

func TestRealOBJFilesHaveAllTheirTriangles(t *testing.T) {
	for name, want := range map[string]int{"stairs.obj": 44, "dungeon.obj": 10133, "nav_test.obj": 1612, "building.obj": 4376} {
		if got := len(realFile(t, name).Triangles); got != want {
			t.Errorf("%s has %d triangles, want %d", name, got, want)
		}
	}
}
