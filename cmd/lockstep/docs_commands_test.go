//go:build !js

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

// A shownCommand is a command line that the manual shows.
type shownCommand struct {
	place string
	args  []string
	// ownGame marks a command of a one-game program, such as "go run . demo".
	ownGame bool
	// mention marks a command that a sentence only names, without its arguments.
	mention bool
}

var (
	commandLine = regexp.MustCompile(`^\s*(?:\$ )?(?:[A-Z_]+=\S+ )*(?:(?:\./)?lockstep|go run \./cmd/lockstep|(go run \.|go run \./examples/\S+/cmd)) +(\S.*)`)
	shellWord   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\$\([^)]*\)|\S)+`)
	shellSyntax = regexp.MustCompile(`^(#|\||&|;|\d?>)`)
)

func (p page) commands() (commands []shownCommand) {
	// The benchmarks and the Ebitengine example are also "go run .", with only flags.
	foreign := regexp.MustCompile(`^(-|INVITE)`)
	for i, line := range p.lines {
		candidates := codeSpan.FindAllString(line.text, -1)
		if line.fence != "" {
			text := line.text
			for j := i + 1; strings.HasSuffix(text, `\`); j++ {
				text = strings.TrimSuffix(text, `\`) + p.lines[j].text
			}
			candidates = strings.Split(text, "&& ")
		}
		for _, text := range candidates {
			found := commandLine.FindStringSubmatch(strings.Trim(text, "`"))
			if found == nil || found[1] != "" && found[2] != "--help" && foreign.MatchString(found[2]) {
				continue
			}
			c := shownCommand{place: line.place, ownGame: found[1] != ""}
			for _, word := range shellWord.FindAllString(found[2], -1) {
				if shellSyntax.MatchString(word) {
					break
				}
				c.args = append(c.args, strings.NewReplacer(`"`, "", "'", "").Replace(word))
			}
			c.mention = line.fence == "" && (len(c.args) == 1 || len(c.args) == 2 && c.args[0] == "replay")
			if len(c.args) > 0 {
				commands = append(commands, c)
			}
		}
	}
	return commands
}

func TestDocsShowCommandsThatParse(t *testing.T) {
	oneGame := commands.Program{Name: "game", Games: []lockstep.AnyGame{tally.Game}}
	count := 0
	for _, p := range manual(t) {
		for _, c := range p.commands() {
			count++
			owner := program()
			if c.ownGame {
				owner = oneGame
			}
			var err error
			if c.mention || slices.Contains(c.args, "--help") || slices.Contains(c.args, "--version") {
				var output strings.Builder
				if owner.Run(t.Context(), append(c.args, "--help"), &output, &output) != 0 {
					err = fmt.Errorf("%s", &output)
				}
			} else {
				_, err = parserOf(t, owner).Parse(c.args)
			}
			if err != nil {
				t.Errorf("%s: %v: %v", c.place, c.args, err)
			}
		}
	}
	if count == 0 {
		t.Error("found no commands")
	}
}

// readersFiles stand for the maps that the manual expects its reader to have.
var readersFiles = fstest.MapFS{
	"arena.map":      {Data: []byte("type octile\nheight 2\nwidth 2\nmap\n..\n..\n")},
	"arena.map.scen": {Data: []byte("version 1\n0 arena.map 2 2 0 0 1 1 1.41421\n")},
	"town.obj":       {Data: []byte("v -9 0 -9\nv -9 0 30\nv 30 0 30\nv 30 0 -9\nf 1 2 3 4\n")},
	"town.queries":   {Data: []byte("2 0 18 25 0 18\n")},
	"level.tmx": {Data: []byte(`<map orientation="orthogonal" width="32" height="32" tilewidth="16" tileheight="16">` +
		`<layer name="Walls" width="32" height="32"><data encoding="csv">1` + strings.Repeat(",0", 32*32-1) + `</data></layer></map>`)},
}

// shortened returns a quick form of an offline command, or nil if it has none.
func (c shownCommand) shortened() (args []string) {
	length, offline := map[string][]string{
		"sim": {"--ticks", "45"}, "check": {"--ticks", "3"}, "torture": {"--runs", "1"}, "replay": nil, "path": nil,
	}[c.args[0]]
	if !offline || c.ownGame || c.mention {
		return nil
	}
	for i := 0; i < len(c.args); i++ {
		switch word := c.args[i]; word {
		case "--ticks", "--duration", "--runs":
			i++
		case "--cross":
		case "--tick", "--profile-tick":
			args, i = append(args, word, "10"), i+1
		case "--fault":
			_, rest, _ := strings.Cut(c.args[i+1], ",")
			args, i = append(args, word, fmt.Sprintf("%dms,%s", 100+10*i, rest)), i+1
		case "--set":
			args, i = append(args, word, crowdSize.ReplaceAllString(c.args[i+1], "${1}1000")), i+1
		default:
			args = append(args, word)
		}
	}
	return append(args, length...)
}

var crowdSize = regexp.MustCompile(`^((?:agents|zombies|units)=)\d{5,}$`)

// missingInput returns a file that args read, and that neither readersFiles nor
// an earlier command of the page provides.
func missingInput(args []string) string {
	for i := 1; i < len(args); i++ {
		name, isInput := args[i], slices.Contains([]string{"--trace", "--inputs", "--replay"}, args[i-1])
		if args[i-1] == "--set" {
			_, name, _ = strings.Cut(name, "=")
			isInput = slices.Contains([]string{".map", ".tmx", ".tmj", ".csv"}, filepath.Ext(name))
		}
		isInput = isInput || args[0] == "replay" && i == 2 || filepath.Ext(name) == ".desync"
		if _, err := fs.Stat(readersFiles, name); isInput && err == nil {
			return name // too small a map to play on
		}
		if _, err := os.Stat(name); isInput && err != nil {
			return name
		}
	}
	return ""
}

func TestDocsShowOfflineCommandsThatRun(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a match for each command")
	}
	ran := 0
	for _, p := range manual(t) {
		t.Chdir(t.TempDir())
		if err := os.CopyFS(".", readersFiles); err != nil {
			t.Fatal(err)
		}
		for _, c := range p.commands() {
			args := c.shortened()
			if args == nil {
				continue
			}
			if name := missingInput(args); name != "" {
				t.Logf("%s: only parsed, as it needs the reader's %s", c.place, name)
				continue
			}
			ran++
			if status, output := outcomeOf(t, args...); status != 0 {
				t.Errorf("%s: %v gave status %d:\n%s", c.place, args, status, output)
			}
		}
	}
	if ran == 0 {
		t.Error("ran no commands")
	}
	t.Logf("ran %d commands", ran)
}
