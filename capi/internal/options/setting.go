package options

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep"
)

// Declare makes a game's setting from the texts of an ls_setting.
func Declare(name, accepts, byDefault, help string) (s lockstep.Setting, err error) {
	lowText, highText, isRange := strings.Cut(accepts, "..")
	switch {
	case name == "":
		return s, errors.New("a setting has no name")
	case accepts == "file":
		return lockstep.FileSetting(name, help), nil
	case accepts == "bool":
		on, err := strconv.ParseBool(cmp.Or(byDefault, "false"))
		if err != nil {
			return s, fmt.Errorf("setting %s: its default, %q, is not true or false", name, byDefault)
		}
		return lockstep.BoolSetting(name, on, help), nil
	case isRange:
		low, lowErr := wholeNumber(lowText)
		high, highErr := wholeNumber(highText)
		usual, usualErr := wholeNumber(cmp.Or(byDefault, lowText))
		if cmp.Or(lowErr, highErr, usualErr) != nil || usual < low || usual > high {
			return s, fmt.Errorf("setting %s: %q is not a range that holds the default %q", name, accepts, byDefault)
		}
		return lockstep.IntSetting(name, usual, low, high, help), nil
	}
	choices := strings.Split(accepts, "|")
	if slices.Contains(choices, "") || byDefault != "" && !slices.Contains(choices, byDefault) {
		return s, fmt.Errorf(`setting %s: %q is not "LOW..HIGH", "bool", "file", or "a|b|c" with the default among them`, name, accepts)
	}
	s = lockstep.ChoiceSetting(name, choices, help)
	s.Default = cmp.Or(byDefault, s.Default)
	return s, nil
}
