// Command gen writes the AVX2 twins of the loops in kernel.go, which is their
// specification and declares the layouts repeated here.
//
// A register holds four contacts, one in each 64-bit lane. Only the low half of
// a lane is meaningful, except between a multiply and its shift. The swirls stay
// in registers, and the velocities, which are needed less often, on the stack.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	factorBits   = 24
	travelBits   = 4
	coarseBits   = 6
	speedLimit   = 256 << 20
	pushRate     = (1 << factorBits) * 430 / 10_000
	pushScale    = (1 << factorBits) * 9494 / 10_000
	maxPushSpeed = 3 << 20
)

// Sizes and offsets in bytes.
const (
	column    = 32
	second    = 4  // of a cell's two numbers
	bodyShift = 6  // a solverBody is 64 bytes
	travel    = 32 // within it
	swirl     = 16 // within a motion

	mass    = 3 * column // a row begins with its arms
	impulse = mass + second
	rowSize = 4 * column
)

// The fields of a batch.
const (
	bodies    = 0
	shares    = bodies + column
	normal    = shares + 3*column
	tangents  = normal + 3*column
	response  = tangents + 3*column
	grip      = response + column
	limits    = grip + column
	gaps      = limits + column
	rows      = gaps + 4*column
	rubRow    = rows + 4*rowSize
	twistRow  = rubRow + 2*rowSize
	rollRow   = twistRow + rowSize
	points    = rollRow + 2*rowSize
	rolls     = points + 4
	batchSize = points + 32
)

func main() {
	ConstraintExpr("!purego")
	generate("warmStartAVX2", func(k *kernel) {
		k.load()
		k.reapply()
	})
	generate("pushAVX2", func(k *kernel) {
		k.load()
		k.press(k.pushed)
	})
	generate("relaxAVX2", func(k *kernel) {
		k.updateGaps()
		k.load()
		k.press(k.relaxed)
		k.rub()
	})
	Generate()
}

type vector [3]VecVirtual

// kernel is what lives while one batch is solved.
type kernel struct {
	batch, bodies  Register
	swirlA, swirlB vector
	linear         Mem        // A's velocity and then B's
	half           VecVirtual // rounds a product
}

func generate(name string, solve func(*kernel)) {
	TEXT(name, NOSPLIT, "func(batches *byte, count int, bodies *byte)")
	k := &kernel{batch: Load(Param("batches"), GP64()), bodies: Load(Param("bodies"), GP64()), half: YMM()}
	count, aligned := Load(Param("count"), GP64()), GP64()
	LEAQ(AllocLocal(7*column).Offset(column-1), aligned)
	ANDQ(I8(-column), aligned)
	k.linear = Mem{Base: aligned}
	VMOVDQU(halves(1<<(factorBits-1), 0), k.half)

	Label("batch")
	solve(k)
	k.scatter(0, swirl, k.swirlA)
	k.scatter(second, swirl, k.swirlB)
	for side := range 2 {
		k.scatter(side*second, 0, vector{load(k.velocity(side, 0)), load(k.velocity(side, 1)), load(k.velocity(side, 2))})
	}
	ADDQ(U32(batchSize), k.batch)
	DECQ(count)
	JNZ(LabelRef("batch"))
	VZEROUPPER()
	RET()
}

func (k *kernel) field(offset int) Mem { return Mem{Base: k.batch, Disp: offset} }

func (k *kernel) velocity(side, axis int) Mem { return k.linear.Offset((3*side + axis) * column) }

// body returns a part of the body that a lane has on one side.
func (k *kernel) body(side, lane, offset int) Mem {
	at := GP64()
	MOVL(k.field(bodies+8*lane+side), at.As32())
	SHLQ(U8(bodyShift), at)
	return Mem{Base: k.bodies, Index: at, Scale: 1, Disp: offset}
}

// gather transposes four bodies' vectors into columns.
func (k *kernel) gather(side, offset int) vector {
	var pairs [2]VecVirtual
	for lane := range pairs {
		pairs[lane] = YMM()
		// A half-width load would leave the other half live, to the allocator, for ever.
		VBROADCASTI128(k.body(side, lane, offset), pairs[lane])
		VINSERTI128(U8(1), k.body(side, lane+2, offset), pairs[lane], pairs[lane])
	}
	xy := binary(VPUNPCKLQDQ, pairs[0], pairs[1])
	return vector{xy, shiftRight(xy, 32), binary(VPUNPCKHQDQ, pairs[0], pairs[1])}
}

// scatter limits four vectors and stores them. Clamping zeroes the padding.
func (k *kernel) scatter(side, offset int, v vector) {
	xy := clamp(join(v[0], v[1]), halves(-speedLimit, -speedLimit), halves(speedLimit, speedLimit))
	z := clamp(v[2], halves(-speedLimit, 0), halves(speedLimit, 0))
	for lane, pair := range []VecVirtual{binary(VPUNPCKLQDQ, xy, z), binary(VPUNPCKHQDQ, xy, z)} {
		VMOVDQU(pair.AsX(), k.body(side, lane, offset))
		VEXTRACTI128(U8(1), pair, k.body(side, lane+2, offset))
	}
}

func (k *kernel) load() {
	for side := range 2 {
		for axis, v := range k.gather(side*second, 0) {
			VMOVDQU(v, k.velocity(side, axis))
		}
	}
	k.swirlA, k.swirlB = k.gather(0, swirl), k.gather(second, swirl)
}

func (k *kernel) scaled(product VecVirtual) VecVirtual {
	return shiftRight(binary(VPADDQ, product, k.half), factorBits)
}

// eachPoint loops over the rows of the batch's points, with their gaps.
func (k *kernel) eachPoint(label string, body func(row, gap Mem)) {
	row, gap, left := GP64(), GP64(), GP32()
	LEAQ(k.field(rows), row)
	LEAQ(k.field(gaps), gap)
	MOVL(k.field(points), left)
	Label(label)
	body(Mem{Base: row}, Mem{Base: gap})
	ADDQ(U32(rowSize), row)
	ADDQ(U32(column), gap)
	DECL(left)
	JNZ(LabelRef(label))
}

// ifRolling emits code for batches that have rolling resistance.
func (k *kernel) ifRolling(body func()) {
	CMPL(k.field(rolls), U8(0))
	JEQ(LabelRef("rolled"))
	body()
	Label("rolled")
}

// sliding returns the speed of B against A along a direction, not yet shifted.
func (k *kernel) sliding(direction int) VecVirtual {
	return product(k.field(direction), func(axis int) VecVirtual { return sub(load(k.velocity(1, axis)), k.velocity(0, axis)) })
}

// turning adds to linear, which may be nil, the part of a row's speed that the swirls supply.
func (k *kernel) turning(row Mem, linear VecVirtual) VecVirtual {
	sum := product(row.Offset(second), func(axis int) VecVirtual { return k.swirlB[axis] })
	if linear != nil {
		sum = binary(VPADDQ, sum, linear)
	}
	return binary(VPSUBQ, sum, product(row, func(axis int) VecVirtual { return k.swirlA[axis] }))
}

func (k *kernel) turn(row Mem, change VecVirtual) {
	forA := k.scaled(mul(change, k.field(response)))
	forB := sub(change, forA)
	for axis := range 3 {
		VPSUBD(k.scaled(mul(forA, row.Offset(axis*column))), k.swirlA[axis], k.swirlA[axis])
		VPADDD(k.scaled(mul(forB, row.Offset(axis*column+second))), k.swirlB[axis], k.swirlB[axis])
	}
}

// shove takes impulses along the normal and the two tangents, which are nil where zero.
func (k *kernel) shove(impulses ...VecVirtual) {
	for axis := range 3 {
		var sum VecVirtual
		for i, direction := range []int{normal, tangents, tangents + second} {
			if impulses[i] == nil {
				continue
			}
			term := mul(impulses[i], k.field(direction+axis*column))
			if sum != nil {
				term = binary(VPADDQ, sum, term)
			}
			sum = term
		}
		along, share := k.scaled(sum), k.field(shares+axis*column)
		VMOVDQU(sub(load(k.velocity(0, axis)), k.scaled(mul(along, share))), k.velocity(0, axis))
		VMOVDQU(add(k.scaled(mul(along, share.Offset(second))), k.velocity(1, axis)), k.velocity(1, axis))
	}
}

func (k *kernel) setImpulse(row Mem, total VecVirtual) (change VecVirtual) {
	change = sub(total, seconds(row.Offset(mass)))
	VMOVDQU(join(load(row.Offset(mass)), total), row.Offset(mass))
	k.turn(row, change)
	return change
}

// impulseFor takes nil for a linear speed or a bias of zero.
func (k *kernel) impulseFor(row Mem, linear, bias VecVirtual) VecVirtual {
	speed := saturated(k.turning(row, linear), k.half, factorBits)
	if bias != nil {
		speed = add(speed, bias)
	}
	return sub(seconds(row.Offset(mass)), saturated(mul(speed, row.Offset(mass)), k.half, factorBits))
}

func (k *kernel) pressure() VecVirtual {
	sum := load(k.field(rows + mass))
	for point := 1; point < 4; point++ {
		sum = add(sum, k.field(rows+point*rowSize+mass))
	}
	return shiftRight(sum, 32)
}

func (k *kernel) reapply() {
	again := func(row Mem) { k.turn(row, load(row.Offset(impulse))) }
	k.eachPoint("point", func(row, _ Mem) { again(row) })
	for _, row := range []int{rubRow, rubRow + rowSize, twistRow} {
		again(k.field(row))
	}
	k.ifRolling(func() {
		again(k.field(rollRow))
		again(k.field(rollRow + rowSize))
	})
	k.shove(k.pressure(), load(k.field(rubRow+impulse)), load(k.field(rubRow+rowSize+impulse)))
}

func (k *kernel) press(impulseOf func(row Mem, parting, gap VecVirtual) VecVirtual) {
	parting, total := k.sliding(normal), load(halves(0, 0))
	k.eachPoint("point", func(row, gap Mem) {
		change := k.setImpulse(row, clamp(impulseOf(row, parting, seconds(gap)), halves(0, 0), k.field(limits)))
		VPADDQ(mul(change, k.field(response+second)), parting, parting)
		VPADDD(change, total, total)
	})
	k.shove(total, nil, nil)
}

func (k *kernel) pushed(row Mem, parting, gap VecVirtual) VecVirtual {
	open := binary(VPCMPGTD, gap, halves(0, 0))
	bias := binary(VPMAXSD, k.scaled(mul(gap, halves(pushRate, 0))), halves(-maxPushSpeed, 0))
	VPBLENDVB(open, gap, bias, bias)
	scale := add(binary(VPAND, open, halves(1<<factorBits-pushScale, 0)), halves(pushScale, 0))
	return k.scaled(mul(k.impulseFor(row, parting, bias), scale))
}

func (k *kernel) relaxed(row Mem, parting, gap VecVirtual) VecVirtual {
	return k.impulseFor(row, parting, binary(VPMAXSD, gap, halves(0, 0)))
}

func (k *kernel) updateGaps() {
	const by = factorBits - travelBits
	a, b := k.gather(0, travel), k.gather(second, travel)
	opened := product(k.field(normal), func(axis int) VecVirtual { return sub(b[axis], a[axis]) })
	k.swirlA, k.swirlB = k.gather(0, travel+swirl), k.gather(second, travel+swirl)
	k.eachPoint("gap", func(row, gap Mem) {
		start := load(gap)
		VMOVDQU(join(start, add(saturated(k.turning(row, opened), halves(1<<(by-1), 0), by), start)), gap)
	})
}

func (k *kernel) rub() {
	most := func(coefficient int) VecVirtual {
		return binary(VPMINSD, saturated(mul(k.pressure(), k.field(coefficient)), k.half, factorBits), k.field(limits+second))
	}
	k.ifRolling(func() { k.solvePair(rollRow, false, most(grip+second)) })
	limit, twist := most(grip), k.field(twistRow)
	k.setImpulse(twist, clamp(k.impulseFor(twist, nil, nil), binary(VPSIGND, limit, halves(-1, 0)), limit))
	changes := k.solvePair(rubRow, true, limit)
	k.shove(nil, changes[0], changes[1])
}

func (k *kernel) solvePair(row int, slides bool, most VecVirtual) (pair [2]VecVirtual) {
	for i := range pair {
		var linear VecVirtual
		if slides {
			linear = k.sliding(tangents + i*second)
		}
		pair[i] = k.impulseFor(k.field(row+i*rowSize), linear, nil)
	}
	withinCircle(pair, most)
	for i := range pair {
		pair[i] = k.setImpulse(k.field(row+i*rowSize), pair[i])
	}
	return pair
}

// withinCircle changes the pair in place.
func withinCircle(pair [2]VecVirtual, radius VecVirtual) {
	large := binary(VPCMPGTD, binary(VPOR, unary(VPABSD, pair[0]), unary(VPABSD, pair[1])), halves(1<<24-1, 0))
	by := binary(VPAND, large, halves(coarseBits, 0))
	u, v := toDouble(binary(VPSRAVD, pair[0], by)), toDouble(binary(VPSRAVD, pair[1], by))
	length := unary(VSQRTPD, binary(VADDPD, binary(VMULPD, u, u), binary(VMULPD, v, v)))
	VROUNDPD(U8(3|8), length, length) // toward zero
	outside := YMM()
	VCMPPD(U8(1), length, toDouble(binary(VPSRAVD, radius, by)), outside) // less than
	// Where the length is zero, the quotient is not used.
	length = binary(VMAXPD, length, halves(0, 0x3ff00000))
	wide := toDouble(radius)
	for i, coordinate := range []VecVirtual{u, v} {
		VPBLENDVB(outside, fromDouble(binary(VDIVPD, binary(VMULPD, coordinate, wide), length)), pair[i], pair[i])
	}
}
