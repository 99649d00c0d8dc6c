package duel

import "github.com/lockstep/lockstep/kit/fixed"

// Lengths are in metres, with the floor at 0 and +Y up. Speeds are per tick.
const (
	cm = fixed.One / 100

	stageHalfWidth = 900 * cm
	bodyHalfWidth  = 40 * cm
	bodyHeight     = 180 * cm

	runSpeed     = 11 * cm
	groundGrip   = 2 * cm
	airGrip      = cm / 2
	gravity      = cm
	jumpSpeed    = 23 * cm
	maxFallSpeed = 28 * cm

	maxHealth = 100
	maxGuard  = 240

	// A press waits this long for the fighter to be free to act on it.
	bufferTicks = 6
)

// A ledge can be stood on, and jumped through from below.
type ledge struct{ left, right, top fixed.Num }

var ledges = [...]ledge{
	{-680 * cm, -340 * cm, 230 * cm},
	{340 * cm, 680 * cm, 230 * cm},
	{-170 * cm, 170 * cm, 440 * cm},
}

// An Action is what a fighter is doing.
type Action uint8

// The actions. Those from Jab on are moves, which run to their end.
const (
	Free Action = iota
	Blocking
	Stunned
	Down
	Jab
	Kick
	Uppercut
	AirKick
	Cast
)

// A Fighter is one seat's character.
type Fighter struct {
	// InPlay is false while nobody holds the seat.
	InPlay bool

	// Pos is between the feet.
	Pos, Vel fixed.Vec2
	Health   int16
	Guard    int16 // spent by blocking; at 0 the block breaks
	Facing   int8  // 1 is right, -1 left
	Wins     uint8

	Action Action
	Timer  uint8 // ticks into a move, or left of a stun
	Freeze uint8 // ticks left of the pause that gives a hit its weight
	Struck uint8 // a bit for each fighter that this move has already hit

	Grounded bool
	AirJumps uint8

	Held, Pressed uint16
	PressAge      uint8
}

func (f *Fighter) standing() bool { return f.InPlay && f.Action != Down }

// striking reports whether the fighter's move can hit on this tick.
func (f *Fighter) striking() bool {
	return f.Action >= Jab && moves[f.Action].first <= f.Timer && f.Timer <= moves[f.Action].last
}

func (f *Fighter) chest() fixed.Vec2 {
	return f.Pos.Add(fixed.Vec2{Y: bodyHeight * 2 / 3})
}

// ahead mirrors an offset that is given for a fighter who faces right.
func (f *Fighter) ahead(offset fixed.Vec2) fixed.Vec2 {
	return fixed.Vec2{X: offset.X * fixed.Num(f.Facing), Y: offset.Y}
}

// touches reports whether a circle overlaps a standing fighter's body.
func (f *Fighter) touches(center fixed.Vec2, radius fixed.Num) bool {
	nearest := fixed.Vec2{
		X: fixed.Clamp(center.X, f.Pos.X-bodyHalfWidth, f.Pos.X+bodyHalfWidth),
		Y: fixed.Clamp(center.Y, f.Pos.Y, f.Pos.Y+bodyHeight),
	}
	return f.standing() && nearest.Within(center, radius)
}

func (f *Fighter) notePresses(buttons uint16) {
	if fresh := buttons &^ f.Held; fresh != 0 {
		f.Pressed, f.PressAge = fresh, 0
	} else if f.PressAge < bufferTicks {
		f.PressAge++
	} else {
		f.Pressed = 0
	}
	f.Held = buttons
}

// take uses up a waiting press of the button, if there is one.
func (f *Fighter) take(button uint16) bool {
	pressed := f.Pressed&button != 0
	f.Pressed &^= button
	return pressed
}

// act continues the fighter's action or starts the next, and reports whether
// the fighter jumped.
func (f *Fighter) act(in Input) (jumped bool) {
	switch f.Action {
	case Down:
		return false
	case Stunned:
		if f.Timer > 0 {
			f.Timer--
			return false
		}
	case Free, Blocking:
	default:
		f.Timer++
		if f.Timer < moves[f.Action].ticks {
			return false
		}
	}
	f.Action, f.Timer, f.Struck = Free, 0, 0
	if lean := in.lean(); lean != 0 {
		f.Facing = int8(lean.Sign())
	}
	switch {
	case f.take(Jump):
		return f.jump()
	case f.take(Attack):
		f.Action = f.chooseAttack(in)
	case f.take(Fire):
		f.Action = Cast
	case in.Buttons&Block != 0 && f.Grounded && f.Guard > 0:
		f.Action = Blocking
		f.Guard--
	case in.Buttons&Block == 0:
		f.Guard = min(f.Guard+1, maxGuard)
	}
	return false
}

func (f *Fighter) jump() bool {
	if !f.Grounded {
		if f.AirJumps == 0 {
			return false
		}
		f.AirJumps--
	}
	f.Vel.Y, f.Grounded = jumpSpeed, false
	return true
}

func (f *Fighter) chooseAttack(in Input) Action {
	switch {
	case in.Y >= halfTilt:
		return Uppercut
	case !f.Grounded:
		return AirKick
	case in.lean() != 0:
		return Kick
	}
	return Jab
}

// move applies the stick and gravity, and lands the fighter on what is below.
func (f *Fighter) move(in Input) {
	grip, goal := airGrip, fixed.Num(0)
	if f.Grounded {
		grip = groundGrip
	}
	if f.Action == Free || f.Action >= Jab && !f.Grounded {
		goal = runSpeed.Mul(in.lean())
	}
	f.Vel.X = fixed.MoveToward(f.Vel.X, goal, grip)
	f.Vel.Y = max(f.Vel.Y-gravity, -maxFallSpeed)

	var ground fixed.Num
	if dropping := f.Action == Free && in.Y <= -halfTilt; !dropping {
		for _, l := range ledges {
			if l.left <= f.Pos.X && f.Pos.X <= l.right && l.top <= f.Pos.Y {
				ground = max(ground, l.top)
			}
		}
	}
	f.Pos = f.Pos.Add(f.Vel)
	f.Grounded = f.Pos.Y <= ground
	if f.Grounded {
		f.Pos.Y, f.Vel.Y, f.AirJumps = ground, 0, 1
	}
	f.Pos.X = fixed.Clamp(f.Pos.X, bodyHalfWidth-stageHalfWidth, stageHalfWidth-bodyHalfWidth)
}

// jostle eases two fighters apart if they stand in one place.
func jostle(a, b *Fighter) {
	gap := b.Pos.Sub(a.Pos)
	if !a.standing() || !b.standing() || gap.X.Abs() >= 2*bodyHalfWidth || gap.Y.Abs() >= bodyHeight/2 {
		return
	}
	push := 3 * cm
	if gap.X < 0 {
		push = -push
	}
	a.Pos.X -= push
	b.Pos.X += push
}
