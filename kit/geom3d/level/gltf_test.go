package level

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

// testBuffer has a square's corners at byte 0, indices at 48, and int16 corners with a stride at 56.
func testBuffer() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0})
	data, _ = binary.Append(data, binary.LittleEndian, []uint16{0, 1, 2, 3})
	data, _ = binary.Append(data, binary.LittleEndian, []int16{0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0, 9})
	return data
}

var embedded = `"uri":"data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(testBuffer()) + `"`

// gltf returns a file with one mesh, which is by default a triangle that faces +Z.
func gltf(nodes, primitive string) string {
	if primitive == "" {
		primitive = `"attributes":{"POSITION":0},"indices":1,"material":0`
	}
	return `{"asset":{"version":"2.0"},"nodes":` + nodes + `,"meshes":[{"name":"Tile","primitives":[{` + primitive + `}]}],
	"materials":[{"name":"Stone"}],"buffers":[{` + embedded + `}],
	"bufferViews":[{"buffer":0,"byteLength":56},{"buffer":0,"byteOffset":56,"byteLength":24,"byteStride":8}],
	"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
	{"bufferView":0,"byteOffset":48,"componentType":5123,"count":3,"type":"SCALAR"},
	{"bufferView":1,"componentType":5122,"normalized":true,"count":3,"type":"VEC3"},
	{"componentType":5126,"count":4,"type":"VEC3","sparse":{"count":1,
	 "indices":{"bufferView":0,"byteOffset":50,"componentType":5123},"values":{"bufferView":0,"byteOffset":36}}}]}`
}

func glb(text string) string {
	text = strings.Replace(text, embedded, "", 1)
	bin := testBuffer()
	number := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	return "glTF" + number(2) + number(28+len(text)+len(bin)) + number(len(text)) + "JSON" + text + number(len(bin)) + "BIN\x00" + string(bin)
}

const oneNode = `[{"mesh":0}]`

func TestGLTFPlacesEachTriangle(t *testing.T) {
	for _, c := range []struct{ name, nodes, primitive, want string }{
		{"plain", oneNode, "", "(0, 0, 0) (1, 0, 0) (0, 1, 0)"},
		{"scale, turn, move", `[{"mesh":0,"scale":[2,3,1],"rotation":[0,0,0.70710677,0.70710683],"translation":[5,0,0]}]`, "", "(5, 0, 0) (5, 2, 0) (2, 0, 0)"},
		{"nested", `[{"scale":[2,1,1],"children":[1]},{"mesh":0,"matrix":[0,1,0,0,-1,0,0,0,0,0,1,0,1,0,7,1]}]`, "", "(2, 0, 7) (2, 1, 7) (0, 0, 7)"},
		{"mirrored", `[{"mesh":0,"scale":[-1,1,1]}]`, "", "(0, 0, 0) (0, 1, 0) (-1, 0, 0)"},
		{"mirrored by a matrix", `[{"mesh":0,"matrix":[0,1,0,0,1,0,0,0,0,0,1e-9,0,0,0,0,1]}]`, "", "(0, 0, 0) (1, 0, 0) (0, 1, 0)"},
		{"mirrored twice", `[{"scale":[1,-1,1],"children":[1]},{"mesh":0,"scale":[-1,1,1]}]`, "", "(0, 0, 0) (-1, 0, 0) (0, -1, 0)"},
		{"strip", oneNode, `"attributes":{"POSITION":0},"mode":5`, "(0, 0, 0) (1, 0, 0) (0, 1, 0);(1, 0, 0) (1, 1, 0) (0, 1, 0)"},
		{"fan", oneNode, `"attributes":{"POSITION":0},"mode":6`, "(0, 0, 0) (1, 0, 0) (0, 1, 0);(0, 0, 0) (0, 1, 0) (1, 1, 0)"},
		{"quantized", oneNode, `"attributes":{"POSITION":2}`, "(0, 0, 0) (1, 0, 0) (0, -1, 0)"},
		{"sparse morph target", `[{"mesh":0,"weights":[0.5]}]`, `"attributes":{"POSITION":0},"indices":1,"targets":[{"POSITION":3}]`, "(0, 0, 0) (1.5, 0.5, 0) (0, 1, 0)"},
		{"instances", `[{"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}}]`, "",
			"(0, 0, 0) (2, 0, 0) (0, 2, 0);(2, 0, 0) (4, 0, 0) (2, 2, 0);(0, -2, 0) (2, -2, 0) (0, 0, 0)"},
		{"the default scene", `[{"mesh":0},{"mesh":0,"translation":[0,0,1]}],"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1]}]`, "", "(0, 0, 1) (1, 0, 1) (0, 1, 1)"},
	} {
		for _, file := range []string{gltf(c.nodes, c.primitive), glb(gltf(c.nodes, c.primitive))} {
			l := mustParse(t, file)
			var got []string
			for i := range l.Triangles {
				got = append(got, strings.TrimSpace(fmt.Sprintln(corners(l, i))))
			}
			if strings.Join(got, ";") != c.want {
				t.Errorf("%s: got %v, want %s", c.name, got, c.want)
			}
		}
	}
}

func TestGLTFKeepsNamesAndMarkers(t *testing.T) {
	l := mustParse(t, gltf(`[{"name":"Yard","translation":[0,2,0],"children":[1,2,3]},{"mesh":0,"name":"Gate"},{"mesh":0},
		{"name":"Spawn","translation":[1,0,0],"rotation":[0,0.7071068,0,0.7071068],"scale":[3,3,3]}]`, ""))
	if want := []Part{{"Gate", "Yard", "Stone", 0, 1}, {"Tile", "Yard", "Stone", 1, 1}}; !reflect.DeepEqual(l.Parts, want) {
		t.Errorf("parts are %+v", l.Parts)
	}
	if want := (Marker{"Spawn", fixed.V3(1, 2, 0), fixed.V3(1, 0, 0), fixed.V3(0, 1, 0)}); l.Markers[1] != want {
		t.Errorf("markers are %+v", l.Markers)
	}
}

func TestBadGLTFIsRefusedWithItsCause(t *testing.T) {
	good := gltf(oneNode, "")
	with := func(old, new string) string { return strings.Replace(good, old, new, 1) }
	requiring := func(name string) string { return gltf(oneNode+`,"extensionsRequired":["`+name+`"]`, "") }
	mustParse(t, requiring("KHR_texture_basisu"))
	for file, want := range map[string]string{
		requiring("KHR_draco_mesh_compression"): "Draco",
		requiring("EXT_meshopt_compression"):    "meshopt",
		requiring("ACME_voxels"):                "ACME_voxels",
		gltf(oneNode, `"attributes":{"POSITION":3},"extensions":{"KHR_draco_mesh_compression":{}}`): "Draco",
		gltf(oneNode, `"attributes":{"POSITION":0},"mode":1`):                                       "no faces",
		gltf(oneNode, `"attributes":{"POSITION":0}`):                                                "whole triangles",
		gltf(`[{"mesh":0,"skin":0,"name":"Flag"}]`, ""):                                             `"Flag"): a skinned mesh`,
		gltf(`[{"children":[1]},{"children":[1]}]`, ""):                                             "own ancestor",
		gltf(`[{"mesh":7}]`, ""):                                                                    "no mesh 7",
		gltf(`[{"mesh":0,"scale":[1,1]}]`, ""):                                                      "a scale 3",
		gltf(`[{"scale":[1e9,1,1],"children":[1]},{"mesh":0,"scale":[1e9,1,1]}]`, ""):               "from the origin",
		with(`"2.0"`, `"1.0"`):                                                                      "only glTF 2",
		with(`"count":4`, `"count":2`):                                                              "uses vertex 2",
		with(`"count":4`, `"count":5`):                                                              "needs 60 bytes",
		with(`"count":4`, `"count":4000000000`):                                                     "more than",
		with(`"count":4`, `"count":-1`):                                                             "line 4",
		with(embedded, `"uri":"a.bin"`):                                                             "level.Pack",
		with("base64,AAAAAAAA", "base64,AADAfwAA"):                                                  "not a number",
		good[:len(good)-9]:                                                                          "line 8",
		glb(good)[:200]:                                                                             "cut short",
		`{"name":"x"}`:                                                                              "not glTF",
	} {
		refused(t, file, want)
	}
}

func TestBuffersAreReadOnlyFromTheLevelsFolder(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	naming := func(uri string) string {
		return write("yard.gltf", strings.Replace(gltf(oneNode, ""), embedded, `"uri":"`+uri+`"`, 1))
	}
	write("my yard.bin", string(testBuffer()))
	packed, err := Pack(naming("my%20yard.bin"))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := mustParse(t, string(packed)), mustParse(t, gltf(oneNode, "")); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if _, err := Pack(naming("../" + filepath.Base(folder) + "/my yard.bin")); err == nil || !strings.Contains(err.Error(), "outside") {
		t.Errorf("the error is %v", err)
	}
}

func FuzzGLTF(f *testing.F) {
	file := gltf(`[{"children":[1],"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]},{"mesh":0,"weights":[1],"rotation":[0,1,0,0],
		"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}}]`, `"attributes":{"POSITION":0},"indices":1,"mode":5,"targets":[{"POSITION":3}]`)
	fuzz(f, file, glb(file), gltf(oneNode, ""))
}

// Khronos's OrientationTest has six arrows, each of which points at its target.
func TestRealArrowsPointAtTheirTargets(t *testing.T) {
	l := realFile(t, "gltf/OrientationTest.glb")
	for _, other := range []string{"gltf/OrientationTest.gltf", "gltf/OrientationTest-embedded.gltf"} {
		if !reflect.DeepEqual(realFile(t, other), l) {
			t.Errorf("%s differs from the .glb", other)
		}
	}
	for _, name := range []string{"X1", "X2", "Y1", "Y2", "Z1", "Z2"} {
		// The direction of an object's centroid, seen along the axis that it turns about.
		direction := func(object string) fixed.Vec3 {
			part, err := l.Object(object)
			if err != nil {
				t.Fatal(err)
			}
			var sum [3]fixed.Num
			for _, v := range part.Vertices {
				sum = [3]fixed.Num{sum[0] + v.X, sum[1] + v.Y, sum[2] + v.Z}
			}
			sum[name[0]-'X'] = 0
			return vec3(sum[:]).Normalize()
		}
		if cos := direction("Arrow" + name).Dot(direction("Target" + name)).Float(); cos < math.Cos(math.Pi/180) {
			t.Errorf("arrow %s misses by %.1f degrees", name, math.Acos(cos)*180/math.Pi)
		}
	}
}
