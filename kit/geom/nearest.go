package geom

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/bvh"
)

// Near describes a search for the boxes nearest to a point. The distance to a
// box is that to its closest point, so it is zero from inside.
type Near struct {
	Point fixed.Vec2
	// Count is the most ids to find. Zero means one.
	Count int
	// Within is the greatest distance. Zero means any.
	Within fixed.Num
}

// Nearest appends to found the ids of the nearest boxes, nearest first. Of boxes
// at the same distance, the lower id comes first.
func (x *Index[ID]) Nearest(found []ID, near Near) []ID { return x.NearestFunc(found, near, nil) }

// NearestExcept is like Nearest, but passes over the listed ids, such as the seeker's own.
func (x *Index[ID]) NearestExcept(found []ID, near Near, except []ID) []ID {
	return x.NearestFunc(found, near, func(id ID) bool { return !slices.Contains(except, id) })
}

// NearestAmong is like Nearest, but considers only the listed ids. It ignores
// repeats, and ids that have no box.
func (x *Index[ID]) NearestAmong(found []ID, near Near, among []ID) []ID {
	var room [shortList]bvh.Candidate[ID]
	search, best := newSearch[ID](near, nil), room[:0]
	for _, id := range among {
		if box, ok := x.Get(id); ok {
			box := box.inTree()
			best = search.Offer(best, id, &box)
		}
	}
	return appendIDs(found, best)
}

// NearestFunc is like Nearest, but considers only the ids that keep accepts.
// Which ids it asks about, and in what order, differs between peers, so keep
// must change nothing.
func (x *Index[ID]) NearestFunc(found []ID, near Near, keep func(ID) bool) []ID {
	if x.Len() == 0 {
		return found
	}
	x.refresh()
	var room [shortList]bvh.Candidate[ID]
	search := newSearch(near, keep)
	return appendIDs(found, x.cache.Nearest(room[:0], &search))
}

// shortList is how many ids a search finds without allocating.
const shortList = 16

func newSearch[ID Key](near Near, keep func(ID) bool) bvh.Search[plane, ID] {
	point, within := clampPoint(near.Point), max(cmp.Or(near.Within, fixed.Max), 0)
	return bvh.NewSearch(plane{point.X, point.Y}, max(near.Count, 1), within, keep)
}

func appendIDs[ID Key](found []ID, best []bvh.Candidate[ID]) []ID {
	for _, c := range best {
		found = append(found, c.ID)
	}
	return found
}
