package model

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// MaxFileBytes is the largest file that a setting can hold.
const MaxFileBytes = 64 << 20

// A Setting is a choice that a game offers to the creator of a match. New reads
// its value from the [Setup].
type Setting struct {
	// Name is its key, and Help says what it does.
	Name, Help string
	// Default is the value when none is given.
	Default string
	// Accepts describes the valid values, for people.
	Accepts string
	// Choices are those of a [ChoiceSetting], and File marks a [FileSetting].
	Choices []string
	File    bool

	// Load, on a [FileSetting], reads the path that is given on the command line.
	// Set it if the file refers to others, which must travel with it, as
	// level.Pack does for a Tiled map. By default the one file is read.
	Load func(path string) ([]byte, error)

	// Convert, on a [FileSetting], turns the file into the content that the match
	// carries. Only the creator of the match calls it, so a browser's build can
	// leave it out. It must leave its own output unchanged, since the content of
	// a saved game passes through it again.
	Convert func(file []byte) ([]byte, error)

	parse func(text string) (canonical string, ok bool)
}

// IntSetting is a whole number from low to high.
func IntSetting(name string, byDefault, low, high int, help string) Setting {
	return Setting{
		Name: name, Help: help, Default: strconv.Itoa(byDefault),
		Accepts: fmt.Sprintf("a whole number from %d to %d", low, high),
		parse: func(text string) (string, bool) {
			n, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
			return strconv.Itoa(n), err == nil && n >= low && n <= high
		},
	}
}

// BoolSetting is true or false.
func BoolSetting(name string, byDefault bool, help string) Setting {
	return Setting{
		Name: name, Help: help, Default: strconv.FormatBool(byDefault), Accepts: "true or false",
		parse: func(text string) (string, bool) {
			b, err := strconv.ParseBool(strings.ToLower(text))
			return strconv.FormatBool(b), err == nil
		},
	}
}

// ChoiceSetting is one of choices, and by default the first.
func ChoiceSetting(name string, choices []string, help string) Setting {
	s := Setting{Name: name, Help: help, Choices: choices, Accepts: "one of " + strings.Join(choices, ", ")}
	if len(choices) > 0 {
		s.Default = choices[0]
	}
	s.parse = func(text string) (string, bool) {
		if i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, text) }); i >= 0 {
			return choices[i], true
		}
		return "", false
	}
	return s
}

// FileSetting is a file, or by default none. The creator of the match gives
// its content in [Match.Files], which then travels in the setup and is stored in replays.
func FileSetting(name, help string) Setting {
	return Setting{Name: name, Help: help, Accepts: "a file", File: true}
}

// ResolveSettings checks the values that m gives against the declarations, and adds the defaults.
func ResolveSettings(declared []Setting, m *Match) ([]ledger.Setting, error) {
	var names []string
	for _, s := range declared {
		names = append(names, s.Name)
	}
	for _, given := range slices.Concat(slices.Sorted(maps.Keys(m.Settings)), slices.Sorted(maps.Keys(m.Files))) {
		if len(names) == 0 {
			return nil, fmt.Errorf("there is no setting %q: the game has none", given)
		}
		if !slices.Contains(names, given) {
			return nil, fmt.Errorf("there is no setting %q; the game has %s", given, strings.Join(names, ", "))
		}
	}
	var settings []ledger.Setting
	for _, s := range declared {
		value, err := s.resolve(m)
		if err != nil && m.From != nil && len(m.Files[s.Name]) <= MaxFileBytes {
			value, err = s.asSaved(m), nil
		}
		if err != nil {
			return nil, fmt.Errorf("setting %s: %w", s.Name, err)
		}
		settings = append(settings, value)
	}
	return settings, nil
}

// asSaved keeps a value that a saved game was made with, though the game no longer offers it.
func (s Setting) asSaved(m *Match) ledger.Setting {
	saved := ledger.Setting{Name: s.Name, Value: m.Settings[s.Name], Content: m.Files[s.Name]}
	if len(saved.Content) > 0 {
		saved.Value, saved.Sum = filepath.Base(saved.Value), sha256.Sum256(saved.Content)
	}
	return saved
}

func (s Setting) resolve(m *Match) (ledger.Setting, error) {
	text, given := m.Settings[s.Name]
	if !given {
		text = s.Default
	}
	if !s.File {
		if s.parse == nil {
			return ledger.Setting{Name: s.Name, Value: text}, nil
		}
		value, ok := s.parse(strings.TrimSpace(text))
		if !ok {
			return ledger.Setting{}, fmt.Errorf("%q is not %s", text, s.Accepts)
		}
		return ledger.Setting{Name: s.Name, Value: value}, nil
	}
	content, direct := m.Files[s.Name]
	switch {
	case !direct && text == "":
		return ledger.Setting{Name: s.Name}, nil
	case !direct:
		return ledger.Setting{}, errors.New("it is a file, so give its content in Match.Files; no path is opened")
	case text == "":
		text = s.Name
	}
	if err := checkSize(text, content); err != nil {
		return ledger.Setting{}, err
	}
	if s.Convert != nil {
		var err error
		content, err = s.Convert(content)
		if err != nil {
			return ledger.Setting{}, fmt.Errorf("%s: %w", text, err)
		}
		if err := checkSize(text+", once converted,", content); err != nil {
			return ledger.Setting{}, err
		}
	}
	return ledger.Setting{Name: s.Name, Value: filepath.Base(text), Content: content, Sum: sha256.Sum256(content)}, nil
}

func checkSize(name string, content []byte) error {
	switch {
	case len(content) == 0:
		return fmt.Errorf("%s is empty", name)
	case len(content) > MaxFileBytes:
		return fmt.Errorf("%s is larger than the limit of %d MB", name, MaxFileBytes>>20)
	}
	return nil
}

// CheckSettings holds a setup that came from elsewhere to the game's declarations.
// They guard New, which does not run for a saved game.
func CheckSettings(setup Setup) error {
	if len(setup.log.SavedLedger) > 0 {
		return nil
	}
	for _, s := range setup.declared {
		if s.parse != nil {
			if _, ok := s.parse(setup.Text(s.Name)); !ok {
				return fmt.Errorf("the match's setting %s is %q, which is not %s", s.Name, setup.Text(s.Name), s.Accepts)
			}
		}
	}
	return nil
}
