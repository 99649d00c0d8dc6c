package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
)

// The modes of a glTF primitive that have an area. Lower ones are points and lines.
const (
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6
)

// A sceneReader walks a glTF scene, and puts each node's mesh into world space.
type sceneReader struct {
	out    *builder
	doc    *document
	data   *buffers
	placed int // nodes, instances and primitives so far
}

// A visit is a node that is still to be read.
type visit struct {
	index      int32
	parent     affine
	parentName string
}

func (r *sceneReader) read() error {
	roots, err := r.roots()
	if err != nil {
		return err
	}
	var stack []visit
	push := func(nodes []int32, parent affine, name string) error {
		if len(stack)+len(nodes) > MaxNodes {
			return errTooManyNodes
		}
		for _, index := range slices.Backward(nodes) {
			stack = append(stack, visit{index, parent, name})
		}
		return nil
	}
	if err := push(roots, identity, ""); err != nil {
		return err
	}
	seen := make([]bool, len(r.doc.Nodes))
	for len(stack) > 0 {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n, err := element(r.doc.Nodes, next.index, "node")
		if err != nil {
			return err
		}
		if seen[next.index] {
			return fmt.Errorf("node %d (%.60q) has two parents, or is its own ancestor", next.index, n.Name)
		}
		seen[next.index] = true
		world, err := r.node(n, next)
		if err != nil {
			return fmt.Errorf("node %d (%.60q): %w", next.index, n.Name, err)
		}
		if err := push(n.Children, world, n.Name); err != nil {
			return err
		}
	}
	return nil
}

// roots returns the nodes of the default scene, or of the first, or else all that have no parent.
func (r *sceneReader) roots() ([]int32, error) {
	if len(r.doc.Scenes) > 0 {
		scene, err := element(r.doc.Scenes, *cmp.Or(r.doc.Scene, new(int32)), "scene")
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	isChild := map[int32]bool{}
	for _, n := range r.doc.Nodes {
		for _, child := range n.Children {
			isChild[child] = true
		}
	}
	var roots []int32
	for index := range int32(len(r.doc.Nodes)) {
		if !isChild[index] {
			roots = append(roots, index)
		}
	}
	return roots, nil
}

var errTooManyNodes = fmt.Errorf("the scene has more than %d nodes, instances and primitives", MaxNodes)

func (r *sceneReader) count(things int) error {
	r.placed += things
	if r.placed > MaxNodes {
		return errTooManyNodes
	}
	return nil
}

// node reads one node without its children, and returns its transform.
func (r *sceneReader) node(n *node, at visit) (affine, error) {
	if err := r.count(1); err != nil {
		return affine{}, err
	}
	local, err := fromParts(n.Translation, n.Rotation, n.Scale)
	if n.Matrix != nil {
		local, err = fromMatrix(n.Matrix)
	}
	if err != nil {
		return affine{}, err
	}
	world, err := at.parent.of(local)
	switch {
	case err != nil:
	case n.Mesh != nil:
		err = r.mesh(n, world, at.parentName)
	case n.Name != "":
		err = r.out.marker(Marker{Name: n.Name, Position: world.origin, Forward: world.axes[2].Normalize(), Up: world.axes[1].Normalize()})
	}
	return world, err
}

func (r *sceneReader) mesh(n *node, world affine, group string) error {
	if n.Skin != nil {
		return errors.New("a skinned mesh can't be read; apply its armature, or leave it out of the level")
	}
	m, err := element(r.doc.Meshes, *n.Mesh, "mesh")
	if err != nil {
		return err
	}
	instances := []affine{identity}
	if n.Extensions.Instancing != nil {
		instances, err = r.instances(n.Extensions.Instancing.Attributes)
		if err != nil {
			return err
		}
	}
	weights := n.Weights
	if weights == nil {
		weights = m.Weights
	}
	for _, instance := range instances {
		place, err := world.of(instance)
		if err != nil {
			return err
		}
		for i := range m.Primitives {
			if err := r.primitive(&m.Primitives[i], weights, place, Part{Object: cmp.Or(n.Name, m.Name), Group: group}); err != nil {
				return fmt.Errorf("mesh %d: %w", *n.Mesh, err)
			}
		}
	}
	return nil
}

func (r *sceneReader) instances(attributes instanceAttributes) ([]affine, error) {
	widths := [3]int{3, 4, 3}
	var columns [3][]fixed.Num
	count := -1
	for i, index := range [3]*int32{attributes.Translation, attributes.Rotation, attributes.Scale} {
		if index == nil {
			continue
		}
		column, err := r.data.numbers(*index, widths[i])
		if err != nil {
			return nil, err
		}
		if count >= 0 && count != len(column)/widths[i] {
			return nil, errors.New("its instances' translations, rotations and scales differ in number")
		}
		columns[i], count = column, len(column)/widths[i]
	}
	if count < 0 {
		return []affine{identity}, nil
	}
	if err := r.count(count); err != nil {
		return nil, err
	}
	instances := make([]affine, count)
	for at := range instances {
		var parts [3][]fixed.Num
		for i, column := range columns {
			if column != nil {
				parts[i] = column[at*widths[i]:][:widths[i]]
			}
		}
		instance, err := fromParts(parts[0], parts[1], parts[2])
		if err != nil {
			return nil, err
		}
		instances[at] = instance
	}
	return instances, nil
}

func (r *sceneReader) primitive(p *primitive, weights []fixed.Num, place affine, names Part) error {
	if err := r.count(1 + len(p.Targets)); err != nil {
		return err
	}
	mode := *cmp.Or(p.Mode, new(int32(modeTriangles)))
	if mode < 0 || mode > modeFan {
		return fmt.Errorf("%d is not a primitive's mode", mode)
	}
	if mode < modeTriangles || p.Attributes.Position == nil {
		return nil
	}
	if p.Material != nil {
		material, err := element(r.doc.Materials, *p.Material, "material")
		if err != nil {
			return err
		}
		names.Material = material.Name
	}
	corners, err := r.corners(p, weights, place)
	if err != nil {
		return err
	}
	if mode == modeTriangles && len(corners)%3 != 0 {
		return fmt.Errorf("%d corners don't make whole triangles", len(corners))
	}
	r.out.begin(names)
	for i := 0; i+2 < len(corners); i++ {
		t := [3]fixed.Vec3(corners[i:])
		reversed := place.mirrored
		switch mode {
		case modeTriangles:
			i += 2
		case modeStrip:
			reversed = reversed != (i%2 == 1)
		case modeFan:
			t[0] = corners[0]
		}
		if reversed {
			t[1], t[2] = t[2], t[1]
		}
		if err := r.out.triangle(t); err != nil {
			return err
		}
	}
	return nil
}

// corners returns a primitive's vertices in world space, in the order of its indices.
func (r *sceneReader) corners(p *primitive, weights []fixed.Num, place affine) ([]fixed.Vec3, error) {
	xyz, err := r.positions(p, weights)
	if err != nil {
		return nil, err
	}
	vertices := make([]fixed.Vec3, len(xyz)/3)
	for i := range vertices {
		vertices[i], err = place.point(vec3(xyz[3*i:]))
		if err != nil {
			return nil, err
		}
	}
	if p.Indices == nil {
		return vertices, nil
	}
	indices, err := r.data.numbers(*p.Indices, 1)
	if err != nil {
		return nil, err
	}
	if len(indices) > 3*MaxTriangles {
		return nil, errTooManyTriangles
	}
	corners := make([]fixed.Vec3, len(indices))
	for i, index := range indices {
		if index < 0 || index.Int() >= len(vertices) {
			return nil, fmt.Errorf("a triangle uses vertex %v, and there are %d", index, len(vertices))
		}
		corners[i] = vertices[index.Int()]
	}
	return corners, nil
}

// positions applies the weights of morph targets, which are Blender's shape keys.
func (r *sceneReader) positions(p *primitive, weights []fixed.Num) ([]fixed.Num, error) {
	a, err := element(r.doc.Accessors, *p.Attributes.Position, "accessor")
	if err != nil {
		return nil, err
	}
	if p.Extensions.Draco != nil && a.BufferView == nil {
		return nil, errDraco
	}
	xyz, err := r.data.numbers(*p.Attributes.Position, 3)
	if err != nil {
		return nil, err
	}
	for i, target := range p.Targets {
		if i >= len(weights) || weights[i] == 0 || target.Position == nil {
			continue
		}
		offsets, err := r.data.numbers(*target.Position, 3)
		if err != nil {
			return nil, err
		}
		if len(offsets) != len(xyz) {
			return nil, fmt.Errorf("morph target %d has %d vertices, and its mesh has %d", i, len(offsets)/3, len(xyz)/3)
		}
		for at, offset := range offsets {
			xyz[at] = xyz[at].AddSat(offset.Mul(weights[i]))
		}
	}
	return xyz, nil
}
