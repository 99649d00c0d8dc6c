//go:build !js

package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/nav/level"
)

type pathCommand struct {
	Map    string `arg:"" help:"A Moving AI map, a PNG mask or a Tiled map; or a 3D level: .obj, .gltf, .glb or .navmesh."`
	Scen   string `placeholder:"FILE" help:"A Moving AI scenario file: one search for each row."`
	From   string `placeholder:"X,Y" help:"The start of a single search, in place of --scen. On a 3D level it is X,Y,Z."`
	To     string `placeholder:"X,Y" help:"The goal of a single search."`
	Flow   bool   `help:"Follow a flow field, not A*."`
	Smooth bool   `help:"Straighten each path before measuring it."`
	PNG    string `placeholder:"FILE" help:"Draw the map and the paths to this image."`

	WallLayer     []string `group:"Tiled maps" placeholder:"NAME" sep:"none" help:"A layer on which every tile and object is a wall (repeatable)."`
	WallProperty  string   `group:"Tiled maps" placeholder:"NAME" help:"The property that marks a wall (collides, unless --wall-layer is given)."`
	CostProperty  string   `group:"Tiled maps" placeholder:"NAME" help:"The property that holds a tile's or an object's cost, from 1 to 255."`
	Project       string   `group:"Tiled maps" placeholder:"FILE" help:"The project that defines the map's classes. The default is the one beside or above the map."`
	IgnoreClasses bool     `group:"Tiled maps" help:"Take classes as labels, which need no project."`
	AllowMissing  bool     `group:"Tiled maps" help:"Accept a map with no wall, or without the named properties."`

	meshFlags
}

// checkFlags refuses those that are for the other kind of level.
func (c *pathCommand) checkFlags() error {
	tiled := len(c.WallLayer) > 0 || c.WallProperty+c.CostProperty+c.Project != "" || c.IgnoreClasses || c.AllowMissing
	switch {
	case c.isMesh() && (c.Scen != "" || c.Flow || c.Smooth || tiled):
		return fmt.Errorf("%s is a 3D level, which takes --queries; --scen, --flow, --smooth and the flags for Tiled maps are for grids", c.Map)
	case !c.isMesh() && c.meshFlags != meshFlags{}:
		return fmt.Errorf("--queries, --json, --save and the flags of a bake are for a level that ends in .obj, .gltf, .glb or .navmesh, and %s does not", c.Map)
	}
	return nil
}

// checkOutputs refuses to write over one of the inputs.
func (c *pathCommand) checkOutputs() error {
	for _, output := range [][2]string{{"--png", c.PNG}, {"--save", c.Save}} {
		for _, input := range []string{c.Map, c.Scen, c.Queries, c.Project} {
			source, errSource := os.Stat(input)
			target, errTarget := os.Stat(output[1])
			if errSource == nil && errTarget == nil && os.SameFile(source, target) {
				return fmt.Errorf("%s would overwrite %s; choose another file", output[0], input)
			}
		}
	}
	return nil
}

func (c *pathCommand) load() (*level.Map, error) {
	options := level.Options{
		WallLayers: c.WallLayer, WallProperty: c.WallProperty, CostProperty: c.CostProperty,
		IgnoreClasses: c.IgnoreClasses, AllowMissing: c.AllowMissing,
	}
	if c.Project != "" {
		file, err := os.Open(c.Project)
		if err == nil {
			defer file.Close()
			options.Project, err = io.ReadAll(io.LimitReader(file, lockstep.MaxFileBytes+1))
		}
		if err != nil {
			return nil, fmt.Errorf("--project: %w", err)
		}
	}
	return level.LoadMap(c.Map, options)
}

func (c *pathCommand) Run(env *commands.Env) error {
	if err := cmp.Or(c.checkFlags(), c.checkOutputs()); err != nil {
		return err
	}
	switch {
	case c.isMesh():
		return c.runOnMesh(env)
	case c.Scen != "" && c.From+c.To != "":
		return errors.New("give either --scen, or --from and --to, not both")
	case c.Scen+c.From+c.To+c.PNG == "":
		return errors.New("give --scen FILE, or --from X,Y and --to X,Y, or --png FILE to draw the map alone")
	}
	loaded, err := c.load()
	if err != nil {
		return err
	}
	grid := &loaded.Grid
	scenarios, err := c.scenarios(loaded)
	if err != nil {
		return err
	}
	var picture *pathPicture
	if c.PNG != "" {
		picture = newPathPicture(grid)
	}
	out := bufio.NewWriter(env.Stdout)
	// Batches bound the memory that paths take, and let results appear as they come.
	const batch = 256
	finders := make([]nav.Finder, min(runtime.GOMAXPROCS(0), 8))
	for start := 0; start < len(scenarios); start += batch {
		paths := c.routeAll(env.Context, finders, grid, scenarios[start:min(start+batch, len(scenarios))])
		if env.Context.Err() != nil {
			return commands.Failure(fmt.Errorf("interrupted after %d of %d searches", start, len(scenarios)))
		}
		for _, path := range paths {
			fmt.Fprintln(out, describePath(path))
			if picture != nil {
				picture.draw(path)
			}
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
	if picture == nil {
		return nil
	}
	return savePNG(c.PNG, picture.image)
}

func (c *pathCommand) scenarios(loaded *level.Map) ([]level.Scenario, error) {
	if c.Scen != "" {
		return level.LoadScenarios(c.Scen, &loaded.Grid)
	}
	if c.From+c.To == "" {
		return nil, nil
	}
	from, err := parseCell("--from", c.From, loaded)
	if err != nil {
		return nil, err
	}
	to, err := parseCell("--to", c.To, loaded)
	return []level.Scenario{{From: from, To: to}}, err
}

// parseCell takes the coordinates that the level's editor shows.
func parseCell(flag, text string, loaded *level.Map) (nav.Cell, error) {
	grid, first := &loaded.Grid, loaded.Origin
	xText, yText, _ := strings.Cut(text, ",")
	x, errX := strconv.Atoi(strings.TrimSpace(xText))
	y, errY := strconv.Atoi(strings.TrimSpace(yText))
	cell := nav.Cell{X: x - first.X, Y: y - first.Y}
	if errX != nil || errY != nil || !grid.Contains(cell) {
		return cell, fmt.Errorf("%s is %q, but must be a cell from %d,%d to %d,%d",
			flag, text, first.X, first.Y, first.X+grid.Width()-1, first.Y+grid.Height()-1)
	}
	return cell, nil
}

// routeAll returns each scenario's path, nil where there is none, with one
// goroutine for each finder.
func (c *pathCommand) routeAll(ctx context.Context, finders []nav.Finder, grid *nav.Grid, scenarios []level.Scenario) [][]nav.Cell {
	paths := make([][]nav.Cell, len(scenarios))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for i := range finders {
		workers.Go(func() {
			for row := int(taken.Add(1)) - 1; row < len(paths) && ctx.Err() == nil; row = int(taken.Add(1)) - 1 {
				paths[row] = route(&finders[i], grid, scenarios[row], c.Flow)
				if c.Smooth {
					paths[row] = grid.Smooth(paths[row])
				}
			}
		})
	}
	workers.Wait()
	return paths
}

func route(finder *nav.Finder, grid *nav.Grid, scenario level.Scenario, byFlow bool) (path []nav.Cell) {
	if !byFlow {
		path, _ = finder.AppendPath(nil, grid, scenario.From, scenario.To)
		return path
	}
	// A first rebuild settles cells from the goal outward, so it can stop at the start.
	const slice = 4096
	var field nav.FlowField
	for done := false; !done && field.At(scenario.From) == nav.None; {
		done = field.Update(grid, []nav.Cell{scenario.To}, slice)
	}
	path, _ = field.AppendPath(nil, scenario.From)
	return path
}

func describePath(path []nav.Cell) string {
	if len(path) == 0 {
		return "none"
	}
	return strconv.FormatFloat(float64(nav.Length(path))/(1<<32), 'f', 5, 64)
}
