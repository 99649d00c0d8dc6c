package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"
)

// A block is a rectangle of tiles: a whole layer, or one chunk of an infinite one.
type block struct {
	x, y, width, height   int
	owner                 string // what gives it its size
	data                  *node
	encoding, compression string
}

// A blockDecoder decodes one block at a time, in memory that it reuses.
type blockDecoder struct {
	ids    []byte // four bytes to a tile, the lowest first
	memory []byte // behind ids
	packed []byte
	gzip   gzip.Reader
	zlib   io.Reader
	zstd   *zstd.Decoder
}

// eachTile calls visit for every cell of a layer that is not empty.
func (d *blockDecoder) eachTile(l *layer, visit func(x, y int, id uint32) error) error {
	for _, b := range l.blocks {
		if line, err := d.decode(b); err != nil {
			return atLine(b.data.line+line, fmt.Errorf("layer %.80q: %w", l.name, err))
		}
		for y := range b.height {
			row := d.ids[4*y*b.width:]
			for x := range b.width {
				id := binary.LittleEndian.Uint32(row[4*x:])
				if id&tileIDMask == 0 {
					continue
				}
				if err := visit(b.x+x, b.y+y, id); err != nil {
					return fmt.Errorf("layer %.80q: cell %d,%d: %w", l.name, b.x+x, b.y+y, err)
				}
			}
		}
	}
	return nil
}

// decode fills ids. If it fails, line counts from the start of the data to the fault.
func (d *blockDecoder) decode(b block) (line int, err error) {
	// Room for one tile too many shows that there are too many.
	size := 4 * b.width * b.height
	d.memory = slices.Grow(d.memory, size+4)
	d.ids = d.memory[: 0 : size+4]
	switch strings.ToLower(b.encoding) {
	case "", "csv":
		line, err = d.readCSV(b.data.text, b.width)
	case "base64":
		err = d.readBase64(b.data.text, strings.ToLower(b.compression))
	default:
		err = fmt.Errorf("the encoding %.40q is not supported, only csv and base64", b.encoding)
	}
	switch {
	case err != nil:
	case len(d.ids) > size:
		err = fmt.Errorf("it has more tiles than the %s's %d × %d", b.owner, b.width, b.height)
	case len(d.ids)%4 != 0:
		err = fmt.Errorf("its %d bytes of data end in the middle of a tile", len(d.ids))
	case len(d.ids) < size:
		err = fmt.Errorf("it has %d tiles, but the %s's %d × %d needs %d", len(d.ids)/4, b.owner, b.width, b.height, size/4)
	}
	return line, err
}

func (d *blockDecoder) readCSV(text []byte, width int) (firstRagged int, err error) {
	firstRagged = -1
	line := -1
	for row := range bytes.Lines(text) {
		line++
		row = bytes.Trim(row, ", \t\n")
		if len(row) == 0 {
			continue
		}
		for field := range bytes.SplitSeq(row, []byte(",")) {
			field = bytes.TrimSpace(field)
			id, err := strconv.ParseUint(string(field), 10, 32)
			if err != nil {
				return line, fmt.Errorf("%.40q is not a tile id", field)
			}
			d.ids = binary.LittleEndian.AppendUint32(d.ids, uint32(id))
			if len(d.ids) == cap(d.ids) {
				break
			}
		}
		full := len(d.ids) == cap(d.ids)
		if firstRagged < 0 && (len(d.ids)/4%width != 0 || full) {
			firstRagged = line
		}
		if full {
			break
		}
	}
	return max(firstRagged, 0), nil
}

func (d *blockDecoder) readBase64(text []byte, compression string) (err error) {
	text = bytes.TrimSpace(text)
	if bytes.ContainsAny(text, " \t") {
		text = slices.DeleteFunc(slices.Clone(text), func(char byte) bool { return unicode.IsSpace(rune(char)) })
	}
	d.packed, err = base64.StdEncoding.AppendDecode(d.packed[:0], text)
	if err != nil {
		return fmt.Errorf("its base64 is damaged: %w", err)
	}
	if err := d.decompress(compression); err != nil {
		return fmt.Errorf("cannot read its %.40q compression: %w", compression, err)
	}
	return nil
}

// decompress stops when ids is full.
func (d *blockDecoder) decompress(compression string) (err error) {
	var reader io.Reader = bytes.NewReader(d.packed)
	switch compression {
	case "":
	case "gzip":
		reader, err = &d.gzip, d.gzip.Reset(reader)
	case "zlib":
		if used, ok := d.zlib.(zlib.Resetter); ok {
			err = used.Reset(reader, nil)
		} else {
			d.zlib, err = zlib.NewReader(reader)
		}
		reader = d.zlib
	case "zstd":
		return d.decompressZstd()
	default:
		err = errors.New("only gzip, zlib and zstd are supported")
	}
	for err == nil && len(d.ids) < cap(d.ids) {
		var count int
		count, err = reader.Read(d.ids[len(d.ids):cap(d.ids)])
		d.ids = d.ids[:len(d.ids)+count]
		if errors.Is(err, io.EOF) {
			return nil
		}
	}
	return err
}

// decompressZstd decodes straight into ids, so a frame's window costs no memory.
//
//lockstep:allow decompressing gives the same bytes however the library goes about it
func (d *blockDecoder) decompressZstd() (err error) {
	if d.zstd == nil {
		d.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return err
		}
	}
	ids, err := d.zstd.DecodeAll(d.packed, d.ids)
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		ids, err = d.ids[:cap(d.ids)], nil
	}
	d.ids = ids
	return err
}
