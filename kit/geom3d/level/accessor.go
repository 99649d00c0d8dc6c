package level

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"

	"github.com/lockstep/lockstep/kit/fixed"
)

// A componentType is glTF's code for a kind of number.
type componentType int32

const (
	typeInt8    componentType = 5120
	typeUint8   componentType = 5121
	typeInt16   componentType = 5122
	typeUint16  componentType = 5123
	typeUint32  componentType = 5125
	typeFloat32 componentType = 5126
)

// maxValues bounds the numbers that a scene reads, with every instance and
// morph target counted, since a small file can refer to one accessor many times.
const maxValues = 3 * (MaxVertices + MaxTriangles)

// A location says where an accessor's numbers start, and of what kind they are.
type location struct {
	BufferView    *int32
	ByteOffset    uint32
	ComponentType componentType
}

type accessor struct {
	location
	Count      uint32
	Type       string
	Normalized bool
	Sparse     *struct {
		Count           uint32
		Indices, Values location
	}
}

type bufferView struct {
	Buffer                             int32
	ByteOffset, ByteLength, ByteStride uint32
}

// buffers reads accessors. It fetches a buffer when it is first needed, so one
// that holds only images or animations may be absent.
type buffers struct {
	doc    *document
	bin    []byte
	open   opener
	loaded [][]byte
	values int64
}

func newBuffers(doc *document, bin []byte, open opener) *buffers {
	return &buffers{doc: doc, bin: bin, open: open, loaded: make([][]byte, len(doc.Buffers))}
}

func (b *buffers) buffer(index int32) ([]byte, error) {
	buffer, err := element(b.doc.Buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	if b.loaded[index] == nil {
		b.loaded[index], err = b.fetch(buffer.URI, index)
	}
	if err != nil {
		return nil, fmt.Errorf("buffer %d: %w", index, err)
	}
	return b.loaded[index], nil
}

func (b *buffers) fetch(uri string, index int32) ([]byte, error) {
	switch {
	case uri == "" && index == 0 && b.bin != nil:
		return b.bin, nil
	case uri == "":
		return nil, errors.New("it has no data")
	case strings.HasPrefix(uri, "data:"):
		_, encoded, found := strings.Cut(uri, ";base64,")
		if !found {
			return nil, errors.New("its data is not base64")
		}
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	case strings.Contains(uri, "://"):
		return nil, fmt.Errorf("%.80q is an address, and a level is read only from files", uri)
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // some exporters don't escape a percent sign
	}
	return b.open(name)
}

// numbers returns an accessor's elements, each of width numbers. Integers that
// are not normalized come back as whole numbers.
func (b *buffers) numbers(index int32, width int) ([]fixed.Num, error) {
	a, err := element(b.doc.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	numbers, err := b.read(a, width)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return numbers, nil
}

func (b *buffers) read(a *accessor, width int) ([]fixed.Num, error) {
	if want := [...]string{1: "SCALAR", 3: "VEC3", 4: "VEC4"}[width]; a.Type != want {
		return nil, fmt.Errorf("its type is %.20q, where %s is needed", a.Type, want)
	}
	if width == 1 && (a.ComponentType == typeFloat32 || a.Normalized) {
		return nil, errors.New("indices must be whole numbers")
	}
	numbers, err := b.decode(a.location, a.Count, width, a.Normalized)
	if err != nil || a.Sparse == nil {
		return numbers, err
	}
	places, err := b.decode(a.Sparse.Indices, a.Sparse.Count, 1, false)
	if err != nil {
		return nil, err
	}
	a.Sparse.Values.ComponentType = a.ComponentType
	values, err := b.decode(a.Sparse.Values, a.Sparse.Count, width, a.Normalized)
	if err != nil {
		return nil, err
	}
	for i, place := range places {
		if place < 0 || place.Int() >= int(a.Count) {
			return nil, fmt.Errorf("a sparse value replaces element %v of %d", place, a.Count)
		}
		copy(numbers[place.Int()*width:], values[i*width:][:width])
	}
	return numbers, nil
}

// decode gives zeros for a location with no buffer view, as glTF says.
func (b *buffers) decode(at location, count uint32, width int, normalized bool) ([]fixed.Num, error) {
	b.values += int64(count)*int64(width) + 1
	if b.values > maxValues {
		return nil, fmt.Errorf("the level has more than %d vertices or %d triangles", MaxVertices, MaxTriangles)
	}
	if at.BufferView == nil || count == 0 {
		return make([]fixed.Num, int(count)*width), nil
	}
	size := at.ComponentType.bytes()
	if size == 0 {
		return nil, fmt.Errorf("%d is not a component type", at.ComponentType)
	}
	data, stride, err := b.view(*at.BufferView)
	if err != nil {
		return nil, err
	}
	if stride == 0 {
		stride = int64(size * width)
	}
	if end := int64(at.ByteOffset) + int64(count-1)*stride + int64(size*width); end > int64(len(data)) {
		return nil, fmt.Errorf("it needs %d bytes of buffer view %d, which has %d", end, *at.BufferView, len(data))
	}
	numbers := make([]fixed.Num, int(count)*width)
	for i := range numbers {
		offset := int64(at.ByteOffset) + int64(i/width)*stride + int64(i%width*size)
		numbers[i] = at.ComponentType.number(data[offset:], normalized)
		if numbers[i].Abs() == fixed.Max {
			return nil, fmt.Errorf("element %d is too large, or is not a number", i/width)
		}
	}
	return numbers, nil
}

func (b *buffers) view(index int32) (data []byte, stride int64, err error) {
	view, err := element(b.doc.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	data, err = b.buffer(view.Buffer)
	if err != nil {
		return nil, 0, err
	}
	end := int64(view.ByteOffset) + int64(view.ByteLength)
	if end > int64(len(data)) {
		return nil, 0, fmt.Errorf("buffer %d is cut short: it has %d bytes, and buffer view %d needs %d", view.Buffer, len(data), index, end)
	}
	return data[view.ByteOffset:end], int64(view.ByteStride), nil
}

func (t componentType) bytes() int {
	switch t {
	case typeInt8, typeUint8:
		return 1
	case typeInt16, typeUint16:
		return 2
	case typeUint32, typeFloat32:
		return 4
	}
	return 0
}

// number saturates for a value that doesn't fit, and for NaN.
func (t componentType) number(data []byte, normalized bool) fixed.Num {
	var value, full int
	switch t {
	case typeInt8:
		value, full = int(int8(data[0])), math.MaxInt8
	case typeUint8:
		value, full = int(data[0]), math.MaxUint8
	case typeInt16:
		value, full = int(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case typeUint16:
		value, full = int(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case typeUint32:
		whole := binary.LittleEndian.Uint32(data)
		if whole > math.MaxInt32 {
			return fixed.Max
		}
		return fixed.FromInt(int(whole))
	default:
		f := float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
		if math.IsNaN(f) {
			return fixed.Max
		}
		return fixed.FromFloat(f)
	}
	if normalized {
		return max(fixed.Ratio(value, full), -fixed.One)
	}
	return fixed.FromInt(value)
}
