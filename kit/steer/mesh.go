package steer

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh"
)

// StepOnMesh runs one tick, of tickRate to the second, on a navigation mesh. The
// filter applies to every unit, beside each one's own Exclude.
//
// Units' centres stay on the mesh, so bake it for the widest of them. Units on
// different storeys ignore each other, and one that takes an off-mesh link is
// carried straight along it, in the state Crossing. A nil mesh has no ground.
func (s *Units) StepOnMesh(mesh *navmesh.Mesh, filter navmesh.Filter, tickRate int) {
	if mesh == nil {
		mesh = new(navmesh.Mesh)
	}
	m, options := &s.work.onMesh, mesh.Options()
	m.mesh, m.shared, m.height = mesh, filter, max(fine(options.Height), 1)
	costly := func(cost fixed.Num32) bool { return cost > fixed.One32 }
	m.uniform = !slices.ContainsFunc(options.Costs[:], costly) && !slices.ContainsFunc(filter.Costs[:], costly)
	s.work.tick(&s.form, m, tickRate)
	m.mesh = nil
}

type meshGround struct {
	mesh    *navmesh.Mesh
	shared  navmesh.Filter
	height  int64
	uniform bool // all areas cost the same, so a straight walk is the cheapest

	finder navmesh.Finder
	path   navmesh.Path
	walls  []navmesh.Wall
}

func (p place) onMesh() navmesh.Point { return navmesh.Point{Position: p.point(), Polygon: p.Polygon} }

func placeOf(p navmesh.Point) place {
	return place{fixed.Vec2{X: p.Position.X, Y: p.Position.Z}, p.Position.Y, p.Polygon}.clamped()
}

// barred is the filter for queries that take no account of costs.
func (m *meshGround) barred(u *unit) navmesh.Filter {
	return navmesh.Filter{Exclude: m.shared.Exclude | u.Exclude}
}

func (m *meshGround) checksum() uint64 { return m.mesh.Checksum() + uint64(m.shared.Exclude) }
func (m *meshGround) headroom() int64  { return m.height }

func (m *meshGround) settle(u *unit, p place) (place, bool) {
	for _, reach := range [...]fixed.Num{0, fixed.Num(16 * m.height << fineBits), 4 * MaxCoordinate} {
		if point, found := m.mesh.Nearest(p.point(), reach, m.barred(u)); found {
			return placeOf(point), true
		}
	}
	return p, false
}

func (m *meshGround) clear(u *unit, from, to place) bool {
	hit := m.mesh.Raycast(from.onMesh(), to.point(), m.barred(u))
	return !hit.Blocked && abs(fine(hit.Point.Position.Y-to.Height)) < m.height/2
}

func (m *meshGround) sees(u *unit, to place) bool { return m.clear(u, u.Place, to) }

func (m *meshGround) direct(u *unit, from, to place) bool { return m.uniform && m.clear(u, from, to) }

func (m *meshGround) shortcut(u *unit, corner, to place) bool {
	return (m.uniform || u.Place.distance(corner) < 6*fine(u.Radius)) && m.clear(u, u.Place, to)
}

func (m *meshGround) appendRoute(route []waypoint, u *unit, to place) ([]waypoint, bool) {
	filter := m.shared
	filter.Exclude |= u.Exclude
	status := m.finder.Find(&m.path, m.mesh, u.Place.onMesh(), to.onMesh(), filter)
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
	m.walls = m.mesh.AppendWalls(m.walls[:0], u.Place.onMesh(), fixed.Num(step<<fineBits), m.barred(u))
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

func (m *meshGround) move(u *unit, step vec) place {
	return placeOf(m.mesh.Move(u.Place.onMesh(), step.coarse(), m.barred(u)))
}
