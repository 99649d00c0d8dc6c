//go:build !js

package commands

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/internal/tools/web/page"
)

// resultTime is how long a demo shows the end of a match before it starts the next.
const resultTime = 4 * time.Second

// rematches reports whether the demo goes on to another match when the game has ended one.
// It does not if a flag asks for one match's length, file or report.
func (c *demoCommand) rematches(g loadedGame) bool {
	return g.Over != nil && !c.Headless && c.Ticks == nil && c.Duration == nil && c.Record == "" && !c.JSON
}

// A pageSeries keeps a demo's tabs open from each match to the next.
type pageSeries struct {
	server *web.Server
	latest atomic.Pointer[matchPages]
}

type matchPages struct {
	web.Pages
	replaced context.Context
	replace  context.CancelFunc
}

// show moves the play pages and the inspectors to another match. Its first call starts the server.
func (s *pageSeries) show(env *Env, flags pageFlags, pages web.Pages) (err error) {
	next := &matchPages{Pages: pages}
	next.replaced, next.replace = context.WithCancel(context.Background())
	if earlier := s.latest.Swap(next); earlier != nil {
		earlier.replace()
		return nil
	}
	s.server, err = flags.serve(env, web.Pages{
		Play:     s.follow(func(p web.Pages) web.Session { return p.Play }),
		Inspect:  s.follow(func(p web.Pages) web.Session { return p.Inspect }),
		Timeline: pages.Timeline,
	})
	return err
}

// follow returns a session that serves one kind of page from each match in turn.
func (s *pageSeries) follow(kind func(web.Pages) web.Session) web.Session {
	return func(ctx context.Context, link page.Link) error {
		for {
			match := s.latest.Load()
			untilNext, cancel := context.WithCancel(ctx)
			stop := context.AfterFunc(match.replaced, cancel)
			err := kind(match.Pages)(untilNext, link)
			stop()
			cancel()
			if err != nil || ctx.Err() != nil || match.replaced.Err() == nil {
				return err
			}
		}
	}
}

func (s *pageSeries) close() {
	if s.server != nil {
		s.server.Close()
		s.server = nil
	}
}
