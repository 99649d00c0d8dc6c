package level

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/lockstep/lockstep/internal/textfile"
	"github.com/lockstep/lockstep/kit/nav"
)

// MaxFileBytes is the size of the largest map, tileset or scenario file.
const MaxFileBytes = 256 << 20

var errFileTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", MaxFileBytes>>20)

// Options say how the tiles of a Tiled map become cells. Other formats ignore
// them. Names match in any letter case.
type Options struct {
	// WallLayers names tile layers, or groups of them, on which every tile is a wall.
	WallLayers []string
	// WallProperty names the boolean property that marks a tile, or a whole
	// layer, as wall. If it and WallLayers are both empty, it is "collides".
	WallProperty string
	// CostProperty, if set, names a tile property that holds a cost from 1 to
	// 255. A cell takes the highest cost among its tiles.
	CostProperty string
	// ReadTileset returns the external tileset that a map refers to as source.
	// It is called only if tile properties are needed. If it is nil, Load looks
	// relative to the map's folder, and Parse refuses external tilesets.
	ReadTileset func(source string) ([]byte, error)
}

// Load reads the level in a file, as [Parse] does. Errors start with the path.
func Load(path string, options Options) (nav.Grid, error) {
	if options.ReadTileset == nil {
		options.ReadTileset = func(source string) ([]byte, error) {
			source = filepath.FromSlash(strings.ReplaceAll(source, `\`, "/"))
			if !filepath.IsAbs(source) {
				source = filepath.Join(filepath.Dir(path), source)
			}
			return readFile(source)
		}
	}
	data, err := readFile(path)
	if err != nil {
		return nav.Grid{}, err
	}
	grid, err := Parse(data, options)
	if err != nil {
		return nav.Grid{}, fmt.Errorf("%s: %w", path, err)
	}
	return grid, nil
}

// Parse reads a level, and tells its format from its contents:
//
//   - a Moving AI map, as in [nav.ParseMovingAI];
//   - a PNG mask, with one pixel for each cell: a pixel that is darker than
//     mid-grey when drawn over white is a wall;
//   - a Tiled map in XML or JSON, orthogonal or isometric, and of fixed size.
//
//lockstep:deterministic
func Parse(data []byte, options Options) (nav.Grid, error) {
	if len(data) > MaxFileBytes {
		return nav.Grid{}, errFileTooLarge
	}
	if bytes.HasPrefix(data, []byte(pngSignature)) {
		return parseMask(data)
	}
	text, err := textfile.Clean(data)
	if err != nil {
		return nav.Grid{}, err
	}
	if first := firstByte(text); first != '<' && first != '{' {
		grid, err := nav.ParseMovingAI(text)
		if err != nil && !bytes.ContainsRune([]byte("tThHwWmM"), rune(first)) { // no header starts so
			err = fmt.Errorf("%w; a level must be a Moving AI map, a PNG image or a Tiled map", err)
		}
		return grid, err
	}
	tiled, err := parseTiled(text)
	if err != nil {
		return nav.Grid{}, err
	}
	return tiled.grid(options)
}

// firstByte returns the first byte that is not white space, or zero.
func firstByte(text []byte) byte {
	if text = bytes.TrimSpace(text); len(text) > 0 {
		return text[0]
	}
	return 0
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > MaxFileBytes {
		return nil, fmt.Errorf("%s: %w", path, errFileTooLarge)
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("%s: %w", path, errFileTooLarge)
	}
	return data, err
}

// A lineError is an error at a line of a file.
type lineError struct {
	line  int
	cause error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }
func (e *lineError) Unwrap() error { return e.cause }

// atLine places an error, unless it already has a place.
func atLine(line int, err error) error {
	if _, placed := errors.AsType[*lineError](err); placed || err == nil {
		return err
	}
	return &lineError{line, err}
}

// lineOf returns the number of the line that holds text[offset].
func lineOf(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(max(offset, 0), len(text))], []byte("\n"))
}
