package horde

import (
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
)

const (
	fullHealth = 100 * fixed.One
	healing    = 2 * fixed.One // per second
	bodyRadius = fixed.One * 2 / 5
	runSpeed   = 7 * fixed.One

	dashSpeed    = 22 * fixed.One
	dashTime     = 300 * time.Millisecond
	dashCooldown = 2500 * time.Millisecond

	respawnTime = 3 * time.Second
	shieldTime  = 2 * time.Second
	entryRadius = 9 * fixed.One // cleared round a player who enters

	maxLevel = 20
)

// A Player is the avatar and the score of one seat.
type Player struct {
	Playing bool
	Body    Body
	Input   Input // the latest

	Health  fixed.Num
	Bitten  bool          // on this tick
	Respawn time.Duration // left until a fallen player returns
	Shield  time.Duration // left of the safety after entering

	// Jumps counts the times that the game has put the avatar somewhere else.
	Jumps uint8

	Element Element       // of the latest aura
	AuraDue time.Duration // the Clock from which the next aura is on time

	Level      int // makes auras wider and stronger; falling halves it
	Experience int // points toward the next level

	Score, Kills, Deaths int
	Streak, BestStreak   int // points in one life
}

// A Body is the part of a player that inputs move.
type Body struct {
	Position, Velocity fixed.Vec2
	Facing             uint8 // the last heading
	Dashing, Recharge  time.Duration
}

const headingCount = 32

// headings holds the unit vector of each heading.
var headings = func() (vectors [headingCount + 1]fixed.Vec2) {
	for i := range headingCount {
		sin, cos := fixed.SinCos(fixed.Pi.Mul(fixed.Ratio(2*i, headingCount)))
		vectors[i+1] = fixed.Vec2{X: cos, Y: sin}
	}
	return vectors
}()

// headingVector treats a heading that is out of range as standing still, since
// an input is only a player's word.
func headingVector(heading uint8) fixed.Vec2 {
	if heading > headingCount {
		return fixed.Vec2{}
	}
	return headings[heading]
}

// headingOf returns the heading nearest a direction.
func headingOf(direction fixed.Vec2) uint8 {
	if direction == (fixed.Vec2{}) {
		return 0
	}
	steps := fixed.MulDiv(direction.Angle(), fixed.FromInt(headingCount/2), fixed.Pi).Round().Int()
	return uint8((steps+headingCount)%headingCount + 1)
}

func (p *Player) alive() bool { return p.Playing && p.Respawn == 0 }

func (w *World) stepPlayer(f *frame, seat lockstep.Seat) {
	p := &w.Players[seat]
	switch {
	case !f.Status(seat).Taken():
		p.Playing = false
		return
	case f.Joined(seat):
		*p = Player{Playing: true, Level: 1, Jumps: p.Jumps}
		w.enter(f, seat)
	case p.Respawn != 0:
		countDown(&p.Respawn, f.TickRate)
		if p.Respawn != 0 {
			return
		}
		w.enter(f, seat)
	}

	p.Input = f.Inputs[seat]
	wasDashing := p.Body.Dashing > 0
	if velocity := p.Body.steer(p.Input, f.TickRate); !w.External {
		p.Body.Velocity = velocity
	}
	w.slide(&p.Body, f.TickRate)
	if p.Body.Dashing > 0 {
		if !wasDashing {
			emit(f, dashEffect, uint64(seat), p.Body.Position, 0, 0)
		}
		w.bargeThrough(p.Body.Position)
	}
	countDown(&p.Shield, f.TickRate)
	p.Health = min(fullHealth, p.Health+healing/fixed.Num(f.TickRate))
}

// enter puts a player at the start, with a blast that makes room.
func (w *World) enter(f *frame, seat lockstep.Seat) {
	p := &w.Players[seat]
	place := w.Start.Add(headings[1+int(seat)*9%headingCount].Scale(2 * fixed.One))
	if !w.inSight(w.Start, place) {
		place = w.Start
	}
	p.Body = Body{Position: place, Facing: 1}
	p.Health, p.Shield, p.Streak = fullHealth, shieldTime, 0
	p.Jumps++
	w.blast(f, uint64(seat), lockstep.NoSeat, place, entryRadius, deadly)
}

// steer runs the dash's timers, and returns the velocity that an input asks for.
func (b *Body) steer(input Input, tickRate int) fixed.Vec2 {
	countDown(&b.Dashing, tickRate)
	countDown(&b.Recharge, tickRate)
	direction := headingVector(input.Heading)
	if direction != (fixed.Vec2{}) {
		b.Facing = input.Heading
	}
	if input.Dash && b.Recharge == 0 {
		// A period is rounded down, so without the microsecond the dash would last a tick too long.
		b.Dashing, b.Recharge = dashTime-time.Microsecond, dashCooldown
	}
	if b.Dashing > 0 {
		// The dash may end within this tick, and covers the same ground at every rate.
		share := fixed.Ratio(int(min(b.Dashing, period(tickRate))), int(period(tickRate)))
		return direction.Scale(runSpeed).Lerp(headingVector(b.Facing).Scale(dashSpeed), share)
	}
	return direction.Scale(runSpeed)
}

// slide moves a body by one tick of its velocity. It changes nothing else, so
// the renderer can use it to look ahead.
func (w *World) slide(b *Body, tickRate int) {
	b.Position = w.walk(b.Position, perTick(b.Velocity, tickRate))
}

// walk returns where a body gets to along the walls. It takes short strides, on
// one axis at a time, so it passes neither through a wall nor between two.
func (w *World) walk(from, offset fixed.Vec2) fixed.Vec2 {
	const stride, mostStrides = fixed.One / 4, 32
	strides := int(min(max(offset.X.Abs(), offset.Y.Abs()), (mostStrides-1)*stride)/stride) + 1
	dx := fixed.Clamp(offset.X/fixed.Num(strides), -stride, stride)
	dy := fixed.Clamp(offset.Y/fixed.Num(strides), -stride, stride)
	for range strides {
		if w.passable(fixed.Vec2{X: from.X + dx + fixed.Num(dx.Sign())*bodyRadius, Y: from.Y}) {
			from.X += dx
		}
		if w.passable(fixed.Vec2{X: from.X, Y: from.Y + dy + fixed.Num(dy.Sign())*bodyRadius}) {
			from.Y += dy
		}
	}
	return from
}

func (w *World) hurtPlayer(f *frame, seat lockstep.Seat, damage fixed.Num) {
	p := &w.Players[seat]
	if damage == 0 || !p.alive() || p.Shield > 0 || p.Body.Dashing > 0 {
		return
	}
	p.Bitten = true
	p.Health -= damage
	if p.Health <= 0 {
		p.Health, p.Respawn, p.Bitten = 0, respawnTime, false
		p.Level, p.Experience = max(1, p.Level/2), 0
		p.Deaths++
		emit(f, fallEffect, uint64(seat), p.Body.Position, 0, 0)
	}
}

// reward credits a kill to a seat, if there is one.
func (w *World) reward(f *frame, seat lockstep.Seat, points int) {
	if seat < 0 || int(seat) >= len(w.Players) {
		return
	}
	p := &w.Players[seat]
	p.Kills++
	p.Score += points
	if !p.alive() {
		return
	}
	p.Streak += points
	p.BestStreak = max(p.BestStreak, p.Streak)
	p.Experience += points
	if p.Experience >= p.experienceNeeded() && p.Level < maxLevel {
		p.Level, p.Experience = p.Level+1, 0
		p.Health = min(fullHealth, p.Health+fullHealth/8)
		emit(f, levelEffect, uint64(seat), p.Body.Position, int64(p.Level), 0)
	}
}

func (p *Player) experienceNeeded() int { return 150 * p.Level }
