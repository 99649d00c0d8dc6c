//go:build !js

package webtransport_test

import (
	"fmt"
	"log"
	"time"

	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/webtransport"
)

// A listener of package auto accepts this dialer.
func Example() {
	listener, err := auto.Listen("", auto.Options{Game: "ships"})
	if err != nil {
		log.Fatal(err)
	}
	defer listener.Close()

	conn := webtransport.Dialer(listener.Address()).Dial("")
	defer conn.Close("")
	accepted := listener.Accept()
	for ; accepted == nil && conn.Err() == nil; accepted = listener.Accept() {
		time.Sleep(time.Millisecond)
	}
	defer accepted.Close("")
	fmt.Println("asked for", accepted.Info().Target)
	// Output: asked for /ships
}
