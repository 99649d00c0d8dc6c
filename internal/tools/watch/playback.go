//go:build !js

package watch

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/internal/tools/web/picture"
	"github.com/lockstep/lockstep/replay"
	"github.com/lockstep/lockstep/view"
)

// maxUnshown is how many pictures may be on their way to a page.
const maxUnshown = 2

// A clip runs the last seconds of some recordings under the game at hand. Each may be of another
// build. It takes one recorded state, the first, and from then on only inputs and commands.
type clip struct {
	game   *core.Game
	player *replay.AnyPlayer
	rest   []*replay.File
	ticks  int
}

func newClip(game *core.Game, files []*replay.File) (*clip, error) {
	last := files[len(files)-1].Info()
	wanted := last.LastTick - min(last.LastTick, lockstep.Tick(replaySeconds*last.Setup.TickRate))
	start := files[0].Info().FirstTick
	for _, tick := range files[0].KeyframeTicks() {
		if tick <= wanted {
			start = tick
		}
	}
	player, err := files[0].PlayAt(game, start)
	return &clip{game, player, files[1:], int(last.LastTick - start)}, err
}

// step returns [io.EOF] at the end, which comes early if the game is over.
func (c *clip) step() error {
	for {
		before := c.player.Simulation()
		if before.Ended() {
			return io.EOF
		}
		err := c.player.Step()
		if !errors.Is(err, io.EOF) || len(c.rest) == 0 {
			return err
		}
		c.player, err = c.rest[0].Play(c.game)
		if err != nil {
			return err
		}
		c.rest = c.rest[1:]
		if sim := c.player.Simulation(); sim.Tick() == before.Tick() {
			sim.Plan().Copy(sim.State(), before.State())
		}
	}
}

// A playback shows a clip to pages, at the speed at which it was played.
type playback struct {
	mu      sync.Mutex
	viewers map[*viewer]bool
}

type viewer struct {
	link    page.Link
	seat    lockstep.Seat
	encoder picture.Encoder
	scene   view.Scene
	buffer  []byte
	unshown int
	drawn   time.Time
}

// Replay carries out a plan that has a Replay, and saves the state that it leads to.
func (c *Child) Replay(ctx context.Context, game *core.Game) error {
	var files []*replay.File
	for _, path := range c.Plan.Replay {
		file, err := replay.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		files = append(files, file)
	}
	recorded, err := newClip(game, files)
	if err != nil {
		return err
	}
	shown := &playback{viewers: map[*viewer]bool{}}
	server, err := web.Listen("", web.Pages{Play: shown.serve})
	if err != nil {
		return err
	}
	defer server.Close()
	ctx = c.Follow(ctx, nil)
	c.Started(Started{URL: server.URL(), Seconds: float64(recorded.ticks) / float64(recorded.player.Simulation().TickRate())})
	if err := shown.run(ctx, recorded); err != nil || ctx.Err() != nil {
		return err
	}
	saved, err := saveState(recorded.player.Simulation(), c.Plan.Out)
	if err == nil {
		c.Save(func() Saved { return saved })
	}
	return err
}

func (p *playback) run(ctx context.Context, recorded *clip) error {
	for due := time.Now(); ; {
		due = due.Add(time.Second / time.Duration(recorded.player.Simulation().TickRate()))
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(due)):
		}
		err := recorded.step()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = p.draw(recorded.player.Simulation())
		}
		if err != nil {
			return err
		}
	}
}

func (p *playback) draw(sim *core.Simulation) (err error) {
	const longestGlide = 250 * time.Millisecond
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	for v := range p.viewers {
		if v.unshown >= maxUnshown {
			continue
		}
		moment := picture.Moment{Tick: int64(sim.Tick())}
		if since := now.Sub(v.drawn); since <= longestGlide {
			moment.Duration = since
		}
		v.scene.Reset()
		sim.Draw(v.seat, &v.scene)
		v.buffer, err = v.encoder.Append(v.buffer[:0], &v.scene, moment)
		if err != nil {
			return err
		}
		v.link.SendPicture(v.buffer)
		v.unshown, v.drawn = v.unshown+1, now
	}
	return nil
}

func (p *playback) serve(ctx context.Context, link page.Link) error {
	seat, _ := web.AskedSeat(ctx)
	v := &viewer{link: link, seat: lockstep.Seat(seat)}
	p.locked(func() { p.viewers[v] = true })
	defer p.locked(func() { delete(p.viewers, v) })
	for {
		m, err := page.Receive[struct{ Shown *struct{ Reach view.Vec } }](ctx, link)
		if m == nil {
			return err
		}
		if m.Shown != nil {
			p.locked(func() { v.unshown, v.encoder.Reach = max(v.unshown-1, 0), m.Shown.Reach })
		}
	}
}

func (p *playback) locked(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
}
