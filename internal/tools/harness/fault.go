package harness

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A fault is the parsed form of AT,WHO,WHAT[=VALUE].
type fault struct {
	text string
	at   time.Duration

	// who holds one id, or several for a partition. With to, the fault is on
	// the packets from who to that id alone.
	who []string
	to  string

	what   string
	length time.Duration
	factor float64
	count  int
}

// The names that WHO may use beside seats and spectators.
const (
	hostID   = "host"
	serverID = "server"
	relayID  = "relay"
	everyID  = "all"

	// standbyID is another relay of a cluster. When it joins, the match's lease passes to it.
	standbyID = "standby"
)

// A faultKind says how a WHAT is written and whom it may be aimed at.
type faultKind struct {
	parse   func(*fault, string) error // nil if it takes no value
	example string
	onLinks bool
}

var faultKinds = map[string]faultKind{
	"outage":    {parseLength, "3s", true},
	"partition": {parseLength, "5s", true},
	"rtt":       {parseLength, "200ms", true},
	"jitter":    {parseLength, "30ms", true},
	"loss":      {parseShare, "10%", true},
	"duplicate": {parseShare, "5%", true},
	"reorder":   {parseShare, "5%", true},
	"rate":      {parseRate, "20KB", true},
	"freeze":    {parseLength, "30s", false},
	"speed":     {parseSpeed, "0.95", false},
	"quit":      {},
	"crash":     {},
	"rejoin":    {},
	"join":      {},
	"corrupt":   {},
	"pause":     {},
	"resume":    {},
	"tickrate":  {parseCount, "20", false},
	"gamespeed": {parseSpeed, "2", false},
	"votekick":  {parseCount, "3", false},
	"send":      {parseSize, "1MB", false},
}

// maxFaultTime keeps sums of times far from overflow.
const maxFaultTime = 1000 * time.Hour

// parseFaults returns the faults in the order of their times.
func parseFaults(texts []string) (faults []fault, err error) {
	for _, text := range texts {
		f, err := parseFault(text)
		if err != nil {
			return nil, err
		}
		faults = append(faults, f)
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(a.at, b.at) })
	return faults, nil
}

func parseFault(text string) (fault, error) {
	f := fault{text: text}
	if err := f.parse(); err != nil {
		return f, fmt.Errorf("fault %q: %w", text, err)
	}
	return f, nil
}

func (f *fault) parse() (err error) {
	parts := strings.Split(strings.ReplaceAll(f.text, " ", ""), ",")
	if len(parts) != 3 {
		return errors.New("write it as AT,WHO,WHAT, such as 10s,1,outage=3s")
	}
	f.at, err = parseTime(parts[0])
	if err != nil {
		return err
	}
	what, value, hasValue := strings.Cut(parts[2], "=")
	f.what = strings.ToLower(what)
	kind, known := faultKinds[f.what]
	switch {
	case !known:
		return fmt.Errorf("%q is not one of %s", what, strings.Join(slices.Sorted(maps.Keys(faultKinds)), ", "))
	case kind.parse == nil && hasValue:
		return fmt.Errorf("%s takes no value", f.what)
	case kind.parse != nil && value == "":
		return fmt.Errorf("%s needs a value, such as %s=%s", f.what, f.what, kind.example)
	case kind.parse != nil:
		if err := kind.parse(f, value); err != nil {
			return err
		}
	}
	return f.parseWho(strings.ToLower(parts[1]), kind)
}

func (f *fault) parseWho(who string, kind faultKind) error {
	from, to, oneWay := strings.Cut(who, "-")
	f.who, f.to = strings.Split(from, "+"), to
	switch {
	case oneWay && (to == "" || to == from || to == everyID || from == everyID):
		return fmt.Errorf("%q is not a link between two peers, such as 1-2", who)
	case (oneWay || from == everyID) && (!kind.onLinks || f.what == "partition"):
		return fmt.Errorf("%s cannot be aimed at %q", f.what, who)
	case len(f.who) > 1 && f.what != "partition":
		return errors.New("only a partition can be aimed at a group")
	}
	return nil
}

func parseTime(text string) (time.Duration, error) {
	length, err := time.ParseDuration(text)
	if err != nil || length < 0 || length > maxFaultTime {
		return 0, fmt.Errorf("%q is not a time from 0 to 1000h, such as 10s or 250ms", text)
	}
	return length, nil
}

func parseLength(f *fault, value string) (err error) {
	f.length, err = parseTime(value)
	return err
}

func parseShare(f *fault, value string) (err error) {
	f.factor, err = ParseShare(value)
	return err
}

func parseRate(f *fault, value string) (err error) {
	f.count, err = ParseRate(value)
	return err
}

func parseSize(f *fault, value string) (err error) {
	f.count, err = ParseBytes(value)
	return err
}

func parseSpeed(f *fault, value string) (err error) {
	f.factor, err = strconv.ParseFloat(value, 64)
	if err == nil && f.factor >= 0.01 && f.factor <= 100 {
		return nil
	}
	return fmt.Errorf("%q is not a speed from 0.01 to 100", value)
}

func parseCount(f *fault, value string) error {
	count, err := strconv.ParseUint(value, 10, 16)
	if err != nil {
		return fmt.Errorf("%q is not a whole number from 0 to 65535", value)
	}
	f.count = int(count)
	return nil
}
