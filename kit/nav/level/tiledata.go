package level

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// The top four bits of a tile's id flip and rotate it.
const tileIDMask = 1<<28 - 1

// maxZstdWindow is the window of zstd's highest compression level.
const maxZstdWindow = 128 << 20

// tiles decodes a tile layer into one id for each cell, zero where it is empty.
func (m *tiledMap) tiles(l *layer) ([]uint32, error) {
	cells := m.Width * m.Height
	ids, lineInData, err := l.decode(m.Width, cells)
	switch {
	case err != nil:
	case len(ids) > cells:
		err = fmt.Errorf("it has more tiles than the map's %d × %d", m.Width, m.Height)
	case len(ids) < cells:
		err = fmt.Errorf("it has %d tiles, but the map's %d × %d needs %d", len(ids), m.Width, m.Height, cells)
	}
	if err != nil {
		line := max(l.XMLData.line, 1)
		if l.JSONData != nil {
			line = lineOf(m.text, bytes.Index(m.text, l.JSONData))
		}
		return nil, atLine(line+lineInData, fmt.Errorf("layer %.80q: %w", l.Name, err))
	}
	for i := range ids {
		ids[i] &= tileIDMask
	}
	return ids, nil
}

// decode returns the layer's ids, stopping soon after it has too many. If their
// number or spelling is wrong, line counts from the start of the data to the fault.
func (l *layer) decode(width, cells int) (ids []uint32, line int, err error) {
	encoding, compression, text := l.XMLData.Encoding, l.XMLData.Compression, l.XMLData.Text
	switch firstByte(l.JSONData) {
	case '[':
		encoding, text = "csv", l.JSONData[1:len(l.JSONData)-1]
	case '"':
		var unquoted string
		if err := json.Unmarshal(l.JSONData, &unquoted); err != nil {
			return nil, 0, err
		}
		encoding, compression, text = l.Encoding, l.Compression, []byte(unquoted)
	}
	switch strings.ToLower(encoding) {
	case "":
		for _, tile := range l.XMLData.Tiles {
			ids = append(ids, tile.ID)
		}
	case "csv":
		return decodeCSV(text, width, cells)
	case "base64":
		ids, err = decodeBase64(text, strings.ToLower(compression), cells)
	default:
		err = fmt.Errorf("the encoding %.40q is not supported, only csv and base64", encoding)
	}
	return ids, 0, err
}

func decodeCSV(text []byte, width, cells int) (ids []uint32, firstRagged int, err error) {
	firstRagged = -1
	for line, row := range bytes.Split(text, []byte("\n")) {
		if row = bytes.Trim(row, ", \t"); len(row) == 0 {
			continue
		}
		for field := range bytes.SplitSeq(row, []byte(",")) {
			field = bytes.TrimSpace(field)
			id, err := strconv.ParseUint(string(field), 10, 32)
			if err != nil {
				return nil, line, fmt.Errorf("%.40q is not a tile id", field)
			}
			if ids = append(ids, uint32(id)); len(ids) > cells {
				break
			}
		}
		if firstRagged < 0 && (len(ids)%width != 0 || len(ids) > cells) {
			firstRagged = line
		}
		if len(ids) > cells {
			break
		}
	}
	return ids, max(firstRagged, 0), nil
}

func decodeBase64(text []byte, compression string, cells int) ([]uint32, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return nil, fmt.Errorf("its base64 is damaged: %w", err)
	}
	raw, err := decompress(packed, compression, 4*(cells+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read its %.40q compression: %w", compression, err)
	}
	if len(raw)%4 != 0 {
		return nil, fmt.Errorf("its %d bytes of data end in the middle of a tile", len(raw))
	}
	ids := make([]uint32, len(raw)/4)
	for i := range ids {
		ids[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return ids, nil
}

// decompress returns at most limit bytes of compressed data.
func decompress(packed []byte, compression string, limit int) ([]byte, error) {
	var reader io.ReadCloser
	var err error
	switch source := bytes.NewReader(packed); compression {
	case "":
		return packed, nil
	case "gzip":
		reader, err = gzip.NewReader(source)
	case "zlib":
		reader, err = zlib.NewReader(source)
	case "zstd":
		reader, err = newZstdReader(source)
	default:
		err = errors.New("only gzip, zlib and zstd are supported")
	}
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(io.LimitReader(reader, int64(limit)))
}

//lockstep:allow decompressing gives the same bytes however the library goes about it
func newZstdReader(source io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}
