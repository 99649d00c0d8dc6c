//go:build !js

package cluster_test

import (
	"context"
	"log"
	"os"
	"os/signal"

	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/cluster"
	"github.com/lockstep/lockstep/transport/auto"
)

// One node of a cluster, which hands its rooms over when it is interrupted.
func Example() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	shared, err := cluster.Connect(ctx, "nats://127.0.0.1:4222", cluster.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer shared.Close()
	listener, err := auto.Listen("", auto.Options{})
	if err != nil {
		log.Fatal(err)
	}
	service, err := relay.New(listener, relay.Options{Cluster: shared})
	if err != nil {
		log.Fatal(err)
	}
	defer service.Close()

	<-ctx.Done()
	if err := service.Drain(context.Background()); err != nil {
		log.Print(err)
	}
}
