package navmesh

import (
	"errors"
	"math"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/profile"
)

// A Finder is the working memory for finding paths. The zero value is ready.
// It holds no state and no cache, so its results do not depend on earlier
// searches. It may sit in the game's state. Use one for each goroutine.
type Finder struct {
	frontier frontier  `lockstep:"-"`
	index    nodeIndex `lockstep:"-"`
	funnel   funnel    `lockstep:"-"`
}

// Find puts the cheapest path that it finds into path, whose memory it reuses,
// and returns its status. If the goal cannot be reached, the search examines all that can.
func (f *Finder) Find(path *Path, m *Mesh, from, to Point, filter Filter) Status {
	return f.FindWithin(path, m, from, to, filter, math.MaxInt)
}

// FindWithin is Find with a budget of polygons. If that runs out, the path is
// Partial, and leads to the nearest point found so far.
func (f *Finder) FindWithin(path *Path, m *Mesh, from, to Point, filter Filter, budget int) Status {
	defer profile.Begin("navmesh path").End()
	r := m.route(from, to, exclusion(filter.Exclude))
	path.reset(m.Checksum())
	if r.Start.Polygon == 0 {
		return NoPath
	}
	e := m.explorer(&f.frontier, &f.index, &filter, r.Goal)
	e.begin(r.Start)
	status, last := e.run(budget)
	f.finish(path, &e, &r, status, last)
	return path.Status
}

// A route is the two ends of a search, as given to the caller and in units.
type route struct {
	From, To    Point
	Start, Goal spot
}

func (m *Mesh) route(from, to Point, barred exclusion) (r route) {
	r.Start, r.From = m.locate(from, barred)
	r.Goal, r.To = m.locate(to, barred)
	return r
}

func (f *Finder) finish(path *Path, e *explorer, r *route, status Status, last int32) {
	path.Status = Complete
	if status != Complete {
		r.Goal, last = e.settleFor(r.To)
		// A budget may run out with the goal already in sight.
		if r.Goal != e.goal {
			path.Status, r.To = Partial, e.export(r.Goal)
		}
	}
	f.funnel.straighten(path, e, r, last)
}

// A Search is a search that is spread over ticks. Keep it in the game's state,
// so that it rolls back, and ends on the same tick for every peer.
type Search struct{ form searchForm }

type searchForm struct {
	Running  bool
	From, To Point
	Filter   Filter
	Goal     PolygonID
	Checksum uint64 // of the mesh when the first node was made
	Restarts uint8
	Frontier frontier
}

// Start begins a search, and drops any earlier one.
func (s *Search) Start(from, to Point, filter Filter) {
	s.Cancel()
	s.form.Running, s.form.From, s.form.To, s.form.Filter = true, from, to, filter
}

// Cancel drops the search.
func (s *Search) Cancel() {
	s.form = searchForm{Frontier: frontier{s.form.Frontier.Nodes[:0], s.form.Frontier.Queue[:0]}}
}

// Running reports whether the search has started and not yet ended.
func (s *Search) Running() bool { return s.form.Running }

// Continue spends a budget of polygons on a search. It returns Searching, and
// leaves path alone, until the search ends with the path that [Finder.Find] gives.
// For a search that is not running it returns NoPath, and leaves path alone too.
//
// If a tile that the search has reached is rebuilt meanwhile, it starts again,
// and spends twice as much on each call. So it ends, however often the mesh changes.
func (f *Finder) Continue(search *Search, path *Path, m *Mesh, budget int) Status {
	defer profile.Begin("navmesh path").End()
	s := &search.form
	if !s.Running {
		return NoPath
	}
	r := m.route(s.From, s.To, exclusion(s.Filter.Exclude))
	if r.Start.Polygon == 0 {
		path.reset(m.Checksum())
		search.Cancel()
		return NoPath
	}
	e := m.explorer(&s.Frontier, &f.index, &s.Filter, r.Goal)
	if s.Goal != r.To.Polygon || !e.resume(m, r.Start) {
		if len(s.Frontier.Nodes) > 0 {
			s.Restarts++
		}
		s.Goal, s.Checksum = r.To.Polygon, m.Checksum()
		e.begin(r.Start)
	}
	status, last := e.run(int(min(min(int64(budget), math.MaxInt32)<<min(s.Restarts, 30), math.MaxInt32)))
	if status == Searching {
		return Searching
	}
	path.reset(s.Checksum)
	f.finish(path, &e, &r, status, last)
	search.Cancel()
	return path.Status
}

// resume indexes the nodes of an earlier tick, and reports whether all are still good.
func (e *explorer) resume(m *Mesh, start spot) bool {
	if len(e.Nodes) == 0 || e.Nodes[0].Cone.Apex != start.At || e.Nodes[0].Polygon.ref() != start.Polygon {
		return false
	}
	e.index.reset()
	for i := range e.Nodes {
		n := &e.Nodes[i]
		if _, linked := m.form.Edits.Read().findLink(n.Link); !e.current(n.Polygon) || n.Link != 0 && !linked {
			return false
		}
		e.index.find(n.Key).node = int32(i)
	}
	return true
}

// StateForm implements [state.Former].
func (s *Search) StateForm() (form any, version int) { return &s.form, 1 }

// StateRestored implements [state.Former].
func (s *Search) StateRestored() {}

// StateLoaded implements [state.Former].
func (s *Search) StateLoaded() error {
	damaged := errors.New("the search is damaged")
	nodes := s.form.Frontier.Nodes
	for _, waiting := range s.form.Frontier.Queue {
		if waiting.Node < 0 || int(waiting.Node) >= len(nodes) {
			return damaged
		}
	}
	for i := range nodes {
		n := &nodes[i]
		if (n.Parent < 0) != (i == 0) || int(n.Parent) >= len(nodes) || i > 0 && !nodes[n.Parent].Closed {
			return damaged
		}
		for _, p := range [...]plane.Point{n.Cone.Apex, n.Cone.Left, n.Cone.Right, n.Cone.Portal.Left, n.Cone.Portal.Right, n.Takeoff} {
			if !p.InRange() {
				return damaged
			}
		}
	}
	return nil
}
