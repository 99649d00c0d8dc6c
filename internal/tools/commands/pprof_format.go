//go:build !js

package commands

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// A profile is a protocol buffer in gzip. Each of its fields starts with a varint, number<<3 | wire type.
// A second varint follows, which is the field's value or the length of its bytes.
const (
	wireVarint, wireBytes = 0, 2

	fieldSampleType, fieldString, fieldComment = 1, 6, 13
)

// profileWireTypes are those of the fields of pprof's message Profile, by number.
var profileWireTypes = map[uint64]uint64{
	1: wireBytes, 2: wireBytes, 3: wireBytes, 4: wireBytes, 5: wireBytes, 6: wireBytes, 7: wireVarint, 8: wireVarint,
	9: wireVarint, 10: wireVarint, 11: wireBytes, 12: wireVarint, 13: wireVarint, 14: wireVarint, 15: wireVarint,
}

// isProfile reports whether r holds a whole profile: only a profile's fields, among them a sample type
// and a table of strings that starts with the empty one.
func isProfile(r io.Reader) bool {
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return false
	}
	fields, seen := bufio.NewReader(unzipped), map[uint64]bool{}
	for {
		key, err := binary.ReadUvarint(fields)
		if err != nil {
			return errors.Is(err, io.EOF) && seen[fieldSampleType] && seen[fieldString]
		}
		number, wire := key>>3, key&7
		want, known := profileWireTypes[number]
		packed := number == fieldComment && wire == wireBytes
		value, err := binary.ReadUvarint(fields)
		if err != nil || !known || wire != want && !packed {
			return false
		}
		if number == fieldString && !seen[fieldString] && value != 0 {
			return false
		}
		seen[number] = true
		if wire == wireBytes {
			skipped, _ := fields.Discard(int(min(value, math.MaxInt32))) // the count shows a failure
			if uint64(skipped) != value {
				return false
			}
		}
	}
}
