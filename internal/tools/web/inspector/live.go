package inspector

import (
	"bytes"
	"errors"
	"sync"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
)

// keyframeTicks bounds the frames that a Log keeps, and that a page which has
// just opened must run.
const keyframeTicks = 300

// A Log keeps the end of a running match's log, at no cost of simulation while
// nobody looks.
type Log struct {
	mu       sync.Mutex
	setup    *lockstep.Setup
	keyframe *lockstep.Keyframe
	first    int // the index of frames[0]
	frames   [][]byte
}

// Attach makes the peer that options will create feed the Log too.
func (l *Log) Attach(options *lockstep.Options) {
	if options.KeyframeTicks == 0 {
		options.KeyframeTicks = keyframeTicks
	}
	other := options.Record
	options.Record = func(r *lockstep.Record) {
		if other != nil {
			other(r)
		}
		l.record(r)
	}
}

func (l *Log) record(r *lockstep.Record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch r.Kind {
	case lockstep.RecordSetup:
		setup := r.Setup
		l.setup = &setup
	case lockstep.RecordKeyframe:
		// The frames since the keyframe before this one stay, so that a page
		// which follows the match always finds its next frame.
		if r.Keyframe.Index != l.first+len(l.frames)-1 {
			l.frames = nil
		} else if l.keyframe != nil && l.keyframe.Index >= l.first {
			l.frames, l.first = l.frames[l.keyframe.Index+1-l.first:], l.keyframe.Index+1
		}
		l.keyframe = r.Keyframe
	case lockstep.RecordFrame:
		if len(l.frames) == 0 {
			l.first = r.Index
		}
		l.frames = append(l.frames, bytes.Clone(r.Frame))
	}
}

// A Member is one peer of a live match.
type Member struct {
	Name string

	// Visit calls f while nothing else uses the peer.
	Visit func(f func(*core.Peer))
}

// NewLive returns a Source for one page onto a match whose peers all run in
// this process. Its first side is a re-run of the log.
func NewLive(game *core.Game, log *Log, members []Member) (Source, error) {
	plan, err := codec.Of(game.State)
	if err != nil {
		return nil, err
	}
	s := &liveSource{game: game, log: log, members: members, plan: plan}
	for range members {
		s.copies = append(s.copies, plan.New())
	}
	return s, nil
}

type liveSource struct {
	game    *core.Game
	log     *Log
	members []Member
	plan    *codec.Plan
	copies  []core.State

	sim    *core.Simulation
	latest Moment // describes the last frame that stepped
}

func (s *liveSource) Outline() Outline {
	o := Outline{Title: s.game.Name + " · live", Live: true, Divergence: -1, TickRate: s.game.TickRate}
	var phase lockstep.Phase
	s.members[0].Visit(func(peer *core.Peer) { phase = peer.Phase() })
	o.Paused = phase == lockstep.PhasePaused
	o.Note = "Peers are compared when they are on the same tick, as they are in a pause."
	if phase == lockstep.PhaseEnded || phase == lockstep.PhaseStopped {
		o.Title, o.Ended = s.game.Name+" · ended", true
		o.Note = "The match has ended. If another begins, this page will follow it."
	}
	return o
}

func (s *liveSource) Pause()  { s.send(lockstep.Pause{}) }
func (s *liveSource) Resume() { s.send(lockstep.Resume{}) }
func (s *liveSource) Step()   { s.send(lockstep.StepOnce{}) }

// send speaks as the authority, whose pauses have no budget except at a relay.
func (s *liveSource) send(command any) {
	for _, member := range s.members {
		sent := false
		member.Visit(func(peer *core.Peer) {
			if peer.IsAuthority() {
				_, err := peer.Send(lockstep.NoSeat, command)
				sent = err == nil
			}
		})
		if sent {
			return
		}
	}
}

func (s *liveSource) At(int64, int) (Moment, error) {
	if err := s.catchUp(); err != nil {
		return Moment{}, err
	}
	m := s.latest
	m.Players, m.Sides = s.sim.Players(), []Side{sideOf("the log", s.sim)}
	for i, member := range s.members {
		member.Visit(func(peer *core.Peer) {
			if state := peer.Confirmed(); state != nil {
				s.plan.Copy(s.copies[i], state)
				m.Sides = append(m.Sides, Side{member.Name, int64(peer.ConfirmedTick()), s.copies[i]})
			}
		})
	}
	return m, nil
}

// catchUp runs the frames that the Log has gained.
func (s *liveSource) catchUp() (err error) {
	s.log.mu.Lock()
	setup, keyframe, first, frames := s.log.setup, s.log.keyframe, s.log.first, s.log.frames
	s.log.mu.Unlock()
	if setup == nil {
		return errors.New("the match has not begun")
	}
	if s.sim == nil {
		s.sim, err = core.NewSimulation(s.game, *setup)
		if err != nil {
			return err
		}
	}
	if keyframe != nil && s.sim.Index() < keyframe.Index && (len(frames) == 0 || s.sim.Index()+1 < first) {
		if _, err := s.sim.Load(keyframe); err != nil {
			return err
		}
	}
	for next := s.sim.Index() + 1 - first; next >= 0 && next < len(frames); next++ {
		before := s.sim.Tick()
		if err := s.sim.Apply(frames[next]); err != nil {
			return err
		}
		if s.sim.Tick() != before {
			s.latest = Moment{}
			describe(&s.latest, s.sim)
		}
	}
	return nil
}
