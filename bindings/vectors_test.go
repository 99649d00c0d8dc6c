package bindings

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

var (
	writeTo = flag.String("write", "", "write the vectors to this `file` instead of checking them")
	cases   = flag.Int("cases", 24, "random cases for each function")
)

const header = `# Results of kit/fixed and kit/rng, which every other language must match bit for bit.
# Written by: go test ./bindings -write testdata/kit-vectors.txt
#
# A line is a function's Go name, its arguments, "=" and its results, with one space between words.
# A receiver is the first argument, and a struct is its fields in order. A word is a signed 64-bit decimal
# integer, or UTF-8 text in double quotes without spaces or escapes. A fixed-point value is its raw integer,
# a bool is 0 or 1, and a uint64 or a float64 is its bits. A Go int fits 32 bits.
#
# Parse also gives whether it succeeded. A Stream method takes a seed in place of its receiver, draws from
# New(seed, ""), and also gives the next Uint64, which shows how much it drew. New gives the first two Uint64,
# Stream.Zero those of the zero value, and Key.At those of NewKey(seed, name).At(tick, entity).
# Shuffle shuffles 0 to 5, and Weighted has four weights.
`

type function struct {
	name string
	call any
}

var functions = []function{
	{"FromInt", fixed.FromInt}, {"Ratio", fixed.Ratio}, {"MulDiv", fixed.MulDiv}, {"Clamp", fixed.Clamp},
	{"Lerp", fixed.Lerp}, {"InverseLerp", fixed.InverseLerp}, {"SmoothStep", fixed.SmoothStep},
	{"MoveToward", fixed.MoveToward}, {"Sqrt", fixed.Sqrt}, {"Hypot", fixed.Hypot}, {"Sqrt32", fixed.Sqrt32},
	{"Sin", fixed.Sin}, {"Cos", fixed.Cos}, {"SinCos", fixed.SinCos}, {"Tan", fixed.Tan}, {"Asin", fixed.Asin},
	{"Acos", fixed.Acos}, {"Atan", fixed.Atan}, {"Atan2", fixed.Atan2}, {"WrapAngle", fixed.WrapAngle},
	{"Exp", fixed.Exp}, {"Log", fixed.Log}, {"Log2", fixed.Log2}, {"Pow", fixed.Pow}, {"FromFloat", fixed.FromFloat},
	{"RotFromAngle", fixed.RotFromAngle}, {"RotToward", fixed.RotToward},
	{"QuatFromAxisAngle", fixed.QuatFromAxisAngle}, {"QuatBetween", fixed.QuatBetween},
	{"QuatFromRotationVector", fixed.QuatFromRotationVector}, {"QuatFromMat3", fixed.QuatFromMat3},
	{"Num.Text", func(a fixed.Num, decimals int) string { return a.Text(decimals) }},
	{"Num.String", fixed.Num.String}, {"Num32.String", fixed.Num32.String},

	{"Stream.Uint64N", func(seed, n uint64) (uint64, uint64) { s := stream(seed); return s.Uint64N(n), s.Uint64() }},
	{"Stream.IntN", func(seed uint64, n int) (int, uint64) { s := stream(seed); return s.IntN(n), s.Uint64() }},
	{"Stream.IntRange", func(seed uint64, low, high int) (int, uint64) {
		s := stream(seed)
		return s.IntRange(low, high), s.Uint64()
	}},
	{"Stream.Num", func(seed uint64) (fixed.Num, uint64) { s := stream(seed); return s.Num(), s.Uint64() }},
	{"Stream.NumRange", func(seed uint64, low, high fixed.Num) (fixed.Num, uint64) {
		s := stream(seed)
		return s.NumRange(low, high), s.Uint64()
	}},
	{"Stream.Bool", func(seed uint64) (bool, uint64) { s := stream(seed); return s.Bool(), s.Uint64() }},
	{"Stream.Chance", func(seed uint64, p fixed.Num) (bool, uint64) { s := stream(seed); return s.Chance(p), s.Uint64() }},
	{"Stream.Direction", func(seed uint64) (fixed.Vec2, uint64) { s := stream(seed); return s.Direction(), s.Uint64() }},
	{"Stream.InDisc", func(seed uint64, radius fixed.Num) (fixed.Vec2, uint64) {
		s := stream(seed)
		return s.InDisc(radius), s.Uint64()
	}},
	{"Shuffle", func(seed uint64) [6]int {
		items := [6]int{0, 1, 2, 3, 4, 5}
		rng.Shuffle(stream(seed), items[:])
		return items
	}},
	{"Weighted", func(seed uint64, weights [4]fixed.Num) (int, uint64) {
		s := stream(seed)
		return rng.Weighted(s, weights[:]), s.Uint64()
	}},
}

func stream(seed uint64) *rng.Stream {
	s := rng.New(seed, "")
	return &s
}

func firstTwo(s rng.Stream) (uint64, uint64) { return s.Uint64(), s.Uint64() }

// methods lists every calculation of the kit's types, so that a new one cannot be forgotten in another language.
func methods() []function {
	var list []function
	for _, value := range []any{fixed.One, fixed.One32, fixed.Vec2{}, fixed.Vec3{}, fixed.Rot{}, fixed.Quat{}, fixed.Mat3{}} {
		t := reflect.TypeOf(value)
		for i := range t.NumMethod() {
			switch m := t.Method(i); m.Name {
			case "String", "Text", "MarshalText", "MarshalJSON", "StateNotation":
			default:
				list = append(list, function{t.Name() + "." + m.Name, m.Func.Interface()})
			}
		}
	}
	return list
}

var edges = []fixed.Num{
	0, 1, -1, fixed.Half, -fixed.Half, fixed.One, -fixed.One, 2 * fixed.One, -3 * fixed.One,
	fixed.Pi, fixed.HalfPi, fixed.Max, fixed.Min, math.MinInt64,
}

// A scale is a kind of argument. All the numbers of one case share it, or few results would escape saturation.
type scale int

const (
	edge scale = iota
	unit
	everyday
	whole
	anySize
	scales
)

func (s scale) draw(dice *rng.Stream) fixed.Num {
	switch s {
	case edge:
		return edges[dice.IntN(len(edges))]
	case unit:
		return dice.NumRange(-fixed.One, fixed.One)
	case everyday:
		return dice.NumRange(-20*fixed.One, 20*fixed.One)
	case whole:
		return fixed.FromInt(dice.IntRange(-3, 4))
	default:
		return fixed.Num(dice.Uint64()) >> dice.IntN(64)
	}
}

func fill(v reflect.Value, next func() fixed.Num) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), next)
		}
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), next)
		}
	case reflect.Int:
		v.SetInt(int64(next().Int()))
	case reflect.Int32:
		v.SetInt(int64(next().Num32()))
	case reflect.Uint64:
		v.SetUint(uint64(next()))
	case reflect.Float64:
		v.SetFloat(float64(next()) / 0x1p33) // an odd number is a tie
	default:
		v.SetInt(int64(next()))
	}
}

func appendWords(words []string, v reflect.Value) []string {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			words = appendWords(words, v.Field(i))
		}
		return words
	case reflect.Array:
		for i := range v.Len() {
			words = appendWords(words, v.Index(i))
		}
		return words
	case reflect.String:
		return append(words, `"`+v.String()+`"`)
	case reflect.Bool:
		if v.Bool() {
			return append(words, "1")
		}
		return append(words, "0")
	case reflect.Uint64:
		return append(words, strconv.FormatInt(int64(v.Uint()), 10))
	case reflect.Float64:
		return append(words, strconv.FormatInt(int64(math.Float64bits(v.Float())), 10))
	default:
		return append(words, strconv.FormatInt(v.Int(), 10))
	}
}

func (f function) line(arguments ...any) string {
	words := []string{f.name}
	var values []reflect.Value
	for _, argument := range arguments {
		values = append(values, reflect.ValueOf(argument))
		words = appendWords(words, reflect.ValueOf(argument))
	}
	words = append(words, "=")
	for _, result := range reflect.ValueOf(f.call).Call(values) {
		words = appendWords(words, result)
	}
	return strings.Join(words, " ")
}

func (f function) lineFrom(next func() fixed.Num) string {
	t := reflect.TypeOf(f.call)
	var arguments []any
	for i := range t.NumIn() {
		argument := reflect.New(t.In(i)).Elem()
		fill(argument, next)
		arguments = append(arguments, argument.Interface())
	}
	return f.line(arguments...)
}

// chosenLines are the cases that random numbers would not find.
func chosenLines() []string {
	lines := []string{function{"Stream.Zero", func() (uint64, uint64) { return firstTwo(rng.Stream{}) }}.line()}
	named := function{"New", func(seed uint64, name string) (uint64, uint64) { return firstTwo(rng.New(seed, name)) }}
	keyed := function{"Key.At", func(seed uint64, name string, tick, entity uint64) (uint64, uint64) {
		return firstTwo(rng.NewKey(seed, name).At(tick, entity))
	}}
	for i, name := range []string{"", "a", "loot", "météo", "天気", "🎲"} {
		seed := stream(uint64(i)).Uint64()
		lines = append(lines, named.line(seed, name), keyed.line(seed, name, uint64(i), seed>>9))
	}
	parse := function{"Parse", func(text string) (fixed.Num, bool) {
		a, err := fixed.Parse(text)
		return a, err == nil
	}}
	for _, text := range strings.Split("|0|-0|+1|-12.5|.25|5.|.|-|1e-3|1E+3|1e|e1|1e99|0e99|1e-99999999999999999999|0.1|1,5|1.2.3|--1|٣|"+
		"2147483647.9999999998|2147483647.9999999999|2147483648|-2147483648|-2147483648.0000000002|99999999999|"+
		"0.000000000116415321826934814453125|0.000000000116415321826934814453124|000123.4500|314159e-5", "|") {
		lines = append(lines, parse.line(text))
	}
	for _, f := range []float64{math.Float64frombits(0x7ff8 << 48), math.Inf(1), math.Inf(-1), 0x1p31, -0x1p31, 0x1.fffffffffffffp-34, 0x1.0000000000001p20} {
		lines = append(lines, function{"FromFloat", fixed.FromFloat}.line(f))
	}
	for _, v := range []fixed.Vec3{fixed.V3(1, 0, 0), fixed.V3(0, 1, 0), fixed.V3(1, 2, 3)} {
		lines = append(lines, function{"QuatBetween", fixed.QuatBetween}.line(v, v.Neg()))
	}
	return lines
}

func vectors() []byte {
	lines := chosenLines()
	for _, f := range append(methods(), functions...) {
		dice := rng.New(0, f.name)
		for _, a := range edges {
			lines = append(lines, f.lineFrom(func() fixed.Num { return a }))
		}
		for i := range *cases {
			lines = append(lines, f.lineFrom(func() fixed.Num { return (scale(i) % scales).draw(&dice) }))
		}
	}
	text := bytes.NewBufferString(header)
	written := map[string]bool{}
	for _, line := range lines {
		if !written[line] {
			fmt.Fprintln(text, line)
		}
		written[line] = true
	}
	return text.Bytes()
}

func TestTheVectorsAreWhatTheKitComputes(t *testing.T) {
	if *writeTo != "" {
		if err := os.WriteFile(*writeTo, vectors(), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	stored, err := os.ReadFile("testdata/kit-vectors.txt")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(stored, []byte("\r"), nil), vectors()) {
		t.Error("the kit has changed. Run go test ./bindings -write testdata/kit-vectors.txt, and make the same change in C and C#")
	}
}
