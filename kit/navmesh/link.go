package navmesh

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// A LinkID names a link of one mesh. Ids are never reused, and zero is none.
type LinkID uint32

// A Link is a way that leaves the mesh: a jump, a ladder, a door or a teleporter.
// Paths use it, and the game moves the agent across.
type Link struct {
	From, To fixed.Vec3
	// OneWay forbids going from To to From.
	OneWay bool
	// Area lets a filter exclude the link, or multiply its cost.
	Area Area
	// Cost is the distance that taking it counts as. Zero means its length.
	Cost fixed.Num
	// Reach is how far from each end the mesh may be. Zero means the agent's
	// radius and climb, and two cells. While it is farther, the link is not used.
	Reach fixed.Num
}

type link struct {
	ID   LinkID `lockstep:"id"`
	Link Link
	Ends [2]spot // with no polygon while the mesh is out of reach
	Hash uint64
}

// A jump is a link in one direction.
type jump struct {
	From, To spot
	Link     LinkID
	Area     Area
	Backward bool
	Cost     int64
}

// AddLink adds a link, both of whose ends must be within its reach of the mesh.
func (m *Mesh) AddLink(l Link) (LinkID, error) {
	s := m.surface()
	if s.level == nil {
		return 0, errEmpty
	}
	if err := l.check(); err != nil {
		return 0, err
	}
	added := link{Link: l}
	for end, position := range l.ends() {
		added.attach(s, end)
		if added.Ends[end].Polygon == 0 {
			return 0, fmt.Errorf("navmesh: the link's end at %v is more than %s from the mesh; move it, or raise Reach", position, short(s.length(int64(l.reach(s.level)))))
		}
	}
	e := m.form.Edits.Write()
	id, err := e.nextID()
	if err != nil {
		return 0, err
	}
	added.identify(LinkID(id))
	e.Links = append(e.Links, added)
	e.listJumps(s)
	m.updateChecksum()
	return added.ID, nil
}

// RemoveLink takes a link away, and reports whether it was there.
func (m *Mesh) RemoveLink(id LinkID) bool {
	i, found := m.form.Edits.Read().findLink(id)
	if found {
		e := m.form.Edits.Write()
		e.Links = slices.Delete(e.Links, i, i+1)
		e.listJumps(m.surface())
		m.updateChecksum()
	}
	return found
}

// Link returns a link as it was added.
func (m *Mesh) Link(id LinkID) (Link, bool) {
	e := m.form.Edits.Read()
	if i, found := e.findLink(id); found {
		return e.Links[i].Link, true
	}
	return Link{}, false
}

// AppendLinks appends the id of every link.
func (m *Mesh) AppendLinks(ids []LinkID) []LinkID {
	links := m.form.Edits.Read().Links
	for i := range links {
		ids = append(ids, links[i].ID)
	}
	return ids
}

func (l *Link) check() error {
	if l.Area >= MaxAreas {
		return fmt.Errorf("navmesh: the link has area %d, but areas go up to %d", l.Area, MaxAreas-1)
	}
	if l.Cost < 0 || l.Reach < 0 {
		return fmt.Errorf("navmesh: the link's cost, %s, and reach, %s, must not be negative", short(l.Cost), short(l.Reach))
	}
	return nil
}

func (l *Link) ends() [2]fixed.Vec3 { return [2]fixed.Vec3{l.From, l.To} }

func (l *Link) reach(in *level) int32 {
	if l.Reach == 0 {
		return in.Agent.Radius + in.Agent.Climb + 2*plane.Cell
	}
	return in.units(l.Reach)
}

func (l *link) identify(id LinkID) {
	from, to := l.Link.From, l.Link.To
	l.ID, l.Hash = id, plane.Pair(int32(id), int32(l.Link.Area))
	for _, n := range [...]fixed.Num{from.X, from.Y, from.Z, to.X, to.Y, to.Z, l.Link.Cost, l.Link.Reach} {
		l.Hash = plane.Mix(l.Hash, uint64(int64(n)))
	}
}

func (l *link) attach(s surface, end int) {
	l.Ends[end] = s.nearest(l.Link.ends()[end], l.Link.reach(s.level), 0)
}

// attachLinks finds the mesh again for each end that is near a rebuilt tile.
func (m *Mesh) attachLinks(rebuilt []tileRange) {
	if len(m.form.Edits.Read().Links) == 0 {
		return
	}
	s, e, moved := m.surface(), m.form.Edits.Write(), false
	for i := range e.Links {
		l := &e.Links[i]
		for end, position := range l.Link.ends() {
			if slices.ContainsFunc(rebuilt, s.tilesAround(s.point(position.X, position.Z), l.Link.reach(s.level)).overlaps) {
				l.attach(s, end)
				moved = true
			}
		}
	}
	if moved {
		e.listJumps(s)
	}
}

func (e *edits) listJumps(s surface) {
	e.Jumps = e.Jumps[:0]
	for i := range e.Links {
		l := &e.Links[i]
		from, to := l.Ends[0], l.Ends[1]
		if from.Polygon == 0 || to.Polygon == 0 {
			continue
		}
		cost := int64(s.units(cmp.Or(l.Link.Cost, s.export(from).Position.Dist(s.export(to).Position))))
		e.Jumps = append(e.Jumps, jump{from, to, l.ID, l.Link.Area, false, cost})
		if !l.Link.OneWay {
			e.Jumps = append(e.Jumps, jump{to, from, l.ID, l.Link.Area, true, cost})
		}
	}
	slices.SortStableFunc(e.Jumps, func(a, b jump) int { return cmp.Compare(a.From.Polygon, b.From.Polygon) })
}

func (e *edits) findLink(id LinkID) (int, bool) {
	return slices.BinarySearchFunc(e.Links, id, func(l link, id LinkID) int { return cmp.Compare(l.ID, id) })
}

// jumpsFrom returns those of the sorted jumps that leave a polygon.
func jumpsFrom(jumps []jump, from ref) []jump {
	first, _ := slices.BinarySearchFunc(jumps, from, func(j jump, from ref) int { return cmp.Compare(j.From.Polygon, from) })
	end := first
	for end < len(jumps) && jumps[end].From.Polygon == from {
		end++
	}
	return jumps[first:end]
}
