package lag_test

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/transport/lag"
)

func ExampleLink_Set() {
	// Give link.Dialer(dialer) to the peer in place of the real dialer.
	link := lag.New(1, lag.Conditions{RTT: 100 * time.Millisecond})

	// Later, from a slider in a debug panel:
	worse := link.Conditions()
	worse.Loss = 0.05
	link.Set(worse)

	fmt.Println(link.Conditions().RTT, link.Conditions().Loss)
	// Output: 100ms 0.05
}
