package textfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

const byteOrderMark = "\uFEFF"

func inUTF16(text string, order binary.AppendByteOrder) (data []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

func inUTF32(text string, order binary.AppendByteOrder) (data []byte) {
	for _, char := range text {
		data = order.AppendUint32(data, uint32(char))
	}
	return data
}

func TestEveryEncodingAndLineEndingGivesTheSameText(t *testing.T) {
	const want = "tick,é\n\n1,😀\nlast"
	for _, ending := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
		text := strings.ReplaceAll(want, "\n", ending)
		for _, saved := range [][]byte{
			[]byte(text), []byte(byteOrderMark + text), []byte(text + dosEndOfFile),
			inUTF16(byteOrderMark+text, binary.LittleEndian), inUTF16(byteOrderMark+text, binary.BigEndian),
		} {
			if got, err := Clean(saved); err != nil || string(got) != want {
				t.Errorf("Clean(%q) = %q, %v", saved, got, err)
			}
		}
	}
}

func TestOtherEncodingsAreRefusedAndNotGuessed(t *testing.T) {
	for _, saved := range [][]byte{
		inUTF16("a,b", binary.LittleEndian), inUTF16("a,b", binary.BigEndian),
		inUTF32(byteOrderMark+"a,b", binary.LittleEndian), inUTF32(byteOrderMark+"a,b", binary.BigEndian),
	} {
		if _, err := Clean(saved); err == nil || err.Error() != "line 1: a zero byte is not text; save the file as UTF-8" {
			t.Errorf("%q: got %v", saved, err)
		}
	}
}

func TestLinesSkipBlanksAndKeepTheirNumbers(t *testing.T) {
	var got []string
	for number, line := range Lines([]byte("\n a b \n\t\nc")) {
		got = append(got, fmt.Sprintf("%d:%s", number, line))
	}
	if want := []string{"2:a b", "4:c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzClean(f *testing.F) {
	f.Add([]byte("\uFEFFa\r\nb\r"))
	f.Add(inUTF16("\uFEFFa\r😀", binary.BigEndian))
	f.Fuzz(func(t *testing.T, data []byte) {
		original := bytes.Clone(data)
		text, _ := Clean(data)
		if bytes.ContainsAny(text, "\r\x00") {
			t.Errorf("%q is not clean", text)
		}
		if !bytes.Equal(data, original) {
			t.Error("the input was modified")
		}
	})
}
