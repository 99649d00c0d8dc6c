//go:build !js

package web

// Go's wasm code repeats a few instruction sequences at every call and every use of the stack,
// each time with another number after it. Abridging writes one byte for such a phrase, and moves
// its number to a list of that phrase's own. What is left repeats far more often within gzip's
// window, which takes a fifth off a game's download. unabridge.js reverses it. The result is
//
//	size     4 bytes, little-endian, of the module
//	escape   1 byte
//	count    1 byte, and then for each phrase:
//	  code, operand, length  1 byte each
//	  the phrase's bytes
//	  size   4 bytes, and then its list of numbers
//	body     a code stands for its phrase and number, and the byte after an escape for itself

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
)

// An operand says what becomes of the LEB128 number after a phrase.
type operand byte

const (
	staysInBody operand = iota
	listedAsItIs

	// The list has signed varints, each the step from the number before. A number counts
	// as its 7-bit digits with a 1 above them, which keeps its length.
	listedAsStep
)

// maxNumberBytes is enough for a return address, and keeps a step exact in JavaScript.
const maxNumberBytes = 5

type phrase struct {
	text string
	operand
}

// phrases are tried in this order.
var phrases = []phrase{
	{"\x20\x01\x41\x08\x6b\x22\x01\x24\x00\x20\x01\x42", listedAsStep}, // push a return address
	{"\x37\x03\x00\x41\x00\x10", staysInBody},                          // store it and call
	{"\x23\x00\x21\x01\x0d", listedAsItIs},                             // come back from a call
	{"\x21\x00\x0c", listedAsItIs},                                     // jump
	{"\x20\x01\x23\x02\xa7\x28\x02\x10\x4d\x04\x40", staysInBody},      // check the stack's limit
	{"\x6a\x22\x01\x24\x00\x41\x00\x0f\x0b", staysInBody},              // return
	{"\x02\x40\x02\x40\x02\x40\x02\x40", staysInBody},                  // open blocks
	{"\x20\x01\xad\x42", listedAsItIs},                                 // begin an address on the stack
	{"\x7c\xa7", staysInBody},                                          // finish an address
	{"\xa7\x29\x03", listedAsItIs},                                     // load through a pointer
	{"\x20\x01\x29\x03", listedAsItIs},                                 // load from the stack
	{"\x37\x03\x00", staysInBody},                                      // store
}

// A numberList gathers the numbers of one phrase.
type numberList struct {
	data []byte
	last int64
}

// take moves the phrase, and its number if that is listed, off the front of rest.
func (p phrase) take(rest []byte, list *numberList) (after []byte, ok bool) {
	if rest[0] != p.text[0] {
		return nil, false
	}
	after, ok = bytes.CutPrefix(rest, []byte(p.text))
	if !ok || p.operand == staysInBody {
		return after, ok
	}
	digits, width := binary.Uvarint(after[:min(len(after), maxNumberBytes)])
	switch {
	case width <= 0:
		return nil, false
	case p.operand == listedAsItIs:
		list.data = append(list.data, after[:width]...)
	default:
		number := int64(digits) | 1<<(7*width)
		list.data, list.last = binary.AppendVarint(list.data, number-list.last), number
	}
	return after[width:], true
}

func abridge(module []byte) []byte {
	reserved := rarestBytes(module)[:1+len(phrases)]
	escape, codes := reserved[0], reserved[1:]
	lists := make([]numberList, len(phrases))
	var body []byte
scan:
	for rest := module; len(rest) > 0; {
		for i, p := range phrases {
			if after, ok := p.take(rest, &lists[i]); ok {
				body, rest = append(body, codes[i]), after
				continue scan
			}
		}
		if bytes.IndexByte(reserved, rest[0]) >= 0 {
			body = append(body, escape)
		}
		body, rest = append(body, rest[0]), rest[1:]
	}

	head := append(binary.LittleEndian.AppendUint32(nil, uint32(len(module))), escape, byte(len(phrases)))
	for i, p := range phrases {
		head = append(append(head, codes[i], byte(p.operand), byte(len(p.text))), p.text...)
		head = append(binary.LittleEndian.AppendUint32(head, uint32(len(lists[i].data))), lists[i].data...)
	}
	return append(head, body...)
}

// rarestBytes returns every value of a byte, the least used first.
func rarestBytes(data []byte) []byte {
	var counts [256]int
	for _, b := range data {
		counts[b]++
	}
	rarest := make([]byte, len(counts))
	for i := range rarest {
		rarest[i] = byte(i)
	}
	slices.SortStableFunc(rarest, func(a, b byte) int { return cmp.Compare(counts[a], counts[b]) })
	return rarest
}
