// Command ebiten plays a lockstep game in a window of Ebitengine, which owns
// the loop. With no argument it hosts and prints an invite; with one, it joins.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/ebiten/sumo"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/lag"
	"github.com/lockstep/lockstep/transport/quic"
)

type peer = lockstep.Peer[sumo.World, sumo.Input]

var (
	listen = flag.String("listen", "", "`address` to host on; the default is a free port on loopback")
	rtt    = flag.Duration("rtt", 0, "round trip to add to a guest's link, to try the game under lag")
	asBot  = flag.Bool("bot", false, "let the bot play")
)

func main() {
	log.SetFlags(0)
	flag.Usage = func() {
		log.Print("usage: ebiten [flags] [INVITE]")
		flag.PrintDefaults()
	}
	flag.Parse()

	options := sumo.Game.Defaults
	options.KeepPrevious = true // for interpolation
	var err error
	switch flag.NArg() {
	case 0:
		err = hostMatch(options)
	case 1:
		err = joinMatch(flag.Arg(0), options)
	default:
		err = errors.New("give the flags first, then at most one invite")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func hostMatch(options lockstep.Options) error {
	listener, err := quic.Listen(*listen, quic.Options{Game: sumo.Game.Name})
	if err != nil {
		return err
	}
	// Start at once, and keep the other seats for those who join later.
	options.Match = lockstep.Match{Players: 1, Seats: sumo.Game.MaxSeats}
	p, err := lockstep.Host(sumo.Game, listener, options)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	fmt.Println(listener.Address())
	return play(p, "Sumo: host")
}

func joinMatch(address string, options lockstep.Options) error {
	if _, err := invite.Parse(address); err != nil {
		return err
	}
	dialer := quic.Dialer(address)
	defer dialer.Close()
	link := lag.New(uint64(time.Now().UnixNano()), lag.Conditions{RTT: *rtt})
	p, err := lockstep.Join(sumo.Game, link.Dialer(dialer), options)
	if err != nil {
		return err
	}
	return play(p, "Sumo: guest")
}

func play(p *peer, title string) error {
	defer p.Close()
	if *asBot {
		p.SetPilot(sumo.Game.Bot)
	}
	ebiten.SetWindowTitle(title)
	ebiten.SetWindowSize(screenSize, screenSize)
	// The peer keeps the game's tick rate, so Ebitengine need not keep one too.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(&window{peer: p})
}
