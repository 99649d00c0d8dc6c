//go:build !js

// The ladder runs a relay, a backend and six players on loopback, and prints the results. One
// of the players has changed its game, and another quits when it is losing. Neither gains by it.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"log"
	mathrand "math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/ladder"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/transport/auto"
)

func main() {
	rounds := flag.Int("rounds", 4, "how many matches each player plays")
	dir := flag.String("dir", "", "where to keep the ladder and the recordings; by default they are not kept")
	flag.Parse()
	if err := run(*rounds, *dir); err != nil {
		log.Fatal(err)
	}
}

func run(rounds int, dir string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if dir == "" {
		dir, err = os.MkdirTemp("", "ladder")
		defer os.RemoveAll(dir)
	}
	if err := errors.Join(err, os.MkdirAll(dir, 0o750)); err != nil {
		return err
	}
	results, err := ladder.OpenLadder(filepath.Join(dir, "ladder.jsonl"))
	if err != nil {
		return err
	}
	defer results.Close()
	url, shutDown, err := serve(dir, results)
	if err != nil {
		return err
	}
	defer shutDown()
	fmt.Printf("The ladder is at %s/ladder\n\n", url)

	players, shown := clients(), len(results.Entries())
	for range rounds {
		if err := playRound(ctx, url, players); err != nil {
			return err
		}
		for want := shown + len(players)/2; shown < want && ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			for _, e := range results.Entries()[shown:] {
				verdict := map[int]string{0: "beats", 1: "loses to", -1: "draws with"}[e.Winner]
				fmt.Printf("%s %s %s: %s\n", e.Players[0], verdict, e.Players[1], e.Why)
				shown++
			}
		}
	}
	fmt.Println()
	for place, s := range results.Standings() {
		fmt.Printf("%d. %-8s %4.0f after %d matches\n", place+1, s.Player, s.Rating, s.Matches)
	}
	return nil
}

// serve starts the backend and the relay, which share two keys and a folder of recordings.
func serve(dir string, results *ladder.Ladder) (url string, shutDown func(), err error) {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	url = "http://" + port.Addr().String()
	listener, err := auto.Listen("127.0.0.1:0", auto.Options{Open: true})
	if err != nil {
		return "", nil, err
	}
	backend := &ladder.Backend{
		Relays:    func() []string { return []string{listener.Address()} },
		TicketKey: []byte(rand.Text() + rand.Text()),
		Webhook:   relay.Webhook{URL: url + "/webhook", Keys: []string{rand.Text()}},
		RecordDir: filepath.Join(dir, "recordings"), Ladder: results,
	}
	service, err := relay.New(listener, relay.Options{
		TicketKey: backend.TicketKey, OnEvent: backend.Webhook.Post,
		RecordDir: backend.RecordDir, EventDir: filepath.Join(dir, "events"),
	})
	if err != nil {
		return "", nil, err
	}
	server := &http.Server{Handler: backend.Handler(), ReadHeaderTimeout: 5 * time.Second}
	go func() { _ = server.Serve(port) }()
	return url, func() {
		service.Close()
		server.Close()
	}, nil
}

func clients() []ladder.Client {
	changed := ladder.Game
	changed.Step = func(w *ladder.World, f *lockstep.Frame[ladder.Input]) {
		ladder.Game.Step(w, f)
		w.Stamina = [2]int32{5, 5}
	}
	losing := func(peer *lockstep.Peer[ladder.World, ladder.Input]) bool {
		return peer.Tick() > 0 && peer.State().Rope*int32(1-2*peer.Seats()[0]) < -20
	}
	return []ladder.Client{
		{Player: "ada", Game: ladder.Game, Pilot: ladder.Bot(9)},
		{Player: "bo", Game: ladder.Game, Pilot: ladder.Bot(7)},
		{Player: "cy", Game: ladder.Game, Pilot: ladder.Bot(5)},
		{Player: "di", Game: ladder.Game, Pilot: ladder.Bot(3)},
		{Player: "cheater", Game: changed, Pilot: ladder.Bot(1)},
		{Player: "quitter", Game: ladder.Game, Pilot: ladder.Bot(1), Quits: losing},
	}
}

func playRound(ctx context.Context, url string, players []ladder.Client) error {
	var playing sync.WaitGroup
	failures := make([]error, len(players))
	for i, player := range players {
		playing.Go(func() {
			time.Sleep(mathrand.N(100 * time.Millisecond)) // so that the pairs vary
			pairing, err := player.Queue(ctx, url)
			if err == nil {
				err = player.Play(ctx, url, pairing)
			}
			failures[i] = err
		})
	}
	playing.Wait()
	return errors.Join(failures...)
}
