package physics3d

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// kernels holds the contacts that the loops of kernel.go solve.
type kernels struct {
	colouring rigid.Colouring
	batches   []batch
	overlaps  []overlap
}

func (k *kernels) lane(place int32) (*batch, uint) {
	return &k.batches[uint(place)/lanes], uint(place) % lanes
}

// prepare gives each contact a lane in a batch, and fills it. The order of
// solving follows from this, and so from the list of contacts alone.
func (k *kernels) prepare(w *World) {
	holds, bodies := w.narrow.holds, w.form.Bodies.Items
	k.colouring.Reset(len(bodies))
	for i := range holds {
		if h := &holds[i]; h.held != 0 && !h.strained {
			h.place = k.colouring.Choose(h.a, h.b, bodies[h.a].Kind == Dynamic, bodies[h.b].Kind == Dynamic)
		}
	}
	k.batches = rigid.Resize(k.batches, k.colouring.Batches())
	idle := cell{int32(len(bodies)), int32(len(bodies))}
	for i := range holds {
		h := &holds[i]
		if h.place == unsolved {
			continue
		}
		h.place = k.colouring.Place(h.place)
		to, at := k.lane(h.place)
		if at == 0 {
			*to = batch{}
			to.bodies = column{idle, idle, idle, idle}
		}
		filler := filler{batch: to, i: at}
		filler.fill(w, touch{&w.form.Contacts[i], &h.placement}, h.held)
	}
}

// filler works out one lane of a batch.
type filler struct {
	*batch
	i              uint
	shareA, shareB int64
	turning        int64 // has the highest bit of any change of swirl from a unit of impulse
}

// armBits takes a length times an agility to factorBits.
const armBits = lengthBits + agilityBits - factorBits

// agileFrame returns the change of a body's swirl from a moment about each axis of a frame.
func agileFrame(p *pose, frame *mat) mat {
	if p.even() {
		g := int64(p.InvGyration.X)
		return mat{frame.x.times(g), frame.y.times(g), frame.z.times(g)}
	}
	return mat{p.agile.rotate(frame.x), p.agile.rotate(frame.y), p.agile.rotate(frame.z)}
}

// armOf returns first×s + second×t.
func armOf(first *vec, s int64, second *vec, t int64) vec {
	const half = 1 << (armBits - 1)
	return vec{(first.x*s + second.x*t + half) >> armBits, (first.y*s + second.y*t + half) >> armBits, (first.z*s + second.z*t + half) >> armBits}
}

func (f *filler) fill(w *World, t touch, held pointSet) {
	i, shapes := f.i%lanes, w.form.shapes()
	a, b := w.solver.pose(t.a), w.solver.pose(t.b)
	f.shareA = shift(int64(rigid.Share(a.Mass, b.Mass)), 32-factorBits)
	f.shareB = factorOne - f.shareA
	f.used++
	f.bodies[i] = cell{t.a, t.b}
	along := f.setDirections(&t.frame, a.Locks, b.Locks)
	f.response[i] = cell{int32(f.shareA), int32(along.z)}

	onA, onB := agileFrame(a, &t.frame), agileFrame(b, &t.frame)
	count := 0
	for point, p := range t.Points[:t.Count] {
		if !held.has(point) {
			continue
		}
		u, v, r := int64(p.U), int64(p.V), &f.rows[count]
		response := f.setArms(r, armOf(&onA.x, v, &onA.y, -u), armOf(&onB.x, v-t.apart.y, &onB.y, t.apart.x-u))
		gap := int32(clamp(t.gaps[point]*w.form.SubstepRate, speedLimit))
		r.state[i], f.gaps[count][i] = cell{massOf(along.z + response), t.Impulses[point]}, cell{gap, gap}
		count++
	}
	f.counts[i], f.points = uint8(count), max(f.points, int32(count))

	m := materialOf(&shapes[t.A], &shapes[t.B], a.body, b.body)
	f.grip[i] = cell{int32(m.friction) << (factorBits - 16), int32(m.rolling) << (factorBits - 16)}
	if m.friction != 0 {
		fromA, radius := t.patch(t.within(m.radius/256 + touchGap))
		fromB := fromA.sub(t.apart)
		if t.Count > 1 && a.Swirl != (packed{}) && (a.Kind == Kinematic || a.Mass >= likeMasses*b.Mass) {
			// The lever is that of the middle of the round, or what rides on a turntable would creep outward.
			turn := vec{z: t.frame.z.dot(turnIn(a.spin(a.Swirl.vec()), w.solver.duration/2))}
			fromA = fromA.add(turn.cross(fromA))
		}
		f.setPair(rubRow, t.contact, along,
			armOf(&onA.y, fromA.z, &onA.z, -fromA.y), armOf(&onB.y, fromB.z, &onB.z, -fromB.y),
			armOf(&onA.z, fromA.x, &onA.x, -fromA.z), armOf(&onB.z, fromB.x, &onB.x, -fromB.z))
		radius = m.twistRadius(radius)
		if radius > 0 {
			r := &f.rows[twistRow]
			r.state[i] = cell{massOf(f.setArms(r, onA.z.scale(radius, armBits), onB.z.scale(radius, armBits))), t.Impulses[twistRow]}
		}
	}
	if m.rolling != 0 {
		f.rolls = 1
		f.setPair(rollRow, t.contact, vec{},
			onA.x.scale(m.radius, armBits), onB.x.scale(m.radius, armBits), onA.y.scale(m.radius, armBits), onB.y.scale(m.radius, armBits))
	}
	f.setLimits()
}

// setDirections returns the speed that a unit of impulse gives along each axis of the frame, if nothing turns.
func (f *filler) setDirections(frame *mat, locksA, locksB Locks) vec {
	const by = unitBits - factorBits
	i := f.i % lanes
	x, y, z := frame.x.scale(1, by).pack(), frame.y.scale(1, by).pack(), frame.z.scale(1, by).pack()
	f.normal[0][i].a, f.normal[1][i].a, f.normal[2][i].a = z.X, z.Y, z.Z
	f.tangents[0][i], f.tangents[1][i], f.tangents[2][i] = cell{x.X, y.X}, cell{x.Y, y.Y}, cell{x.Z, y.Z}
	a, b := vec{f.shareA, f.shareA, f.shareA}, vec{f.shareB, f.shareB, f.shareB}
	if (locksA|locksB)&^LockSpin == 0 {
		setCells(&f.shares, i, a, b)
		return vec{factorOne, factorOne, factorOne}
	}
	a, b = locksA.free(a), locksB.free(b)
	setCells(&f.shares, i, a, b)
	along := func(direction vec) int64 { return direction.scaleEach(direction, unitBits).dot(a.add(b)) }
	// The tangents are solved at once, so each is given what it shares with the other too.
	shared := abs(frame.x.scaleEach(frame.y, unitBits).dot(a.add(b)))
	return vec{along(frame.x) + shared, along(frame.y) + shared, along(frame.z)}
}

func setCells(c *[3]column, i uint, a, b vec) {
	c[0][i], c[1][i], c[2][i] = cell{int32(a.x), int32(b.x)}, cell{int32(a.y), int32(b.y)}, cell{int32(a.z), int32(b.z)}
}

// setArms returns the speed that a unit of impulse gives along a row by turning the bodies.
func (f *filler) setArms(r *row, a, b vec) int64 {
	// Only a body whose shapes have been damaged in a file has a longer arm.
	const offset = maxArm + 1
	if uint64((a.x+offset)|(a.y+offset)|(a.z+offset)|(b.x+offset)|(b.y+offset)|(b.z+offset)) >= 2*offset {
		a, b = a.clamp(maxArm), b.clamp(maxArm)
	}
	setCells(&r.arms, f.i%lanes, a, b)
	response := scaled(scaled(a.product(a))*f.shareA + scaled(b.product(b))*f.shareB)
	f.turning |= response
	return response
}

// setPair gives two rows one mass, so that their impulse opposes their motion exactly.
func (f *filler) setPair(at int, c *contact, along, firstA, firstB, secondA, secondB vec) {
	i, first, second := f.i%lanes, &f.rows[at], &f.rows[at+1]
	response := max(along.x+f.setArms(first, firstA, firstB), along.y+f.setArms(second, secondA, secondB))
	shared := scaled(firsts(&first.arms, i).product(firsts(&second.arms, i)))*f.shareA +
		scaled(seconds(&first.arms, i).product(seconds(&second.arms, i)))*f.shareB
	mass := massOf(response + abs(scaled(shared)))
	first.state[i], second.state[i] = cell{mass, c.Impulses[at]}, cell{mass, c.Impulses[at+1]}
}

// massOf returns the impulse for a unit of speed, which is zero if nothing can move.
func massOf(response int64) int32 {
	if response < factorOne>>16 {
		return 0
	}
	return int32(min(factorOne*factorOne/uint64(response), maxRowMass))
}

// setLimits bounds the impulses as kernel.go asks. No swirl changes by more than the root of a row's response.
func (f *filler) setLimits() {
	i := f.i % lanes
	limit := int32(speedLimit >> ((bits.Len64(uint64(f.turning>>factorBits)) + 1) / 2))
	f.limits[i] = cell{limit, limit / 4}
	for k := range f.rows {
		if k == maxPoints {
			limit /= 4
		}
		if state := &f.rows[k].state[i]; state.a == 0 {
			state.b = 0
		} else if uint32(state.b+limit) > 2*uint32(limit) {
			state.b = min(max(state.b, -limit), limit)
		}
	}
}

func (k *kernels) storeImpulses(f *worldForm, holds []hold) {
	for at := range holds {
		h := &holds[at]
		if h.place == unsolved {
			continue
		}
		from, i := k.lane(h.place)
		impulses, row := &f.Contacts[at].Impulses, 0
		for point := range maxPoints {
			if h.held.has(point) {
				impulses[point] = from.rows[row].state[i].b
				row++
			}
		}
		for row := rubRow; row < contactRows; row++ {
			impulses[row] = from.rows[row].state[i].b
		}
		if max(impulses[0], impulses[1], impulses[2], impulses[3]) == from.limits[i].a {
			f.Saturations++
		}
	}
}

// overlap is a contact that is far deeper than its load explains, as when bodies
// were put inside each other. What its push adds is taken back once it has moved
// them. One relaxing pass would leave much of that, and they would fly apart.
type overlap struct {
	contact  int32
	impulses [maxPoints]int32 // before the push
}

func (k *kernels) noteOverlaps(holds []hold) {
	for at := range k.overlaps {
		if o := &k.overlaps[at]; holds[o.contact].place != unsolved {
			in, i := k.lane(holds[o.contact].place)
			for row := range o.impulses {
				o.impulses[row] = in.rows[row].state[i].b
			}
		}
	}
}

func (k *kernels) withdrawPushes(holds []hold, bodies []solverBody) {
	for _, o := range k.overlaps {
		if holds[o.contact].place == unsolved {
			continue
		}
		var l lane
		l.batch, l.i = k.lane(holds[o.contact].place)
		l.load(bodies)
		var total int64
		for row, impulse := range o.impulses[:l.counts[l.i]] {
			total += l.setImpulse(&l.rows[row], int64(min(impulse, l.rows[row].state[l.i].b)))
		}
		l.shove(total, 0, 0)
		l.store(bodies)
	}
}
