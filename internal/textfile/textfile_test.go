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
		for _, mark := range []string{"", byteOrderMark} {
			text := mark + strings.ReplaceAll(want, "\n", ending)
			for _, saved := range [][]byte{
				[]byte(text), []byte(text + dosEndOfFile),
				inUTF16(text, binary.LittleEndian), inUTF16(text, binary.BigEndian),
				inUTF32(text, binary.LittleEndian), inUTF32(text, binary.BigEndian),
			} {
				if got, err := Clean(saved); err != nil || string(got) != want {
					t.Errorf("Clean(%q) = %q, %v", saved, got, err)
				}
			}
		}
	}
}

func TestDamagedUTF16IsReportedWithItsLine(t *testing.T) {
	whole := inUTF16("a\r\nb\r\n😀", binary.LittleEndian)
	for cut, want := range map[int]string{
		2: "line 3: the UTF-16 text holds an invalid character",
		9: "line 2: the UTF-16 text ends in the middle of a character",
	} {
		if _, err := Clean(whole[:len(whole)-cut]); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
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
		if bytes.ContainsRune(text, '\r') || bytes.HasPrefix(text, []byte(byteOrderMark)) {
			t.Errorf("%q is not clean", text)
		}
		if !bytes.Equal(data, original) {
			t.Error("the input was modified")
		}
	})
}
