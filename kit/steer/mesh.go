package steer

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh"
)

// StepOnMesh runs one tick, of tickRate to the second, on a navigation mesh. The
// filter applies to every unit, beside each one's own Exclude.
//
// Units' centres stay on the mesh, so bake it for the widest of them, or use
// [Units.StepOnMeshes]. Units on different storeys ignore each other, and one that
// takes an off-mesh link is carried straight along it, in the state Crossing. A nil
// mesh has no ground.
func (s *Units) StepOnMesh(mesh *navmesh.Mesh, filter navmesh.Filter, tickRate int) {
	s.StepOnMeshes([]*navmesh.Mesh{mesh}, filter, tickRate)
}

// StepOnMeshes is StepOnMesh for units of very different sizes, on bakes of one level
// for several radii. Each unit walks on the narrowest bake that is as wide as it is,
// or else on the widest, and avoids the units on all of them.
func (s *Units) StepOnMeshes(meshes []*navmesh.Mesh, filter navmesh.Filter, tickRate int) {
	m := &s.work.onMesh
	m.shared, m.height = filter, 1
	for _, mesh := range meshes {
		if mesh != nil {
			m.add(mesh)
		}
	}
	if len(m.bakes) == 0 {
		m.add(new(navmesh.Mesh))
	}
	slices.SortStableFunc(m.bakes, func(a, b bake) int { return cmp.Compare(a.radius, b.radius) })
	s.work.tick(&s.form, m, tickRate)
	clear(m.bakes)
	m.bakes = m.bakes[:0]
}

type meshGround struct {
	bakes  []bake // the narrowest first
	shared navmesh.Filter
	height int64 // of the tallest bake's agent

	finder navmesh.Finder
	path   navmesh.Path
	walls  []navmesh.Wall
}

type bake struct {
	*navmesh.Mesh
	radius  fixed.Num
	uniform bool // all areas cost the same, so a straight walk is the cheapest
}

func (m *meshGround) add(mesh *navmesh.Mesh) {
	options := mesh.Options()
	costly := func(cost fixed.Num32) bool { return cost > fixed.One32 }
	uniform := !slices.ContainsFunc(options.Costs[:], costly) && !slices.ContainsFunc(m.shared.Costs[:], costly)
	m.bakes, m.height = append(m.bakes, bake{mesh, options.Radius, uniform}), max(m.height, fine(options.Height))
}

// gauge is the index of a unit's bake.
func (m *meshGround) gauge(u *unit) (index int) {
	for index < len(m.bakes)-1 && m.bakes[index].radius < slim(u) {
		index++
	}
	return index
}

func (m *meshGround) of(u *unit) *bake { return &m.bakes[m.gauge(u)] }

func (p place) onMesh() navmesh.Point { return navmesh.Point{Position: p.point(), Polygon: p.Polygon} }

func placeOf(p navmesh.Point) place {
	return place{fixed.Vec2{X: p.Position.X, Y: p.Position.Z}, p.Position.Y, p.Polygon}.clamped()
}

// barred is the filter for queries that take no account of costs.
func (m *meshGround) barred(u *unit) navmesh.Filter {
	return navmesh.Filter{Exclude: m.shared.Exclude | u.Exclude}
}

func (m *meshGround) checksum() (sum uint64) {
	for i := range m.bakes {
		sum = 31*sum + m.bakes[i].Checksum()
	}
	return sum + uint64(m.shared.Exclude)
}

func (m *meshGround) headroom() int64 { return m.height }

func (m *meshGround) settle(u *unit, p place) (place, bool) {
	for _, reach := range [...]fixed.Num{0, fixed.Num(16 * m.height << fineBits), 4 * MaxCoordinate} {
		if point, found := m.of(u).Nearest(p.point(), reach, m.barred(u)); found {
			return placeOf(point), true
		}
	}
	return p, false
}

func (m *meshGround) regain(u *unit) (place, bool) {
	if at := m.move(u, vec{}); at.Polygon != 0 {
		return at, true
	}
	return m.settle(u, u.Place)
}

func (m *meshGround) clear(u *unit, from, to place) bool {
	hit := m.of(u).Raycast(from.onMesh(), to.point(), m.barred(u))
	return !hit.Blocked && abs(fine(hit.Point.Position.Y-to.Height)) < m.height/2
}

func (m *meshGround) sees(u *unit, to place) bool { return m.clear(u, u.Place, to) }

func (m *meshGround) direct(u *unit, from, to place) bool {
	return m.of(u).uniform && m.clear(u, from, to)
}

func (m *meshGround) shortcut(u *unit, corner, to place) bool {
	return (m.of(u).uniform || u.Place.distance(corner) < 6*fine(u.Radius)) && m.clear(u, u.Place, to)
}

func (m *meshGround) appendRoute(route []waypoint, u *unit, to place) ([]waypoint, bool) {
	filter := m.shared
	filter.Exclude |= u.Exclude
	status := m.finder.Find(&m.path, m.of(u).Mesh, u.Place.onMesh(), to.onMesh(), filter)
	if status == navmesh.NoPath {
		return route, false
	}
	for _, corner := range m.path.Waypoints {
		route = append(route, waypoint{placeOf(corner.Point), corner.Link != 0})
	}
	return route, status == navmesh.Complete
}

// appendWalls gives only the walls that a unit stands beside. Routes pass through
// the very corners of a mesh, so the end of a wall must not hold a unit back.
func (m *meshGround) appendWalls(bounds []bound, u *unit, step int64, crowded bool) []bound {
	if !crowded {
		return bounds
	}
	const margin = 64 // for the mesh's own rounding
	m.walls = m.of(u).AppendWalls(m.walls[:0], u.Place.onMesh(), fixed.Num(step<<fineBits), m.barred(u))
	for _, wall := range m.walls {
		along, offset := fineVec(wall.B.Sub(wall.A)), fineVec(u.Place.At.Sub(wall.A))
		length := along.length()
		direction := along.scaled(fineOne, max(length, 1))
		// The distance comes from the whole wall, as a rounded direction would err along a long one.
		passed, inside := offset.along(direction), int64(fixed.MulDiv(fixed.Num(along.X), fixed.Num(offset.Y), fixed.Num(length))-
			fixed.MulDiv(fixed.Num(along.Y), fixed.Num(offset.X), fixed.Num(length)))
		if passed > margin && passed < length-margin && inside > -margin {
			bounds = append(bounds, bound{vec{}.sub(direction.perp()), max(inside, 0)})
		}
	}
	return bounds
}

func (m *meshGround) roomy(u *unit, distance int64) bool {
	m.walls = m.of(u).AppendWalls(m.walls[:0], u.Place.onMesh(), fixed.Num(distance<<fineBits), m.barred(u))
	// One that is leaving an excluded area finds new walls behind it.
	return len(m.walls) == 0 && m.barred(u).Exclude>>m.of(u).Area(u.Place.Polygon)&1 == 0
}

func (m *meshGround) move(u *unit, step vec) place {
	return placeOf(m.of(u).Move(u.Place.onMesh(), step.coarse(), m.barred(u)))
}
