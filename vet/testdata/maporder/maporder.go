//lockstep:deterministic
package maporder

import (
	"maps"
	"slices"
	"sort"
)

type unit struct{ ID, Health int }

func (u *unit) heal()       { u.Health++ }
func (u *unit) alive() bool { return u.Health > 0 }

type world struct {
	units       map[int]*unit
	scores      map[string]int
	total, last int
	log         []int
}

func (w *world) record(id int) { w.log = append(w.log, id) }
func (w *world) bonus() int    { return w.total }

func (w *world) orderFree() bool {
	var names []string
	for name := range w.scores {
		names = append(names, name)
	}
	sort.Strings(names)

	var ids []int
	for id, u := range w.units {
		if u.alive() {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return false
	}
	sort.Slice(ids, func(i, j int) bool { return ids[i] < ids[j] })

	_ = slices.Sorted(maps.Keys(w.scores))
	units := slices.Collect(maps.Values(w.units))
	slices.SortStableFunc(units, func(a, b *unit) int { return a.ID - b.ID })

	best, least, hurt := 0, 0, false
	byHealth, seen, doubled := map[int]int{}, map[int]bool{}, map[int]int{}
	for id, u := range w.units {
		health := u.Health
		w.total += health
		best = max(best, health)
		if health < least {
			least = health
		}
		if health < 10 {
			hurt = true
			continue
		}
		byHealth[health]++
		seen[health] = true
		doubled[id] = doubled[id] + health
		u.heal()
		if !u.alive() {
			delete(w.units, id)
		}
	}
	for name := range w.scores {
		w.scores[name] /= 2
	}
	for range w.scores {
		w.record(0)
	}
	for u := range maps.Values(w.units) {
		if u.Health == 1 {
			return true
		}
	}
	return hurt
}

func (w *world) orderMatters(visit func(int), sum float64, text string, other map[int]int) int {
	for id := range w.units { // want `order of map iteration`
		w.record(id)
	}
	for id := range w.units { // want `order`
		visit(id)
	}
	for id := range w.units { // want `order`
		w.last = id
	}
	for id := range w.units { // want `order`
		sum += float64(id)
	}
	for name := range w.scores { // want `order`
		text += name
	}
	for id := range w.units { // want `order`
		w.total += id
		w.total *= 31
	}
	for id := range w.units { // want `order`
		w.total = w.total*31 + id
	}
	for id := range w.units { // want `order`
		w.total += id * w.bonus()
	}
	for _, u := range w.units { // want `order`
		w.last++
		u.ID = w.last
	}
	for _, u := range w.units { // want `order`
		u.heal()
		break
	}
	for id, u := range w.units { // want `order`
		u.Health += w.units[id+1].Health
	}
	for id := range w.units { // want `order`
		delete(w.units, id+1)
	}
	for id := range other { // want `order`
		other[id+1] = 1
	}
	for id, u := range w.units { // want `order`
		other[u.Health] = id
	}
	for id, u := range w.units { // want `order`
		if u.Health > w.total {
			w.total, w.last = u.Health, id
		}
	}

	var early, tied []int
	for id := range w.units { // want `order`
		early = append(early, id)
	}
	w.last = early[0]
	slices.Sort(early)
	for id := range w.units { // want `order`
		tied = append(tied, id)
	}
	slices.SortStableFunc(tied, func(a, b int) int { return other[a] - other[b] })
	w.log = slices.Collect(maps.Keys(w.units)) // want `order`

	for id := range maps.Keys(w.units) { // want `order`
		return id
	}
	return 0
}
