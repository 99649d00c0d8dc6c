package outline

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
)

func comparePoints(a, b fixed.Vec2) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

func compareEdges(a, b edge) int {
	return cmp.Or(comparePoints(a.from, b.from), comparePoints(a.to, b.to))
}

// link joins edges end to end. A chain is left open only where two areas all
// but touch, so that the border between them has a gap too small to pass.
func link(edges []edge) (chains [][]fixed.Vec2) {
	slices.SortStableFunc(edges, compareEdges)
	edges = slices.Compact(edges)
	next, reached := make([]int, len(edges)), make([]bool, len(edges))
	for i, e := range edges {
		next[i] = successor(edges, reached, e)
		if next[i] >= 0 {
			reached[next[i]] = true
		}
	}
	used := make([]bool, len(edges))
	for _, loops := range []bool{false, true} {
		for first := range edges {
			if used[first] || reached[first] != loops {
				continue
			}
			path := []fixed.Vec2{edges[first].from}
			for at := first; at >= 0 && !used[at]; at = next[at] {
				path, used[at] = append(path, edges[at].to), true
			}
			path = simplify(path)
			if len(path) > 1 {
				chains = append(chains, path)
			}
		}
	}
	return chains
}

// successor returns the free edge that goes on from e, or -1. Where walls touch
// at a corner it turns farthest to the right, which joins them and leaves no way between.
func successor(edges []edge, taken []bool, e edge) int {
	turn := func(onto int) fixed.Num {
		way := edges[onto].direction()
		return fixed.Atan2(e.direction().Cross(way), e.direction().Dot(way))
	}
	best := -1
	at, _ := slices.BinarySearchFunc(edges, e.to, func(other edge, end fixed.Vec2) int { return comparePoints(other.from, end) })
	for ; at < len(edges) && edges[at].from == e.to; at++ {
		if !taken[at] && (best < 0 || turn(at) < turn(best)) {
			best = at
		}
	}
	return best
}
