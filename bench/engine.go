package main

func init() { register("engine", "the engine's own work per tick, beside xxh3", measureEngine) }

func measureEngine(r *run) error {
	results, err := r.goBenchmarks("./internal/scenarios", "EmptyTick")
	if err != nil {
		return err
	}
	hashing, err := results.median("EmptyTick/xxh3", "ns/op")
	if err != nil {
		return err
	}
	for _, mode := range []string{"paced", "rollback"} {
		ours, err := results.median("EmptyTick/"+mode, "ns/tick")
		if err != nil {
			return err
		}
		allocations, err := results.median("EmptyTick/"+mode, "allocs/op")
		if err != nil {
			return err
		}
		work := "The engine per tick and peer, " + mode
		r.add(row{work: work, ours: ours, unit: "ns", peer: "xxh3 of 48 KB", theirs: hashing, atMost: 1})
		r.add(row{work: work, ours: allocations, unit: "allocations", atMost: none})
	}
	return nil
}
