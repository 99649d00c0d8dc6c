package tiled

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/lockstep/lockstep/internal/platform/textfile"
)

// MaxBytes is the most that a map and the files that it needs may hold together.
const MaxBytes = 64 << 20

const maxFiles = 4096

// Files gives a map what it refers to.
type Files struct {
	// Read returns a tileset or a template by its path from the map's folder,
	// which has forward slashes. If it is nil, the map must need none.
	Read func(name string) ([]byte, error)
	// Project returns the map's project file, or nil if it has none.
	Project func() ([]byte, error)
}

// documents reads each of a map's files once, within limits that they share.
type documents struct {
	Files
	items  items
	bytes  int
	opened map[string]*node
}

func (d *documents) parse(data []byte) (*node, error) {
	d.bytes += len(data)
	if d.bytes > MaxBytes {
		return nil, fmt.Errorf("the map and its files are larger than the limit of %d MB; compress its layers", MaxBytes>>20)
	}
	text, err := textfile.Clean(data)
	if err != nil {
		return nil, err
	}
	return parse(text, &d.items)
}

// open returns a file that must hold the given kind of element.
func (d *documents) open(name, kind string) (*node, error) {
	root := d.opened[name]
	if root == nil {
		if d.Read == nil {
			return nil, errors.New("it is a separate file, which cannot be opened here; embed it in the map, or send the result of level.Pack")
		}
		if len(d.opened) == maxFiles {
			return nil, fmt.Errorf("the map needs more than the limit of %d files", maxFiles)
		}
		data, err := d.Read(name)
		if err != nil {
			return nil, err
		}
		root, err = d.parse(data)
		if err != nil {
			return nil, err
		}
		d.opened[name] = root
	}
	if root.name != kind && root.name != "" {
		return nil, fmt.Errorf("the file holds a %.40q, not a %s", root.name, kind)
	}
	return root, nil
}

// resolve returns the name of the file that the file from refers to as source.
func resolve(from, source string) string {
	source = strings.ReplaceAll(source, `\`, "/")
	if from == "" || path.IsAbs(source) || strings.Contains(source, ":/") {
		return source
	}
	return path.Join(path.Dir(from), source)
}

// CheckPart returns an error unless data is a tileset or a template.
func CheckPart(data []byte) error {
	root, err := new(documents).parse(data)
	if err != nil {
		return err
	}
	// Old tilesets in JSON do not say what they are.
	if root.name == "tileset" || root.name == "template" || root.name == "" && (root.get("tilewidth") != "" || root.child("tile") != nil) {
		return nil
	}
	return fmt.Errorf("the file holds a %.40q, not a tileset or a template", root.name)
}
