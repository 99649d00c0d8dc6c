package picture

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/view"
)

// A solid is decoded here as the page's tracker reads it.
type solid struct {
	Pos                    [3]float32
	Rotation               [4]float32
	Size                   [3]float32
	Color, Look            [4]byte
	Form, Parent, Previous int32
}

func encodeSolids(t *testing.T, e *Encoder, solids ...view.Solid) (*spaceHeader, []solid) {
	t.Helper()
	d := encode(t, e, &view.Scene{Space: view.Space{Solids: solids}}, at(1))
	decoded := make([]solid, len(solids))
	if err := binary.Read(bytes.NewReader(d.cells), binary.LittleEndian, decoded); err != nil {
		t.Fatal(err)
	}
	return d.Space, decoded
}

func TestSolidsAreMatchedByIDInAnyOrder(t *testing.T) {
	var e Encoder
	encodeSolids(t, &e, view.Solid{}, view.Solid{ID: 7}, view.Solid{ID: 8})
	_, solids := encodeSolids(t, &e, view.Solid{ID: 8}, view.Solid{}, view.Solid{ID: 9, Pos: view.V3(math.NaN(), 1, 2)}, view.Solid{ID: 7, Parent: 9})
	for i, want := range [][2]int32{{2, -1}, {-1, -1}, {-1, -1}, {1, 2}} {
		if got := [2]int32{solids[i].Previous, solids[i].Parent}; got != want {
			t.Errorf("solid %d has the previous index and parent %v, want %v", i, got, want)
		}
	}
	if solids[2].Pos != [3]float32{0, 1, 2} {
		t.Errorf("a position with a NaN became %v", solids[2].Pos)
	}
}

func TestAMeshIsSentWhenTheLastPictureLackedIt(t *testing.T) {
	var e Encoder
	meshed := view.Solid{Mesh: &view.Mesh{Vertices: make([]view.Vec3, 3), Triangles: [][3]int32{{0, 1, 2}}}}
	for i, step := range []struct {
		solids []view.Solid
		sent   int
	}{{[]view.Solid{meshed, meshed}, 1}, {[]view.Solid{meshed}, 0}, {[]view.Solid{{}}, 0}, {[]view.Solid{meshed}, 1}} {
		if head, _ := encodeSolids(t, &e, step.solids...); len(head.NewMeshes) != step.sent {
			t.Errorf("picture %d carries %d meshes, want %d", i, len(head.NewMeshes), step.sent)
		}
	}
	if d := encode(t, &e, sceneOf(view.Shape{}), at(2)); d.Space != nil || len(d.cells) != 0 {
		t.Errorf("a 2D picture has a 3D part: %+v", d.Space)
	}
}

func TestABadSolidIsRefusedWithItsCause(t *testing.T) {
	three := make([]view.Vec3, 3)
	for want, bad := range map[string]view.Solid{
		"Parent 0x5":   {ID: 5, Parent: 5},
		"Parent 0x6":   {Parent: 6},
		"[0 1 3]":      {Mesh: &view.Mesh{Vertices: three, Triangles: [][3]int32{{0, 1, 3}}}},
		"but 1 Colors": {Mesh: &view.Mesh{Vertices: three, Colors: []view.Color{view.Red}}},
	} {
		_, err := new(Encoder).Append(nil, &view.Scene{Space: view.Space{Solids: []view.Solid{bad}}}, at(1))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}
