package fixed

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/state"
)

// Parse reads a decimal number such as "-12.5", ".25" or "1e-3" and returns
// the nearest Num, with ties away from zero. Every digit counts, and no float
// is involved. The error wraps [strconv.ErrSyntax] or [strconv.ErrRange].
func Parse(text string) (Num, error) {
	raw, err := parse(text, fractionBits)
	return Num(raw), err
}

// MustParse is [Parse] for constants in the program. It panics on an error.
func MustParse(text string) Num {
	a, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return a
}

// String returns the shortest decimal that [Parse] reads back as a.
func (a Num) String() string { return string(appendShortest(nil, a, fractionBits)) }

// StateNotation lets tools that lack the game's code show a Num as String does.
func (Num) StateNotation() state.Notation { return state.Notation{FractionBits: fractionBits} }

// StateNotation does the same for a Num32.
func (Num32) StateNotation() state.Notation { return state.Notation{FractionBits: fractionBits32} }

// Text returns a with the given number of decimals, from 0 to 32, rounded to
// nearest with ties away from zero. With 32 it is the exact value.
func (a Num) Text(decimals int) string {
	return string(appendDecimals(nil, a, fractionBits, min(max(decimals, 0), fractionBits)))
}

// MarshalText writes a as [Num.String] does.
func (a Num) MarshalText() ([]byte, error) { return appendShortest(nil, a, fractionBits), nil }

// UnmarshalText reads a as [Parse] does. An error leaves a unchanged.
func (a *Num) UnmarshalText(text []byte) error { return unmarshal(a, string(text), fractionBits) }

// MarshalJSON writes a as a JSON number that reads back exactly.
func (a Num) MarshalJSON() ([]byte, error) { return a.MarshalText() }

// UnmarshalJSON reads a JSON number, or a string that holds one.
func (a *Num) UnmarshalJSON(data []byte) error { return unmarshalJSON(a, string(data), fractionBits) }

// String returns the shortest decimal that reads back as the same Num32.
func (a Num32) String() string { return string(appendShortest(nil, Num(a), fractionBits32)) }

// MarshalText writes a as [Num32.String] does.
func (a Num32) MarshalText() ([]byte, error) { return appendShortest(nil, Num(a), fractionBits32), nil }

// UnmarshalText reads the nearest Num32 by the rules of [Parse].
func (a *Num32) UnmarshalText(text []byte) error { return unmarshal(a, string(text), fractionBits32) }

// MarshalJSON writes a as a JSON number that reads back exactly.
func (a Num32) MarshalJSON() ([]byte, error) { return a.MarshalText() }

// UnmarshalJSON reads a JSON number, or a string that holds one.
func (a *Num32) UnmarshalJSON(data []byte) error {
	return unmarshalJSON(a, string(data), fractionBits32)
}

func unmarshal[N Num | Num32](a *N, text string, point uint) error {
	raw, err := parse(text, point)
	if err == nil {
		*a = N(raw)
	}
	return err
}

func unmarshalJSON[N Num | Num32](a *N, text string, point uint) error {
	if text == "null" {
		return nil
	}
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		text = text[1 : len(text)-1]
	}
	return unmarshal(a, text, point)
}

// parse reads a number that has point bits on each side of its binary point.
func parse(text string, point uint) (int64, error) {
	rest, sign := cutSign(text)
	digits, wholeDigits, ok := splitDecimal(rest)
	if !ok {
		return 0, fmt.Errorf("fixed: %.40q is not a decimal number such as -12.5: %w", text, strconv.ErrSyntax)
	}
	size, ok := scaleDecimal(digits, wholeDigits, point)
	// The most negative integer is allowed, so that every value reads back.
	if limit := uint64(1)<<(2*point-1) - 1 + magnitude(sign); !ok || size > limit {
		return 0, fmt.Errorf("fixed: %.40q does not fit between -%d and %[2]d: %w", text, uint64(1)<<(point-1), strconv.ErrRange)
	}
	return int64(withSign(Num(size), sign)), nil
}

func cutSign(text string) (rest string, sign Num) {
	if rest, ok := strings.CutPrefix(text, "-"); ok {
		return rest, -1
	}
	return strings.TrimPrefix(text, "+"), 0
}

// splitDecimal returns the digits without leading zeros, and how many of them
// stand before the decimal point. That may be negative, or more than there are.
func splitDecimal(text string) (digits string, wholeDigits int64, ok bool) {
	var exponent int64
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		power, sign := cutSign(text[at+1:])
		if !allDigits(power) {
			return "", 0, false
		}
		for _, digit := range power {
			exponent = min(exponent*10+int64(digit-'0'), 1<<50) // beyond any text's length
		}
		text, exponent = text[:at], int64(withSign(Num(exponent), sign))
	}
	whole, fraction, _ := strings.Cut(text, ".")
	all := whole + fraction
	digits = strings.TrimLeft(all, "0")
	return digits, int64(len(digits)-len(fraction)) + exponent, allDigits(all)
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// scaleDecimal returns the integer nearest to the decimal times 2^point.
func scaleDecimal(digits string, wholeDigits int64, point uint) (size uint64, ok bool) {
	if digits == "" {
		return 0, true
	}
	if wholeDigits > 10 {
		return 0, false
	}
	digit := func(i int64) uint64 {
		if i < 0 || i >= int64(len(digits)) {
			return 0
		}
		return uint64(digits[i] - '0')
	}
	var whole, halves uint64
	for i := range wholeDigits {
		whole = whole*10 + digit(i)
	}
	// Dividing from the last digit up gives the exact floor, in halves of an
	// ulp. That has point+1 decimals, so later digits can't change it.
	for i := wholeDigits + int64(point); i >= wholeDigits; i-- {
		halves = (halves + digit(i)<<(point+1)) / 10
	}
	return whole<<point + (halves+1)/2, whole <= 1<<(point-1)
}

func appendShortest(dst []byte, raw Num, point uint) []byte {
	ulp := uint64(1)
	rest := magnitude(raw) & (1<<point - 1)
	decimals := 0
	// Stop once rounding here errs by less than half an ulp.
	for 2*min(rest, 1<<point-rest) >= ulp {
		rest = rest * 10 & (1<<point - 1)
		ulp *= 10
		decimals++
	}
	return appendDecimals(dst, raw, point, decimals)
}

func appendDecimals(dst []byte, raw Num, point uint, decimals int) []byte {
	size := magnitude(raw)
	whole, rest := size>>point, size&(1<<point-1)
	var buffer [fractionBits]byte
	fraction := buffer[:decimals]
	for i := range fraction {
		rest *= 10
		fraction[i] = '0' + byte(rest>>point)
		rest &= 1<<point - 1
	}
	carry := byte(rest >> (point - 1))
	zero := true
	for i := decimals - 1; i >= 0; i-- {
		digit := fraction[i] - '0' + carry
		fraction[i], carry = '0'+digit%10, digit/10
		zero = zero && fraction[i] == '0'
	}
	whole += uint64(carry)
	if raw < 0 && (whole != 0 || !zero) {
		dst = append(dst, '-')
	}
	dst = strconv.AppendUint(dst, whole, 10)
	if decimals > 0 {
		dst = append(append(dst, '.'), fraction...)
	}
	return dst
}
