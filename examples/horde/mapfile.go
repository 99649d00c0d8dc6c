//go:build !js

package horde

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/kit/fixed"
	models "github.com/lockstep/lockstep/kit/geom3d/level"
	"github.com/lockstep/lockstep/kit/nav"
	levels "github.com/lockstep/lockstep/kit/nav/level"
	"github.com/lockstep/lockstep/kit/navmesh"
)

// loadMap reads a level together with its tilesets, templates, classes or buffers.
func loadMap(path string) ([]byte, error) {
	if slices.Contains([]string{".obj", ".gltf", ".glb"}, strings.ToLower(filepath.Ext(path))) {
		return models.Pack(path)
	}
	return levels.Pack(path, levels.Options{})
}

// convertMap rewrites a level of any format as a Moving AI map, with heights if it is 3D.
// Only the match's creator calls it, which keeps the decoders and the bake out of the browser.
func convertMap(file []byte) ([]byte, error) {
	if bytes.HasPrefix(file, []byte(reliefMagic)) {
		return file, nil
	}
	grid, err := levels.Parse(file, levels.Options{})
	if err == nil {
		return appendMap(nil, &grid), nil
	}
	if model, modelErr := models.Parse(file, models.Options{}); modelErr == nil {
		return convertModel(model)
	}
	return nil, err
}

// convertModel finds the ground of a level that is measured in metres, and samples it every half metre.
func convertModel(model *models.Level) ([]byte, error) {
	mesh, err := navmesh.Bake(model.Vertices, model.Triangles, navmesh.Options{Radius: fixed.Half})
	if err != nil {
		return nil, err
	}
	terrain, err := mesh.Sample(navmesh.SampleOptions{})
	if err != nil {
		return nil, err
	}
	grid := terrain.Grid()
	low, _ := mesh.Bounds()
	file := binary.LittleEndian.AppendUint32([]byte(reliefMagic), uint32(len(grid.Costs())))
	for index, cost := range grid.Costs() {
		steps := 0
		if cost != nav.Wall {
			steps = fixed.MulDiv(terrain.Center(cellAt(grid, index)).Y-low.Y, reliefSteps*fixed.One, terrain.CellSize()).Round().Int()
		}
		if steps > math.MaxInt16 {
			return nil, errors.New("the level is more than 500 metres high")
		}
		file = binary.LittleEndian.AppendUint16(file, uint16(steps))
	}
	return appendMap(file, grid), nil
}

func appendMap(text []byte, grid *nav.Grid) []byte {
	text = fmt.Appendf(text, "type octile\nheight %d\nwidth %d\nmap", grid.Height(), grid.Width())
	for index, cost := range grid.Costs() {
		if index%grid.Width() == 0 {
			text = append(text, '\n')
		}
		if cost == nav.Wall {
			text = append(text, '@')
		} else {
			text = append(text, '.')
		}
	}
	return text
}
