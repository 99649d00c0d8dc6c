package fixed

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

var full = flag.Bool("full", false, "try 50 times as many arguments")

// edges are the arguments at which rounding, signs and saturation change.
var edges = func() []Num {
	values := []Num{0, math.MinInt64}
	for _, centre := range []Num{2, 1 << 16, Half, One, 3 * Half, 2 * One, HalfPi, Pi, TwoPi, 46341 * One, 1 << 62, Max - One, Max - 1} {
		values = append(values, centre-1, centre, centre+1, 1-centre, -centre, -centre-1)
	}
	return values
}()

type arguments struct{ *rand.Rand }

// num spreads sizes evenly over the bit lengths, and often clears low bits so
// that exact results and ties occur.
func (r arguments) num() Num {
	switch value := Num(r.Uint64()) >> r.IntN(64); r.IntN(16) {
	case 0:
		return edges[r.IntN(len(edges))]
	case 1, 2, 3:
		return value >> r.IntN(40) << r.IntN(40)
	default:
		return value
	}
}

// try calls check with a seeded source, count times in an ordinary run.
func try(count int, check func(r arguments)) {
	if *full {
		count *= 50
	} else if testing.Short() {
		count /= 10
	}
	r := arguments{rand.New(rand.NewPCG(1, 2))}
	for range count {
		check(r)
	}
}

func tryPairs(count int, check func(a, b Num)) {
	for _, a := range edges {
		for _, b := range edges {
			check(a, b)
		}
	}
	try(count, func(r arguments) { check(r.num(), r.num()) })
}

func tryEach(count int, check func(x Num)) {
	for _, x := range edges {
		check(x)
	}
	try(count, func(r arguments) { check(r.num()) })
}

func integer(a Num) *big.Int { return big.NewInt(int64(a)) }

// products returns the exact sum of the products of successive pairs.
func products(pairs ...Num) *big.Int {
	total := new(big.Int)
	for i := 0; i < len(pairs); i += 2 {
		total.Add(total, new(big.Int).Mul(integer(pairs[i]), integer(pairs[i+1])))
	}
	return total
}

func saturated(n *big.Int) Num {
	if n.CmpAbs(integer(Max)) > 0 {
		return Max * Num(n.Sign())
	}
	return Num(n.Int64())
}

// nearest is the specification of rounding: n/d to nearest, ties away from
// zero, saturated.
func nearest(n, d *big.Int) Num {
	if d.Sign() == 0 {
		return Max * Num(n.Sign())
	}
	q, r := new(big.Int).QuoRem(n, d, new(big.Int))
	if r.Lsh(r, 1).CmpAbs(d) >= 0 {
		q.Add(q, big.NewInt(int64(n.Sign()*d.Sign())))
	}
	return saturated(q)
}

func nearestRoot(n *big.Int) Num {
	twice := new(big.Int).Sqrt(new(big.Int).Lsh(n, 2))
	return nearest(twice, big.NewInt(2))
}

// The reference functions work in 192-bit floats, by methods unlike the package's.
const precision = 192

func blank() *big.Float                { return new(big.Float).SetPrec(precision) }
func whole(n int64) *big.Float         { return blank().SetInt64(n) }
func exact(a Num) *big.Float           { return scaled(whole(int64(a)), -fractionBits) }
func plus(a, b *big.Float) *big.Float  { return blank().Add(a, b) }
func minus(a, b *big.Float) *big.Float { return blank().Sub(a, b) }
func times(a, b *big.Float) *big.Float { return blank().Mul(a, b) }
func over(a, b *big.Float) *big.Float  { return blank().Quo(a, b) }

func scaled(a *big.Float, exponent int) *big.Float { return blank().SetMantExp(a, exponent) }

func negligible(term *big.Float) bool { return term.Sign() == 0 || term.MantExp(nil) < -150 }

// oddSeries sums x + x×step/3 + x×step²/5 + ...
func oddSeries(x, step *big.Float) *big.Float {
	total := blank()
	for n := int64(1); !negligible(x); n += 2 {
		total.Add(total, over(x, whole(n)))
		x = times(x, step)
	}
	return total
}

func trueAtan(x *big.Float) *big.Float {
	for range 4 {
		x = over(x, plus(whole(1), blank().Sqrt(plus(whole(1), times(x, x)))))
	}
	return scaled(oddSeries(x, blank().Neg(times(x, x))), 4)
}

func logNearOne(x *big.Float) *big.Float {
	s := over(minus(x, whole(1)), plus(x, whole(1)))
	return scaled(oddSeries(s, times(s, s)), 1)
}

var (
	truePi  = scaled(trueAtan(whole(1)), 2)
	trueLn2 = logNearOne(whole(2))
)

func trueLog(x *big.Float) *big.Float {
	mantissa := blank()
	exponent := x.MantExp(mantissa)
	return plus(logNearOne(mantissa), times(whole(int64(exponent)), trueLn2))
}

func trueExp(x *big.Float) *big.Float {
	if blank().Abs(x).Cmp(whole(100)) > 0 {
		return scaled(whole(1), 140*x.Sign()) // far outside the range either way
	}
	total := blank()
	for term, n := whole(1), int64(1); !negligible(term); n++ {
		total.Add(total, term)
		term = over(times(term, scaled(x, -10)), whole(n))
	}
	for range 10 {
		total.Mul(total, total)
	}
	return total
}

func trueSin(x *big.Float) *big.Float {
	halfTurns, _ := over(x, truePi).Int64()
	x = minus(x, times(whole(halfTurns), truePi))
	total, square := blank(), times(x, x)
	for n := int64(2); !negligible(x); n += 2 {
		total.Add(total, x)
		x = over(times(x, square), whole(-n*(n+1)))
	}
	return times(total, whole(1-2*(halfTurns&1)))
}

func trueCos(x *big.Float) *big.Float { return trueSin(plus(x, scaled(truePi, -1))) }

func trueAtan2(y, x *big.Float) *big.Float {
	switch {
	case x.Sign() == 0:
		return times(scaled(truePi, -1), whole(int64(y.Sign())))
	case x.Sign() > 0:
		return trueAtan(over(y, x))
	case y.Sign() < 0:
		return minus(trueAtan(over(y, x)), truePi)
	default:
		return plus(trueAtan(over(y, x)), truePi)
	}
}

// accuracy holds one function to a bound, and logs its largest error.
type accuracy struct {
	t     *testing.T
	name  string
	worst float64
}

func measure(t *testing.T, name string) *accuracy {
	a := &accuracy{t: t, name: name}
	t.Cleanup(func() { t.Logf("%s: largest error %.4f ulp", name, a.worst) })
	return a
}

// check allows ulps, plus the fraction relative of the true value.
func (a *accuracy) check(got Num, want *big.Float, ulps, relative float64, args ...Num) {
	a.t.Helper()
	if blank().Abs(want).Cmp(exact(Max)) > 0 {
		want = exact(Max * Num(want.Sign()))
	}
	miss, _ := scaled(minus(exact(got), want), fractionBits).Float64()
	size, _ := scaled(want, fractionBits).Float64()
	if bound := ulps + relative*math.Abs(size); math.Abs(miss) > bound {
		a.t.Fatalf("%s%v = %v, off by %g ulp where %g is allowed", a.name, args, got, miss, bound)
	}
	a.worst = max(a.worst, math.Abs(miss))
}

func same[T comparable](t *testing.T, name string, got, want T, args ...any) {
	if got != want {
		t.Helper()
		t.Fatalf("%s%v = %v, want %v", name, args, got, want)
	}
}
