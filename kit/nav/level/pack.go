package level

// A pack is packSignature and then pairs of a name and a content. Each of those
// is its length in four bytes, the lowest first, and then its bytes. The map and
// the project have names that no path has. Replays store packs, so this layout stays.

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/kit/nav/level/internal/tiled"
)

const (
	packSignature = "\x89lockstep level 1\n"
	packedMap     = "\x00map"
	packedProject = "\x00project"
)

// Pack returns the level in a file together with all that [LoadMap] reads for
// it: tilesets, templates, and the project's classes. Give the result to a
// match's file setting, and every peer gets the same level from [Parse] or
// [ParseMap] with the same options, whatever lies on its own disk.
//
// A level that needs no other file is returned as it is, and one that Load
// refuses is refused here.
func Pack(path string, options Options) ([]byte, error) {
	data, err := readFile(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	p := packer{source: filesBeside(path, options)}
	if _, err := parse(data, tiled.Files{Read: p.read, Project: p.project}, options); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if p.entries == nil {
		return data, nil
	}
	return append(appendEntry([]byte(packSignature), packedMap, data), p.entries...), nil
}

// A packer keeps the files that are read through it.
type packer struct {
	source  tiled.Files
	entries []byte
}

func (p *packer) read(name string) ([]byte, error) {
	data, err := p.source.Read(name)
	if err != nil {
		return nil, err
	}
	// A map may name any file, and only Tiled's own are for the peers to see.
	if err := tiled.CheckPart(data); err != nil {
		return nil, err
	}
	p.entries = appendEntry(p.entries, name, data)
	return data, nil
}

// project keeps only the classes. The rest holds the author's folders and commands.
func (p *packer) project() ([]byte, error) {
	data, err := p.source.Project()
	if data == nil {
		return nil, err
	}
	var classes struct {
		Types json.RawMessage `json:"propertyTypes,omitempty"`
	}
	if err := decodeProject(data, &classes); err != nil {
		return nil, err
	}
	data, err = json.Marshal(classes)
	if err == nil {
		p.entries = appendEntry(p.entries, packedProject, data)
	}
	return data, err
}

func appendEntry(pack []byte, name string, content []byte) []byte {
	pack = append(binary.LittleEndian.AppendUint32(pack, uint32(len(name))), name...)
	return append(binary.LittleEndian.AppendUint32(pack, uint32(len(content))), content...)
}

func unpack(pack []byte) (mapFile []byte, files tiled.Files, err error) {
	const mostEntries = 8192
	entries := map[string][]byte{}
	for rest := pack[len(packSignature):]; len(rest) > 0; {
		var pair [2][]byte
		for i := range pair {
			if len(rest) < 4 || uint64(binary.LittleEndian.Uint32(rest)) > uint64(len(rest)-4) || len(entries) == mostEntries {
				return nil, files, errors.New("the packed level is damaged")
			}
			end := 4 + int(binary.LittleEndian.Uint32(rest))
			pair[i], rest = rest[4:end], rest[end:]
		}
		entries[string(pair[0])] = pair[1]
	}
	files.Project = func() ([]byte, error) { return entries[packedProject], nil }
	files.Read = func(name string) ([]byte, error) {
		if content, ok := entries[name]; ok {
			return content, nil
		}
		return nil, errors.New("it was not packed with the map; give Pack the same options as Parse")
	}
	return entries[packedMap], files, nil
}
