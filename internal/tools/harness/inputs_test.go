package harness

import (
	"reflect"
	"strings"
	"testing"
)

type pad struct {
	Buttons uint16
	X, y    int8
}

func parsePads(file []byte) (*Inputs, error) { return ParseInputs(reflect.TypeFor[pad](), file) }

func padAt(inputs *Inputs, player, tick int) pad {
	input := pad{Buttons: 1} // Get must overwrite it
	inputs.Get(player, tick, &input)
	return input
}

const cleanInputs = "tick,player,buttons,x,y\n0,0,0,0,0\n0,1,256,-80,10\n2,0,16,5,-5\n"

func TestInputsAsASpreadsheetSavesThemPlayTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"clean":          cleanInputs,
		"CRLF and BOM":   "\ufeff" + strings.ReplaceAll(cleanInputs, "\n", "\r\n"),
		"semicolons":     strings.ReplaceAll(cleanInputs, ",", ";"),
		"tabs":           strings.ReplaceAll(cleanInputs, ",", "\t"),
		"title":          "\"Final\" set, every tick;;\n,,,,\n\n" + cleanInputs + ",,,,\n\n",
		"quoted":         `"tick","player","buttons","x","y"` + "\n" + `"0", "1","256","-80","10"` + "\n" + `"2","0","16","5","-5"`,
		"case and order": "Y; X ;Note;PLAYER;Tick;Buttons\n-5;5;\"a;b\";0;2;16\n010;-80,0;;1;0;0x100\n",
	} {
		inputs, err := parsePads([]byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := [...]pad{padAt(inputs, 0, 1), padAt(inputs, 0, 2), padAt(inputs, 0, 3), padAt(inputs, 1, 2)}
		if want := [...]pad{{}, {16, 5, -5}, {}, {256, -80, 10}}; got != want || inputs.Players() != 2 {
			t.Errorf("%s: got %v of %d players, want %v of 2", name, got, inputs.Players(), want)
		}
	}
}

func TestABadCellIsReportedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"title\n\n" + cleanInputs + "\n3,0,left,0,0": `line 8, column buttons: "left" is not a whole number from 0 to 65535`,
		cleanInputs + "3,0,0,128,0":                  `line 5, column x: "128" is not a whole number from -128 to 127`,
		cleanInputs + "1.000,0,0,0,0":                `line 5, column tick: "1.000"`,
		cleanInputs + "#N/A,0,0,0,0":                 `line 5, column tick: "#n/a"`,
		cleanInputs + "3,0,0,0":                      "line 5, column y: the cell is empty",
		cleanInputs + "2,0,0,0,0":                    "line 5: line 4 already gives",
		cleanInputs + "2,3,0,0,0":                    "player 2 has no rows",
		"\ntick,player,buttons,x\n":                  `line 2: the game's input needs a column "y"`,
		"tick,player,buttons,x,y,x\n":                `line 1: two columns are named "x"`,
		"tick,player,buttons,x,y\n":                  "no rows",
		"0,0,0,0,0\n":                                "no row names the columns",
	} {
		if _, err := parsePads([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParseInputs(f *testing.F) {
	f.Add([]byte(cleanInputs))
	f.Fuzz(func(t *testing.T, file []byte) {
		if inputs, err := parsePads(file); err == nil && padAt(inputs, 0, 1) != padAt(inputs, 0, 1+inputs.ticks) {
			t.Error("the recording does not repeat")
		}
	})
}
