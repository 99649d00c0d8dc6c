package navmesh

import "github.com/lockstep/lockstep/kit/fixed"

// A Status says what a search found.
type Status uint8

const (
	// NoPath means that the start is not near the mesh.
	NoPath Status = iota
	// Searching means that a [Search] needs more budget.
	Searching
	// Partial means that the path ends as near to the goal as the search got.
	Partial
	// Complete means that the path ends at the goal, or at the point of the mesh nearest to it.
	Complete
)

func (s Status) String() string {
	if s > Complete {
		return "invalid"
	}
	return [...]string{"no path", "searching", "partial", "complete"}[s]
}

// A Waypoint is where a path starts, bends, takes a link or ends.
type Waypoint struct {
	Point Point
	// Link, unless it is zero, leads from here to the next waypoint.
	Link LinkID
}

// A Path is plain data, and can be kept in the game's state.
type Path struct {
	Status Status
	// Waypoints are joined by lines that are straight seen from above. The ground
	// may rise and fall between them, so follow them with [Mesh.Move].
	Waypoints []Waypoint
	// Polygons are those that the path crosses, in order.
	Polygons []PolygonID
	// Checksum is the mesh's when the path was found.
	Checksum uint64
}

func (p *Path) reset(checksum uint64) {
	*p = Path{NoPath, p.Waypoints[:0], p.Polygons[:0], checksum}
}

// Length returns the path's length seen from above, links included.
func (p *Path) Length() (length fixed.Num) {
	for i := 1; i < len(p.Waypoints); i++ {
		length += flatten(p.Waypoints[i-1].Point.Position).Dist(flatten(p.Waypoints[i].Point.Position))
	}
	return length
}

// Stale reports whether a path should be found again: a tile that it crosses
// has been rebuilt, or a link that it takes is gone. A path that is not
// complete is stale after any change. While the mesh is unchanged, this takes constant time.
//
// A complete path that is not stale can still be walked, though a shorter one may have opened.
func (m *Mesh) Stale(path *Path) bool {
	if path.Checksum == m.Checksum() {
		return false
	}
	s := m.surface()
	for _, id := range path.Polygons {
		if !s.current(id) {
			return true
		}
	}
	for i := range path.Waypoints {
		if id := path.Waypoints[i].Link; id != 0 {
			if _, found := m.form.Edits.Read().findLink(id); !found {
				return true
			}
		}
	}
	return path.Status != Complete
}
