package navmesh

// A file is the magic line and then a zlib stream of little-endian fields:
//
//	header     settings, origin, size, the last id, the numbers of obstacles and links
//	tiles      for each: the number of sheets, and for each sheet its rectangle, its
//	           numbers of heights and gates, its cells, each height less the one before, its gates
//	obstacles  id and volume
//	links      id and link
//
// Polygons are not stored. Loading makes them again, so they cannot be malformed.

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
)

const (
	fileKind    = "lockstep navmesh "
	fileMagic   = fileKind + "1\n"
	maxUnpacked = 1 << 30
)

type fileHeader struct {
	Settings                 settings
	Origin, Size             fixed.Vec3
	LastID, Obstacles, Links uint32
}

type sheetHeader struct {
	X, Z           int32
	Width, Depth   uint8
	Heights, Gates uint16
}

// Save returns the mesh as a file for [Load], with its obstacles and links.
func (m *Mesh) Save() ([]byte, error) {
	l, e := m.form.Level.Get(), m.form.Edits.Read()
	if l == nil {
		return nil, errEmpty
	}
	file := bytes.NewBufferString(fileMagic)
	packer := zlib.NewWriter(file)
	var err error
	write := func(fields ...any) {
		for _, field := range fields {
			err = errors.Join(err, binary.Write(packer, binary.LittleEndian, field))
		}
	}
	write(fileHeader{l.Settings, l.Origin, l.Size, e.LastID, uint32(len(e.Obstacles)), uint32(len(e.Links))})
	var rises []int32
	for _, sheets := range l.Sheets {
		write(uint32(len(sheets)))
		for _, s := range sheets {
			rises = append(rises[:0], s.Heights[0])
			for i := 1; i < len(s.Heights); i++ {
				rises = append(rises, s.Heights[i]-s.Heights[i-1])
			}
			write(sheetHeader{s.X, s.Z, uint8(s.Width), uint8(s.Depth), uint16(len(s.Heights)), uint16(len(s.Gates))}, s.Cells, rises, s.Gates)
		}
	}
	for i := range e.Obstacles {
		write(e.Obstacles[i].ID, e.Obstacles[i].Volume)
	}
	for i := range e.Links {
		write(e.Links[i].ID, e.Links[i].Link)
	}
	err = errors.Join(err, packer.Close())
	return file.Bytes(), err
}

// Load returns the mesh that [Mesh.Save] wrote, bit for bit. It opens no file, so a simulation may call it.
func Load(file []byte) (Mesh, error) {
	packed, known := bytes.CutPrefix(file, []byte(fileMagic))
	if !known && bytes.HasPrefix(file, []byte(fileKind)) {
		return Mesh{}, errors.New("navmesh: the file is from a later version of lockstep, or was copied as text; bake it again")
	}
	if !known {
		return Mesh{}, errors.New("navmesh: the file is not a saved navigation mesh")
	}
	l, e, err := unpack(packed)
	if err != nil {
		return Mesh{}, fmt.Errorf("navmesh: the file is damaged or cut short: %w", err)
	}
	return newMesh(l, e)
}

func unpack(packed []byte) (*level, edits, error) {
	unpacker, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, edits{}, err
	}
	r := fileReader{source: bufio.NewReader(io.LimitReader(unpacker, maxUnpacked))}
	var header fileHeader
	r.read(&header)
	if r.err == nil {
		r.err = header.Settings.check()
	}
	if r.err != nil {
		return nil, edits{}, r.err
	}
	l, err := newLevel(header.Settings, header.Origin, header.Origin.Add(header.Size))
	if err != nil {
		return nil, edits{}, err
	}
	for tile := range l.Sheets {
		l.Sheets[tile] = r.sheets(l, int32(tile))
	}
	e := r.edits(l, &header)
	if r.err != nil {
		return nil, edits{}, r.err
	}
	// Reaching the end also tests the stream's checksum.
	if _, err := r.source.ReadByte(); !errors.Is(err, io.EOF) {
		return nil, edits{}, errors.Join(errors.New("it does not end where it should"), err)
	}
	l.Checksum = l.checksum()
	return l, e, e.check(l)
}

// A fileReader does nothing more after its first error.
type fileReader struct {
	source *bufio.Reader
	err    error
}

func (r *fileReader) read(fields ...any) {
	for _, field := range fields {
		if r.err == nil {
			r.err = binary.Read(r.source, binary.LittleEndian, field)
		}
	}
}

func (r *fileReader) sheets(l *level, tile int32) (sheets []sheet.Sheet) {
	var count uint32
	r.read(&count)
	at, side := l.place(tile), l.Settings.TileCells
	for ; count > 0 && r.err == nil; count-- {
		var h sheetHeader
		r.read(&h)
		s := sheet.Sheet{
			X: h.X, Z: h.Z, Width: int32(h.Width), Depth: int32(h.Depth),
			Cells: make([]uint8, int(h.Width)*int(h.Depth)), Heights: make([]int32, h.Heights), Gates: make([]sheet.Gate, h.Gates),
		}
		r.read(s.Cells, s.Heights, s.Gates)
		for i := 1; i < len(s.Heights); i++ {
			s.Heights[i] += s.Heights[i-1]
		}
		if r.err == nil {
			r.err = s.Check(at.X*side, at.Z*side, side)
		}
		sheets = append(sheets, s)
	}
	return sheets
}

func (r *fileReader) edits(l *level, header *fileHeader) edits {
	e := edits{LastID: header.LastID}
	for count := header.Obstacles; count > 0 && r.err == nil; count-- {
		var o obstacle
		r.read(&o.ID, &o.Volume)
		if o.Volume.Valid() {
			o.place(l, o.Volume)
		}
		e.Obstacles = append(e.Obstacles, o)
	}
	for count := header.Links; count > 0 && r.err == nil; count-- {
		var added link
		r.read(&added.ID, &added.Link)
		added.identify(added.ID)
		e.Links = append(e.Links, added)
	}
	return e
}
