package harness

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Faults spell shares and sizes in these ways, and the commands' flags do the same.

// ParseShare reads a probability, written as 5% or 0.05.
func ParseShare(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent {
		share /= 100
	}
	if err == nil && share >= 0 && share <= 1 {
		return share, nil
	}
	return 0, fmt.Errorf("%q is not a share from 0%% to 100%%; write it as 5%% or 0.05", text)
}

var unitBytes = map[string]float64{
	"": 1, "b": 1,
	"k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9,
	"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30,
}

// ParseBytes reads a size such as 300, 20KB or 1.5MiB, below 2 GiB.
func ParseBytes(text string) (int, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	number := strings.TrimRight(lower, "bikmg")
	unit, known := unitBytes[lower[len(number):]]
	count, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if bytes := math.Ceil(count * unit); known && err == nil && count >= 0 && bytes <= math.MaxInt32 {
		return int(bytes), nil
	}
	return 0, fmt.Errorf("%q is not a size below 2GiB; write it as 300, 20KB or 1.5MiB", text)
}

// ParseRate reads a size per second. A final "/s" is optional.
func ParseRate(text string) (int, error) {
	return ParseBytes(strings.TrimSuffix(text, "/s"))
}
