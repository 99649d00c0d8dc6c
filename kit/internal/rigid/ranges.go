package rigid

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
)

// Range is one field of a definition and the range that it must lie in.
type Range struct {
	name             string
	value, low, high fixed.Num
}

// Between asks for a value from low to high.
func Between(name string, value, low, high fixed.Num) Range { return Range{name, value, low, high} }

// Within asks that no coordinate is farther from zero than limit.
func Within(name string, limit fixed.Num, coordinates ...fixed.Num) Range {
	var farthest fixed.Num
	for _, value := range coordinates {
		if value.Abs() > farthest.Abs() {
			farthest = value
		}
	}
	return Range{name, farthest, -limit, limit}
}

// Check returns an error of the named package for the first value out of its range.
func Check(pkg string, ranges ...Range) error {
	for _, r := range ranges {
		if r.value < r.low || r.value > r.high {
			return fmt.Errorf("%s: %s is %.6g, outside the supported range %.6g to %.6g",
				pkg, r.name, r.value.Float(), r.low.Float(), r.high.Float())
		}
	}
	return nil
}
