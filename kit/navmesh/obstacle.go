package navmesh

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
	"github.com/lockstep/lockstep/profile"
)

// An ObstacleID names an obstacle of one mesh. Ids are never reused, and zero is none.
type ObstacleID uint32

// An Obstacle is an upright prism that blocks the ground, or gives it another area.
type Obstacle struct {
	// Shape is its outline seen from above, with the shape's Y as the mesh's Z.
	// Give a blocking obstacle its true size: the agent's radius is added.
	Shape geom.Shape
	// Bottom and Top are the heights of its ends. If both are zero, it reaches through every storey.
	Bottom, Top fixed.Num
	// Area, unless it is zero, is given to the ground in place of blocking it.
	// Where such obstacles overlap, the latest counts.
	Area Area
}

type obstacle struct {
	ID     ObstacleID `lockstep:"id"`
	Volume sheet.Volume
	Tiles  tileRange
	Hash   uint64
}

var errEmpty = errors.New("navmesh: the mesh has not been baked")

// set returns an error whose text follows the obstacle's name.
func (o *obstacle) set(l *level, from *Obstacle) error {
	if from.Area >= MaxAreas {
		return fmt.Errorf("has area %d, but areas go up to %d", from.Area, MaxAreas-1)
	}
	if from.Bottom > from.Top {
		return fmt.Errorf("has its bottom, %s, above its top, %s", short(from.Bottom), short(from.Top))
	}
	v := sheet.Volume{
		Count: uint8(from.Shape.Len()), Area: uint8(from.Area), Radius: l.units(from.Shape.Radius()), Bottom: math.MinInt32, Top: math.MaxInt32,
	}
	farthest := v.Radius
	for i := range int(v.Count) {
		p := l.point(from.Shape.Point(i).X, from.Shape.Point(i).Y)
		v.Points[i], farthest = p, max(farthest, p.X, -p.X, p.Z, -p.Z)
	}
	if farthest >= plane.Limit {
		return fmt.Errorf("reaches more than %s from the level's corner at %v", short(l.length(plane.Limit)), l.Origin)
	}
	switch {
	case from.Bottom == 0 && from.Top == 0:
	case from.Area == 0:
		// It is in the way of an agent's body, but not under its feet.
		v.Bottom, v.Top = l.height(from.Bottom)-l.Agent.Height, l.height(from.Top)-2
	default:
		v.Bottom, v.Top = l.height(from.Bottom)-l.Agent.Climb-1, l.height(from.Top)+1
	}
	o.place(l, v)
	return nil
}

func (o *obstacle) place(l *level, v sheet.Volume) {
	o.Volume, o.Tiles, o.Hash = v, l.tilesOver(v.Cells(l.Agent.Radius)), v.Hash(0)
}

// AddObstacle rebuilds the tiles that an obstacle touches, before it returns.
func (m *Mesh) AddObstacle(o Obstacle) (ObstacleID, error) {
	defer profile.Begin("navmesh obstacles").End()
	l := m.form.Level.Get()
	if l == nil {
		return 0, errEmpty
	}
	var added obstacle
	if err := added.set(l, &o); err != nil {
		return 0, fmt.Errorf("navmesh: the obstacle %w", err)
	}
	e := m.form.Edits.Write()
	id, err := e.nextID()
	if err != nil {
		return 0, err
	}
	added.ID = ObstacleID(id)
	e.Obstacles = append(e.Obstacles, added)
	m.rebuild(added.Tiles)
	return added.ID, nil
}

// SetObstacle moves or reshapes an obstacle.
func (m *Mesh) SetObstacle(id ObstacleID, o Obstacle) error {
	defer profile.Begin("navmesh obstacles").End()
	i, found := m.form.Edits.Read().findObstacle(id)
	if !found {
		return fmt.Errorf("navmesh: there is no obstacle %d", id)
	}
	before, after := m.form.Edits.Read().Obstacles[i], obstacle{ID: id}
	if err := after.set(m.form.Level.Get(), &o); err != nil {
		return fmt.Errorf("navmesh: the obstacle %w", err)
	}
	if after != before {
		m.form.Edits.Write().Obstacles[i] = after
		m.rebuild(before.Tiles, after.Tiles)
	}
	return nil
}

// RemoveObstacle takes an obstacle away, and reports whether it was there.
func (m *Mesh) RemoveObstacle(id ObstacleID) bool {
	defer profile.Begin("navmesh obstacles").End()
	i, found := m.form.Edits.Read().findObstacle(id)
	if found {
		e := m.form.Edits.Write()
		tiles := e.Obstacles[i].Tiles
		e.Obstacles = slices.Delete(e.Obstacles, i, i+1)
		m.rebuild(tiles)
	}
	return found
}

func (e *edits) findObstacle(id ObstacleID) (int, bool) {
	return slices.BinarySearchFunc(e.Obstacles, id, func(o obstacle, id ObstacleID) int { return cmp.Compare(o.ID, id) })
}

func (e *edits) nextID() (uint32, error) {
	if e.LastID == math.MaxUint32 {
		return 0, errors.New("navmesh: the mesh has run out of ids")
	}
	e.LastID++
	return e.LastID, nil
}
