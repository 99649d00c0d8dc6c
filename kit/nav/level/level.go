package level

import (
	"bytes"
	"fmt"

	"github.com/lockstep/lockstep/internal/platform/textfile"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/nav/level/internal/tiled"
)

// MaxFileBytes is the size of the largest PNG mask. A text file may have 64 MB,
// and so may a Tiled map together with the files that it needs.
const MaxFileBytes = 256 << 20

func errTooLarge(limit int) error {
	return fmt.Errorf("the file is larger than the limit of %d MB", limit>>20)
}

// Options say how a Tiled map becomes walls and costs. Other formats ignore
// them. Names match in any letter case.
//
// By default, the walls are the tiles' collision shapes, and the tiles, objects
// and layers whose property "collides" is true. A property may be inherited from
// a class, a template or an object's tile. One that is nested in another is found
// by its own name, or by its path, as in "physics.collides".
type Options struct {
	// WallLayers names layers, or groups of them, on which every tile and object
	// is a wall. Unless WallProperty is set too, nothing else is.
	WallLayers []string
	// WallProperty names the boolean property to use in place of "collides".
	// Where it is false, a tile's collision shapes do not count.
	WallProperty string
	// CostProperty, if set, names a property of tiles, objects and layers that holds
	// a cost from 1 to 255. A cell takes the highest cost that lies on it.
	CostProperty string

	// AllowMissing accepts a map that has no wall, or in which nothing has the
	// WallProperty or the CostProperty. Otherwise those are errors.
	AllowMissing bool
	// IgnoreClasses says that classes are only labels, which give no properties.
	// Otherwise a map whose walls or costs may depend on a class needs its project.
	IgnoreClasses bool

	// Project is the content of the map's .tiled-project file. If it is nil, Load
	// looks for one beside the map, and then in the folders above.
	Project []byte
	// ReadTileset returns an external tileset or an object's template, by its
	// path from the map's folder. If it is nil, Load opens that path, and Parse
	// refuses a map that needs such a file.
	ReadTileset func(source string) ([]byte, error)
}

// A Map is a level in full. Its geometry lines up with its grid: cell X,Y
// reaches from the point (X, Y) to (X+1, Y+1).
type Map struct {
	// Grid has a wall in each cell that a wall reaches into.
	Grid nav.Grid
	// Origin is what Tiled calls the grid's cell 0,0. Only an infinite map's can
	// be other than zero.
	Origin nav.Cell

	tiled *tiled.Map // nil for other formats
}

// Walls returns the level's walls as shapes and chains. Those of a Tiled map
// are as they were drawn, with slopes and curves, and do not follow changes to
// the grid. It is an error if a polygon crosses itself, if a tileset that only
// the shapes need could not be read, or if there are over 500,000 corners.
func (m *Map) Walls() (nav.Walls, error) {
	if m.tiled == nil {
		return m.Grid.Walls()
	}
	return m.tiled.Walls()
}

// An Object is one thing on an object layer of a Tiled map, such as a spawn point.
type Object struct {
	ID                 int
	Name, Class, Layer string
	// Position is the point that Tiled gives for it, and Bounds the box around it.
	Position fixed.Vec2
	Bounds   geom.Box
	// Wall says that it is among the level's walls.
	Wall bool
	// Properties holds its own and inherited values as text, nested ones by their paths.
	Properties map[string]string
}

// Objects returns a Tiled map's objects, in the order of the file. It is an
// error if a template or a tileset that only they need could not be read.
func (m *Map) Objects() ([]Object, error) {
	if m.tiled == nil {
		return nil, nil
	}
	if m.tiled.ObjectsErr != nil {
		return nil, m.tiled.ObjectsErr
	}
	objects := make([]Object, len(m.tiled.Objects))
	for i, object := range m.tiled.Objects {
		objects[i] = Object(object)
	}
	return objects, nil
}

// Parse returns the grid of the level that [ParseMap] reads.
//
//lockstep:deterministic
func Parse(data []byte, options Options) (nav.Grid, error) { return gridOf(ParseMap(data, options)) }

func gridOf(m *Map, err error) (nav.Grid, error) {
	if err != nil {
		return nav.Grid{}, err
	}
	return m.Grid, nil
}

// ParseMap reads a level, and tells its format from its contents:
//
//   - a Moving AI map, as in [nav.ParseMovingAI];
//   - a PNG mask, with one pixel for each cell: a pixel that is darker than
//     mid-grey when drawn over white is a wall;
//   - a Tiled map in XML or JSON, orthogonal or isometric;
//   - the result of [Pack].
//
//lockstep:deterministic
func ParseMap(data []byte, options Options) (*Map, error) {
	return parse(data, tiled.Files{Read: options.ReadTileset, Project: func() ([]byte, error) { return options.Project, nil }}, options)
}

func parse(data []byte, files tiled.Files, options Options) (*Map, error) {
	if len(data) > MaxFileBytes {
		return nil, errTooLarge(MaxFileBytes)
	}
	if bytes.HasPrefix(data, []byte(pngSignature)) {
		return mapOf(parseMask(data))
	}
	file := data
	data, stored := bytes.CutPrefix(data, []byte(storedSignature))
	if bytes.HasPrefix(data, []byte(packSignature)) {
		var err error
		data, files, err = unpack(data)
		if err != nil {
			return nil, err
		}
	}
	const formats = "%w; a level must be a Moving AI map, a PNG image or a Tiled map"
	text, err := cleanText(data)
	if err != nil {
		return nil, fmt.Errorf(formats, err)
	}
	if first := firstByte(text); first != '<' && first != '{' {
		grid, err := nav.ParseMovingAI(text)
		if err != nil && !bytes.ContainsRune([]byte("tThHwWmM"), rune(first)) { // no header starts so
			err = fmt.Errorf(formats, err)
		}
		return mapOf(grid, err)
	}
	m, err := tiled.Read(text, files, tiled.Options{
		WallLayers: options.WallLayers, WallProperty: options.WallProperty, CostProperty: options.CostProperty,
		IgnoreClasses: options.IgnoreClasses || stored, AllowMissing: options.AllowMissing || stored, SkipBadObjects: stored,
	})
	if err != nil && !stored {
		err = refusal{err, file}
	}
	if err != nil {
		return nil, err
	}
	return &Map{Grid: m.Grid, Origin: m.Origin, tiled: m}, nil
}

func mapOf(grid nav.Grid, err error) (*Map, error) {
	if err != nil {
		return nil, err
	}
	return &Map{Grid: grid}, nil
}

func cleanText(data []byte) ([]byte, error) {
	if len(data) > tiled.MaxBytes {
		return nil, errTooLarge(tiled.MaxBytes)
	}
	return textfile.Clean(data)
}

// firstByte returns the first byte that is not white space, or zero.
func firstByte(text []byte) byte {
	text = bytes.TrimSpace(text)
	if len(text) > 0 {
		return text[0]
	}
	return 0
}
