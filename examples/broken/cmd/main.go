// Command broken offers the standard commands for the deliberately broken game.
package main

import (
	"github.com/lockstep/lockstep/cli"
	"github.com/lockstep/lockstep/examples/broken"
)

func main() { cli.Main(broken.Game) }
