package level

// The result of Pack is packMagic and then four lists, each led by its length.
// Every number is a signed varint, and a name is its length and its bytes.
//
//	names      name
//	vertices   x y z
//	parts      object group material (indices of names), count, count × (a b c)
//	markers    index of a name, position, forward, up

import (
	"encoding/binary"
	"errors"

	"github.com/lockstep/lockstep/kit/fixed"
)

const packMagic = "\x89lockstep level 1\n"

func (l *Level) pack() []byte {
	var names, body []byte
	known := map[string]int{}
	number := func(n int) { body = binary.AppendVarint(body, int64(n)) }
	vector := func(v fixed.Vec3) {
		for _, n := range [3]fixed.Num{v.X, v.Y, v.Z} {
			body = binary.AppendVarint(body, int64(n))
		}
	}
	name := func(text string) {
		if _, found := known[text]; !found {
			count := len(known)
			known[text] = count
			names = append(binary.AppendVarint(names, int64(len(text))), text...)
		}
		number(known[text])
	}
	number(len(l.Vertices))
	for _, v := range l.Vertices {
		vector(v)
	}
	number(len(l.Parts))
	for _, part := range l.Parts {
		name(part.Object)
		name(part.Group)
		name(part.Material)
		number(int(part.Count))
		for _, t := range l.Triangles[part.First : part.First+part.Count] {
			for _, index := range t {
				number(int(index))
			}
		}
	}
	number(len(l.Markers))
	for _, m := range l.Markers {
		name(m.Name)
		vector(m.Position)
		vector(m.Forward)
		vector(m.Up)
	}
	head := binary.AppendVarint([]byte(packMagic), int64(len(known)))
	return append(append(head, names...), body...)
}

// An unpacker gives zeros once it has met damage.
type unpacker struct {
	rest    []byte
	damaged bool
}

func (u *unpacker) number() int64 {
	n, size := binary.Varint(u.rest)
	if size <= 0 || u.damaged {
		u.damaged = true
		return 0
	}
	u.rest = u.rest[size:]
	return n
}

// length reads a count of things that each take a byte or more.
func (u *unpacker) length(limit int) int {
	n := u.number()
	if n < 0 || n > int64(min(limit, len(u.rest))) {
		u.damaged = true
		return 0
	}
	return int(n)
}

func (u *unpacker) vector() fixed.Vec3 {
	return fixed.Vec3{X: fixed.Num(u.number()), Y: fixed.Num(u.number()), Z: fixed.Num(u.number())}
}

func unpackOneOf[T any](u *unpacker, list []T) (item T) {
	index := u.number()
	if index < 0 || index >= int64(len(list)) {
		u.damaged = true
		return item
	}
	return list[index]
}

func readPacked(b *builder, data []byte) error {
	u := &unpacker{rest: data[len(packMagic):]}
	names := make([]string, u.length(3*MaxTriangles+MaxNodes))
	for i := range names {
		size := u.length(MaxFileBytes)
		names[i], u.rest = string(u.rest[:size]), u.rest[size:]
	}
	vertices := make([]fixed.Vec3, u.length(MaxVertices))
	for i := range vertices {
		vertices[i] = u.vector()
	}
	for range u.length(MaxTriangles) {
		b.begin(Part{Object: unpackOneOf(u, names), Group: unpackOneOf(u, names), Material: unpackOneOf(u, names)})
		for range u.length(MaxTriangles) {
			if err := b.triangle([3]fixed.Vec3{unpackOneOf(u, vertices), unpackOneOf(u, vertices), unpackOneOf(u, vertices)}); err != nil {
				return err
			}
		}
	}
	for range u.length(MaxNodes) {
		if err := b.marker(Marker{Name: unpackOneOf(u, names), Position: u.vector(), Forward: u.vector(), Up: u.vector()}); err != nil {
			return err
		}
	}
	if u.damaged || len(u.rest) > 0 {
		return errors.New("the packed level is damaged or cut short")
	}
	return nil
}
