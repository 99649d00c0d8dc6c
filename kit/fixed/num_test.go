package fixed

import (
	"math"
	"math/big"
	"testing"
)

func TestMulAndDivAreCorrectlyRounded(t *testing.T) {
	tryPairs(100_000, func(a, b Num) {
		same(t, "Mul", a.Mul(b), nearest(products(a, b), integer(One)), a, b)
		same(t, "Div", a.Div(b), nearest(products(a, One), integer(b)), a, b)
	})
}

func TestTiesRoundAwayFromZeroForBothSigns(t *testing.T) {
	for _, sign := range []Num{1, -1} {
		same(t, "Mul", (sign * 5).Mul(Half), sign*3)
		same(t, "Div", (sign * 5).Div(2*One), sign*3)
		same(t, "Div", (sign * One).Div(2*One), sign*Half)
		same(t, "Div32", (Num32(sign) * One32).Div(2*One32), Num32(sign)*One32/2)
		same(t, "Round", (sign * 5 * Half).Round(), sign*3*One)
		same(t, "FromFloat", FromFloat(float64(sign)*2.5*0x1p-32), sign*3)
	}
}

func TestCompoundOperationsRoundOnce(t *testing.T) {
	try(30_000, func(r arguments) {
		a, b, c := r.num(), r.num(), r.num()
		same(t, "MulDiv", MulDiv(a, b, c), nearest(products(a, b), integer(c)), a, b, c)
		lerp := new(big.Int).Sub(products(a, One, b, c), products(a, c))
		same(t, "Lerp", Lerp(a, b, c), nearest(lerp, integer(One)), a, b, c)
		if a != b {
			want := nearest(products(c, One, a, -One), products(b, 1, a, -1))
			same(t, "InverseLerp", InverseLerp(a, b, c), want, a, b, c)
		}
	})
}

func TestRootsAreCorrectlyRounded(t *testing.T) {
	checkSqrt := func(x Num) {
		same(t, "Sqrt", Sqrt(x), nearestRoot(products(max(x, 0), One)), x)
	}
	tryEach(30_000, checkSqrt)
	try(10_000, func(r arguments) { // next to a whole root, and to a tie
		root := Num(r.Uint64() >> (17 + r.IntN(47)))
		for _, square := range []Num{root.Mul(root), root.Mul(root + 1)} {
			checkSqrt(square)
			checkSqrt(square + 1)
		}
	})
	tryPairs(30_000, func(x, y Num) {
		same(t, "Hypot", Hypot(x, y), nearestRoot(products(x, x, y, y)), x, y)
	})
}

func TestWideRootIsRightOnBothSidesOfATie(t *testing.T) {
	try(30_000, func(r arguments) {
		root := Num(r.Uint64()>>(1+r.IntN(63))) | 1
		square := product(root, root)
		tie := square.add(wide{lo: uint64(root)})
		same(t, "root of a square", square.sqrt(), uint64(root))
		same(t, "root below a tie", tie.sqrt(), uint64(root))
		same(t, "root above a tie", tie.add(wide{lo: 1}).sqrt(), uint64(root)+1)
	})
}

func TestNum32IsCorrectlyRounded(t *testing.T) {
	narrow := func(a Num) Num32 { return Num32(Clamp(a, Num(Min32), Num(Max32))) }
	tryPairs(30_000, func(wideA, wideB Num) {
		same(t, "Num32", wideA.Num32(), narrow(nearest(integer(wideA), integer(1<<16))), wideA)
		for _, shift := range []int{0, 16, 32} {
			a, b := Num32(wideA>>shift), Num32(wideB>>shift)
			same(t, "Mul", a.Mul(b), narrow(nearest(products(Num(a), Num(b)), integer(1<<16))), a, b)
			same(t, "Div", a.Div(b), narrow(nearest(products(Num(a), 1<<16), integer(Num(b)))), a, b)
			same(t, "Sqrt32", Sqrt32(a), narrow(nearestRoot(products(Num(max(a, 0)), 1<<16))), a)
			same(t, "Abs", a.Abs(), a.Num().Abs().Num32(), a)
			same(t, "Int", a.Int(), int(math.Floor(a.Float())), a)
		}
	})
}

func TestSqrt32DoesNotOverflow(t *testing.T) {
	same(t, "Sqrt32", Sqrt32(25000*One32).Num().Text(4), "158.1139")
	same(t, "Sqrt32", Sqrt32(Max32).Num().Text(4), "181.0193")
}

func TestRoundingToWholeNumbersSaturates(t *testing.T) {
	timesOne := func(n *big.Int) Num { return saturated(n.Lsh(n, fractionBits)) }
	tryEach(10_000, func(a Num) {
		floor := new(big.Int).Div(integer(a), integer(One))
		same(t, "Int", int64(a.Int()), floor.Int64(), a)
		same(t, "Frac", a.Frac(), a-Num(floor.Int64())*One, a)
		same(t, "Floor", a.Floor(), timesOne(floor), a)
		same(t, "Ceil", a.Ceil(), timesOne(new(big.Int).Div(products(a, 1, One-1, 1), integer(One))), a)
		same(t, "Trunc", a.Trunc(), timesOne(new(big.Int).Quo(integer(a), integer(One))), a)
		same(t, "Round", a.Round(), timesOne(integer(nearest(integer(a), integer(One)))), a)
		same(t, "Abs", a.Abs(), saturated(new(big.Int).Abs(integer(a))), a)
		same(t, "Sign", a.Sign(), integer(a).Sign(), a)
	})
}

func TestSumsRemaindersAndSnappingMatchIntegers(t *testing.T) {
	tryPairs(10_000, func(a, b Num) {
		same(t, "AddSat", a.AddSat(b), saturated(products(a, 1, b, 1)), a, b)
		same(t, "SubSat", a.SubSat(b), saturated(products(a, 1, b, -1)), a, b)
		if b == 0 || a < Min {
			return
		}
		same(t, "Snap", a.Snap(b), saturated(products(nearest(integer(a), integer(b)), b)), a, b)
		remainder := Num(new(big.Int).Mod(integer(a), integer(b)).Int64())
		if b < 0 && remainder != 0 {
			remainder += b
		}
		same(t, "Mod", a.Mod(b), remainder, a, b)
	})
}

func TestEachDomainErrorHasItsDocumentedResult(t *testing.T) {
	for name, result := range map[string][2]Num{
		"1/0":             {One.Div(0), Max},
		"-ulp/0":          {(-Epsilon).Div(0), Min},
		"0/0":             {Num(0).Div(0), 0},
		"Ratio(-1, 0)":    {Ratio(-1, 0), Min},
		"Mod 0":           {One.Mod(0), 0},
		"Snap 0":          {Pi.Snap(0), Pi},
		"Sqrt(-1)":        {Sqrt(-One), 0},
		"Log(0)":          {Log(0), Min},
		"Log(-1)":         {Log(-One), Min},
		"Log2(0)":         {Log2(0), Min},
		"Asin(2)":         {Asin(2 * One), HalfPi},
		"Acos(-2)":        {Acos(-2 * One), Pi},
		"Atan2(0, 0)":     {Atan2(0, 0), 0},
		"Atan2(0, -1)":    {Atan2(0, -One), Pi},
		"Pow(0, 0)":       {Pow(0, 0), One},
		"Pow(0, -1)":      {Pow(0, -One), Max},
		"Pow(0, 0.5)":     {Pow(0, Half), 0},
		"Pow(-4, 0.5)":    {Pow(-4*One, Half), 0},
		"Exp(Max)":        {Exp(Max), Max},
		"Exp(Min)":        {Exp(Min), 0},
		"NaN":             {FromFloat(math.NaN()), 0},
		"+Inf":            {FromFloat(math.Inf(1)), Max},
		"-Inf":            {FromFloat(math.Inf(-1)), Min},
		"2^31":            {FromFloat(0x1p31), Max},
		"-1e300":          {FromFloat(-1e300), Min},
		"FromInt(MinInt)": {FromInt(math.MinInt), Min},
		"empty Clamp":     {Clamp(0, 2*One, One), One},
		"empty interval":  {InverseLerp(One, One, Pi), 0},
		"negative step":   {MoveToward(0, One, -One), 0},
	} {
		same(t, name, result[0], result[1])
	}
}

func TestMoveTowardNeverPassesItsTarget(t *testing.T) {
	same(t, "up", MoveToward(0, One, Half), Half)
	same(t, "down", MoveToward(0, -One, Half), -Half)
	same(t, "arriving", MoveToward(Half, One, Pi), One)
	same(t, "across the range", MoveToward(Min, Max, Max), 0)
}

func TestSmoothStepFollowsItsCubic(t *testing.T) {
	bound := measure(t, "SmoothStep")
	try(3000, func(r arguments) {
		x := Num(r.Int64N(int64(3*One + 1)))
		s := over(exact(x), whole(3))
		bound.check(SmoothStep(0, 3*One, x), times(times(s, s), minus(whole(3), scaled(s, 1))), 3, 0, x)
	})
	same(t, "below", SmoothStep(0, One, -Pi), 0)
	same(t, "above", SmoothStep(0, One, Pi), One)
}

func TestQuantizeHidesSmallDriftExceptAtABoundary(t *testing.T) {
	const step = One / 16
	same(t, "inside a step", Quantize(1.26+1e-7, step), Quantize(1.26-1e-7, step))
	same(t, "at a boundary", Quantize(1.03125+1e-7, step)-Quantize(1.03125-1e-7, step), step)
}
