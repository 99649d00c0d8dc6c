package level

// A .glb file is a header and then chunks. Numbers are little-endian uint32.
//
//	header   "glTF", version, length of the file
//	chunk    length, type, data: first "JSON", then at most one "BIN\0"
//
// JSON numbers go from their digits straight to fixed point, and a buffer's
// float32 values are converted exactly or rounded once, so no result depends on
// how a CPU does float arithmetic.

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/lockstep/lockstep/kit/fixed"
)

const glbMagic = "glTF"

// A document is the part of a glTF file's JSON that bears on its geometry.
type document struct {
	Scene     *int32
	Scenes    []struct{ Nodes []int32 }
	Nodes     []node
	Meshes    []mesh
	Materials []struct{ Name string }

	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []struct{ URI string }
}

type node struct {
	Name                                 string
	Children                             []int32
	Mesh, Skin                           *int32
	Matrix, Translation, Rotation, Scale []fixed.Num
	Weights                              []fixed.Num
	Extensions                           struct {
		Instancing *struct{ Attributes instanceAttributes } `json:"EXT_mesh_gpu_instancing"`
	}
}

type instanceAttributes struct{ Translation, Rotation, Scale *int32 }

type mesh struct {
	Name       string
	Primitives []primitive
	Weights    []fixed.Num
}

type primitive struct {
	Attributes              struct{ Position *int32 }
	Indices, Material, Mode *int32
	Targets                 []struct{ Position *int32 }
	Extensions              struct {
		Draco *struct{} `json:"KHR_draco_mesh_compression"`
	}
}

var errDraco = errors.New("the meshes have Draco compression (KHR_draco_mesh_compression); export the level without compression")

func readGLB(b *builder, data []byte, open opener) error {
	const headerBytes, chunkHeaderBytes = 12, 8
	if len(data) < headerBytes {
		return errors.New("the .glb file is cut short in its header")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return fmt.Errorf("this is glTF %d, and only glTF 2 can be read", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) || length < headerBytes {
		return fmt.Errorf("the .glb file is damaged or cut short: it has %d bytes, and its header says %d", len(data), length)
	}
	var text, bin []byte
	for rest := data[headerBytes:length]; len(rest) >= chunkHeaderBytes; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeaderBytes])
		rest = rest[chunkHeaderBytes:]
		if size > int64(len(rest)) {
			return fmt.Errorf("the .glb file's %q chunk runs past the end of the file", kind)
		}
		switch {
		case kind == "JSON" && text == nil:
			text = bytes.TrimRight(rest[:size], "\x00")
		case kind == "BIN\x00" && bin == nil:
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return errors.New("the .glb file has no JSON chunk")
	}
	return readGLTF(b, text, bin, open)
}

func readGLTF(b *builder, text, bin []byte, open opener) error {
	if err := checkHeader(text); err != nil {
		return err
	}
	var doc document
	if err := unmarshal(text, &doc); err != nil {
		return err
	}
	r := sceneReader{out: b, doc: &doc, data: newBuffers(&doc, bin, open)}
	return r.read()
}

// checkHeader comes first, as another version's JSON has another shape.
func checkHeader(text []byte) error {
	// Each object becomes a struct that is far larger than its two braces.
	if bytes.Count(text, []byte("{")) > 4*MaxNodes {
		return fmt.Errorf("the glTF file has more than %d JSON objects", 4*MaxNodes)
	}
	var header struct {
		Asset              struct{ Version string }
		ExtensionsRequired []string
	}
	if err := unmarshal(text, &header); err != nil {
		return err
	}
	switch version := header.Asset.Version; {
	case version == "":
		return errors.New("this JSON file is not glTF: it has no asset.version")
	case !strings.HasPrefix(version, "2."):
		return fmt.Errorf("this is glTF %.20q, and only glTF 2 can be read", version)
	}
	for _, name := range header.ExtensionsRequired {
		switch {
		case name == "KHR_draco_mesh_compression":
			return errDraco
		case strings.HasSuffix(name, "_meshopt_compression"):
			return fmt.Errorf("the meshes have meshopt compression (%.60q); export the level without compression", name)
		case name == "KHR_mesh_quantization", name == "EXT_mesh_gpu_instancing", onlyAppearance(name):
		default:
			return fmt.Errorf("the level needs the glTF extension %.60q, which can't be read", name)
		}
	}
	return nil
}

func onlyAppearance(extension string) bool {
	_, topic, _ := strings.Cut(extension, "_")
	topic, _, _ = strings.Cut(topic, "_")
	return topic == "materials" || topic == "texture" || topic == "lights" || extension == "KHR_node_visibility"
}

func unmarshal(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %s can't be this %.40s", line(wrong.Offset), wrong.Field, wrong.Value)
	}
	return err
}

// element follows one of the file's references.
func element[T any](list []T, index int32, kind string) (*T, error) {
	if index < 0 || int(index) >= len(list) {
		return nil, fmt.Errorf("there is no %s %d: the file has %d", kind, index, len(list))
	}
	return &list[index], nil
}
