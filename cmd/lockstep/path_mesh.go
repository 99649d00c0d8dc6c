//go:build !js

package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lockstep/lockstep/internal/platform/textfile"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/kit/fixed"
	models "github.com/lockstep/lockstep/kit/geom3d/level"
	"github.com/lockstep/lockstep/kit/navmesh"
)

// meshFlags are the flags of the path command for a 3D level.
type meshFlags struct {
	Queries string `group:"3D levels" placeholder:"FILE" help:"One search for each row, which starts with the X, Y and Z of a start and of a goal."`
	JSON    bool   `group:"3D levels" help:"Print the lengths, and the time of the bake and of a path, as JSON."`
	Save    string `group:"3D levels" placeholder:"FILE" help:"Write the bake to this file, for navmesh.Load. End its name in .navmesh."`
	bakeFlags
}

type bakeFlags struct {
	Radius *fixed.Num `group:"3D levels" placeholder:"N" help:"The agent's radius (0.6)."`
	Height *fixed.Num `group:"3D levels" placeholder:"N" help:"The headroom that it needs (2)."`
	Climb  *fixed.Num `group:"3D levels" placeholder:"N" help:"The highest step that it takes (0.4 of its height)."`
	Slope  *fixed.Num `group:"3D levels" placeholder:"DEGREES" help:"The steepest ground that it walks (45)."`
	Cell   *fixed.Num `group:"3D levels" placeholder:"N" help:"The resolution of the bake (half the radius)."`
	ZUp    bool       `group:"3D levels" name:"z-up" help:"Z is up in the level's file. Positions are still given with Y up."`
}

func (c *pathCommand) extension() string { return strings.ToLower(filepath.Ext(c.Map)) }

func (c *pathCommand) isMesh() bool {
	return slices.Contains([]string{".obj", ".gltf", ".glb", ".navmesh"}, c.extension())
}

func (f *bakeFlags) options() (options navmesh.Options, err error) {
	take := func(name string, given *fixed.Num, mayBeZero bool) fixed.Num {
		switch {
		case given == nil:
			return 0
		case *given > 0:
			return *given
		case *given < 0 || !mayBeZero:
			err = cmp.Or(err, fmt.Errorf("--%s cannot be %v", name, given))
		}
		return navmesh.None
	}
	options = navmesh.Options{
		Radius: take("radius", f.Radius, true), Height: take("height", f.Height, false), Climb: take("climb", f.Climb, true),
		Slope: take("slope", f.Slope, true), Cell: take("cell", f.Cell, false),
	}
	if options.Slope > 0 {
		options.Slope = fixed.MulDiv(options.Slope, fixed.Pi, 180*fixed.One)
	}
	return options, err
}

// loadMesh also returns how long the bake took, without the reading of the file.
func (c *pathCommand) loadMesh() (mesh navmesh.Mesh, took time.Duration, err error) {
	var build func() (navmesh.Mesh, error)
	if c.extension() == ".navmesh" {
		if c.bakeFlags != (bakeFlags{}) {
			return mesh, 0, fmt.Errorf("%s is baked already, so the agent and the cell cannot be changed", c.Map)
		}
		file, err := os.ReadFile(c.Map)
		if err != nil {
			return mesh, 0, err
		}
		build = func() (navmesh.Mesh, error) { return navmesh.Load(file) }
	} else {
		options, err := c.options()
		if err != nil {
			return mesh, 0, err
		}
		model, err := models.Load(c.Map, models.Options{ZUp: c.ZUp})
		if err != nil {
			return mesh, 0, err
		}
		build = func() (navmesh.Mesh, error) { return navmesh.Bake(model.Vertices, model.Triangles, options) }
	}
	start := time.Now()
	mesh, err = build()
	if err != nil {
		return mesh, 0, fmt.Errorf("%s: %s", c.Map, strings.TrimPrefix(err.Error(), "navmesh: "))
	}
	return mesh, time.Since(start), nil
}

// A meshQuery is a start and a goal.
type meshQuery [2]navmesh.Point

func (c *pathCommand) meshQueries() ([]meshQuery, error) {
	switch {
	case c.Queries != "" && c.From+c.To != "":
		return nil, errors.New("give either --queries, or --from and --to, not both")
	case c.Queries != "":
		return readMeshQueries(c.Queries)
	case c.From+c.To == "" && c.PNG+c.Save == "" && !c.JSON:
		return nil, errors.New("give --queries FILE, or --from X,Y,Z and --to X,Y,Z, or --png FILE or --save FILE for the mesh alone")
	case c.From+c.To == "":
		return nil, nil
	}
	from, to := numberFields(c.From), numberFields(c.To)
	if len(from) != 3 || len(to) != 3 {
		return nil, fmt.Errorf("--from and --to are %q and %q, but each must be X,Y,Z", c.From, c.To)
	}
	query, err := parseMeshQuery(append(from, to...))
	if err != nil {
		return nil, fmt.Errorf("--from and --to: %w", err)
	}
	return []meshQuery{query}, nil
}

func readMeshQueries(path string) (queries []meshQuery, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err = textfile.Clean(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for index, line := range strings.Split(string(text), "\n") {
		row, _, _ := strings.Cut(line, "#")
		if failedCell.MatchString(line) {
			row = line
		}
		fields := numberFields(row)
		if strings.Join(fields, "") == "" {
			continue
		}
		query, err := parseMeshQuery(fields)
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, index+1, err)
		}
		queries = append(queries, query)
	}
	return queries, nil
}

var (
	commaOrSpace = regexp.MustCompile(`\s*,\s*|\s+`)
	// failedCell is what a spreadsheet writes for a formula that failed. It is no comment.
	failedCell = regexp.MustCompile(`^"?#(N/A|[A-Z/0]+[!?])`)
)

// numberFields splits a row at its separator, and keeps the empty cells, so that
// no number moves to another column. Commas that can only be decimal ones do not split.
func numberFields(row string) []string {
	fields := strings.Fields(row)
	switch {
	case strings.Contains(row, ";"):
		fields = strings.Split(row, ";")
	case !strings.Contains(row, " ") && strings.Count(row, "\t") >= 5:
		fields = strings.Split(row, "\t")
	case len(fields) < 6 || strings.HasSuffix(fields[0], ",") || strings.Count(fields[0], ",") >= 2 || fields[1] == ",":
		fields = commaOrSpace.Split(strings.TrimSpace(row), -1)
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
		if bare, err := strconv.Unquote(fields[i]); err == nil {
			fields[i] = bare
		}
	}
	return fields
}

func parseMeshQuery(fields []string) (query meshQuery, err error) {
	var n [6]fixed.Num
	if len(fields) < len(n) {
		return query, fmt.Errorf("the row has %d fields, but needs the X, Y and Z of a start and of a goal", len(fields))
	}
	for i := range n {
		n[i], err = fixed.Parse(fields[i])
		if err != nil {
			return query, fmt.Errorf("%.40q is not a number within ±2,000,000,000, in field %d", fields[i], i+1)
		}
	}
	return meshQuery{{Position: fixed.Vec3{X: n[0], Y: n[1], Z: n[2]}}, {Position: fixed.Vec3{X: n[3], Y: n[4], Z: n[5]}}}, nil
}

// A meshReport is what --json prints.
type meshReport struct {
	Lengths    []*float64 `json:"lengths"`
	BakeMillis float64    `json:"bake_ms"`
	PathMicros float64    `json:"path_us"`
}

func (c *pathCommand) runOnMesh(env *commands.Env) error {
	queries, err := c.meshQueries()
	if err != nil {
		return err
	}
	mesh, took, err := c.loadMesh()
	if err != nil {
		return err
	}
	if len(mesh.AppendPolygons(nil)) == 0 {
		fmt.Fprintln(env.Stderr, "The agent fits nowhere on this level. Check the level's unit, that Y is up, and --radius and --height.")
	}
	if c.Queries != "" && len(queries) == 0 {
		fmt.Fprintf(env.Stderr, "%s has no rows.\n", c.Queries)
	}
	var picture *meshPicture
	if c.PNG != "" {
		picture = newMeshPicture(&mesh)
	}
	report := meshReport{Lengths: make([]*float64, len(queries)), BakeMillis: took.Seconds() * 1e3}
	var finder navmesh.Finder
	var path navmesh.Path
	var searched []meshQuery
	for i, q := range queries {
		if env.Context.Err() != nil {
			return commands.Failure(fmt.Errorf("interrupted after %d of %d searches", i, len(queries)))
		}
		if !q.snap(&mesh) {
			continue
		}
		searched = append(searched, q)
		if finder.Find(&path, &mesh, q[0], q[1], navmesh.Filter{}) == navmesh.Complete {
			report.Lengths[i] = new(path.Length().Float())
			if picture != nil {
				picture.draw(&path)
			}
		}
	}
	if c.JSON && len(searched) > 0 {
		// A second pass times the searches alone.
		start := time.Now()
		for i := range searched {
			finder.Find(&path, &mesh, searched[i][0], searched[i][1], navmesh.Filter{})
		}
		report.PathMicros = time.Since(start).Seconds() * 1e6 / float64(len(searched))
	}
	if err := c.printMeshReport(env, &report); err != nil {
		return err
	}
	return c.saveMesh(&mesh, picture)
}

// snap moves both ends onto the mesh, and reports whether they were near it.
func (q *meshQuery) snap(mesh *navmesh.Mesh) bool {
	agent := mesh.Options()
	for i := range q {
		point, found := mesh.Nearest(q[i].Position, max(agent.Height, agent.Radius+2*agent.Cell), navmesh.Filter{})
		if !found {
			return false
		}
		q[i] = point
	}
	return true
}

func (c *pathCommand) printMeshReport(env *commands.Env, report *meshReport) error {
	if c.JSON {
		return json.NewEncoder(env.Stdout).Encode(report)
	}
	out := bufio.NewWriter(env.Stdout)
	for _, length := range report.Lengths {
		if length == nil {
			fmt.Fprintln(out, "none")
		} else {
			fmt.Fprintf(out, "%.5f\n", *length)
		}
	}
	return out.Flush()
}

func (c *pathCommand) saveMesh(mesh *navmesh.Mesh, picture *meshPicture) error {
	if c.Save != "" {
		file, err := mesh.Save()
		if err != nil {
			return err
		}
		if err := os.WriteFile(c.Save, file, 0o666); err != nil {
			return err
		}
	}
	if picture == nil {
		return nil
	}
	return savePNG(c.PNG, picture.image)
}
