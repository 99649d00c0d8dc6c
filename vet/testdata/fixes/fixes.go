//lockstep:deterministic
package fixes

import (
	"sort"

	"github.com/lockstep/lockstep/kit/fixed"
)

func mend(x, y float64, a, b fixed.Num, ids []int) {
	_ = x*y + 1 // want `fuse`
	x *= y + 1  // want `fuse`
	x++
	_ = -a * b                                            // want `use Mul`
	a /= b + b                                            // want `use Div`
	sort.Slice(ids, func(i, j int) bool { return false }) // want `unstable`
}
