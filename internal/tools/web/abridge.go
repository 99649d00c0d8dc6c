//go:build !js

package web

// Go's wasm code repeats a few instruction sequences at every call and every use of the stack.
// With one byte for each, gzip's window of 32 KB sees further, which takes a twentieth off a
// game's download. worker.js writes them out again. An abridged module is
//
//	size     4 bytes, little-endian, of the module
//	escape   1 byte
//	count    1 byte, and for each phrase its code, its length and its bytes
//	body     a code stands for its phrase, and the byte after an escape for itself

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// phrases are tried in this order.
var phrases = []string{
	"\x20\x01\x41\x08\x6b\x22\x01\x24\x00\x20\x01\x42", // make room for a return address
	"\x37\x03\x00\x41\x00\x10",                         // store it and call
	"\x23\x00\x21\x01\x0d",                             // come back from a call
	"\x20\x01\x23\x02\xa7\x28\x02\x10\x4d\x04\x40",     // check the stack's limit
	"\x6a\x22\x01\x24\x00\x41\x00\x0f\x0b",             // return
	"\x02\x40\x02\x40\x02\x40\x02\x40",                 // open blocks
	"\x20\x01\xad\x42",                                 // begin an address on the stack
	"\x7c\xa7",                                         // finish an address
	"\xa7\x29\x03",                                     // load through a pointer
	"\x20\x01\x29\x03",                                 // load from the stack
	"\x37\x03\x00",                                     // store
}

func abridge(module []byte) []byte {
	var counts [256]int
	var rarest [256]byte
	for _, b := range module {
		counts[b]++
	}
	for i := range rarest {
		rarest[i] = byte(i)
	}
	slices.SortStableFunc(rarest[:], func(a, b byte) int { return cmp.Compare(counts[a], counts[b]) })
	escape, codes := rarest[0], rarest[1:]

	head := append(binary.LittleEndian.AppendUint32(nil, uint32(len(module))), escape, byte(len(phrases)))
	var pairs []string
	for i, phrase := range phrases {
		head = append(append(head, codes[i], byte(len(phrase))), phrase...)
		pairs = append(pairs, phrase, string(codes[i:i+1]))
	}
	for _, b := range rarest[:1+len(phrases)] {
		pairs = append(pairs, string([]byte{b}), string([]byte{escape, b}))
	}
	return append(head, strings.NewReplacer(pairs...).Replace(string(module))...)
}
