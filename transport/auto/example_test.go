//go:build !js

package auto_test

import (
	"fmt"
	"log"
	"time"

	"github.com/lockstep/lockstep/transport/auto"
)

// A game gives the listener to lockstep.Serve or Host, and the dialer to lockstep.Join.
func Example() {
	listener, err := auto.Listen("", auto.Options{Game: "ships"})
	if err != nil {
		log.Fatal(err)
	}
	defer listener.Close()

	conn := auto.Dialer(listener.Address()).Dial("")
	defer conn.Close("")
	accepted := listener.Accept()
	for ; accepted == nil && conn.Err() == nil; accepted = listener.Accept() {
		time.Sleep(time.Millisecond)
	}
	defer accepted.Close("")
	fmt.Println("asked for", accepted.Info().Target)
	// Output: asked for /ships
}
