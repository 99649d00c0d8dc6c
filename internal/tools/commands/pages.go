//go:build !js

package commands

import "github.com/lockstep/lockstep/internal/tools/web"

// pageFlags are those of every command that shows a page.
type pageFlags struct {
	HTTP   string `name:"http" placeholder:"ADDR" help:"Serve the page at exactly this loopback address, to any user of this machine. By default the port is any free one, and the URL holds a secret."`
	NoOpen bool   `help:"Print the page's URL, but do not open a browser."`
}

// serve starts serving pages, prints their URL and opens it.
func (f pageFlags) serve(env *Env, pages web.Pages) (*web.Server, error) {
	server, err := web.Listen(f.HTTP, pages)
	if err != nil {
		return nil, err
	}
	env.logf("open %s (Ctrl-C to stop)", server.URL())
	if !f.NoOpen {
		if err := web.Open(server.URL()); err != nil {
			env.logf("no browser was started: %v", err)
		}
	}
	return server, nil
}

func (f pageFlags) serveUntilInterrupted(env *Env, pages web.Pages) error {
	server, err := f.serve(env, pages)
	if err != nil {
		return err
	}
	<-env.Context.Done()
	server.Close()
	return nil
}
