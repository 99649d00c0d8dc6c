package geom3d

import "github.com/lockstep/lockstep/kit/fixed"

// Triangles appends the surface of s, placed by at, to vertices and triangles,
// for drawing it or baking a navigation mesh. A solid's triangles are
// counterclockwise from outside, and a height field's from above. Those of a
// sphere or a capsule have their corners on it.
func (s Shape) Triangles(at Transform, vertices []fixed.Vec3, triangles [][3]int32) ([]fixed.Vec3, [][3]int32) {
	firstVertex, firstTriangle := len(vertices), len(triangles)
	switch s.kind {
	case KindSphere, KindCapsule:
		vertices, triangles = roundTriangles(s.half.Y, s.radius, vertices, triangles)
	case KindBox:
		for i := range int32(8) {
			vertices = append(vertices, boxCorner(s.half, i))
		}
		triangles = append(triangles, cube.triangles...)
	case KindHull:
		hull := s.hull.Get()
		vertices, triangles = append(vertices, hull.form.Vertices...), append(triangles, hull.triangles...)
	case KindMesh:
		form := &s.surface.Get().form
		vertices, triangles = append(vertices, form.Vertices...), append(triangles, form.Triangles...)
	case KindHeightField:
		vertices, triangles = fieldTriangles(&s.surface.Get().form, vertices, triangles)
	}
	pose := at.Pose()
	for i := firstVertex; i < len(vertices); i++ {
		vertices[i] = pose.apply(vertices[i])
	}
	for i := firstTriangle; i < len(triangles); i++ {
		for k := range 3 {
			triangles[i][k] += int32(firstVertex)
		}
	}
	return vertices, triangles
}

// roundTriangles appends the two poles of a capsule, and then its rings from the top down.
func roundTriangles(halfHeight, radius fixed.Num, vertices []fixed.Vec3, triangles [][3]int32) ([]fixed.Vec3, [][3]int32) {
	const sides, capRings = 16, 4
	vertices = append(vertices, fixed.Vec3{Y: halfHeight + radius}, fixed.Vec3{Y: -halfHeight - radius})
	rings := int32(0)
	addRing := func(center fixed.Num, step int) {
		sin, cos := fixed.SinCos(fixed.HalfPi * fixed.Num(step) / capRings)
		for i := range fixed.Num(sides) {
			z, x := fixed.SinCos(fixed.TwoPi * i / sides)
			vertices = append(vertices, fixed.Vec3{X: x.Mul(sin), Y: cos, Z: z.Mul(sin)}.Scale(radius).Add(fixed.Vec3{Y: center}))
		}
		rings++
	}
	for step := 1; step < 2*capRings; step++ {
		if step <= capRings {
			addRing(halfHeight, step)
		}
		if step > capRings || step == capRings && halfHeight > 0 {
			addRing(-halfHeight, step)
		}
	}
	at := func(ring, side int32) int32 { return 2 + ring*sides + side%sides }
	for i := range int32(sides) {
		triangles = append(triangles, [3]int32{0, at(0, i+1), at(0, i)}, [3]int32{1, at(rings-1, i), at(rings-1, i+1)})
		for r := range rings - 1 {
			triangles = append(triangles, [3]int32{at(r, i), at(r, i+1), at(r+1, i+1)}, [3]int32{at(r, i), at(r+1, i+1), at(r+1, i)})
		}
	}
	return vertices, triangles
}

func fieldTriangles(f *surfaceForm, vertices []fixed.Vec3, triangles [][3]int32) ([]fixed.Vec3, [][3]int32) {
	add := func(a, b, c int32) {
		if min(f.Heights[a], f.Heights[b], f.Heights[c]) != Hole {
			triangles = append(triangles, [3]int32{a, b, c})
		}
	}
	for i := range int32(len(f.Heights)) {
		x, z := i%f.Columns, i/f.Columns
		point := f.point(x, z)
		if point.Y == Hole {
			point.Y = 0 // no triangle uses it
		}
		vertices = append(vertices, point)
		if x > 0 && z > 0 {
			add(i-f.Columns-1, i-1, i)
			add(i-f.Columns-1, i, i-f.Columns)
		}
	}
	return vertices, triangles
}
