package profile_test

import (
	"fmt"
	"testing"

	"github.com/lockstep/lockstep/profile"
)

func ExampleSection_Next() {
	section := profile.Begin("aim")
	fmt.Println("aiming")
	section = section.Next("fire")
	fmt.Println("firing")
	section.End()
	// Output:
	// aiming
	// firing
}

func TestASectionAllocatesNothingWhileNobodyProfiles(t *testing.T) {
	if n := testing.AllocsPerRun(100, func() { profile.Begin("a").Next("b").End() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
