package fixed

import (
	"math/big"
	"testing"
)

func TestTablesHoldTheirDefinitions(t *testing.T) {
	check := func(name string, got *big.Int, want *big.Float, point int) {
		rounded, _ := plus(scaled(want, point), exact(Half)).Int(nil)
		same(t, name, got.String(), rounded.String())
	}
	words := func(hi, lo uint64) *big.Int {
		n := new(big.Int).SetUint64(hi)
		return n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(lo))
	}
	check("Pi", integer(Pi), truePi, 32)
	check("TwoPi", integer(TwoPi), truePi, 33)
	check("HalfPi", integer(HalfPi), truePi, 31)
	check("E", integer(E), trueExp(whole(1)), 32)
	check("piQ62", words(0, piQ62), truePi, 62)
	check("ln2Q64", words(0, ln2Q64), trueLn2, 64)
	check("turnsPerRadianQ128", words(turnsPerRadianQ128>>64, turnsPerRadianQ128%(1<<64)), over(whole(1), truePi), 127)
	check("log2EQ126", words(log2EQ126>>64, log2EQ126%(1<<64)), over(whole(1), trueLn2), 126)
	for k, entry := range atanQ62 {
		check("atanQ62", words(0, entry), trueAtan(exact(Num(k)*One/16)), 62)
	}
	for k, entry := range logQ64 {
		check("logQ64", words(0, entry), trueLog(exact(One+Num(k)*One/16)), 64)
	}
}

func TestTrigonometryMeetsItsBoundsOverTheWholeRange(t *testing.T) {
	sine, cosine, tangent := measure(t, "Sin"), measure(t, "Cos"), measure(t, "Tan up to 8192")
	pole, wrap := measure(t, "Tan near a pole"), measure(t, "WrapAngle")
	check := func(x Num) {
		sin, cos := trueSin(exact(x)), trueCos(exact(x))
		sine.check(Sin(x), sin, 0.51, 0, x)
		cosine.check(Cos(x), cos, 0.51, 0, x)
		same(t, "RotFromAngle", RotFromAngle(x), Rot{Cos(x), Sin(x)}, x)
		if Tan(x).Abs() <= 8192*One {
			tangent.check(Tan(x), over(sin, cos), 1, 0, x)
		} else {
			pole.check(Tan(x), over(sin, cos), 0, 0x1p-29, x)
		}
		if wrapped := WrapAngle(x); wrapped.Abs() != Pi { // Pi itself is a little beyond π
			wrap.check(wrapped, trueAtan2(sin, cos), 0.51, 0, x)
		}
	}
	tryEach(2000, check)
	try(1000, func(r arguments) { // next to the octants' borders, where zeros and poles are
		border, _ := scaled(times(truePi, whole(int64(r.num()>>32))), 30).Int64()
		check(Num(border) + r.num()>>42)
	})
}

func TestInverseTrigonometryMeetsItsBounds(t *testing.T) {
	angle, arcsine, arccosine := measure(t, "Atan2"), measure(t, "Asin"), measure(t, "Acos")
	tryPairs(2000, func(y, x Num) { angle.check(Atan2(y, x), trueAtan2(exact(y), exact(x)), 0.51, 0, y, x) })
	try(2000, func(r arguments) { // of like size, so that every table entry is used
		shift := r.IntN(63)
		y, x := Num(r.Uint64())>>shift, Num(r.Uint64())>>shift
		angle.check(Atan2(y, x), trueAtan2(exact(y), exact(x)), 0.51, 0, y, x)
	})
	tryEach(500, func(near Num) {
		near %= One
		for _, x := range []Num{near, One - near.Abs(), near.Abs() - One} {
			other := blank().Sqrt(minus(whole(1), times(exact(x), exact(x))))
			arcsine.check(Asin(x), trueAtan2(exact(x), other), 0.51, 0, x)
			arccosine.check(Acos(x), trueAtan2(other, exact(x)), 0.51, 0, x)
		}
	})
}

func TestLogarithmsMeetTheirBoundsOverTheWholeRange(t *testing.T) {
	natural, binary := measure(t, "Log"), measure(t, "Log2")
	tryEach(3000, func(x Num) {
		x = max(x.Abs(), 1)
		want := trueLog(exact(x))
		natural.check(Log(x), want, 0.51, 0, x)
		binary.check(Log2(x), over(want, trueLn2), 0.51, 0, x)
	})
}

func TestExpAndPowMeetTheirBounds(t *testing.T) {
	exp, pow := measure(t, "Exp"), measure(t, "Pow")
	checkExp := func(x Num) { exp.check(Exp(x), trueExp(exact(x)), 0.51, 0x1p-60, x) }
	tryEach(500, checkExp)
	try(2000, func(r arguments) { checkExp(Num(r.Int64N(int64(48*One))) - 24*One) })
	try(2000, func(r arguments) {
		x := max(r.num().Abs(), 1)
		if r.IntN(2) == 0 {
			x = One + x%One*Num(1-2*r.IntN(2))
		}
		inRange := (Num(r.Int64N(int64(44*One))) - 22*One).Div(Log(x))
		log := trueLog(exact(x))
		for _, y := range []Num{inRange, inRange.Round(), r.num()} {
			pow.check(Pow(x, y), trueExp(times(exact(y), log)), 0.51, (1+y.Abs().Float())*0x1p-60, x, y)
		}
	})
}

func TestFamiliarValuesAreExact(t *testing.T) {
	for name, result := range map[string][2]Num{
		"Sin(0)":       {Sin(0), 0},
		"Cos(0)":       {Cos(0), One},
		"Sin(HalfPi)":  {Sin(HalfPi), One},
		"Cos(Pi)":      {Cos(Pi), -One},
		"Atan(Max)":    {Atan(Max), HalfPi - 2},
		"Acos(1)":      {Acos(One), 0},
		"Exp(0)":       {Exp(0), One},
		"Exp(1)":       {Exp(One), E},
		"Log(1)":       {Log(One), 0},
		"Log2(ulp)":    {Log2(Epsilon), -32 * One},
		"Pow(10, 9)":   {Pow(10*One, 9*One), 1_000_000_000 * One},
		"Pow(-3, 3)":   {Pow(-3*One, 3*One), -27 * One},
		"Pow(-3, 99)":  {Pow(-3*One, 99*One), Min},
		"Pow(-2, -3)":  {Pow(-2*One, -3*One), -One / 8},
		"Pow(-1.5, 2)": {Pow(-3*Half, 2*One), 9 * One / 4},
		"Pow(9, 0.5)":  {Pow(9*One, Half), 3 * One},
		"Pow(1, Max)":  {Pow(One, Max), One},
	} {
		same(t, name, result[0], result[1])
	}
}

func TestOddAndEvenFunctionsAreExactlySo(t *testing.T) {
	tryPairs(20_000, func(a, b Num) {
		a = max(a, Min)
		same(t, "Sin", Sin(-a), -Sin(a), a)
		same(t, "Cos", Cos(-a), Cos(a), a)
		same(t, "Tan", Tan(-a), -Tan(a), a)
		same(t, "Asin", Asin(-a), -Asin(a), a)
		if a != 0 {
			same(t, "Atan2", Atan2(-a, b), -Atan2(a, b), a, b)
		}
	})
}
