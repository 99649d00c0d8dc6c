package nav

import (
	"strings"
	"testing"
)

const cleanMap = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"

func TestMapsAsPeopleSaveThemLoadTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"clean":            cleanMap,
		"CRLF and a mark":  "\uFEFF" + strings.ReplaceAll(cleanMap, "\n", "\r\n"),
		"lone CR":          strings.ReplaceAll(cleanMap, "\n", "\r"),
		"UTF-16":           "\xff\xfe" + strings.Join(strings.Split(cleanMap, ""), "\x00") + "\x00",
		"no final newline": strings.TrimSpace(cleanMap),
		"blank lines":      "\n" + strings.ReplaceAll(cleanMap, "\n", " \n\n"),
		"tabs":             strings.ReplaceAll(cleanMap, " ", "\t "),
		"upper case":       strings.ToUpper(cleanMap),
		"lower case":       strings.ToLower(cleanMap),
		"width first":      "width 4\nheight 2\nmap\n...@\n@@@.",
	} {
		if grid, err := ParseMovingAI([]byte(text)); err != nil || !sameGrid(&grid, drawn(t, "...#", "###.")) {
			t.Errorf("%s: got %v, %v", name, grid.Costs(), err)
		}
	}
}

func TestABadMapIsReportedWithItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{cleanMap, "", `line 1: the file ends before the line "map"`},
		{"octile", "hex", `line 1: the map type "hex" is not supported`},
		{"height 2", "height 99999999999", `line 2: the height is "99999999999", but must be a whole number from 1 to 4096`},
		{"width 4", "width -4", `line 3: the width is "-4"`},
		{"width 4", "height 3", "line 3: the height is 3 here, but was 2 above"},
		{"width 4\n", "", "line 3: the width and the height must both come before"},
		{"map\n", "", `line 4: expected "type octile"`},
		{".GS@", ".GS", "line 5: the row has 3 cells, but the width is 4"},
		{"OTW.", "OTW..", "line 6: the row has 5 cells"},
		{"OTW.", "Oé..", `line 6: cell 2 of the row is 'é'`},
		{"OTW.\n", "", "line 5: the file ends after 1 of 2 rows"},
		{"OTW.", "OTW.\n\n....", "line 8: the map has more rows than its height of 2"},
	} {
		_, err := ParseMovingAI([]byte(strings.Replace(cleanMap, c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestTheLargestMapLoads(t *testing.T) {
	if testing.Short() {
		t.Skip("16 million cells")
	}
	text := "height 4096\nwidth 4096\nmap\n" + strings.Repeat(strings.Repeat(".", 4095)+"@\n", 4096)
	grid, err := ParseMovingAI([]byte(text))
	if err != nil || !grid.Passable(Cell{4094, 4095}) || grid.Passable(Cell{4095, 4095}) {
		t.Fatalf("the last cells are wrong; error %v", err)
	}
}

func FuzzParseMovingAI(f *testing.F) {
	f.Add([]byte(cleanMap))
	f.Fuzz(func(t *testing.T, data []byte) {
		grid, err := ParseMovingAI(data)
		if err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("the error names no line: %v", err)
		}
		if err := grid.StateLoaded(); err != nil {
			t.Error(err)
		}
	})
}
