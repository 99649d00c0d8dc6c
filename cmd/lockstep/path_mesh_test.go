//go:build !js

package main

import (
	"encoding/json"
	"image/png"
	"os"
	"strings"
	"testing"
)

// twoFloors is a floor of 20 × 10, and beside it one that is 0.5 higher.
const twoFloors = "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\nv 20 .5 0\nv 20 .5 10\nv 30 .5 10\nv 30 .5 0\nf 5 6 7 8\n"

// inMeshFolder returns a function that runs the command among some 3D levels.
func inMeshFolder(t *testing.T) func(args string) (status int, stdout, stderr string) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"yard.obj":   twoFloors,
		"huge.obj":   "v 0 0 0\nv 0 0 90000\nv 90000 0 0\nf 1 2 3\n",
		"rows.txt":   "2 0 2 5 0 6 5.0 a remark\n2 0 5 27 0.5 5\n2 0 2 90 0 2\n",
		"saved.csv":  "\ufeff# start and goal\r\n2,0,2,5,0,6\r\n\r\n2, 0, 5, 27, 0.5, 5\r\n2\t0\t2\t9e1\t0\t2",
		"sheet.csv":  "\"2\";\"0\";\"2\";\"5\";\"0\";\"6\"\n;;;;;\n\"2\",\"0\",\"5\",\"27\",\"0.5\",\"5\"\n#2;0;2\n2;0;2;90;0;2;a remark\n",
		"gap.csv":    "2,,2,5,0,6,5\n",
		"gap.tsv":    "\t0\t2\t5\t0\t6\t5\n",
		"failed.csv": "#N/A,0,2,5,0,6\n",
		"short.txt":  "2 0 2 5 0 6\n2 0 2\n",
		"commas.txt": "2,5 0,0 2,5 5,5 0,0 6,5\n",
		"yard.map":   "type octile\nheight 1\nwidth 1\nmap\n.\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return func(args string) (int, string, string) {
		var out, errs strings.Builder
		status := program().Run(t.Context(), strings.Fields(args), &out, &errs)
		return status, out.String(), errs.String()
	}
}

func TestPathOnA3DLevelPrintsOneLineForEachRow(t *testing.T) {
	run := inMeshFolder(t)
	const all = "5.00000\n25.00000\nnone\n"
	for _, c := range [][2]string{
		{"yard.obj --queries rows.txt --save yard.navmesh", all},
		{"yard.navmesh --queries rows.txt", all},
		{"yard.obj --queries saved.csv", all},
		{"yard.obj --queries sheet.csv", all},
		{"yard.obj --queries rows.txt --climb 0", "5.00000\nnone\nnone\n"},
		{"yard.obj --queries rows.txt --radius 0 --height 1.8 --slope 30 --cell 0.25", all},
		{"yard.obj --queries rows.txt --radius 6", "none\nnone\nnone\n"},
		{"yard.obj --from 2,0,2 --to 5,0,6", "5.00000\n"},
	} {
		if status, got, stderr := run("path " + c[0]); status != 0 || got != c[1] {
			t.Errorf("%s: status %d, %q, %s", c[0], status, got, stderr)
		}
	}
	_, text, _ := run("path yard.obj --queries rows.txt --json")
	var report meshReport
	if json.Unmarshal([]byte(text), &report) != nil || !strings.HasPrefix(text, `{"lengths":[5,25,null],"bake_ms":`) {
		t.Errorf("got %s", text)
	}
}

func TestPathOnA3DLevelNamesWhatIsWrong(t *testing.T) {
	run := inMeshFolder(t)
	for args, want := range map[string]string{
		"yard.obj":                                     "give --queries FILE",
		"yard.obj --queries short.txt":                 "short.txt: line 2: the row has 3 fields",
		"yard.obj --queries commas.txt":                `line 1: "2,5" is not a number`,
		"yard.obj --queries gap.csv":                   `"" is not a number within ±2,000,000,000, in field 2`,
		"yard.obj --queries gap.tsv":                   "in field 1",
		"yard.obj --queries failed.csv":                `"#N/A" is not a number`,
		"yard.obj --from 1,1 --to 2,2":                 "each must be X,Y,Z",
		"yard.obj --scen rows.txt":                     "takes --queries",
		"yard.map --queries rows.txt":                  "yard.map does not",
		"yard.obj --queries rows.txt --cell 0":         "--cell cannot be 0",
		"yard.obj --queries rows.txt --slope 90":       "from 0° to 85°",
		"yard.obj --queries rows.txt --save yard.obj":  "--save would overwrite yard.obj",
		"yard.obj --queries rows.txt --png ./rows.txt": "--png would overwrite rows.txt",
		"yard.navmesh --queries rows.txt --radius 1":   "baked already",
		"huge.obj --queries rows.txt":                  "huge.obj: the level is too large",
	} {
		if status, _, stderr := run("path " + args); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %s", args, status, stderr)
		}
	}
}

func TestPathDrawsTheMeshAndTheRoute(t *testing.T) {
	inMeshFolder(t)("path yard.obj --from 3,0,5 --to 15,0,5 --png route.png")
	file, err := os.Open("route.png")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	scale := float64(picture.Bounds().Dx()-2*meshPictureMargin) / 30
	for x, ink := range map[float64]uint8{0.1: inkWall, 2: inkOpen, 3: inkStart, 9: inkPath, 15: inkGoal} {
		if got := picture.At(int(x*scale)+meshPictureMargin, int(5*scale)+meshPictureMargin); got != pathPalette[ink] {
			t.Errorf("at %v the picture is %v, want %v", x, got, pathPalette[ink])
		}
	}
}
