//go:build !js

package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// carried is what passes from child to child.
type carried struct {
	state      Saved
	recordings []Saved // the last ones, oldest first
	clip       []Saved // those of the last replay
	replaying  bool
}

// goOn moves the match to the newest build. A replay that is under way starts again.
func (p *Parent) goOn(ctx context.Context) bool {
	return p.move(ctx, func() Plan {
		if p.match.replaying {
			return Plan{Replay: pathsOf(p.match.clip)}
		}
		p.save(ctx)
		return Plan{From: p.match.state.State, Paused: p.match.state.Paused}
	})
}

func (p *Parent) act(ctx context.Context, action string) {
	switch action {
	case actionRestart:
		if p.move(ctx, func() Plan { return Plan{} }) {
			p.match, p.status.Tick = carried{clip: p.match.clip}, 0
		}
	case actionReplay, actionRepeat:
		clip := p.match.clip
		if !p.match.replaying && (action == actionReplay || len(clip) == 0) {
			p.save(ctx)
			clip = slices.Clone(p.match.recordings)
		}
		if len(clip) > 0 && p.move(ctx, func() Plan { return Plan{Replay: pathsOf(clip)} }) {
			p.match.clip, p.match.recordings, p.match.replaying = clip, slices.Clone(clip), true
		}
	}
}

func pathsOf(recordings []Saved) (paths []string) {
	for _, saved := range recordings {
		paths = append(paths, saved.Recording)
	}
	return paths
}

// save asks the child for its match. If it cannot say, play goes on from its checkpoint.
func (p *Parent) save(ctx context.Context) {
	if p.current == nil {
		return
	}
	p.current.send(order{Save: true})
	a, err := p.current.await(ctx, func(a answer) bool { return a.Saved != nil })
	if err == nil && a.Saved.Problem != "" {
		err = errors.New(a.Saved.Problem)
	}
	if err != nil && ctx.Err() == nil {
		p.match.noteCheckpoint(p.current.plan.Out)
		p.Log("the match could not be saved, so it goes back to tick %d:", p.match.state.Tick)
		p.logLines(err)
	}
	p.match.note(a.Saved)
}

func (c *carried) note(saved *Saved) {
	if saved == nil || saved.State == "" {
		return
	}
	if c.replaying {
		saved.Paused = c.state.Paused
	}
	c.state = *saved
	if saved.Recording == "" {
		return
	}
	c.recordings = append(slices.DeleteFunc(c.recordings, func(s Saved) bool { return s.Recording == saved.Recording }), *saved)
	first, seconds := len(c.recordings), 0.0
	for ; first > 0 && seconds < replaySeconds; first-- {
		seconds += c.recordings[first-1].Seconds
	}
	c.recordings = c.recordings[first:]
}

// move hands the pages to a new child, or tells them why the old one keeps them.
func (p *Parent) move(ctx context.Context, plan func() Plan) bool {
	started, err := p.launch(ctx, plan)
	if err != nil {
		p.Log("the build could not take the match over")
		p.status.Crash = &problem{"The build could not take the match over.", err.Error()}
		return false
	}
	p.status.Build, p.status.Crash = p.builds, nil
	p.status.Phase, p.status.Tick = phasePlaying, p.match.state.Tick
	p.status.ReplaySeconds = started.Seconds
	if len(p.current.plan.Replay) > 0 {
		p.status.Phase = phaseReplaying
		p.status.Replays++
	} else {
		p.status.Notes = started.Notes
	}
	return true
}

type startError struct {
	error
	status int
}

// launch starts a child in place of the present one. It asks for the plan only once the new process is
// running, so that the old one's last tick and the new one's first are as close as can be.
func (p *Parent) launch(ctx context.Context, plan func() Plan) (*Started, error) {
	child, err := startProcess(p.binary, p.Args, p.Stdout, p.Stderr)
	if err != nil {
		return nil, err
	}
	a, err := child.await(ctx, func(a answer) bool { return a.Ready })
	if err == nil {
		child.plan = plan()
		child.plan.Out, child.plan.Typed, child.plan.Held = p.newPath("match"), p.Typed, p.heldSeats()
		child.send(order{Plan: &child.plan})
		a, err = child.await(ctx, func(a answer) bool { return a.Started != nil })
	}
	if err != nil {
		_ = child.command.Process.Kill()
		child.wait()
		return nil, &startError{err, child.status()}
	}
	p.point(a.Started.URL)
	if old := p.current; old != nil {
		p.ending.Go(old.dismiss)
	}
	p.current = child
	return a.Started, nil
}

// tidy removes the builds and saves that are of no more use.
func (p *Parent) tidy(building string) {
	kept := slices.Concat([]string{building, p.binary, p.match.state.State}, pathsOf(p.match.clip), pathsOf(p.match.recordings))
	if p.current != nil {
		out := p.current.plan.Out
		kept = append(kept, p.current.binary, out+stateSuffix, out+recordingSuffix, out+checkpointSuffix)
	}
	for _, suffix := range []string{".exe", stateSuffix, recordingSuffix} {
		paths, _ := filepath.Glob(filepath.Join(p.dir, "*"+suffix))
		for _, path := range paths {
			if !slices.Contains(kept, path) {
				_ = os.Remove(path) // Windows keeps a program that is still ending, until the next time
			}
		}
	}
}
