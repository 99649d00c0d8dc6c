package main

func init() { register("ecs", "an ecs query beside plain slices, and saving an ecs world", measureECS) }

// measureECS reports the package's own benchmarks, which measure the ratios.
func measureECS(r *run) error {
	results, err := r.goBenchmarks("./kit/ecs", "Query|SaveAndHash")
	if err != nil {
		return err
	}
	for _, c := range []struct {
		work, peer, benchmark, ratio string
		atMost                       float64
	}{
		{"Query 3 components of 100,000 entities", "plain slices", "Query/packed", "x-slices", 1.5},
		{"The same, with one row in ten free", "plain slices", "Query/scattered", "x-slices", 1.5},
		{"Save and hash an ecs world, 1 column of 10 written", "all written", "SaveAndHash", "x-full", 0.25},
	} {
		nanos, err := results.median(c.benchmark, "ns/op")
		if err != nil {
			return err
		}
		ratio, err := results.median(c.benchmark, c.ratio)
		if err != nil {
			return err
		}
		r.add(row{work: c.work, ours: nanos, unit: "ns", peer: c.peer, theirs: nanos / ratio, atMost: c.atMost})
	}
	return nil
}
