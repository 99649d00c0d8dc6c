package kit

import (
	"testing"
	"unsafe"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/kit/steer"
)

func TestAHostLoadsASavedMeshAndSteersOnAListOfMeshes(t *testing.T) {
	baked, err := navmesh.BakeShapes(geom.BoxBetween(fixed.V2(0, 0), fixed.V2(9, 9)), nil, navmesh.Options{})
	if err != nil {
		t.Fatal(err)
	}
	file, _ := baked.Save()
	var army struct {
		slot  uint64
		Units steer.Units
	}
	id, _ := army.Units.Add(steer.Def{Position: fixed.V2(2, 2)})
	army.Units.Move(id, steer.To(fixed.V2(20, 2)))
	s, meshes := &Scope{Containers: []Container{{Slot: 0, Field: 1}}}, make([]uint64, 1)
	s.Open(&army, true)
	if err := call(s, "navmesh.Load", []list{{unsafe.Pointer(&file[0]), int32(len(file))}}, meshes); err != nil {
		t.Fatal(err)
	}
	type stepArgs struct {
		units    uint64
		meshes   list
		filter   navmesh.Filter
		tickRate int64
	}
	for range 3 {
		if err := call(s, "steer.Units.StepOnMeshes", []stepArgs{{army.slot, list{unsafe.Pointer(&meshes[0]), 1}, navmesh.Filter{}, 1}}, noResults); err != nil {
			t.Fatal(err)
		}
	}
	if u := army.Units.Get(id); u.State != steer.Arrived || u.Position.X.Int() != 8 {
		t.Errorf("%+v", u)
	}
}
