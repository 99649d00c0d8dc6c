package replay

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A Ruling is what a match's log gives, whatever its players said.
type Ruling struct {
	// Final is the re-run at its end, and Result the game's result of that state, as JSON.
	Final  *core.Simulation
	Result []byte
	// Finished says that the game came to its own end, or was ended by a vote or the backend. It
	// is false if play stopped for a dispute, or for a false claim that it was over, or as everyone left.
	Finished bool
	// Diverged lists the seats whose peers reported a state or a result that the log does not give.
	Diverged []lockstep.Seat
	// Trusted counts the keyframes that the re-run had to take as given, as no frames lead to them.
	Trusted int
}

// Judge finds the true result of a match, and who diverged from it. Unlike [Verify], it believes no hash
// in the file, and runs on to the end. The file must be a relay's or a server's own, as a player can
// write any log. An error means that nothing can be said: the game is another build, or the log is not whole.
func (f *File) Judge(ctx context.Context, game lockstep.AnyGame) (*Ruling, error) {
	p, err := playerAtStart(game.Untyped(), f)
	if err != nil {
		return nil, err
	}
	if found := p.sim.Mismatches(); len(found) > 0 {
		return nil, errors.New(strings.Join(found, "; "))
	}
	if f.otherKit() {
		return nil, fmt.Errorf("the match was %s", f.kitClause())
	}
	if err := core.CheckBooked(p.sim); err != nil {
		return nil, err
	}
	j := &judge{player: p}
	if err := j.gather(); err != nil {
		return nil, err
	}
	if err := j.run(ctx); err != nil {
		return nil, err
	}
	err = j.rule()
	return &j.Ruling, err
}

type judge struct {
	Ruling
	player  *AnyPlayer
	decoded ledger.Frame

	// testimony is what each side said in the first dispute, and claims each member's last word on the end.
	testimony []ledger.Control
	claims    map[ledger.MemberID]ledger.Control
	// concluding is the claims as they stood when the log was first concluded.
	concluding map[ledger.MemberID]ledger.Control
	// hashes holds the true hash of each frame that somebody has spoken of, once the re-run gets there.
	hashes map[int]*lockstep.Hash
}

// gather reads what the players said. The log has it after the frames that it is about.
func (j *judge) gather() error {
	file := j.player.file
	j.claims, j.hashes = map[ledger.MemberID]ledger.Control{}, map[int]*lockstep.Hash{}
	for index := file.frameAfter(0); index <= int(file.lastIndex()); index = file.frameAfter(index) {
		next, err := j.player.frames.at(index)
		if next == nil {
			return err
		}
		if err := ledger.DecodeFrame(file.log, next.data, &j.decoded); err != nil {
			return err
		}
		first := j.testimony == nil
		for _, c := range j.decoded.Controls {
			if c.Kind == ledger.Claim {
				j.claims[c.Member] = c
			} else if c.Kind == ledger.Testify && first {
				j.testimony, j.hashes[int(c.Value)] = append(j.testimony, c), nil
			}
		}
		if j.concluding == nil && hasControl(j.decoded.Controls, ledger.Conclude) {
			j.concluding = maps.Clone(j.claims)
		}
	}
	return nil
}

func (j *judge) run(ctx context.Context) error {
	p := j.player
	if p.sim.Index() > 0 {
		j.Trusted++
	}
	// A peer gives the hash of the last tick that was hashed.
	latest, every := p.sim.Hash(), lockstep.Tick(p.file.log.HashEvery)
	for !p.sim.Ended() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if j.Trusted > 0 && p.sim.Disputed() && j.testimony == nil {
			return errors.New("the log is not whole, and the dispute is in the part that is missing")
		}
		before := p.sim.Tick()
		more, err := j.advance()
		if err != nil || !more {
			return err
		}
		if tick := p.sim.Tick(); j.testimony != nil && (tick != before && tick%every == 0 || p.sim.Ended()) {
			latest = p.sim.Hash()
		}
		if _, wanted := j.hashes[p.sim.Index()]; wanted {
			j.hashes[p.sim.Index()] = new(latest)
		}
	}
	j.Finished = !hasControl(j.decoded.Controls, ledger.Conclude)
	return nil
}

// advance goes by the frames alone. The ticks that the file gives them rest on a player's word for the end.
func (j *judge) advance() (more bool, err error) {
	p := j.player
	next, err := p.frames.at(p.sim.Index() + 1)
	switch c, bridged := p.file.keyframeAfter(p.sim.Index()); {
	case err != nil:
		return false, err
	case next != nil:
		return true, p.file.explain(errors.Join(ledger.DecodeFrame(p.file.log, next.data, &j.decoded), p.sim.Apply(next.data)))
	case bridged:
		j.Trusted++
		return true, p.load(c)
	case p.file.info.Incomplete != nil || p.sim.Index() < int(p.file.lastIndex()) || j.anyonePlays():
		return false, fmt.Errorf("the recording stops at tick %d, before the end of the match", p.sim.Tick())
	}
	return false, nil
}

func (j *judge) anyonePlays() bool {
	return slices.ContainsFunc(j.player.sim.Players(), func(p lockstep.Player) bool { return p.Status == lockstep.StatusPresent })
}

func (j *judge) rule() (err error) {
	j.Final = j.player.sim
	j.Result, err = j.Final.Result()
	if err != nil {
		return err
	}
	head, end := core.LedgerOf(j.Final), j.Final.Hash()
	diverged := map[lockstep.Seat]bool{}
	for _, c := range j.testimony {
		truth := j.hashes[int(c.Value)]
		if head.Ended && ledger.Index(c.Value) >= head.EndIndex {
			truth = &end
		}
		if truth != nil && c.Text != ledger.ClaimText(uint64(*truth), "") {
			diverged[lockstep.Seat(c.Member)] = true
		}
	}
	for id, c := range j.claims {
		ended := head.Ended && ledger.Index(c.Value) == head.EndIndex
		if !ended || c.Text != ledger.ClaimText(uint64(end), string(j.Result)) {
			diverged[lockstep.Seat(id)] = true
		}
	}
	if !j.Finished {
		// The game was not over, whatever those who stopped it said afterwards.
		for id := range j.concluding {
			diverged[lockstep.Seat(id)] = true
		}
	}
	j.Diverged = slices.Sorted(maps.Keys(diverged))
	return nil
}
