package level

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/internal/textfile"
	"github.com/lockstep/lockstep/kit/nav"
)

const (
	// A few compressed bytes can stand for a whole layer, so the file's size
	// alone does not bound the work.
	maxTiles    = 16 * nav.MaxSide * nav.MaxSide
	maxTilesets = 1024
)

// A tileLayer is a layer of tiles, with what it inherits from its groups.
type tileLayer struct {
	*layer
	names []string // of its groups and itself
	solid bool     // every tile on it is a wall
}

func (m *tiledMap) grid(options Options) (nav.Grid, error) {
	if options.WallProperty == "" && len(options.WallLayers) == 0 {
		options.WallProperty = "collides"
	}
	grid, err := nav.NewGrid(m.Width, m.Height)
	if err != nil {
		return nav.Grid{}, atLine(m.lineOfSize(), err)
	}
	layers, err := flatten(m.Layers, tileLayer{}, options.WallProperty)
	if err != nil {
		return nav.Grid{}, err
	}
	if len(layers) > maxTiles/len(grid.Costs()) {
		return nav.Grid{}, fmt.Errorf("the map's %d layers hold more than the limit of %d tiles", len(layers), maxTiles)
	}
	if err := markWallLayers(layers, options.WallLayers); err != nil {
		return nav.Grid{}, err
	}
	costs, err := m.tileCosts(options)
	if err != nil {
		return nav.Grid{}, err
	}
	for _, l := range layers {
		ids, err := m.tiles(l.layer)
		if err != nil {
			return nav.Grid{}, err
		}
		for index, id := range ids {
			cost, special := costs[id]
			if l.solid {
				cost, special = nav.Wall, true
			}
			if old := grid.Costs()[index]; id != 0 && special && old != nav.Wall && (cost == nav.Wall || cost > old) {
				grid.Set(nav.Cell{X: index % m.Width, Y: index / m.Width}, cost)
			}
		}
	}
	return grid, nil
}

func (m *tiledMap) lineOfSize() int {
	if m.Width < 1 || m.Width > nav.MaxSide {
		return m.lineOfField("width", strconv.Itoa(m.Width))
	}
	return m.lineOfField("height", strconv.Itoa(m.Height))
}

// flatten lists the tile layers in a group, at any depth.
func flatten(layers []layer, group tileLayer, wallProperty string) ([]tileLayer, error) {
	const deepestGroup = 100
	if len(group.names) > deepestGroup {
		return nil, fmt.Errorf("groups are nested beyond the limit of %d", deepestGroup)
	}
	var flat []tileLayer
	for i := range layers {
		l := &layers[i]
		if !l.holdsTiles() && !l.isGroup() {
			continue
		}
		solid, err := isSet(l.Properties, wallProperty)
		if err != nil {
			return nil, fmt.Errorf("layer %.80q: %w", l.Name, err)
		}
		entry := tileLayer{l, append(slices.Clip(group.names), l.Name), solid || group.solid}
		if l.holdsTiles() {
			flat = append(flat, entry)
			continue
		}
		members, err := flatten(l.Layers, entry, wallProperty)
		if err != nil {
			return nil, err
		}
		flat = append(flat, members...)
	}
	return flat, nil
}

func markWallLayers(layers []tileLayer, names []string) error {
	for _, wanted := range names {
		found := false
		var known []string
		for i, l := range layers {
			known = append(known, l.Name)
			if slices.ContainsFunc(l.names, func(name string) bool { return strings.EqualFold(name, wanted) }) {
				layers[i].solid, found = true, true
			}
		}
		if !found {
			return fmt.Errorf("no tile layer is named %q (object layers are not supported); the map has %.80q", wanted, known)
		}
	}
	return nil
}

// tileCosts returns the cost of each tile whose properties give it one.
func (m *tiledMap) tileCosts(options Options) (map[uint32]uint8, error) {
	if options.WallProperty == "" && options.CostProperty == "" {
		return nil, nil
	}
	if len(m.Tilesets) > maxTilesets {
		return nil, fmt.Errorf("the map has %d tilesets, but the limit is %d", len(m.Tilesets), maxTilesets)
	}
	costs := make(map[uint32]uint8)
	for i, set := range m.Tilesets {
		err := set.addCosts(costs, options)
		if err != nil && set.Source != "" {
			return nil, fmt.Errorf("tileset %.200q: %w", set.Source, err)
		}
		if err != nil {
			return nil, fmt.Errorf("tileset %d: %w", i+1, err)
		}
	}
	return costs, nil
}

func (set tileset) addCosts(costs map[uint32]uint8, options Options) error {
	firstID := set.FirstID
	if set.Source != "" {
		var err error
		if set, err = readTileset(set.Source, options); err != nil {
			return err
		}
	}
	if set.OldProperties != nil {
		return errors.New("its properties are in an old form; save it with Tiled 1.2 or later")
	}
	for _, tile := range set.Tiles {
		wall, err := isSet(tile.Properties, options.WallProperty)
		if err != nil {
			return fmt.Errorf("tile %d: %w", tile.ID, err)
		}
		if wall {
			costs[firstID+tile.ID] = nav.Wall
		} else if value, ok := lookUp(tile.Properties, options.CostProperty); ok {
			cost, err := strconv.ParseUint(value, 10, 8)
			if err != nil || cost == 0 {
				return fmt.Errorf("tile %d: %q is %.40q, but must be a whole number from 1 to 255", tile.ID, options.CostProperty, value)
			}
			costs[firstID+tile.ID] = uint8(cost)
		}
	}
	return nil
}

func readTileset(source string, options Options) (set tileset, err error) {
	if options.ReadTileset == nil {
		return set, errors.New("it is a separate file, which cannot be opened here; embed it in the map")
	}
	data, err := options.ReadTileset(source)
	if err != nil {
		return set, err
	}
	text, err := textfile.Clean(data)
	if err != nil {
		return set, err
	}
	if err := unmarshal(text, &set); err != nil {
		return set, err
	}
	if kind := set.XMLName.Local + set.Type; kind != "tileset" && kind != "" {
		return set, fmt.Errorf("the file holds a %.40q, not a tileset", kind)
	}
	return set, nil
}

func lookUp(properties []property, name string) (value string, ok bool) {
	for _, p := range properties {
		if name != "" && strings.EqualFold(p.Name, name) {
			return strings.TrimSpace(string(p.Value)), true
		}
	}
	return "", false
}

// isSet reads a boolean property, which is false if absent.
func isSet(properties []property, name string) (bool, error) {
	switch value, _ := lookUp(properties, name); strings.ToLower(value) {
	case "true", "yes", "1":
		return true, nil
	case "false", "no", "0", "":
		return false, nil
	default:
		return false, fmt.Errorf("%q is %.40q, but must be true or false", name, value)
	}
}
