package deep_test

import (
	"fmt"

	"github.com/lockstep/lockstep/state/deep"
)

func Example() {
	type chest struct{ Items []string }
	original := chest{Items: []string{"sword"}}
	looted := deep.Copy(&original)
	fmt.Println(deep.Hash(&looted) == deep.Hash(&original))

	looted.Items[0] = "nothing"
	fmt.Println(original.Items, deep.Hash(&looted) == deep.Hash(&original))
	// Output:
	// true
	// [sword] false
}

func ExampleCheck() {
	type trap struct{ Spring func() }
	fmt.Println(deep.Check[[]int32]() == nil, deep.Check[trap]() == nil)
	// Output: true false
}
