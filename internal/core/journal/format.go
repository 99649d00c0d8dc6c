package journal

// A journal has three kinds of file, each named KIND-NUMBER. All numbers in them are little-endian.
//
//	setup-N      a sealed setup; N is the log file that it was written with
//	keyframe-I   a sealed node.KeptState of frame I: four bytes for the length of its head, the head, the state
//	log-N        a sealed segmentHeader, and then one record for each frame
//
// Sealed data is the magic, eight bytes for the match's number, a body, and the XXH3 of all those.
// A record is
//
//	4  the length of the frame
//	4  its index
//	4  its tick
//	1  whether it took a tick
//	4  the last index that had been synced when the record was made
//	4  the sum of the frame
//	4  the sum of the above
//	   the frame
//
// A crash may leave anything after the last synced record. The synced index tells such a tail from
// damage to what was durable. The sums are salted, so that no player's command can pass for a record.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
)

const (
	magic       = "lockstep state 1\n"
	sealBytes   = len(magic) + 16
	headerBytes = sealBytes + 16
	recordBytes = 25

	kindSetup    = "setup"
	kindKeyframe = "keyframe"
	kindLog      = "log"
)

var (
	errDamaged = errors.New("it is damaged")
	errForeign = errors.New("it is not in the format of this release")

	le = binary.LittleEndian
)

func fileName(kind string, number uint32) string { return fmt.Sprintf("%s-%010d", kind, number) }

// numbersOf returns the numbers of the files of one kind, in order.
func numbersOf(kind string, names []string) (numbers []uint32) {
	for _, name := range names {
		number, err := strconv.ParseUint(strings.TrimPrefix(name, kind+"-"), 10, 31)
		if err == nil && name == fileName(kind, uint32(number)) {
			numbers = append(numbers, uint32(number))
		}
	}
	slices.Sort(numbers)
	return numbers
}

func seal(match uint64, body ...[]byte) []byte {
	const sumBytes = 8
	data := slices.Concat(slices.Concat([][]byte{[]byte(magic), le.AppendUint64(nil, match)}, body, [][]byte{make([]byte, sumBytes)})...)
	end := len(data) - sumBytes
	le.PutUint64(data[end:], xxh3.Hash(data[:end]))
	return data
}

func unseal(data []byte) (match uint64, body []byte, err error) {
	end := len(data) - 8
	switch {
	case len(data) < sealBytes || xxh3.Hash(data[:end]) != le.Uint64(data[end:]):
		return 0, nil, errDamaged
	case !bytes.HasPrefix(data, []byte(magic)):
		return 0, nil, errForeign
	}
	return le.Uint64(data[len(magic):]), data[len(magic)+8 : end], nil
}

// unsealOf is unseal for data that must be of one match.
func unsealOf(match uint64, data []byte) ([]byte, error) {
	of, body, err := unseal(data)
	if err == nil && of != match {
		err = errors.New("it is of another match")
	}
	return body, err
}

func decodeSetup(data []byte) (*ledger.Setup, error) {
	match, body, err := unseal(data)
	if err != nil {
		return nil, err
	}
	setup, err := ledger.DecodeSetup(body)
	if err == nil && (setup.Match != match || setup.PlayerHosted()) {
		err = errDamaged
	}
	return setup, err
}

func encodeState(match uint64, k *node.KeptState) []byte {
	head := codec.Marshal(&k.Head)
	return seal(match, le.AppendUint32(nil, uint32(len(head))), head, k.State)
}

func decodeState(match uint64, data []byte) (*node.KeptState, error) {
	body, err := unsealOf(match, data)
	if err != nil {
		return nil, err
	}
	if len(body) < 4 || uint64(le.Uint32(body)) > uint64(len(body)-4) {
		return nil, errDamaged
	}
	end := 4 + int(le.Uint32(body))
	k := &node.KeptState{State: body[end:]}
	return k, codec.Unmarshal(body[4:end], &k.Head)
}

// A segmentHeader begins one file of the log. The file's frames replace any from First on in earlier files.
type segmentHeader struct {
	Salt  uint64
	Epoch uint32 // of the process that made the file
	First ledger.Index
}

func (h segmentHeader) encode(match uint64) []byte { return seal(match, codec.Marshal(&h)) }

func sum(salt uint64, data []byte) uint32 { return uint32(xxh3.HashSeed(data, salt)) }

func appendRecord(dst []byte, salt uint64, f node.KeptFrame, synced ledger.Index) []byte {
	start, stepped := len(dst), byte(0)
	if f.Stepped {
		stepped = 1
	}
	dst = le.AppendUint32(le.AppendUint32(le.AppendUint32(dst, uint32(len(f.Data))), uint32(f.Index)), f.Tick)
	dst = le.AppendUint32(le.AppendUint32(append(dst, stepped), uint32(synced)), sum(salt, f.Data))
	return append(le.AppendUint32(dst, sum(salt, dst[start:])), f.Data...)
}

func startsRecord(salt uint64, data []byte) bool {
	return len(data) >= recordBytes && sum(salt, data[:recordBytes-4]) == le.Uint32(data[recordBytes-4:])
}

// decodeSegment returns the frames of one file, up to any tail that a crash has left.
func decodeSegment(match uint64, data []byte) (h segmentHeader, frames []node.KeptFrame, err error) {
	body, err := unsealOf(match, data[:min(len(data), headerBytes)])
	if err != nil {
		return h, nil, err
	}
	if codec.Unmarshal(body, &h) != nil || h.First == 0 || h.First >= 1<<31 || h.Epoch >= 1<<30 {
		return h, nil, errDamaged
	}
	next := h.First
	for data = data[headerBytes:]; startsRecord(h.Salt, data); next++ {
		size, rest := uint64(le.Uint32(data)), data[recordBytes:]
		if size > uint64(len(rest)) || ledger.Index(le.Uint32(data[4:])) != next || sum(h.Salt, rest[:size]) != le.Uint32(data[17:]) {
			break
		}
		frames = append(frames, node.KeptFrame{Index: next, Tick: le.Uint32(data[8:]), Stepped: data[12] == 1, Data: rest[:size]})
		data = rest[size:]
	}
	for ; len(data) >= recordBytes; data = data[1:] {
		if startsRecord(h.Salt, data) && ledger.Index(le.Uint32(data[13:])) >= next {
			return h, nil, fmt.Errorf("frame %d was durable, and %w", next, errDamaged)
		}
	}
	return h, frames, nil
}

// IsLog reports whether a file is one of the log's, which alone are opened to be added to.
func IsLog(name string) bool { return strings.HasPrefix(name, kindLog) }
